"""What an answer may do on GitHub. In these tables, ° is a zero-width space."""

import re

import cmarkgfm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp.sources.github import markdown


@pytest.mark.parametrize(
    "shown",
    [
        "Thanks @°ava, cc @°acme/everyone.",
        "**@°ava** _@°ben_ (@°cy) \\@°di",
        "Use `@property`, or ``a ` @b``, and ask @°ava.",
        "```python\n@cache\n```\n@°ava\n\n    @indented\n\n~~~\n@x\n~~~",
        "- a\n  ```\n  @in_a_list\n  ```\n> @°quoted",
        "An open ` and @°ava\n\nand ` another",
        "\\`@°ava`",
        "| `a | @°ava` |\n|-|-|",
        "`@°ava\n|-|\n`",
        "https://x.dev/`a @°ava`",
        "https://x.dev/\u2028`a @°ava`",
        "[<b>https://x.dev/@°ava",
        "`` and `a` and `@°ava`",
        "<div>\n`@°ava`\n</div>",
        "[^1]: A note\n\n    @°ava",
        "ava@example.com, https://medium.com/@ava and [@°ava](https://x.dev/@ava); 2 @ 3",
    ],
)
def test_a_mention_is_harmless_outside_code_and_untouched_inside(shown):
    assert markdown.without_pings(shown.replace("°", "")) == shown.replace("°", "\u200b")


@pytest.mark.parametrize("at", ["&#64;", "&#x40;", "&#0064;", "&commat;"])
def test_a_mention_spelt_as_an_entity_is_one_too(at):
    assert markdown.without_pings(f"Hi {at}ava") == "Hi @\u200bava"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Before\n<!-- after", "Before\n&lt;!-- after"),
        ("<?php and <![CDATA[", "&lt;?php and &lt;![CDATA["),
        ("`<!-- a -->`\n```html\n<!-- b\n```", "`<!-- a -->`\n```html\n<!-- b\n```"),
        ("<!-- a\n```\n<!-- b\n```", "&lt;!-- a\n```\n<!-- b\n```"),
        ("`a\n<!-- b`", "`a\n&lt;!-- b`"),
        ("``\n<!--\n``", "``\n&lt;!--\n``"),
        ("https://x.dev/\\<!-- a -->", "https://x.dev/\\&lt;!-- a -->"),
        ("````\nnever closed", "````\nnever closed\n````"),
        ("<details><summary>Log</summary>a</details>", None),
    ],
)
def test_nothing_hides_what_follows(text, shown):
    assert markdown.with_nothing_hidden(text) == (shown or text)


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("@Acme-Bot, look.", True),
        ("Ask _@acme-bot_.", True),
        ("@acme-bot[bot] look", True),
        ("@acme-bot-two @acme-bots @acme-bot/team @acme-bot_corp", False),
        ("me@acme-bot.dev, acme-bot", False),
        ("Type `@acme-bot`:\n```\n@acme-bot help\n```", False),
        ("```\r\nlog\r\n```\r\n`a` @acme-bot `b`", True),
        ("https://x.dev/@acme-bot", False),
        ("<!-- Mention @acme-bot for help. -->\nIt breaks.", False),
    ],
)
def test_who_is_mentioned(text, mentioned):
    assert markdown.mentions(text, "acme-bot") is mentioned


PIECES = [
    *("@ava", " @ava", "`@ava`", "https://x.dev/@ava", "&#64;", "ava", "<!--", "-->", "<?"),
    *("`", "``", "```", "~~~", "\n", "\n\n", "\r", " ", "    ", "\t", "\u2028", "\\", "*", "_"),
    *("> ", "- ", "1. ", "|", "|-|", "[", "]", "](", ")", "![", "[a]: ", "[^1]", "[^1]: "),
    *("<div>", "<b>", "https://x.dev/", "www.x.dev/"),
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), min_size=3, max_size=15).map("".join))
def test_githubs_own_parser_finds_no_mention_and_no_comment_in_what_is_posted(text):
    posted = markdown.without_pings(markdown.with_nothing_hidden(text))
    options = cmarkgfm.Options.CMARK_OPT_UNSAFE | cmarkgfm.Options.CMARK_OPT_FOOTNOTES
    page = cmarkgfm.github_flavored_markdown_to_html(posted, options)
    prose = re.sub(r"<(code|a)\b.*?</\1>|<(img|pre|li)\b[^>]*>", " ", page, flags=re.DOTALL)
    assert "<!--" not in page
    assert not re.search(r"(?<![a-z0-9])@[a-z]", prose)
