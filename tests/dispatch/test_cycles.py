"""Recipes that emit the topic which led to them, or that start themselves, share one `maxEmits`."""

import pytest

from routesapp.executions import cycles
from routesapp.models import Event, Execution
from tests.support.recipes import recipe
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def few_emits(monkeypatch):
    monkeypatch.setattr(cycles, "LEAST", 6)


@pytest.mark.parametrize(
    ("emits", "at_most"),
    [({"a": "a"}, 1 + 6), ({"a": "b", "b": "a"}, 1 + 6 + 12)],  # the first `a` is in no cycle yet
)
def test_an_endless_loop_that_triggers_itself_does_not_multiply(bay, emits, at_most):
    for name, topic in emits.items():
        recipe(bay, f"while True: await ctx.emit({topic!r}, {{}})", name, budget={"maxEmits": 6})
    bay.publish("a")
    bay.expect(7, status="incomplete")
    until(lambda: not Execution.objects.filter(finished_at=None).exists())
    assert Execution.objects.count() <= at_most
    assert {(x.status, x.reason) for x in bay.executions()} == {("incomplete", "maxEmits")}


def test_nor_does_one_whose_topic_changes_at_each_hop(bay):
    body = """
        hop = ctx.request.payload.get("hop", 0) + 1
        while True: await ctx.emit(f"work.{hop}", {"hop": hop})
    """
    recipe(bay, body, budget={"maxEmits": 6})
    bay.route("work", "work.*", agent="lead")
    bay.publish("lead")
    bay.expect(7, status="incomplete")
    until(lambda: not Execution.objects.filter(finished_at=None).exists())
    emitted = Event.objects.filter(topic__startswith="work.").count()
    assert emitted <= 6 + 5  # the first execution is in no cycle, and may go on after the rest


def test_a_fan_out_that_does_not_come_round_shares_nothing(bay):
    for name, topic in {"a": "b", "b": "c"}.items():
        body = f"for _ in range(5): await ctx.emit({topic!r}, {{}})"
        recipe(bay, body, name, budget={"maxEmits": 6})
    bay.publish("a")
    bay.expect(6, status="done")
    assert Event.objects.filter(topic="c").count() == 25
