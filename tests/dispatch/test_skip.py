import pytest

from routesapp.models import Event, Reply
from tests.support.recipes import recipe

FILTER = "return ctx.skip() if ctx.request.content == '+1' else 'answered'"


def comment(bay, content, **fields):
    return bay.run("lead", {"content": content}, subject="thread", **fields)


@pytest.mark.parametrize("guard", ["loop_limit", "cooldown", "quota"])
def test_a_skipped_event_counts_towards_no_guard(bay, guard):
    recipe(bay, FILTER, **({"quota": {"executions": 1}} if guard == "quota" else {}))
    limits = {"loop_limit": {"loopLimit": {"events": 1}}, "cooldown": {"cooldowns": {"work": 900}}}
    bay.policy(**limits.get(guard, {}))
    for _ in range(3):
        skipped = comment(bay, "+1", id="first", correlation_id="first")
        assert (skipped.status, skipped.reason) == ("done", "skipped")
    assert not Event.objects.filter(topic__startswith="agent.").exists()
    assert not Reply.objects.exists()
    assert comment(bay, "help", correlation_id="first").text == "answered"
    assert comment(bay, "help again").reason == guard


def test_an_event_that_another_route_worked_on_still_counts(bay):
    bay.policy(loopLimit={"events": 1})
    recipe(bay, FILTER)
    recipe(bay, "return 'worked'", "other")
    bay.route("also", "lead", agent="other")
    bay.publish("lead", {"content": "+1"}, subject="thread")
    bay.expect(2, status="done")
    bay.publish("lead", {"content": "help"}, subject="thread")
    bay.expect(2, reason="loop_limit")


def test_skip_is_for_a_recipe_that_has_done_nothing(bay):
    recipe(bay, "await ctx.step('look', int)\nreturn ctx.skip()")
    assert "VerbError: skip() comes before any other verb" in bay.run("lead").text
    recipe(bay, "early = ctx.skip()\nawait ctx.step('look', int)\nreturn early")
    assert bay.run("lead").reason is None
