import ast
import textwrap

import pytest

from routesapp.config.verb_checks import bad_arguments


def faults(body, head="", parameter="ctx"):
    source = f"{head}\nasync def run({parameter}):\n{textwrap.indent(body, '    ')}"
    return list(bad_arguments(ast.parse(source), {"run"}))


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ('wait_for("deploy..done")', "'deploy..done' is not a pattern"),
        ('wait_for(pattern="a.b*")', "'a.b*' is not a pattern"),
        ('wait_for("a", timeout="1h")', "a number of seconds"),
        ('wait_for("a", subject=7)', "a subject is text"),
        ('events("a", since="yesterday")', "since='yesterday' is not a time"),
        ('events("a", until=5)', "until=5 is not a time"),
        ('events("a", limit=0)', "not 0"),
        ('api("github", "FETCH", "/user")', "'FETCH' is not a method"),
        ('api("github", "GET", "https://example.com/x")', "leave out the scheme"),
        ('api("github", "GET", f"/repos/{repo}/../x")', "'/repos/{}/../x' is not a path"),
        ('ask("Go?", approvers=["slack:alice"])', '"slack:alice" needs a member id'),
        ('ask("Go?", ask_in="#ops")', "'#ops' is not a place"),
        ('sleep("5")', "not '5'"),
        ('emit("a.*", {})', "a.*"),
    ],
)
def test_a_bad_literal_is_named_with_its_line(call, named):
    [(line, why)] = faults(f"pass\nawait ctx.{call}")
    assert (line, named in why) == (4, True), why


def test_a_constant_is_followed_and_an_entrys_parameter_may_have_any_name():
    [(_, why)] = faults("await c.wait_for(DONE)", 'DONE = "a..b"', parameter="c")
    assert "'a..b'" in why


def test_what_is_right_or_cannot_be_known_passes():
    body = """
await ctx.wait_for("a.*.#", subject=None, timeout=None)
await ctx.wait_for(f"a.*{rest}", timeout=60 * 60)
await ctx.wait_for(CHANGED)
await ctx.events("#", since="24h", until="2026-01-05T09:00:00Z")
await ctx.api(*target, "FETCH", "..")
await ctx.api("github", "get", f"{repo}/compare/main...{branch}?path=../a")
await ctx.ask("Go?", approvers=[someone], ask_in=f"slack/{thread}")
await asyncio.wait_for("not ours", 1)
"""
    assert faults(body, 'CHANGED = ""\nCHANGED += "a.b"') == []
