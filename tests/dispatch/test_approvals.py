from dataclasses import replace

import pytest
from aiohttp import web

from routesapp.config.agents import Skill
from routesapp.executions import approvals, controls
from routesapp.executions.approvals import Conflict
from routesapp.models import AgentState, Approval, Event
from routesapp.registrar import live
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until

DEPLOY = [{"name": "deploy", "destructive": True}, "work"]


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=DEPLOY)
    bay.route("deploy", "deploy", "deploy")
    bay.route("work", "work")


def decide(bay, approved=True, text=""):
    question = bay.question()
    approvals.answer(question.execution_id, question.id, approved=approved, text=text, by="ada")
    return question


def test_a_destructive_skill_waits_for_a_person_through_a_restart(bay, sink):
    bay.publish("deploy", {"content": "ship it", "target": "production"})
    [waiting] = bay.expect(status="pending")
    question = bay.question()
    assert (question.agent, question.skill, question.kind) == ("quinn", "deploy", "skill")
    assert question.input.startswith("ship it") and "production" in question.input
    notice = Event.objects.get(topic="agent.input.request.quinn").payload
    assert notice["executionId"] == waiting.id and question.id in notice["url"]
    bay.restart()
    assert not sink.calls

    decide(bay)
    bay.expect(status="done")
    assert len(sink.calls) == 1
    assert Approval.objects.get().answered_by == "ada"
    with pytest.raises(Conflict, match="already approved by ada"):
        approvals.answer(waiting.id, question.id, approved=False, by="bob")


def test_waiting_holds_no_slot_and_an_answer_is_only_for_the_question_it_names(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=DEPLOY, concurrency=1)
    bay.publish("deploy")
    bay.publish("deploy")
    first, second = bay.expect(2, status="pending")
    assert bay.run("work").status == "done"
    with pytest.raises(Conflict, match="no question with the id"):
        approvals.answer(first.id, second.approvals.get().id, approved=True, by="ada")


def test_a_rejected_or_unanswered_call_is_never_made(bay, sink):
    bay.policy(approvalTimeout=1000)
    bay.publish("deploy")
    decide(bay, approved=False, text="Not on a Friday.")
    [rejected] = bay.expect(reason="rejected")
    assert (rejected.status, rejected.attempts) == ("dropped", 0)
    assert rejected.detail == "ada rejected the skill. Not on a Friday."

    bay.publish("deploy")
    bay.expect(status="pending")
    late = bay.question()
    bay.advance(1001)
    bay.expect(status="dropped", reason="expired")
    with pytest.raises(Conflict, match="expired"):
        approvals.answer(late.execution_id, late.id, approved=True, by="ada")
    assert not sink.calls
    assert not Event.objects.filter(topic__startswith="agent.outcome").exists()


def test_interrupting_withdraws_the_question(bay):
    bay.publish("deploy")
    [waiting] = bay.expect(status="pending")
    question = bay.question()
    controls.interrupt(waiting, by="ada")
    with pytest.raises(Conflict, match="withdrawn"):
        approvals.answer(waiting.id, question.id, approved=True, by="ada")


@pytest.mark.parametrize("how", ["timeout", "failure", "crash"])
def test_a_destructive_call_is_not_repeated_until_a_person_retries_and_approves(bay, sink, how):
    timeout = 0.3 if how == "timeout" else 60
    bay.agent("quinn", kind="http", url=sink.url, skills=DEPLOY, timeout=timeout)
    sink.answer = (lambda body: web.Response(status=503)) if how == "failure" else hang
    bay.publish("deploy")
    decide(bay)
    until(lambda: sink.calls)
    if how == "crash":
        bay.restart()
    [ended] = bay.expect(status="timeout" if how == "timeout" else "error")
    assert "its effect is unknown" in ended.text

    bay.agent("quinn", kind="http", url=sink.url, skills=DEPLOY)
    sink.answer = lambda body: {"text": "deployed"}
    controls.retry(ended)
    bay.expect(status="pending")
    assert len(sink.calls) == 1
    decide(bay)
    bay.expect(status="done")
    assert len(sink.calls) == 2


def test_an_approved_call_that_could_not_be_sent_waits_for_its_agent(bay, sink):
    sink.stop()
    bay.publish("deploy")
    decide(bay)
    until(AgentState.objects.exclude(down_since=None).exists)
    sink.start()
    bay.advance(2)
    bay.expect(status="done")
    assert (len(sink.calls), Approval.objects.count()) == (1, 1)


@pytest.mark.parametrize("approved", [True, False])
def test_nothing_sees_a_destructive_verdict_before_a_person_does(bay, sink, approved):
    bay.policy(destructiveVerdicts=["close"])
    sink.answer = lambda body: {"text": "a duplicate", "verdict": "Close"}
    bay.publish("work")
    [waiting] = bay.expect(status="pending")
    assert (waiting.text, waiting.verdict, bay.question().input) == ("", None, "a duplicate")
    assert "a duplicate" not in waiting.tree_json
    bay.restart()
    decide(bay, approved)
    bay.expect(status="done" if approved else "dropped")
    assert Event.objects.filter(payload_json__contains="a duplicate").exists() is approved
    assert len(sink.calls) == 1


def asks_once(body):
    if "answer" in body:
        return {"text": f"going to {body['answer']['text']}"}
    return {"pending": {"prompt": "Where to?"}} if body["content"] == "go" else {"text": "ok"}


def test_an_agents_question_is_answered_by_a_new_call_under_a_new_key(bay, sink):
    sink.answer = asks_once
    bay.publish("work", {"content": "go"})
    assert decide(bay, text="staging").prompt == "Where to?"
    assert bay.expect(status="done")[0].text == "going to staging"
    assert sink.bodies[1]["answer"] == {"approved": True, "text": "staging"}
    assert len({call.headers["Idempotency-Key"] for call in sink.calls}) == len(sink.calls) == 2


def test_an_approval_covers_one_call(bay, sink):
    sink.answer = asks_once
    bay.publish("deploy", {"content": "go"})
    assert [decide(bay, text="staging").kind for _ in range(2)] == ["skill", "question"]
    assert "staging" in bay.question(kind="skill").input
    assert len(sink.calls) == 1
    decide(bay)
    bay.expect(status="done")


def test_a_conversation_runs_in_order_and_its_next_message_answers_a_question(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, conversation="subject")
    sink.answer = asks_once
    controls.pause("quinn", by="ada")
    for content in ("go", "second"):
        bay.publish("work", {"content": content}, subject="thread")
    bay.expect(2, status="queued")
    controls.resume("quinn")
    bay.expect(status="pending")
    assert bay.run("work", {"content": "elsewhere"}, subject="other").status == "done"

    reply = bay.run("work", {"content": "staging"}, subject="thread", actor="ada", source="chat")
    assert "answered the question" in reply.detail
    bay.quiet()
    assert [body["content"] for body in sink.bodies] == ["go", "elsewhere", "go", "second"]
    assert (Approval.objects.get().text, Approval.objects.get().answered_by) == ("staging", "ada")


def test_a_message_never_gives_an_approval(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=DEPLOY, conversation="subject")
    bay.publish("deploy", subject="thread")
    bay.expect(status="pending")
    bay.publish("work", {"content": "yes, approved"}, subject="thread")
    bay.expect(status="queued")
    bay.settle()
    assert Approval.objects.get().state == "open"
    assert not sink.calls


@pytest.mark.parametrize("skill", ["Deploy", "deploy-now"])
def test_a_skill_that_a_destructive_agent_does_not_list_needs_approval(bay, sink, skill):
    bay.agent("ops", kind="http", url=sink.url, skills=[{"name": "deploy", "destructive": True}])
    bay.route("routed", "routed", skill, agent="ops")
    recipe(bay, f"return (await call('ops', skill={skill!r})).text")
    for topic in ("routed", "lead"):
        bay.publish(topic)
    bay.expect(2, status="pending")
    assert [(a.kind, a.skill) for a in Approval.objects.all()] == [("skill", skill)] * 2
    assert not sink.calls


def test_a_card_lists_skills_but_cannot_respell_a_destructive_one(bay):
    bay.agent("ops", url="http://127.0.0.1:9", skills=[{"name": "deploy", "destructive": True}])
    card = {"ops": (Skill(name="status"), Skill(name="DEPLOY"))}
    snapshot = replace(live.current(), cards=card)
    guarded = [snapshot.skill("ops", name).destructive for name in ("status", "DEPLOY", "other")]
    assert guarded == [False, True, True]


@pytest.mark.parametrize(
    ("came", "by"),
    [
        ({"actor": "admin", "publisher": "key:ci"}, "key:ci"),
        ({"actor": "admin"}, "a message"),
        ({"source": "hook"}, "source:hook"),
    ],
)
def test_only_a_verified_source_vouches_for_who_answered(bay, sink, came, by):
    bay.agent("quinn", kind="http", url=sink.url, conversation="subject")
    sink.answer = asks_once
    bay.publish("work", {"content": "go"}, subject="thread")
    bay.expect(status="pending")
    bay.run("work", {"content": "staging"}, subject="thread", **came)
    assert Approval.objects.get().answered_by == by
