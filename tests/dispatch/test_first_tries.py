"""An execution ends the same whether its first try is made before its runtime or inside it."""

import asyncio
import threading

import pytest
from aiohttp import web

from routesapp.executions import controls
from routesapp.running import first_tries
from tests.support.loopback import hang
from tests.support.waiting import until

COLUMNS = "status text verdict reason detail attempts turns total_tokens cost tree_json"
ANSWERS = {
    "text": lambda body: {"text": "ok"},
    "not JSON": lambda body: web.Response(text="plain"),
    "a verdict": lambda body: {"text": "ok", "verdict": "pass"},
    "a cost": lambda body: {"text": "ok", "usage": {"totalTokens": 7, "cost": 0.5}},
    "a refusal": lambda body: web.Response(status=400, text="no"),
    "too long": lambda body: web.Response(body=b"\xff" * 2_000_000),
    "none": hang,
}
ASKS_QUINN = """
async def run(ctx):
    helper = ctx.runtime.spawn(ctx.runtime.root, "quinn")
    ctx.runtime.wake(helper, "hello")
    return await ctx.runtime.wait(helper)
"""


@pytest.fixture
def made(monkeypatch):
    """The first tries that were made ahead of a runtime."""
    make, tries = first_tries.make, []

    async def noting(*arguments):
        if first_try := await make(*arguments):
            tries.append(first_try)
        return first_try

    monkeypatch.setattr(first_tries, "make", noting)
    return tries


@pytest.fixture
def quinn(bay, sink):
    """Gives the agent these keys, and one call, which opens it and so always takes the runtime."""

    def set_up(**keys):
        bay.agent("quinn", kind="http", url=sink.url, **keys)
        bay.route("go", "go")
        return bay.run("go")

    return set_up


@pytest.mark.parametrize("answer", ANSWERS)
def test_each_kind_of_answer_ends_the_same_both_ways(bay, sink, quinn, made, answer):
    sink.answer = ANSWERS[answer]
    inside = quinn(retries=0, **({"timeout": 0.5} if answer == "none" else {}))
    before = bay.run("go")
    assert len(made) == 1
    until(lambda: len(sink.calls) == 2)
    for column in COLUMNS.split():
        assert getattr(before, column) == getattr(inside, column), column
    assert [call.headers["Idempotency-Key"] for call in sink.calls] == [
        f"{execution.id}:{first_tries.KEY}" for execution in (inside, before)
    ]


def test_a_failed_first_try_is_tried_again_under_the_same_key(bay, sink, quinn, made):
    quinn()
    sink.answer = lambda body: {"text": "ok"} if len(sink.calls) > 2 else web.Response(status=503)
    ended = bay.run("go")
    assert (ended.status, ended.attempts, len(made)) == ("done", 2, 1)
    assert len({call.headers["Idempotency-Key"] for call in sink.calls[1:]}) == 1


@pytest.mark.parametrize("said", [{"pending": {"prompt": "Sure?"}}, {"verdict": "delete"}])
def test_an_answer_that_needs_a_person_is_not_asked_for_twice(bay, sink, quinn, made, said):
    bay.policy(destructiveVerdicts=["delete"])
    quinn()
    sink.answer = lambda body: {"text": "ok", **said}
    bay.publish("go")
    bay.expect(status="pending")
    bay.restart()
    bay.settle()
    assert (len(made), len(sink.calls)) == (1, 2)


@pytest.mark.parametrize(
    "keys", [{"budget": {"maxWallMs": 60_000}}, {"quota": {"cost": 5}}, {"conversation": "subject"}]
)
def test_a_call_with_a_guard_before_it_takes_the_runtime(bay, quinn, made, keys):
    quinn(**keys)
    assert (bay.run("go").status, made) == ("done", [])


def test_a_destructive_skill_is_not_tried_ahead_of_its_approval(bay, sink, quinn, made):
    quinn(skills=["work", {"name": "deploy", "destructive": True}])
    bay.route("deploy", "deploy", "deploy")
    bay.publish("deploy")
    bay.expect(status="pending")
    assert (made, len(sink.calls)) == ([], 1)


MEANWHILE = {
    "paused": lambda bay, sink: controls.pause("quinn", by="ada"),
    "edited": lambda bay, sink: bay.agent("quinn", kind="http", url=sink.url, retries=5),
    "deleted": lambda bay, sink: ((bay.root / "agents.d/quinn.yaml").unlink(), bay.written()),
}


@pytest.mark.parametrize(("answer", "status"), [("a verdict", "done"), ("a refusal", "error")])
@pytest.mark.parametrize("change", MEANWHILE)
def test_a_first_try_in_flight_outlasts_a_change_to_its_agent(
    bay, sink, quinn, made, change, answer, status
):
    quinn()
    changed = threading.Event()

    async def held(body):
        await asyncio.to_thread(changed.wait, 30)
        return ANSWERS[answer](body)

    sink.answer = held
    receipt = bay.publish("go")
    until(lambda: sink.in_flight)
    MEANWHILE[change](bay, sink)
    bay.thread.run(bay.node.runner.pool.tend())
    changed.set()
    [ended] = bay.expect(event_id=receipt.id, finished_at__isnull=False)
    assert (ended.status, ended.attempts, len(made), len(sink.calls)) == (status, 1, 1, 2)


def test_a_first_try_holds_its_slot_against_a_child_until_it_is_interrupted(bay, sink, quinn):
    bay.recipe("lead", ASKS_QUINN, skills=["lead"])
    bay.route("lead", "lead", "lead")
    quinn(concurrency=1)
    sink.answer = hang
    bay.publish("go")
    until(lambda: sink.in_flight)
    sink.answer = ANSWERS["text"]
    bay.publish("lead")
    until(lambda: bay.node.runner.pool._current["quinn"].slots._queue)
    assert len(sink.calls) == 2
    controls.interrupt(*bay.executions(agent="quinn", status="running"), by="ada")
    bay.expect(agent="lead", status="done", text="ok")
