"""What the parts that real agents send come to, as an answer."""

from base64 import b64encode

import pytest
from a2a.types import StreamResponse
from google.protobuf.json_format import ParseDict

from routesapp.agents.a2a import adk
from routesapp.agents.a2a.progress import Progress
from routesapp.agents.protocol import AgentError

THOUGHT = {"text": "They seem cross.", "metadata": {"adk_thought": True}}
TOOL = {"data": {"name": "look", "verdict": "close"}, "metadata": {"adk_type": "function_call"}}


def parts(*given):
    return [{"text": part} if isinstance(part, str) else part for part in given]


def file(content, name="", media_type=""):
    return {"raw": b64encode(content).decode(), "filename": name, "mediaType": media_type}


def artifact(*given, append=False):
    made = {"artifactId": "a", "parts": parts(*given)}
    return {"artifactUpdate": {"artifact": made, "append": append}}


def status(state, *given, role="ROLE_AGENT"):
    message = {"role": role, "parts": parts(*given)}
    return {"statusUpdate": {"status": {"state": f"TASK_STATE_{state}", "message": message}}}


def stored(*given):
    task = {"artifacts": [{"parts": parts(*given)}], "status": {"state": "TASK_STATE_COMPLETED"}}
    return {"task": task}


def outcome(*events):
    progress = Progress({})
    for event in events:
        progress.take(ParseDict(event, StreamResponse()))
    if not progress.settled:
        progress.take(ParseDict(status("COMPLETED"), StreamResponse()))
    return progress.outcome()


def working(*remarks):
    return [status("WORKING", remark) for remark in remarks]


CASES = {
    "a thought in an artifact": ([artifact(THOUGHT, "Sorry.")], "Sorry."),
    "a thought in a status": ([status("COMPLETED", THOUGHT, "Sorry.")], "Sorry."),
    "a thought in a message": ([{"message": {"parts": parts(THOUGHT, "Sorry.")}}], "Sorry."),
    "a thought in a stored task": ([stored(THOUGHT, "Sorry.")], "Sorry."),
    "a thought as the only artifact": ([artifact(THOUGHT), status("COMPLETED", "Hi.")], "Hi."),
    "not a thought": ([artifact({"text": "Hi.", "metadata": {"adk_thought": False}})], "Hi."),
    "a tool call": ([artifact(TOOL, "Found.")], "Found."),
    "markdown": ([artifact(file(b"# Report", "report.md", "text/markdown"))], "# Report"),
    "json": ([artifact("See:", file(b"[1]", "", "application/ld+json"))], "See:\n[1]"),
    "a file known by its name": ([artifact(file(b"a: 1", "x.yaml"))], "a: 1"),
    "a file's charset": ([artifact(file(b"\xfc", "", "Text/Plain; charset=latin-1"))], "ü"),
    "an unknown charset": ([artifact(file(b"ok", "", "text/plain; charset=utf8mb4"))], "ok"),
    "a file cut within a character": (
        [artifact(file(b"Gr\xc3", "a.txt", "text/plain")), artifact(file(b"\xbcn"), append=True)],
        "Grün",
    ),
    "an image after a text file": (
        [artifact(file(b"a", "", "text/plain"), file(b"\x89PNG", "", "image/png"))],
        "a\n[file image/png, 4 bytes]",
    ),
    "a link": ([artifact("See", {"url": "https://example.com/a"})], "See\nhttps://example.com/a"),
    "parts of one event": ([artifact("One", "Two")], "One\nTwo"),
    "parts with their own spaces": ([artifact("One, ", "two")], "One, two"),
    "appended chunks": ([artifact("Pi: 3."), artifact("14.", append=True)], "Pi: 3.14."),
    "stored sentences": ([stored("First.", "The second one")], "First.\nThe second one"),
    "stored chunks": ([stored("It is 3.", "14", " or so.")], "It is 3.14 or so."),
    "only working statuses": (working("Searching…", "It is 42.", THOUGHT, TOOL), "It is 42."),
    "a word to a status": (working("It", " is", " 4", "2."), "It is 42."),
    "progress before an artifact": ([*working("Searching…"), artifact("42")], "42"),
    "an empty artifact": ([*working("It is 42."), artifact("")], "It is 42."),
    "our own prompt": ([status("WORKING", "What is it?", role="ROLE_USER")], ""),
}  # fmt: skip


@pytest.mark.parametrize(("events", "text"), CASES.values(), ids=CASES)
def test_the_answer_is_whole_and_is_only_the_answer(events, text):
    said = outcome(*events)
    assert (said["text"], said["verdict"]) == (text, None)


def test_reasoning_alone_is_no_answer():
    with pytest.raises(AgentError, match="reasoning, and no answer"):
        outcome(artifact(THOUGHT))


def test_reasoning_is_in_no_question_and_no_failure():
    assert outcome(status("INPUT_REQUIRED", THOUGHT, "Which?"))["pending"] == "Which?"
    with pytest.raises(AgentError, match=r"^the task failed: No\.$"):
        outcome(status("FAILED", THOUGHT, "No."))


def test_statuses_cannot_add_up_past_the_limit_but_progress_may_be_long():
    assert outcome(*working(*["x" * 1_000_000] * 7, "Done."))["text"] == "Done."
    with pytest.raises(AgentError, match="over 5 MB"):
        outcome(*working(*[" x" * 500_000] * 7))


def test_a_request_for_a_credential_shows_its_address_and_not_its_secret():
    oauth = {"clientSecret": "s3cret", "authUri": "https://example.com/login"}
    signing_in = {"authConfig": {"exchangedAuthCredential": {"oauth2": oauth}}}
    asked = [
        adk.question_in({"name": "adk_request_credential", "args": args})
        for args in (signing_in, {"authConfig": {"rawAuthCredential": {"apiKey": "s3cret"}}})
    ]
    assert asked == ["Sign in at https://example.com/login", ""]


def test_a_models_reasoning_that_the_agent_passes_on_is_left_out():
    chunks = artifact("<think>They seem"), artifact(" cross.</think>\n\nSorry.", append=True)
    assert outcome(*chunks)["text"] == "Sorry."
    about = "It is between <think> and </think> tags."
    assert outcome(artifact(about))["text"] == about
