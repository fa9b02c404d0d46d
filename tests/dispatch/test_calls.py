import asyncio

import pytest
from aiohttp import web

from routesapp.executions import controls
from routesapp.executions.approvals import Conflict
from routesapp.models import Event
from tests.support.loopback import hang
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, retries=2)
    bay.route("r", "t.#")


def test_an_agent_gets_the_documented_body_and_its_answer_becomes_an_outcome(bay, sink):
    sink.answer = lambda body: {"text": "seen", "verdict": "fine", "usage": {"totalTokens": 7}}
    done = bay.run("t.a", {"content": "hello"}, subject="s")
    assert sink.bodies == [
        {
            "id": done.id,
            "skill": "work",
            "topic": "t.a",
            "subject": "s",
            "correlationId": done.correlation_id,
            "content": "hello",
            "payload": {"content": "hello"},
        }
    ]
    assert (done.status, done.text, done.attempts, done.total_tokens) == ("done", "seen", 1, 7)
    outcome = Event.objects.get(topic="agent.outcome.quinn.work.done")
    assert outcome.payload == {"content": "seen", "executionId": done.id, "verdict": "fine"}
    assert (outcome.subject, outcome.hop, outcome.correlation_id) == ("s", 1, done.correlation_id)


@pytest.mark.parametrize("payload", [[1], "a\0b", "\ud800", 10**30, False, {"content": "\0\udfff"}])
def test_any_json_reaches_the_agent_unchanged_and_can_be_echoed(bay, sink, payload):
    sink.answer = lambda body: {"text": body["content"], "verdict": body["content"]}
    assert bay.run("t.a", payload).status == "done"
    assert sink.bodies[0]["payload"] == payload


@pytest.mark.parametrize("status", [408, 429, 500, 503])
def test_a_transient_failure_is_retried_under_the_same_key(bay, sink, status, monkeypatch):
    monkeypatch.setattr("routesapp.running.calls.backoff", lambda *_: 100)  # to see it queued
    sink.answer = lambda body: web.Response(status=status, text="busy")
    bay.publish("t.a")
    for attempts in (1, 2):
        bay.expect(status="queued", attempts=attempts)
        bay.advance(101)
    [failed] = bay.expect(status="error")
    assert (failed.attempts, failed.text) == (3, f"HTTP {status}: busy (after 3 attempts)")
    assert [call.headers["Idempotency-Key"] for call in sink.calls] == [
        f"{failed.id}:root#1:call#1"
    ] * 3


def test_retry_after_is_obeyed_across_a_restart(bay, sink):
    sink.answer = lambda body: web.Response(status=429, headers={"Retry-After": "600"})
    bay.publish("t.a")
    bay.expect(status="queued", attempts=1)
    sink.answer = lambda body: {"text": "ok"}
    bay.restart()
    bay.advance(550)
    assert [(x.status, x.attempts) for x in bay.executions()] == [("queued", 1)]
    bay.advance(51)
    assert bay.expect(status="done")[0].attempts == 2


@pytest.mark.parametrize("status", [301, 400, 401, 404])
def test_other_failures_are_final(bay, sink, status):
    sink.answer = lambda body: web.Response(status=status, headers={"Location": sink.url})
    failed = bay.run("t.a")
    assert (failed.status, failed.text, len(sink.calls)) == ("error", f"HTTP {status}", 1)


def test_a_call_that_takes_too_long_ends_as_timeout(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, retries=0, timeout=0.1)
    sink.answer = hang
    late = bay.run("t.a")
    assert (late.status, late.text) == ("timeout", "no answer within 0.1 s")


def test_an_answer_over_the_limit_is_an_error(bay, sink):
    sink.answer = lambda body: web.Response(body=b"x" * 6_000_000)
    assert bay.run("t.a").text == "the answer is over 5 MB"


def test_a_slow_agent_holds_up_no_other_and_keeps_to_its_concurrency(bay, sink):
    bay.agent("slow", kind="http", url=sink.url, skills=["crawl"], concurrency=3)
    bay.route("s", "slow", "crawl")
    sink.answer = lambda body: hang() if body["skill"] == "crawl" else {"text": "ok"}
    for _ in range(10):
        bay.publish("slow")
    assert bay.run("t.a").status == "done"
    assert (
        sorted(x.status for x in bay.executions(agent="slow")) == ["queued"] * 7 + ["running"] * 3
    )


def test_interrupt_hangs_up_and_a_retry_is_a_new_execution_with_a_new_key(bay, sink):
    sink.answer = hang
    bay.publish("t.a")
    until(lambda: sink.in_flight)
    [first] = bay.executions()
    with pytest.raises(Conflict, match="still running"):
        controls.retry(first)
    controls.interrupt(first, by="ada")
    until(lambda: not sink.in_flight)
    with pytest.raises(Conflict, match="already ended as interrupted"):
        controls.interrupt(first, by="ada")
    assert first.detail == "ada interrupted it."
    assert Event.objects.filter(topic="agent.outcome.quinn.work.interrupted").count() == 1

    sink.answer = lambda body: {"text": "ok"}
    controls.retry(first)
    assert bay.expect(status="done")[0].retry_of == first.id
    assert len({call.headers["Idempotency-Key"] for call in sink.calls}) == 2


def test_a_call_cut_by_a_crash_is_made_again_under_the_same_key(bay, sink):
    sink.answer = hang
    bay.publish("t.a")
    until(lambda: sink.in_flight)
    bay.stop()
    sink.answer = lambda body: asyncio.sleep(0, {"text": "ok"})
    bay.start()
    bay.expect(status="done")
    first, second = (call.headers["Idempotency-Key"] for call in sink.calls)
    assert first == second


def test_a_direct_request_passes_the_same_guards(bay, sink):
    good = controls.request("work", None, {"content": "hi"}, by="ada")
    bad = controls.request("work", "nobody", {}, by="ada")
    assert bay.expect(id=good.id, status="done")[0].agent == "quinn"
    assert bay.expect(id=bad.id, status="dropped")[0].reason == "target_unresolved"
