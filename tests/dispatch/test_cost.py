"""What is counted as spent, and how far each limit on cost can be overshot."""

import asyncio
from collections import Counter

import pytest
from aiohttp import web

from routesapp.bus import publish
from routesapp.executions import controls, renames
from routesapp.models import Event, Execution
from routesapp.registrar import live
from routesapp.reports import roster, traces
from tests.agents.standins.canned_model import chat
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until

DIME = {"text": "ok", "usage": {"inputTokens": 7, "outputTokens": 3, "cost": 0.1}}
A_CENT_A_TOKEN = {"input": 10_000, "output": 10_000}  # a canned reply has 10 tokens
NO_SUCH_TOOL = {"id": "t", "type": "function", "function": {"name": "look", "arguments": "{}"}}


@pytest.fixture(autouse=True)
def wired(bay, sink):
    async def a_dime(body):
        await asyncio.sleep(0.01)  # so that calls overlap
        return DIME

    sink.answer = a_dime
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t.#", agent="quinn")


def model(bay, sink, **keys):
    bay.agent("quinn", model="openai:m", baseUrl=sink.url, price=A_CENT_A_TOKEN, **keys)


def storm(bay, count, *topics):
    publish.publish(*(publish.NewEvent(t, str(n)) for n in range(count) for t in topics or ["t.a"]))
    bay.quiet()
    return Counter(x.reason or x.status for x in bay.executions())


def used(agent="quinn"):
    return next(row["used"] for row in roster.roster(live.current()) if row["name"] == agent)


def total():
    """The dollars spent, which the executions, the quotas and the days must agree on."""
    sums = [
        [row.cost for row in Execution.objects.all()],
        [row["used"]["cost"] for row in roster.roster(live.current())],
        [row["cost"] for row in roster.spending(2)],
    ]
    [agreed] = {round(sum(filter(None, costs)), 6) for costs in sums}
    return agreed


def tree(execution):
    return traces.in_full([execution])[0]["tree"]


def test_a_storm_overshoots_a_quota_by_less_than_the_calls_in_flight(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"cost": 1}, concurrency=4)
    ends = storm(bay, 200)
    assert 10 <= len(sink.calls) < 10 + 4
    assert ends == {"done": len(sink.calls), "quota": 200 - len(sink.calls)}
    assert total() == len(sink.calls) / 10
    late = bay.run("t.a")
    assert (late.detail, late.attempts) == ("quinn has used its $1.00 in 3600 s.", 0)
    bay.advance(3602)
    assert bay.run("t.a").status == "done"


def test_the_same_bound_holds_for_calls_that_recipes_have_already_queued(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"cost": 1}, concurrency=4)
    recipe(bay, 'await asyncio.gather(*(call("quinn") for _ in range(20)))')
    storm(bay, 5, "lead")
    assert 10 <= len(sink.calls) < 10 + 4
    assert total() == len(sink.calls) / 10


def test_a_quota_stops_models_in_the_middle_of_their_loops(bay, sink):
    model(bay, sink, quota={"cost": 2}, concurrency=3)
    sink.answer = lambda body: chat(None, "tool_calls", tool_calls=[NO_SUCH_TOOL])
    assert storm(bay, 30) == {"quota": 30}
    assert 20 <= len(sink.calls) < 20 + 3
    assert total() == len(sink.calls) / 10


def test_all_agents_share_the_workspaces_quota_and_its_alert_gets_through(bay, sink):
    bay.policy(quota={"cost": 1, "window": 86400})
    for name in ("quinn", "rae"):
        bay.agent(name, kind="http", url=sink.url, concurrency=2)
    bay.route("other", "u.#", agent="rae")
    recipe(bay, "return 'paged'", name="pager")
    bay.route("alert", "dispatch.dropped.#", agent="pager")
    storm(bay, 100, "t.a", "u.a")
    assert 10 <= len(sink.calls) < 10 + 2 + 2
    assert roster.workspace_quota(live.current())["used"]["cost"] == pytest.approx(total())
    assert bay.run("u.a").detail == "The workspace has used its $1.00 in 86400 s."
    bay.advance(120)
    bay.expect(agent="pager", text="paged")


def test_the_workspaces_quota_of_executions_is_exact(bay, sink):
    bay.policy(quota={"executions": 7})
    bay.agent("rae", kind="http", url=sink.url)
    bay.route("other", "u.#", agent="rae")
    assert storm(bay, 10, "t.a", "u.a") == {"done": 7, "quota": 13}


def test_max_cost_ends_a_models_loop_within_one_request(bay, sink):
    model(bay, sink, budget={"maxCost": 0.25})
    sink.answer = lambda body: chat(None, "tool_calls", tool_calls=[NO_SUCH_TOOL])
    assert storm(bay, 10) == {"maxCost": 10}
    assert {(x.status, round(x.cost, 6)) for x in bay.executions()} == {("incomplete", 0.3)}


def test_max_cost_is_overshot_by_less_than_a_call_for_each_turn_under_way(bay, sink):
    body = 'await asyncio.gather(*(call("quinn") for _ in range(30)))'
    recipe(bay, body, budget={"maxCost": 0.5, "maxConcurrent": 3})
    assert storm(bay, 5, "lead") == {"maxCost": 5}
    assert all(0.5 <= round(x.cost, 6) < 0.5 + 0.3 for x in bay.executions())


@pytest.mark.parametrize("quota", [None, {"executions": 100}])
def test_kept_calls_cost_nothing_and_a_replay_counts_nothing_again(bay, sink, quota):
    bay.agent("quinn", kind="http", url=sink.url, quota=quota)
    recipe(
        bay,
        """
        await call("quinn", "a")
        await call("quinn", "b")
        await ctx.sleep(3000)
        raise ValueError
        """,
    )
    bay.publish("lead")
    bay.expect(parked_for="time")
    bay.restart()
    bay.advance(3001)
    [first] = bay.expect(status="error")
    assert (first.total_tokens, first.cost, used()["executions"]) == (20, 0.2, 2)
    controls.retry(first, by="me")
    bay.expect(parked_for="time")
    assert (used()["executions"], total()) == (2, 0.2)
    bay.advance(3001)
    [again] = bay.expect(retry_of=first.id, status="error")
    assert (again.total_tokens, again.cost, len(sink.calls)) == (0, 0, 2)
    for execution, kept, cost in (first, False, 0.1), (again, True, 0):
        turns = [child["turns"][0] for child in tree(execution)["children"]]
        assert [(turn["kept"], turn["cost"]) for turn in turns] == [(kept, cost)] * 2


def test_a_failed_try_that_was_billed_is_counted_once(bay, sink):
    model(bay, sink)
    answers = iter([chat("Half", "error"), web.Response(status=500), chat()])
    sink.answer = lambda body: next(answers)
    bay.publish("t.a")
    for failures in (1, 2):
        bay.expect(status="queued", detail__startswith=f"Attempt {failures} failed")
        bay.advance(5)
    [done] = bay.expect(status="done")
    assert (done.total_tokens, total(), tree(done)["turns"][0]["cost"]) == (20, 0.2, 0.2)


def test_an_interrupted_run_keeps_what_it_had_spent(bay, sink):
    sink.answer = lambda body: hang() if body["content"] == "b" else DIME
    recipe(bay, 'await call("quinn", "a"); await call("quinn", "b")')
    bay.publish("lead")
    until(lambda: len(sink.calls) == 2)
    controls.interrupt(bay.executions()[0], by="me")
    [cut] = bay.expect(status="interrupted")
    assert total() == 0.1
    assert cut.tree_json is None or tree(cut)["usage"]["cost"] == 0.1


def test_an_answer_that_comes_just_after_an_interrupt_is_counted(bay, sink):
    async def interrupted_meanwhile(body):
        await asyncio.to_thread(Execution.objects.update, claim=99)
        return DIME

    sink.answer = interrupted_meanwhile
    bay.publish("t.a")
    bay.expect(cost=0.1)
    assert total() == 0.1
    assert not Event.objects.filter(topic__startswith="agent.outcome").exists()


def test_a_renamed_agents_days_follow_it(bay, sink):
    bay.agent("rae", kind="http", url=sink.url)
    bay.route("r", "t.#", agent="rae")
    bay.run("t.a")
    bay.route("r", "t.#", agent="quinn")
    bay.run("t.a")
    renames.follow_agent("quinn", "rae")
    assert [(row["agent"], row["cost"]) for row in roster.spending(2, "agent")] == [("rae", 0.2)]


def test_tokens_with_no_price_are_never_free(bay, sink):
    bay.agent("local", kind="http", url=sink.url)
    sink.answer = lambda body: DIME if body["content"] else {"usage": {"totalTokens": 5}}
    recipe(bay, 'await call("quinn", "priced"); await call("local", "")')
    root = tree(bay.run("lead"))
    costs = [(h["usage"]["cost"], h["usage"]["unpricedTokens"]) for h in (root, *root["children"])]
    assert costs == [(0.1, 5), (0.1, 0), (None, 5)]
    assert used("local") == {"executions": 1, "tokens": 5, "cost": None, "unpricedTokens": 5}
