"""Agents that raise, misstate their version, take only text, or answer in odd places."""

import json

import pytest

from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.raw_server import RawServer, reply
from tests.support.waiting import until

WORKING = {"id": "t", "contextId": "c", "status": {"state": "TASK_STATE_WORKING"}}
DIALECTS = [("1.0", True), ("0.3", True), ("1.0", True, "HTTP+JSON")]


@pytest.fixture
def ask(bay, serve):
    def ask(server, content="it", **keys):
        bay.agent("quinn", url=serve(server).url, **keys)
        bay.route("r", "t", agent="quinn")
        return bay.run("t", {"content": content})

    return ask


def scripted(version, **methods):
    """A JSON-RPC agent. Each method has its answer, or a list of them to stream."""

    def answer(request):
        if request.command == "GET":
            interface = {"url": "/", "protocolBinding": "JSONRPC", "protocolVersion": version}
            return reply({"supportedInterfaces": [interface], "capabilities": {"streaming": True}})
        unknown = {"error": {"code": -32601, "message": "Method not found"}}
        said = methods.get(request.body["method"].replace("/", "_"), unknown)
        if isinstance(said, dict):
            return reply({"jsonrpc": "2.0"} | said, status=400 if "error" in said else 200)
        events = "".join(f"data: {json.dumps(event)}\n\n" for event in said)
        return reply(events.encode(), b"Content-Type: text/event-stream")

    return RawServer(answer)


def called(server):
    return [request.body["method"] for request in server.requests if request.body]


@pytest.mark.parametrize("dialect", [("1.0", True), ("1.0", False), ("0.3", False)])
def test_an_answer_in_a_working_status_is_found(ask, dialect):
    assert ask(A2aServer(*dialect), "working").text == "It is 42."


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_agent_that_raises_in_mid_stream_fails_at_once_with_its_words(ask, dialect):
    failed = ask(remote := A2aServer(*dialect), "raise")
    assert (failed.status, failed.attempts, len(remote.heard)) == ("error", 1, 1)
    # In HTTP+JSON, the library's server keeps the exception's words to itself.
    assert ("on fire" if remote.binding == "JSONRPC" else "unknown exception") in failed.text


@pytest.mark.parametrize("code", [-32603, -32000])
def test_a_task_that_is_left_working_after_an_error_is_cancelled(ask, code):
    stream = [{"result": {"task": WORKING}}, {"error": {"code": code, "message": "boom"}}]
    remote = scripted("1.0", SendStreamingMessage=stream, GetTask={"result": WORKING})
    failed = ask(remote)
    assert (failed.status, failed.attempts, "boom" in failed.text) == ("error", 1, True)
    until(lambda: "CancelTask" in called(remote))


def test_an_agent_that_keeps_no_tasks_may_complete_one_in_silence(ask):
    completed = WORKING | {"status": {"state": "TASK_STATE_COMPLETED"}}
    done = ask(scripted("1.0", SendStreamingMessage=[{"result": {"task": completed}}]))
    assert (done.status, done.text) == ("done", "")


def test_a_card_that_understates_its_version_is_found_out_once(bay, ask):
    remote = A2aServer("1.0")
    remote.claims = "0.3"
    assert [ask(remote).text, bay.run("t", {"content": "more"}).text] == ["did it", "did more"]
    methods = [json.loads(body)["method"] for body in remote.bodies]
    assert methods == ["message/stream", "SendStreamingMessage", "SendStreamingMessage"]


OLD = {"kind": "message", "messageId": "m", "role": "agent", "parts": [{"text": "Hi."}]}


def test_so_is_one_that_overstates_it(ask):
    assert ask(scripted("1.0", message_stream=[{"result": OLD}])).text == "Hi."


def test_an_agent_that_refuses_both_versions_is_said_to_speak_another(ask):
    refusal = {"error": {"code": -32009, "message": "Use 2.0"}}
    failed = ask(scripted("1.0", SendStreamingMessage=refusal, message_stream=refusal))
    assert (failed.status, failed.attempts) == ("error", 1)
    assert failed.text.startswith("the agent speaks another version of A2A: it refused 1.0 (")
    assert "Use 2.0" in failed.text


@pytest.mark.parametrize(
    ("version", "result"), [("1.0", OLD), ("0.3", {"task": WORKING})], ids=["older", "newer"]
)
def test_an_answer_in_the_other_version_is_named_and_not_asked_for_again(ask, version, result):
    stream = [{"result": result}]
    remote = scripted(version, SendStreamingMessage=stream, message_stream=stream)
    assert "not in the version of A2A" in ask(remote).text
    assert len(called(remote)) == 1


@pytest.mark.parametrize("dialect", [*DIALECTS, ("0.3", False), ("0.3", False, "HTTP+JSON")])
def test_a_refused_payload_is_left_out(ask, dialect):
    remote = A2aServer(*dialect)
    remote.takes_data = False
    done = ask(remote)
    assert (done.text, done.attempts) == ("did it", 1)
    assert [heard["data"] for heard in remote.heard] == [[{"content": "it"}], []]
    assert len({headers["Idempotency-Key"] for headers in remote.headers[:2]}) == 2


def test_a_prompt_that_is_refused_too_is_an_error(ask):
    remote = scripted("1.0", SendStreamingMessage={"error": {"code": -32005, "message": "PNG!"}})
    assert "the agent refused the message" in ask(remote).text
    assert len(called(remote)) == 2


def test_the_payload_can_be_left_out_from_the_start(ask):
    assert ask(remote := A2aServer(), sendPayload=False).text == "did it"
    assert [heard["data"] for heard in remote.heard] == [[]]
