import json

import pytest

from routesapp.bus import feed
from routesapp.reports import frames
from tests.support.waiting import until


@pytest.fixture
def messages(bay, monkeypatch):
    """The frames of each message that the node makes."""
    made, make = [], frames._frames
    monkeypatch.setattr(frames, "_frames", lambda part: made.append(make(part)) or made[-1])
    if relay := feed.cluster:  # Redis remembers the last test's patterns for a few seconds
        bay.thread.run(relay._redis.delete(relay._wanted))
    for number in range(3):
        bay.route(f"r{number}", "work", agent="nobody")
    until(lambda: not feed.notes)
    return made


def watch(bay, messages, patterns, payload=None):
    with feed.wanting(["end", *patterns]):
        bay.thread.run(feed.announce(["end", *patterns]))
        bay.publish("work", payload)
        bay.expect(3, status="dropped")
        bay.publish("end")
        until(lambda: any(topic == "end" for message in messages for topic, _ in message))
    return [json.loads(frame) for message in messages for topic, frame in message if topic != "end"]


def test_only_the_frames_that_someone_wants_are_made(bay, messages):
    made = watch(bay, messages, ["other", "flow.item.completed"])
    assert [frame["topic"] for frame in made] == ["flow.item.completed"] * 3


def test_large_frames_are_made_a_few_at_a_time(bay, messages, monkeypatch):
    monkeypatch.setattr(frames, "MESSAGE_BYTES", 15_000)
    made = watch(bay, messages, ["agent.skill.request"], "x" * 10_000)
    assert [len(frame["payload"]["payload"]) for frame in made] == [10_000] * 3
    assert max(sum(len(frame) for _, frame in message) for message in messages) < 15_000
