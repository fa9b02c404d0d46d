"""What an answer may do on GitHub. In these tables, ° is a zero-width space."""

import pytest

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
