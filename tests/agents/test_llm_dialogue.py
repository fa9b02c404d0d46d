"""Several requests in one turn: asking again, and a team that works side by side."""

import pytest

from routesapp.agents.llm import prompts
from tests.agents.standins.model_server import Reply, text_of, use
from tests.support.waiting import until


@pytest.fixture
def ava(bay, model):
    def ava(*script, **keys):
        model.scripts["m"] = script
        bay.agent("ava", **model.agent(), **keys)
        bay.agent("bo", **model.agent(name="bo"))
        bay.route("r", "t", agent="ava")

    return ava


def tasks(*work):
    return Reply(calls=[("task", {"agent": "bo", "prompt": prompt}) for prompt in work])


def results(model):
    return [text_of(m) for m in model.heard[-1]["messages"] if m["role"] == "tool"]


def test_a_model_that_gives_no_answer_is_asked_again_and_then_fails(bay, model, ava):
    ava("<think>Hmm.</think>", "Fine.")
    done = bay.run("t")
    assert (done.text, done.total_tokens) == ("Fine.", 20)
    roles = [message["role"] for message in model.heard[1]["messages"]]
    assert roles == ["system", "user", "assistant", "user"]
    model.scripts["m"] = [""]
    failed = bay.run("t")
    assert failed.status == "error"
    assert failed.text == "the model gave no answer, though asked 3 times."


def test_a_verdict_is_asked_for_and_never_forced(bay, model, ava):
    skills = [{"name": "work", "verdicts": ["keep"]}]
    ava(use("give_verdict", text="So.", verdict="keep"), skills=skills)
    assert bay.run("t").verdict == "keep"
    [request] = model.heard
    assert request["tool_choice"] == "auto"
    assert "Finish by calling give_verdict" in text_of(request["messages"][0])


@pytest.mark.parametrize(("most", "peak"), [(None, 3), (2, 2)])
def test_tasks_in_one_reply_overlap_and_keep_their_order(bay, model, ava, most, peak):
    ava(tasks("hold 1", "hold 2", "hold 3"), "Done.", team=["bo"], budget={"maxConcurrent": most})
    bay.publish("t")
    until(lambda: model.held == peak)
    model.release()
    bay.expect(status="done")
    assert (model.peak, results(model)) == (peak, ["did hold 1", "did hold 2", "did hold 3"])


def test_overlapping_tasks_ask_in_turn_and_replay_the_same(bay, model, ava, answer):
    ava(tasks("hold", "ask", "ask", "quick"), "Done.", team=["bo"])
    bay.publish("t")
    bay.question()  # while the first task is still under way
    until(lambda: model.held)
    model.release()
    for colour in "red", "blue":
        bay.expect(status="pending", run_at__isnull=False)
        bay.restart()
        answer(colour)
    bay.expect(status="done")
    first, *asked, last = results(model)
    assert (first, sorted(asked), last) == ("did hold", ["did blue", "did red"], "did quick")
    assert len(model.heard) == 8


def test_a_team_members_long_answer_is_cut(bay, model, sink, ava):
    sink.answer = lambda body: {"text": "start " + "x" * 200_000 + " end"}
    bay.agent("member", kind="http", url=sink.url)
    ava(use("task", agent="member", prompt="go"), "Done.", team=["member"])
    bay.run("t")
    [told] = results(model)
    assert (told[:5], told[-3:], len(told)) == ("start", "end", prompts.MAX_RESULT_CHARACTERS)


def test_in_a_conversation_the_model_is_told_who_speaks(bay, model, ava, answer):
    ava("Hello.", use("ask_human", question="Which?"), "Fine.", conversation="subject")
    bay.run("t", {"content": "one"}, subject="a", actor="U1")
    bay.publish("t", {"content": "two"}, subject="a", actor="U2")
    answer("blue")
    bay.expect(2, status="done")
    _, one, _, two, _, told = map(text_of, model.heard[-1]["messages"])
    assert (one, two) == (prompts.untrusted("From U1:\none"), prompts.untrusted("From U2:\ntwo"))
    assert told == "From me:\nblue"
