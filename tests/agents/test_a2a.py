import json

import pytest
from a2a.server.tasks import InMemoryTaskStore

from routesapp.executions import controls
from routesapp.models import Checkpoint
from routesapp.registrar import live
from tests.agents.standins.a2a_server import A2aServer
from tests.support.waiting import until

DIALECTS = {
    "1.0 streamed": ("1.0", True),
    "1.0 polled": ("1.0", False),
    "0.3 streamed": ("0.3", True),
    "0.3 polled": ("0.3", False),
}
# With the conformance suite, which streams 1.0, these cover both versions and both ways.
OTHERS = {name: DIALECTS[name] for name in ("1.0 polled", "0.3 streamed")}
REST = {"1.0 REST": ("1.0", True, "HTTP+JSON"), "0.3 REST": ("0.3", False, "HTTP+JSON")}


def speaking(dialects):
    return pytest.mark.parametrize("remote", dialects.values(), ids=dialects, indirect=True)


@pytest.fixture
def remote(request, bay, serve):
    remote = serve(A2aServer(*getattr(request, "param", ())))
    bay.agent("quinn", url=remote.url)
    bay.route("r", "t", agent="quinn")
    bay.route("messages", "message.inbound.#", agent="quinn")
    return remote


def say(bay, content, **fields):
    return bay.run("t", {"content": content}, **fields)


@speaking(DIALECTS | REST)
def test_the_answer_is_read_wherever_it_is(bay, remote):
    assert {word: say(bay, word).text for word in ("it", "status", "message", "chunks")} == {
        "it": "did it",
        "status": "in the status",
        "message": "a bare message",
        "chunks": 'Hello\n\nfinal\n{"n": 1}',
    }


@speaking(DIALECTS)
def test_it_is_sent_the_prompt_the_untouched_payload_and_metadata(bay, remote):
    payload = {"content": "it", "number": 42, "id": 2**63 + 1, "ratio": 1.0, "none": None}
    done = bay.run("t", payload, subject="s")
    request = json.loads(remote.bodies[0])
    methods = {
        "1.0": ["SendMessage", "SendStreamingMessage"],
        "0.3": ["message/send", "message/stream"],
    }
    assert request["method"] == methods[remote.version][remote.streaming]
    text, data = request["params"]["message"]["parts"]
    assert (text["text"], json.dumps(data["data"])) == ("it", json.dumps(payload))
    assert remote.heard[0]["metadata"] == {
        "skill": "work",
        "executionId": done.id,
        "correlationId": done.correlation_id,
        "topic": "t",
        "subject": "s",
    }


@pytest.mark.parametrize("remote", [("1.0",), ("0.3",)], indirect=True)
def test_a_payload_need_not_be_an_object_or_hold_a_prompt(bay, remote):
    payloads = [[1, "a"], "text", False, {"content": ""}]
    assert [bay.run("t", payload).status for payload in payloads] == ["done"] * 4
    assert [heard["data"] for heard in remote.heard] == [[payload] for payload in payloads]


@speaking(OTHERS)
def test_each_way_to_fail_has_its_own_reason(bay, remote):
    endings = [say(bay, word) for word in ("failed", "reject", "cancel")]
    assert [(ending.status, ending.text) for ending in endings] == [
        ("error", "the task failed: as scripted"),
        ("error", "the agent rejected the task: as scripted"),
        ("error", "the task was cancelled at the agent: as scripted"),
    ]


@speaking(DIALECTS)
def test_answers_continue_the_same_task(bay, remote, answer):
    bay.publish("t", {"content": "ask"})
    answer("ask again")
    answer("never mind", approved=False)
    [done] = bay.expect(status="done")
    assert [heard["text"] for heard in remote.heard] == ["ask", "ask again", "No. never mind"]
    assert [heard["metadata"].get("approved") for heard in remote.heard] == [None, True, False]
    assert len({heard["task"] for heard in remote.heard}) == 1
    assert (done.total_tokens, remote.cancelled) == (10, [])


@speaking(OTHERS)
def test_a_restart_re_attaches_and_an_interrupt_cancels(bay, remote):
    bay.publish("t", {"content": "hold"})
    until(Checkpoint.objects.exists)
    posts = len(remote.headers)
    bay.restart()
    until(lambda: len(remote.headers) > posts + 1)
    controls.interrupt(bay.executions()[0], by="me")
    assert until(lambda: remote.cancelled) == [heard["task"] for heard in remote.heard]


def test_a_destructive_task_that_ended_during_a_restart_is_only_read(bay, remote, answer):
    bay.agent("quinn", url=remote.url, skills=[{"name": "work", "destructive": True}])
    bay.publish("t", {"content": "hold"})
    answer()
    until(Checkpoint.objects.exists)
    bay.stop()
    remote.release()
    until(lambda: not remote.held)
    bay.start()
    assert (bay.expect(status="done")[0].text, len(remote.heard)) == ("did hold", 1)


@speaking(OTHERS)
def test_an_answer_is_not_sent_again_after_a_restart(bay, remote, answer):
    bay.publish("t", {"content": "ask"})
    answer("hold")
    until(lambda: remote.held)
    bay.restart()
    remote.release()
    assert bay.expect(status="done")[0].text == "did hold"
    assert [heard["text"] for heard in remote.heard] == ["ask", "hold"]


def test_an_answer_that_did_not_arrive_is_sent_again(bay, remote, answer):
    bay.publish("t", {"content": "ask"})
    bay.expect(status="pending")
    remote.failures.append(None)  # the look at the task gets through
    remote.fail(503, headers={"Retry-After": "600"})
    answer("blue")
    bay.expect(status="queued", detail__contains="HTTP 503")
    bay.advance(601)
    assert bay.expect(status="done")[0].text == "did blue"


def test_interrupting_a_question_cancels_its_task(bay, remote):
    bay.publish("t", {"content": "ask"})
    controls.interrupt(bay.expect(status="pending")[0], by="me")
    assert until(lambda: remote.cancelled) == [remote.heard[0]["task"]]


def test_a_task_that_the_agent_has_lost_is_not_started_again(bay, remote):
    bay.publish("t", {"content": "hold"})
    until(Checkpoint.objects.exists)
    bay.stop()
    remote.stop()
    remote.tasks = InMemoryTaskStore()
    remote.start()
    bay.start()
    assert "no longer knows the task" in bay.expect(status="error")[0].text
    assert len(remote.heard) == 1


def test_a_cut_stream_is_followed_by_polling(bay, remote):
    bay.publish("t", {"content": "hold"})
    until(Checkpoint.objects.exists)
    remote.cut_connections()
    until(lambda: len(remote.headers) > 1)
    remote.release()
    [done] = bay.expect(status="done")
    assert (done.text, done.attempts, len(remote.heard)) == ("did hold", 1, 1)


def test_a_conversation_is_one_context(bay, remote):
    bay.agent("quinn", url=remote.url, conversation="subject")
    for content, subject in ("message", "a"), ("two", "a"), ("three", "b"), ("four", "a"):
        say(bay, content, subject=subject)
    first, second, other, third = (heard["context"] for heard in remote.heard)
    assert first == second == third != other


def test_the_next_message_in_a_conversation_answers_the_question(bay, remote):
    bay.agent("quinn", url=remote.url, conversation="subject")
    bay.publish("message.inbound.slack.C1", {"content": "ask"}, subject="thread")
    [asking] = bay.expect(status="pending")
    bay.publish("message.inbound.slack.C1", {"content": "blue"}, subject="thread")
    assert bay.expect(id=asking.id, status="done")[0].text == "did blue"


def test_skills_come_from_the_card_without_its_tags(bay, remote):
    bay.route("by-skill", "review", skill="review")
    skill = until(lambda: live.current().skills["quinn"].get("review"))
    assert (skill.description, skill.keywords) == ("Reviews work.", ())
    assert bay.run("review").agent == "quinn"


def test_an_edited_recipe_is_not_given_the_answer_to_its_old_prompt(bay, remote):
    source = """
        async def run(ctx):
            rt = ctx.runtime
            rt.wake(node := rt.spawn(rt.root, "quinn"), "PROMPT")
            return await rt.wait(node)
    """
    bay.recipe("lead", source.replace("PROMPT", "hold"))
    bay.route("r", "t", agent="lead")
    bay.publish("t")
    until(Checkpoint.objects.exists)
    bay.stop()
    bay.recipe("lead", source.replace("PROMPT", "something else"))
    bay.start()
    assert "started with another prompt" in bay.expect(status="error")[0].text
    assert until(lambda: remote.cancelled) == [heard["task"] for heard in remote.heard]
