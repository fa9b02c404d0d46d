"""`ctx.run(conversation=True)` shares an agent's history of a subject, and takes turns in it."""

import pytest

from routesapp.executions import approvals, controls
from routesapp.models import ConversationPlace
from routesapp.running import conversations
from tests.agents.standins.model_server import ModelServer, Reply, text_of, use
from tests.support.recipes import recipe
from tests.support.waiting import until


@pytest.fixture
def model(bay):
    with ModelServer() as model:
        model.scripts["m"] = ["ok"]
        bay.agent("chat", kind="llm", conversation="subject", **model.agent())
        bay.route("chat", "chat", agent="chat")
        recipe(bay, 'return await ctx.run("chat", conversation=True)')
        yield model


def say(bay, topic, text, subject="s"):
    return bay.publish(topic, {"content": text}, subject=subject)


def history(model):
    """The words that were said to the model in its latest request."""
    said = (m for m in model.heard[-1]["messages"] if m["role"] == "user")
    return [text_of(message).splitlines()[-2] for message in said]


def test_a_recipe_and_a_route_share_one_history_for_each_subject(bay, model):
    recipe(bay, 'return await ctx.run("chat")', "aside")
    for topic, text, subject, heard in [
        ("chat", "one", "s", ["one"]),
        ("lead", "two", "s", ["one", "two"]),
        ("lead", "other", "t", ["other"]),
        ("lead", "none", None, ["none"]),
        ("aside", "aside", "s", ["aside"]),
        ("chat", "three", "s", ["one", "two", "three"]),
    ]:
        assert bay.run(topic, {"content": text}, subject=subject).status == "done"
        assert history(model) == heard


def test_turns_that_overlap_go_one_at_a_time_through_a_restart(bay, model):
    model.scripts["m"] = [Reply("ok", held=True)]
    say(bay, "chat", "one")
    until(lambda: model.held)
    for count, text in enumerate(["two", "three"], 1):
        say(bay, "lead", text)
        until(lambda: ConversationPlace.objects.count() == count)  # noqa: B023
    say(bay, "chat", "four")
    assert len(model.heard) == 1
    bay.restart()
    model.release()
    bay.expect(4, status="done")
    assert history(model) == ["one", "two", "three", "four"]


def test_a_turn_that_waits_for_a_person_keeps_its_place_and_the_next_parks(bay, model, monkeypatch):
    monkeypatch.setattr(conversations, "PARK_AFTER", 0)
    model.scripts["m"] = [use("ask_human", question="Sure?"), "ok"]
    bay.agent("chat", kind="llm", askHuman=True, **model.agent())
    say(bay, "lead", "one")
    asked = bay.question()
    say(bay, "lead", "two")
    assert "its turn in the conversation of chat" in bay.expect(parked_for="time")[0].detail
    approvals.answer(asked.execution_id, asked.id, approved=True, text="yes", by="pat")
    bay.expect(status="done")
    until(lambda: len(bay.executions(status="done")) == 2 or bay.advance(11))
    assert history(model) == ["one", "two"]


def test_a_failed_an_interrupted_or_a_retried_turn_adds_nothing(bay, model):
    recipe(bay, 'await ctx.run("chat", conversation=True)\nawait ctx.sleep(99)', "lingers")
    model.fail(400)
    say(bay, "lingers", "failed")
    bay.expect(parked_for="time")
    done = bay.run("lead", {"content": "one"}, subject="s")
    controls.retry(done)
    bay.expect(2, agent="lead", status="done")
    model.scripts["m"] = [Reply("ok", held=True)]
    cut = say(bay, "lead", "interrupted")
    until(lambda: model.held)
    controls.interrupt(bay.executions(event_id=cut.id)[0], by="pat")
    model.release()
    bay.run("lead", {"content": "two"}, subject="s")
    assert history(model) == ["one", "two"]
