"""`ctx.run`, the checks on `ctx.api`, and all that a Rehearsal stands in for."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from routesapp.runtime import Answer, Budget, Event, Result, StepError, VerbError
from routesapp.runtime.api_calls import check_path
from routesapp.runtime.clock import run_virtually
from routesapp.runtime.entries import decode
from routesapp.runtime.rehearsal import Rehearsal
from tests.runtime.stage import Execution, now, passes


def test_run_gives_a_result_and_leaves_no_handle_open():
    async def recipe(ctx):
        assert (await ctx.run("echo")).text == "the content"
        assert (await ctx.run("echo", "")).text == ""
        assert (await ctx.run("echo", budget=Budget(max_turns=0))).limit == "maxTurns"
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ctx.run("slow", "100"), 1)
        with pytest.raises(VerbError, match="no agent 'nobody'"):
            await ctx.run("nobody")
        with pytest.raises(VerbError, match="a prompt is text"):
            await ctx.run("echo", {})
        return " ".join(handle.state for handle in ctx.runtime.list()[1:])

    agents = Execution().agents
    assert run_virtually(Rehearsal(agents).run(recipe, "the content")).text == " ".join(
        ["closed"] * 4
    )


def test_an_agents_question_rises_to_a_person():
    async def recipe(ctx):
        return await ctx.run("unsure", "go")

    def unsure(prompt):
        return Result("pending", "Which?") if prompt == "go" else f"took {prompt}"

    rehearsal = Rehearsal({"unsure": unsure}, person=lambda _: Answer("", True, "the left"))
    assert run_virtually(rehearsal.run(recipe)).text == "took the left"
    assert [(q.agent, q.prompt) for q in rehearsal.asked] == [("unsure", "Which?")]


@pytest.mark.parametrize(
    "path",
    [
        *("https://example.com/a", "//example.com/a", "HTTP:/a", " http://a", "/..", "a/../../b"),
        *("a/./b", "%2e%2e/a", "a/.%2E/b", "%252e%252e/a", "a/..%2fb", "a/..%5cb", "..\\a"),
        *("a/..;x/b", "a/.. /b", "..?a", "a#b", "a\r\nHost: b", "a/.\t./b", "a" * 8001, None),
    ],
    ids=lambda path: ascii(path)[:20],
)
def test_a_path_that_could_leave_the_api_is_refused_by_name(path):
    with pytest.raises(VerbError) as refusal:
        check_path(path)
    assert repr(path)[:200] in str(refusal.value)


def test_api_answers_are_given_and_calls_are_listed_and_count_as_emits():
    async def recipe(ctx):
        assert await ctx.api("gh", "get", "a?page=2") == [1]
        assert await ctx.api("gh", "POST", "/b", {"n": 2}) == {"twice": 4}
        with pytest.raises(StepError, match="GET /c through gh failed: gone") as refusal:
            await ctx.api("gh", "GET", "/c")
        assert refusal.value.status == 404
        with pytest.raises(LookupError, match='"GET /d"'):
            await ctx.api("gh", "GET", "/d")
        await ctx.api("gh", "GET", "/a")

    api = {"GET /a": [1], "POST /b": lambda body: {"twice": body["n"] * 2}}
    api["GET /c"] = StepError("gone", 404)
    rehearsal = Rehearsal(api=api, budgets={"recipe": Budget(max_emits=4)})
    assert run_virtually(rehearsal.run(recipe)).limit == "maxEmits"
    assert rehearsal.api_calls[:2] == [("gh", "GET /a?page=2", None), ("gh", "POST /b", {"n": 2})]


def test_with_stand_ins_no_step_is_run_even_if_its_name_is_misspelt():
    async def recipe(ctx):
        assert await ctx.step("charge", lambda: 1 / 0) == "paid"
        with pytest.raises(StepError, match=r'no stand-in; give it steps={"refund"'):
            await ctx.step("refund", lambda: "real")
        with pytest.raises(StepError, match="OSError: full"):
            await ctx.step("save", print)

    passes(recipe, steps={"charge": "paid", "refnud": "", "save": OSError("full")})


def test_events_arrive_and_waits_time_out_in_virtual_time():
    async def recipe(ctx):
        assert ((await ctx.wait_for("a.*")).topic, now()) == ("a.early", 0)
        assert (await ctx.wait_for("a.*", timeout=100), now()) == (None, 100)
        assert ((await ctx.wait_for("a.*", subject="s")).topic, now()) == ("a.late", 500)
        waiting = asyncio.ensure_future(ctx.wait_for("own"))
        await ctx.sleep(1)
        await ctx.emit("own", {})
        assert ((await waiting).topic, now()) == ("own", 501)
        assert (await ctx.wait_for("a.*"), now()) == (None, 501 + 3 * 86400)
        assert [e.topic for e in await ctx.events("a.*", since="4d")] == ["a.early", "a.late"]
        assert len(await ctx.events("a.*")) == 3

    old = Event("a.old", received_at=datetime.now(UTC) - timedelta(days=2))
    after = [(500, Event("a.late", subject="s")), Event("a.early")]
    passes(recipe, events_before=[old], events_after=after)


@pytest.mark.parametrize(
    ("start", "seen"),
    [
        ({"content": "hi", "n": 1}, ("hi", {"content": "hi", "n": 1}, None, 1)),
        (Event("t", {"n": 1}, "s"), ('{"n": 1}', {"n": 1}, "s", 1)),
        ([Event("t", {"content": c}) for c in "ab"], ("1. a\n\n2. b", {"content": "a"}, None, 2)),
    ],
)
def test_a_run_starts_from_a_payload_an_event_or_a_batch(start, seen):
    async def recipe(ctx):
        request = ctx.request
        assert (request.content, request.payload, request.subject, len(request.events)) == seen
        return ctx.skip()

    assert run_virtually(Rehearsal().run(recipe, start)).skipped


@pytest.mark.parametrize(
    ("person", "by"),
    [
        ({}, "slack:U1"),
        ({"person": lambda _: Answer("", True, by="alice")}, "alice"),
        ({"person": lambda _: Answer("", True, by="mallory")}, None),
        ({"person": lambda _: None}, None),
    ],
)
def test_only_a_listed_approver_decides(person, by):
    async def recipe(ctx):
        answer = await ctx.ask("Go?", 60, approvers=["slack:U1", "alice"])
        assert (answer.by, answer.expired, now()) == ((by, False, 0) if by else (None, True, 60))

    passes(recipe, **person)


def test_a_send_that_a_version_1_journal_holds_is_not_made_again():
    async def recipe(ctx):
        thread = await ctx.send("slack", "C1", "first")
        await ctx.ask("Go?")
        return thread

    execution = Execution()
    execution.go(recipe)
    key = "root#1:send#1"
    e = decode(key, execution.disk.rows[key])
    execution.disk.rows[key] = f'[null, "success", "{e.digest}", {e.at}, {e.elapsed}, {e.acts}]'
    execution.approve()
    assert (execution.go(recipe).text, len(execution.sent)) == ("C1", 1)
