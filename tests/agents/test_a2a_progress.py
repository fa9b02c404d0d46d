"""Some servers go on showing a question for a while after they were given its answer."""

import pytest
from a2a.types import StreamResponse
from google.protobuf.json_format import ParseDict

from routesapp.agents.a2a.progress import Progress
from routesapp.agents.protocol import AgentError


def event(**data):
    return ParseDict(data, StreamResponse())


def asking(second, message_id=None):
    status = {"state": "TASK_STATE_INPUT_REQUIRED", "timestamp": f"2026-01-01T00:00:0{second}Z"}
    if message_id:
        status["message"] = {"messageId": message_id, "parts": [{"text": "Which?"}]}
    return event(task={"id": "t", "status": status})


@pytest.fixture
def answered():
    first = Progress({})
    first.take(asking(1, "q1"))
    return Progress(first.outcome())


@pytest.mark.parametrize(
    ("shown", "is_new"),
    [
        (asking(1, "q1"), False),
        (asking(2, "q1"), False),
        (asking(1), False),
        (asking(1, "q2"), True),
        (asking(2), True),
    ],
)
def test_only_a_new_question_is_asked_of_a_person(answered, shown, is_new):
    answered.take(shown)
    assert answered.settled is is_new


def test_a_question_that_was_posted_again_before_the_answer_is_still_the_old_one(answered):
    answered.take(asking(2, "reminder"))
    answered.await_reply()
    answered.take(asking(2, "reminder"))
    assert answered.at_old_question


def test_small_chunks_cannot_add_up_past_the_limit():
    progress = Progress({})
    artifact = {"artifactId": "a", "parts": [{"text": "x" * 1_000_000}]}
    for append in [False] * 6 + [True] * 4:
        progress.take(event(artifactUpdate={"artifact": artifact, "append": append}))
    with pytest.raises(AgentError, match="over 5 MB"):
        progress.take(event(artifactUpdate={"artifact": artifact, "append": True}))
