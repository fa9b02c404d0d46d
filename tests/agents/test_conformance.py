"""What holds for an agent of any kind, through the real dispatcher."""

import pytest

from routesapp.agents.protocol import AgentError, Unreachable
from routesapp.bus import publish
from routesapp.config.agents import AGENT_KINDS
from routesapp.executions import controls
from routesapp.models import AgentState
from routesapp.registrar import live
from routesapp.running import probes
from routesapp.runtime.context import EFFECT_UNKNOWN
from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.http_server import HttpServer
from tests.agents.standins.model_server import ModelServer
from tests.agents.standins.programs import Program
from tests.support.waiting import until

REMOTE, PROGRAMS = ["http", "a2a", "llm"], ["command", "acp"]
remote = pytest.mark.parametrize("kind", REMOTE)
called = pytest.mark.parametrize("kind", REMOTE + PROGRAMS)
# A program gives no verdict and asks no question of its own, and a run that is cut is not repeated.
no_program = pytest.mark.parametrize("kind", [*REMOTE, "python"])
SECRET = "s3cret-0123456789"

# As a `python` agent, this passes the work on to an `http` one.
RELAY = """
async def run(ctx):
    rt = ctx.runtime
    child = rt.spawn(rt.root, "behind")
    rt.wake(child, ctx.request.content)
    result = await rt.wait(child)
    while result.pending:
        rt.resume(await ctx.ask(result.pending))
        result = await rt.wait(child)
    return result
"""


@pytest.fixture(params=AGENT_KINDS)
def kind(request):
    return request.param


@pytest.fixture
def far(kind, serve, tmp_path):
    if kind in PROGRAMS:
        return Program(kind, tmp_path / "program")
    return serve({"a2a": A2aServer, "llm": ModelServer}.get(kind, HttpServer)())


@pytest.fixture
def wire(bay, kind, far):
    def wire(variable=None, **keys):
        auth = {"auth": {"credentialsEnv": variable}} if variable else {}
        if kind == "python":
            bay.agent("behind", kind="http", url=far.url)
            bay.recipe("quinn", RELAY, **keys)
        elif kind == "llm":
            bay.agent("quinn", **far.agent(), apiKeyEnv=variable, **keys)
        elif kind in PROGRAMS:
            bay.agent("quinn", **far.agent(), env=[variable] if variable else [], **keys)
        else:
            bay.agent("quinn", kind=kind, url=far.url, **auth, **keys)
        bay.route("r", "t", agent="quinn")

    return wire


def test_it_answers_and_its_tokens_are_counted(bay, wire, far, kind):
    wire()
    done = bay.run("t", {"content": "this — 你好"})
    tokens = 0 if kind == "command" else 10  # it has no way to report any
    assert (done.status, done.text, done.total_tokens) == ("done", "did this — 你好", tokens)
    assert len(far.heard) == 1


def test_half_an_emoji_or_a_nul_does_not_stop_it(bay, wire):
    wire()
    assert bay.run("t", {"content": "cut \0 \ud83d"}).text.startswith("did cut")


@no_program
def test_its_question_waits_for_a_person_across_a_restart(bay, wire, far, answer):
    wire()
    bay.publish("t", {"content": "ask"})
    bay.expect(status="pending")
    bay.restart()
    question = answer("blue")
    [done] = bay.expect(status="done")
    assert (question.prompt, done.text, len(far.heard)) == ("Which one?", "did blue", 2)


@no_program
def test_a_budget_ends_it_with_the_limit_named(bay, wire, far, answer):
    wire(budget={"maxTurns": 1})
    bay.publish("t", {"content": "ask"})
    answer("blue")
    [cut] = bay.expect(status="incomplete")
    assert (cut.reason, len(far.heard)) == ("maxTurns", 1)


@no_program
def test_a_destructive_verdict_is_held_back(bay, wire, answer):
    bay.policy(destructiveVerdicts=["close"])
    wire(skills=[{"name": "work", "verdicts": ["close", "keep"]}])
    bay.publish("t", {"content": "judge"})
    assert answer(approved=False).kind == "verdict"
    [ended] = bay.expect(finished_at__isnull=False)
    assert (ended.text + ended.detail, ended.verdict) == ("me rejected the verdict.", None)


def test_a_destructive_skill_is_not_called_until_approved(bay, wire, far, answer):
    wire(skills=[{"name": "work", "destructive": True}])
    bay.publish("t", {"content": "it"})
    bay.expect(status="pending")
    assert far.heard == []
    answer()
    assert bay.expect(status="done")[0].text == "did it"


@no_program
def test_a_call_cut_by_a_restart_is_finished(bay, wire, far):
    wire()
    bay.publish("t", {"content": "hold"})
    until(lambda: far.held)
    bay.restart()
    far.release()
    assert bay.expect(status="done")[0].text == "did hold"


def test_an_interrupt_frees_its_slot(bay, wire, far):
    wire(concurrency=1)
    bay.publish("t", {"content": "hold"})
    until(lambda: far.held)
    controls.interrupt(bay.executions()[0], by="me")
    assert bay.run("t", {"content": "next"}).text == "did next"
    assert bay.executions()[0].status == "interrupted"


def test_an_answer_over_the_limit_is_an_error(bay, wire, far):
    wire()
    failed = bay.run("t", {"content": "huge"})
    assert (failed.status, failed.text, len(far.heard)) == ("error", "the answer is over 5 MB", 1)


def test_trying_it_gives_its_skills_and_no_work(bay, wire, far):
    wire()
    assert probes.try_agent(live.current().agents["quinn"]).skills[0].name == "work"
    assert far.heard == []


@remote
def test_work_waits_while_it_is_down_and_spends_no_retry(bay, wire, far):
    far.stop()
    wire(retries=0)
    with pytest.raises(Unreachable, match=f"127.0.0.1:{far.port}: Connection refused"):
        probes.try_agent(live.current().agents["quinn"])
    bay.publish("t", {"content": "later"})
    until(AgentState.objects.exclude(down_since=None).exists)
    far.start()
    bay.advance(2)
    assert bay.expect(status="done")[0].text == "did later"


@remote
def test_a_429_is_retried_no_sooner_than_it_asks(bay, wire, far):
    wire()
    far.fail(429, "slow down", {"Retry-After": "600"})
    bay.publish("t", {"content": "it"})
    [waiting] = bay.expect(status="queued", attempts=1)
    assert "HTTP 429: slow down" in waiting.detail
    assert waiting.run_at > bay.now() + 500
    assert len(far.headers) == 1
    bay.advance(601)
    assert bay.expect(status="done")[0].attempts == 2


@called
def test_a_slow_answer_is_a_timeout(bay, wire, kind):
    wire(timeout=0.3, retries=0)
    late = bay.run("t", {"content": "hold"})
    warning = f". {EFFECT_UNKNOWN}" if kind in PROGRAMS else ""
    assert (late.status, late.text) == ("timeout", f"no answer within 0.3 s{warning}")


@remote
def test_its_credential_is_sent_and_never_shown(bay, wire, far, monkeypatch, caplog):
    monkeypatch.setenv("QUINN_TOKEN", SECRET)
    wire("QUINN_TOKEN")
    far.fail(401, f"{SECRET} is wrong")
    failed = bay.run("t")
    assert [headers["Authorization"] for headers in far.headers] == [f"Bearer {SECRET}"]
    assert "HTTP 401: [secret] is wrong" in failed.text
    assert SECRET not in failed.text + failed.detail + caplog.text


@called
def test_a_missing_credential_is_named(bay, wire, far, kind):
    wire("UNSET_TOKEN")
    assert bay.run("t").text == "the environment variable UNSET_TOKEN is not set"
    with pytest.raises(AgentError, match="UNSET_TOKEN is not set"):
        probes.try_agent(live.current().agents["quinn"])
    assert (far.heard if kind in PROGRAMS else far.headers) == []


@remote
def test_a_redirect_is_not_followed(bay, wire, far, serve):
    elsewhere = serve(HttpServer())
    wire()
    far.fail(307, headers={"Location": elsewhere.url})
    assert bay.run("t").text == "HTTP 307"
    assert elsewhere.headers == []


@remote
def test_500_calls_can_be_in_flight_at_once(bay, wire, far):
    wire(concurrency=500)
    payload = publish.encode({"content": "hold"})
    publish.publish(*(publish.NewEvent("t", payload) for _ in range(500)))
    until(lambda: far.peak == 500, timeout=90, what=lambda: far.peak)
    far.release()
    bay.quiet()
    assert len(bay.executions(status="done", attempts=1)) == len(far.heard) == 500
