import pytest

from routesapp.executions import approvals, controls
from routesapp.models import AgentState, Event, Reply
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until


def answer(bay, approved=True):
    asked = bay.question()
    bay.expect(id=asked.execution_id, status="pending")
    approvals.answer(asked.execution_id, asked.id, approved=approved, by="pat")


def test_an_edit_is_live_at_once(bay):
    for word in ("one", "two"):
        recipe(bay, f"return {word!r}")
        assert bay.run("lead").text == word


def test_an_edit_in_a_package_beside_the_recipe_is_live_too(bay):
    recipe(bay, "from .shared import FIRST, words\nreturn FIRST + words.SECOND")
    bay.write("recipes/shared/__init__.py", "FIRST = 'a'")
    for file, line, text in [
        ("words", "SECOND = 'b'", "ab"),
        ("words", "SECOND = 'c'", "ac"),
        ("__init__", "FIRST = 'd'", "dc"),
    ]:
        bay.write(f"recipes/shared/{file}.py", line)
        assert bay.run("lead").text == text


def test_a_traceback_starts_in_the_recipe(bay):
    recipe(bay, "1 / 0")
    assert 'lead.py", line 9' in bay.run("lead").text.splitlines()[1]


def test_a_broken_recipe_is_an_error_and_the_next_one_runs(bay):
    for body, shown in {
        "return (": "SyntaxError",
        "sys.exit(3)": "SystemExit: 3",
        "raise KeyboardInterrupt": "KeyboardInterrupt",
        "raise asyncio.CancelledError": "CancelledError",
        "return 7": "not int",
        "return Result('incomplete', limit='\\ud83d')": "is a short name",
    }.items():
        recipe(bay, body)
        execution = bay.run("lead")
        assert (execution.status, shown in execution.text) == ("error", True), execution.text
    recipe(bay, "return None")
    silent = bay.run("lead")
    assert (silent.status, Event.objects.filter(parent_id=silent.id).count()) == ("done", 0)


def test_a_recipe_that_blocks_holds_up_no_other_agent(bay, sink, tmp_path):
    flag = tmp_path / "flag"
    recipe(
        bay, f"flag = pathlib.Path('{flag}'); flag.touch()\nwhile flag.exists(): time.sleep(0.01)"
    )
    recipe(bay, "return 'free'", "other")
    bay.agent("remote", kind="http", url=sink.url)
    bay.route("remote", "remote", agent="remote")
    bay.publish("lead")
    until(flag.exists)
    assert (bay.run("other").text, bay.run("remote").text) == ("free", "ok")
    flag.unlink()
    bay.expect(agent="lead", status="done")


def test_parking_frees_the_slot_and_a_restart_repeats_nothing(bay, sink, tmp_path):
    log = tmp_path / "log"
    write = f"print(ctx.request.content, file=open('{log}', 'a'), flush=True)"
    bay.source("slack", kind="slack", secretEnv="UNSET", apiUrl=sink.url)
    recipe(bay, write, "leaf")
    recipe(bay, "return f'{ctx.request.origin.topic} {ctx.request.topic}'", "later")
    body = f"""
        if ctx.request.content == "quick":
            return "quick"
        await call("leaf", "call")
        await ctx.step("write", lambda: {write})
        await ctx.emit("later", {{}})
        await ctx.send("slack", "C1", "hello")
        return (await ctx.ask("Go on?")).by
    """
    recipe(bay, body, concurrency=1)
    bay.publish("lead", {"content": "step"})
    bay.expect(status="pending")
    assert bay.run("lead", {"content": "quick"}).text == "quick"
    bay.restart()
    answer(bay)
    bay.expect(status="done", text="pat")
    assert log.read_text().split() == ["call", "step"]
    assert [row.text for row in bay.expect(agent="later", status="done")] == ["lead later"]
    assert Reply.objects.get().text == "hello"


def test_the_target_and_quota_guards_hold_for_each_turn(bay, sink):
    bay.agent("remote", kind="http", url=sink.url, quota={"executions": 2})
    recipe(bay, "return str([(await call('remote')).refusal for _ in range(3)])")
    assert (bay.run("lead").text, len(sink.calls)) == ("[None, None, 'quota']", 2)
    recipe(bay, "await call('nobody')")
    assert "there is no agent 'nobody'" in bay.run("lead").text


def test_each_destructive_turn_needs_its_own_approval(bay, sink):
    bay.agent("remote", kind="http", url=sink.url, skills=[{"name": "drop", "destructive": True}])
    recipe(bay, "return str([(await call('remote', table)).refusal for table in 'ab'])")
    bay.publish("lead")
    answer(bay)
    answer(bay, approved=False)
    assert bay.expect(status="done")[0].text == "[None, 'rejected']"
    assert [body["content"] for body in sink.bodies] == ["a"]


def test_an_approval_does_not_pass_to_an_edited_call(bay, sink):
    bay.agent("remote", kind="http", url=sink.url, skills=[{"name": "drop", "destructive": True}])
    recipe(bay, "await call('remote', 'staging')")
    bay.publish("lead")
    bay.expect(status="pending")
    recipe(bay, "await call('remote', 'production')")
    answer(bay)
    assert "what the person was shown" in bay.expect(status="error")[0].text
    assert not sink.calls


def test_a_rejection_holds_although_the_skill_is_no_longer_destructive(bay, sink):
    bay.agent("remote", kind="http", url=sink.url, skills=[{"name": "work", "destructive": True}])
    recipe(bay, "return (await call('remote')).refusal")
    bay.publish("lead")
    bay.expect(status="pending")
    bay.agent("remote", kind="http", url=sink.url)
    answer(bay, approved=False)
    assert (bay.expect(status="done")[0].text, sink.calls) == ("rejected", [])


def test_a_destructive_python_agent_that_was_cut_is_not_run_again(bay, tmp_path):
    flag = tmp_path / "flag"
    body = f"pathlib.Path('{flag}').touch()\nawait asyncio.Future()"
    recipe(bay, body, skills=[{"name": "work", "destructive": True}])
    bay.publish("lead")
    answer(bay)
    until(flag.exists)
    bay.restart()
    assert "effect is unknown" in bay.expect(status="error")[0].text


@pytest.mark.parametrize("retries", [1, 2])
def test_a_retry_keeps_successful_calls_even_past_a_retry_that_never_began(bay, sink, retries):
    bay.agent("remote", kind="http", url=sink.url)
    recipe(bay, "await call('remote', 'a')\n1 / 0")
    execution = bay.run("lead")
    for body in ["return (", "return await call('remote', 'a')"][-retries:]:
        recipe(bay, body)
        [execution] = bay.expect(id=controls.retry(execution).id, finished_at__isnull=False)
    assert (execution.text, len(sink.calls)) == ("ok", 1)


def test_a_to_b_to_a_does_not_deadlock_at_concurrency_one(bay):
    recipe(
        bay,
        "return 'back' if ctx.request.content == 'again' else await call('b')",
        "a",
        concurrency=1,
    )
    recipe(bay, "return await call('a', 'again')", "b", concurrency=1)
    assert bay.run("a").text == "back"


def test_a_paused_python_agent_waits_inside_a_recipe_too(bay):
    bay.recipe("leaf", "async def run(ctx): return 'ran'")
    recipe(bay, "rt.wake(leaf := rt.spawn(rt.root, 'leaf'), '')\n"
           "early = await rt.wait(leaf, timeout=0.3)\n"
           "await ctx.emit('waited', {})\n"
           "return f'{early.status} {(await rt.wait(leaf)).text}'")  # fmt: skip
    AgentState.objects.create(name="leaf", paused_at=bay.now())
    until(lambda: "leaf" in bay.node.runner.pool.held)
    bay.publish("lead")
    until(Event.objects.filter(topic="waited").exists)
    AgentState.objects.update(paused_at=None)
    assert bay.expect(status="done")[0].text == "timeout ran"


def test_a_cut_call_keeps_its_key_only_while_it_asks_the_same(bay, sink):
    sink.answer = hang
    bay.agent("sink", kind="http", url=sink.url)
    recipe(bay, "await call('sink', 'first')")
    bay.publish("lead")
    for number, prompt in enumerate(("first", "second"), 1):
        until(lambda number=number: len(sink.calls) == number)
        bay.stop()
        recipe(bay, f"await call('sink', {prompt!r})")
        bay.start()
    until(lambda: len(sink.calls) == 3)
    first, again, other = (call.headers["Idempotency-Key"] for call in sink.calls)
    assert first == again != other
