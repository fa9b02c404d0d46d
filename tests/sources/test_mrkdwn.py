"""Markdown as Slack shows it."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp.sources.slack.mrkdwn import FENCE, LONGEST, render, split


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("## Cause\n\n**bold** and [a](https://x.dev)", "*Cause*\n\n*bold* and <https://x.dev|a>"),
        ("### **Fix** `a*b*` ##", "*Fix `a*b*`*"),
        ("***both*** ~~gone~~ __two words__ **a *b* c**", "*_both_* ~gone~ *two words* *a _b_ c*"),
        ("**Run `a**b`:** see **[it](https://x.dev)**", "*Run `a**b`:* see *<https://x.dev|it>*"),
        ("**2 * 3** and **/etc/hosts**", "*2 * 3* and */etc/hosts*"),
        ("* one\n  + two\n1. **three**", "• one\n  • two\n1. *three*"),
        ('[a<b](https://x.dev/a_(b)?c=1&d=| "T")', "<https://x.dev/a_(b)?c=1&amp;d=%7C|a&lt;b>"),
        ("**https://x.dev/a/** ~~https://x.dev.~~", "*<https://x.dev/a/>* ~<https://x.dev>.~"),
        ("# See https://x.dev/?a&b", "*See <https://x.dev/?a&amp;b>*"),
        ("**See** https://x.dev/__tests__/a_b now", "*See* https://x.dev/__tests__/a_b now"),
        (
            "**Video:** https://x.dev/a_ and https://x.dev/*",
            "*Video:* https://x.dev/a_ and https://x.dev/*",
        ),
        (
            '"**https://x.dev**"? ***https://x.dev/a_***!',
            '"*<https://x.dev>*"? *_<https://x.dev/a_>_*!',
        ),
        (
            "**https://x.dev/a_(b)** **(https://x.dev)**",
            "*<https://x.dev/a_(b)>* *(<https://x.dev>)*",
        ),
        (
            "**See https://x.dev!** [**a**](https://x.dev)",
            "*See <https://x.dev>!* <https://x.dev|*a*>",
        ),
        ("![](https://x.dev/a.png)", "<https://x.dev/a.png>"),
        ("```python\n# no\n**a** < b\n```\n# Yes", "```\n# no\n**a** &lt; b\n```\n*Yes*"),
        ("1. Run:\n   ```sh\n   ls\n   ```", "1. Run:\n```\nls\n```"),
        ("~~~\n**a**\n~~~", "```\n**a**\n```"),
        ("````md\n```\na\n```\n````", "```\n`\u200b``\na\n`\u200b``\n```"),
        ("```c++\nnever closed", "```\nnever closed\n```"),
        (
            "| Pod | **Up** |\n|:--|--:|\n| `api` | 日本 |\nAfter",
            "```\nPod | Up\n--- | ----\napi | 日本\n```\nAfter",
        ),
        ("# Title\r\n**a**\r\n", "*Title*\n*a*\n"),
    ],
)
def test_markdown_is_rendered(markdown, shown):
    assert render(markdown) == shown


@pytest.mark.parametrize(
    "text",
    [
        "*bold* _italic_ ~gone~ `**code**` :tada:\n\n\n> a quote\n• one\n- two\n  1. three",
        "*https://x.dev* and https://x.dev/a/**",
        "```make\ntest```",
        "```uptime\n```",
        "Run ```a **b**\n# c\n``` now",
        "#general has #7; 2**3**4, f(**a, **b), src/**/a/**/b and __init__.py",
        "https://x.dev/__a__/**b**?c=1&d=2 and C:\\dir\\_a",
        "<!channel> <@U1> <!subteam^S1> <https://x.dev|a> &lt;",
        "[a](!channel) [b](@U1) [c](#C1) [d](javascript:x) items[0](1)",
    ],
)
def test_other_text_is_only_escaped(text):
    assert render(text) == html.escape(text, quote=False)


PIECES = [
    "<!here>",
    "[a](",
    "https://x.dev/",
    ")",
    ">",
    "<",
    "|",
    "`",
    "```",
    "\n",
    "**",
    "# ",
    "-",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_the_only_markup_in_angle_brackets_is_a_web_link(text):
    assert not re.search("[<>]", re.sub("<https://[^<>]*>", "", render(text)))


def test_a_code_block_that_fits_in_one_message_is_not_split():
    prose, code = "word " * 600, "```\n" + "line\n" * 300 + "```"
    assert split(f"{prose}\n\n{code}\nAfter") == [prose, f"{code}\nAfter"]


def test_a_longer_block_is_closed_and_opened_again_between_lines():
    lines = [f"    line {number} &lt;" for number in range(1000)]
    messages = split("\n".join([FENCE, *lines, FENCE]))
    assert all(len(each) <= LONGEST for each in messages)
    assert {(each[:4], each[-4:]) for each in messages} == {("```\n", "\n```")}
    assert [line for each in messages for line in each.split("\n")[1:-1]] == lines


@pytest.mark.parametrize("unit", ["<https://x.dev|a long label> ", "&amp;", "é", "a line\n"])
def test_no_link_entity_or_line_is_cut_in_two(unit):
    messages = split("x" + unit * 4000)
    assert all(len(each) <= LONGEST for each in messages)
    assert sum(each.count(unit.strip()) for each in messages) == 4000
