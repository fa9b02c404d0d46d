"""Retry means one thing, through the API, admin and the command."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import web
from django.core.management import call_command
from django.db import connection

from routesapp.executions import controls
from routesapp.models import Execution, moments
from routesapp.reports.failing import failing_agents

DOCTOR = """
async def run(ctx):
    await ctx.step("look at the logs", lambda: "red")
    await ctx.emit("ci.seen", {})
    helper = ctx.runtime.spawn(ctx.runtime.root, "ava")
    ctx.runtime.wake(helper, "why?")
    await ctx.runtime.wait(helper)
    if (await ctx.ask("Re-run?")).approved:
        await ctx.step("re-run", lambda: None)
"""


@pytest.fixture
def ava(bay, sink):
    def add(**keys):
        bay.agent("ava", kind="http", url=sink.url, retries=0, **keys)
        bay.route("job", "job", agent="ava")

    return add


def retry(client, execution):
    return client.post(f"/api/executions/{execution.id}/retry").json()


def ended(bay, shown):
    return bay.expect(id=shown["id"], finished_at__isnull=False)[0]


def test_a_retry_that_stands_is_given_back_by_every_face(bay, ava, sink, admin_client):
    ava()
    sink.answer = lambda _: web.Response(status=500)
    first = bay.run("job")
    second = ended(bay, retry(admin_client, first))
    sink.answer = lambda _: {"text": "mended"}
    third = ended(bay, retry(admin_client, first))
    assert (second.status, third.status, third.retry_of) == ("error", "done", second.id)

    for earlier in (first, second):
        again = retry(admin_client, earlier)
        assert again["id"] == third.id and "Nothing new was started" in again["message"]
        shown = admin_client.get(f"/api/executions/{earlier.id}").json()
        assert shown["retry"] == {"id": third.id, "status": "done"}
    page = admin_client.post(f"/admin/routesapp/execution/{first.id}/retry/", follow=True)
    assert "Nothing new was started" in page.text
    assert "retried: done" in admin_client.get("/admin/routesapp/execution/").text
    call_command("executions", "retry", first.id, stdout=(said := io.StringIO()))
    assert f"as {third.id}" in said.getvalue() and "Nothing new" in said.getvalue()
    assert admin_client.get("/api/executions/count?unmended=true").json()["count"] == 0
    assert len(sink.calls) == 3


def test_retries_at_the_same_moment_start_one_execution(bay, ava):
    ava()
    first = bay.run("job")

    def press(number):
        try:
            rows = Execution.objects.filter(id=first.id)
            return controls.retry(first) if number % 2 else sum(controls.retry_all(rows))
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as people:
        list(people.map(press, range(6)))
    assert Execution.objects.filter(retry_of=first.id).count() == 1


def test_a_retry_that_the_quota_drops_says_when_it_frees(bay, ava, admin_client, monkeypatch):
    monkeypatch.setattr("routesapp.reports.retries.PATIENCE", 30)
    ava(quota={"executions": 1, "window": 600})
    first = bay.run("job")
    shown = retry(admin_client, first)
    frees = moments.iso(int(first.created_at) + 601)[:19].replace("T", " ")
    assert (shown["status"], shown["reason"]) == ("dropped", "quota")
    assert shown["message"].endswith(f"in 600 s. It frees at {frees} UTC.")
    bay.advance(601)
    assert ended(bay, retry(admin_client, first)).status == "done"


def test_the_question_the_approval_and_the_trace_name_the_kept_steps(bay, ava, admin_client):
    ava()
    bay.recipe("doctor", DOCTOR)
    bay.route("ci", "ci.failed", agent="doctor")
    bay.publish("ci.failed")

    def decide(verb):
        asking = bay.question()
        page = admin_client.get(f"/admin/routesapp/approval/{asking.id}/change/").text
        admin_client.post(f"/admin/routesapp/approval/{asking.id}/{verb}/")
        return page, ended(bay, {"id": asking.execution_id})

    page, first = decide("approve")
    assert "This is a retry" not in page
    kept = ["look at the logs", "emit ci.seen", "the call to ava", "re-run"]
    assert admin_client.get(f"/api/executions/{first.id}/retry").json()["keeps"] == kept
    asked = admin_client.post(f"/admin/routesapp/execution/{first.id}/retry/")
    assert "re-run" in asked.text and "Replay the event" in asked.text
    assert not Execution.objects.filter(retry_of=first.id).exists()

    retry(admin_client, first)
    page, _ = decide("reject")
    assert ", ".join(kept) in page
    trace = admin_client.get(f"/api/traces/{first.correlation_id}").json()
    assert [each["keptSteps"] for each in trace["executions"]] == [[], kept[:3]]


def test_an_agent_is_failing_from_its_second_failure_to_its_next_success(
    bay, ava, sink, admin_client
):
    ava()
    healths = []
    for status in (503, 200, 503, 503, 200):
        sink.answer = lambda _, status=status: web.json_response({"text": "hm"}, status=status)
        bay.run("job")
        [state] = admin_client.get("/api/roster").json()["results"]
        healths.append((state["health"], state["failing"] and "503" in state["failing"]["cause"]))
    assert healths == [("ok", None)] * 3 + [("failing", True), ("ok", None)]


FORGIVING = """
async def run(ctx):
    await ctx.run("ava")
    if ctx.request.content == "park":
        await ctx.ask("Go on?")
"""


def test_an_agent_that_only_recipes_call_is_failing_too(bay, ava, sink, admin_client):
    ava()
    bay.recipe("lead", FORGIVING)
    bay.route("lead", "lead", agent="lead")

    def health_after(topic, status):
        sink.answer = lambda _: web.json_response({"text": "hm"}, status=status)
        bay.run(topic)
        roster = {each["name"]: each for each in admin_client.get("/api/roster").json()["results"]}
        assert roster["lead"]["health"] == "ok"
        return roster["ava"]["failing"] and "503" in roster["ava"]["failing"]["cause"]

    sink.answer = lambda _: web.Response(status=503)
    bay.publish("lead", {"content": "park"})
    asking = bay.question()
    bay.restart()
    admin_client.post(f"/admin/routesapp/approval/{asking.id}/approve/")
    bay.quiet()
    assert not failing_agents()  # the replay did not count that failure again
    assert [health_after("lead", status) for status in (503, 200, 503)] == [True, None, None]
    assert [health_after("lead", 503), health_after("job", 200)] == [True, None]
    assert [health_after("job", 503), health_after("job", 503)] == [None, True]
    assert health_after("lead", 200) is None


def test_a_replay_that_is_sent_twice_runs_once(bay, ava, sink, admin_client, monkeypatch):
    ava()
    event = bay.run("job").event

    def replay():
        receipt = admin_client.post(f"/api/events/{event.id}/replay").json()
        return receipt["id"], receipt["duplicate"]

    monkeypatch.setattr(controls, "SENT_TWICE_WITHIN", 600)
    first, _ = replay()
    bay.quiet()
    assert replay() == (first, True)
    page = admin_client.post(f"/admin/routesapp/event/{event.pk}/replay/", follow=True)
    assert "It was already replayed" in page.text and len(sink.calls) == 2
    assert "Replay of" in page.text

    bay.advance(601)
    controls.pause("ava", by="vera")
    second, _ = replay()
    bay.advance(601)
    assert second != first and replay() == (second, True)  # its work is still queued
    bay.route("another", "job", "review", agent="ava")
    assert replay()[1] is False
