"""Approvals that are asked in Slack: the message, a press of its buttons, and its edit."""

import json
import re
from pathlib import Path

import pytest
import yaml
from slack_sdk.models.blocks import Block
from slack_sdk.signature import SignatureVerifier

from routesapp.executions import approvals, controls
from routesapp.models import Approval, Reply
from routesapp.sources.slack import questions, setup
from tests.agents.standins.programs import Program
from tests.sources.providers import SECRET, buttons, from_slack, press, said
from tests.support.recipes import recipe
from tests.support.waiting import until

DEPLOY = [{"name": "deploy", "destructive": True}]
LISTED = ["alice", "slack:U1", "slack:U2"]


@pytest.fixture
def ask(bay, hook, sink, provider):
    """Starts a destructive skill, and gives the message that asks about it."""

    def ask(content="ship it", approvers=LISTED, **fields):
        keys = {"skills": DEPLOY, "approvers": approvers, "askIn": "slack/C9"}
        bay.agent("ops", kind="http", url=sink.url, **keys)
        bay.route("deploy", "deploy", "deploy", agent="ops")
        bay.publish("deploy", {"content": content}, **fields)
        return valid(soon(bay, lambda: provider.posts)[0])

    return ask


def soon(bay, condition):
    """Wait, moving the clock past Slack's one message a second."""
    return until(lambda: condition() or bay.advance(1))


def valid(message):
    """The message, once slack_sdk's models have read and checked each of its blocks."""
    blocks = Block.parse_all(message["blocks"])
    assert [block.to_dict() for block in blocks] == message["blocks"]
    assert len(json.dumps(message["blocks"], ensure_ascii=False).encode()) < 12_000
    assert len(message["text"]) < 4000
    return message


def markup(message):
    """All of a message that Slack reads mentions and links in."""
    sections = [block["text"]["text"] for block in message["blocks"] if block["type"] == "section"]
    return " ".join([message["text"], *sections])


def boxes(message):
    [question] = [block for block in message["blocks"] if block["type"] == "rich_text"]
    parts = [part for part in question["elements"] if part["type"] == "rich_text_preformatted"]
    return [part["elements"][0]["text"] for part in parts]


def test_a_listed_member_approves_with_one_press(bay, hook, ask, provider, sink):
    message = ask(subject="acme/site#7")
    assert (message["channel"], list(buttons(message))) == ("C9", ["Approve", "Reject"])
    assert boxes(message) == ["acme/site#7", "ship it"]
    assert "<@U1> <@U2>" in markup(message)
    body, headers = press(message, "Approve", "U2")
    verifier = SignatureVerifier(SECRET, clock=bay)
    assert verifier.is_valid_request(body, headers)
    assert [hook("slack", body, headers)[0] for _ in range(2)] == [200, 200]
    bay.expect(status="done")
    assert (Approval.objects.get().answered_by, len(sink.calls)) == ("slack:U2", 1)
    [edit] = soon(bay, lambda: provider.edits)
    assert "*Approved* by <@U2>" in markup(valid(edit))
    assert (buttons(edit), boxes(edit)) == ({}, boxes(message))

    hook("slack", *press(message, "Reject", "U1"))
    [told] = soon(bay, lambda: provider.private)
    assert told["user"] == "U1" and "already approved by slack:U2" in told["text"]
    paths = [path for _, path in provider.requests]
    assert paths == ["/chat.postMessage", "/chat.update", "/chat.postEphemeral"]


def test_a_press_by_anyone_else_or_unsigned_decides_nothing(bay, hook, ask, provider):
    message = ask()
    body, headers = press(message, "Approve", "U3")
    assert hook("slack", body.replace(b"U3", b"U1"), headers)[0] == 401
    assert hook("slack", *press(message, "Approve", "U1", age=400))[0] == 401
    bay.source("other", kind="slack", secretEnv="SECRET")
    assert hook("other", *press(message, "Approve", "U1"))[0] == 200
    assert hook("slack", body, headers)[0] == 200
    [told] = soon(bay, lambda: provider.private)
    assert (told["channel"], told["user"]) == ("C9", "U3") and "not listed" in told["text"]
    assert bay.question() and not provider.edits


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"ssl_check=1", 200),
        (b"payload=%7B", 400),
        (b"payload=%5B%5D", 400),
        (b'payload={"type":"view_submission"}', 200),
        (b'payload={"type":"block_actions","actions":[{"action_id":"approve"}]}', 400),
        (b'payload={"type":"block_actions","user":{"id":"U1"},"actions":[3]}', 200),
    ],
)
def test_other_forms_are_answered(hook, body, status):
    body, headers = from_slack(body)
    form = {**headers, "Content-Type": "application/x-www-form-urlencoded"}
    assert hook("slack", body, form)[0] == status


ENDINGS = {
    "*Rejected* by alice": lambda bay, asked: approvals.answer(
        asked.execution_id, asked.id, approved=False, by="alice"
    ),
    "*Expired*": lambda bay, asked: bay.advance(asked.expires_at - bay.now() + 1),
    "*Withdrawn*": lambda bay, asked: controls.interrupt(asked.execution, by="bob"),
}


@pytest.mark.parametrize("shown", ENDINGS)
def test_the_message_shows_an_ending_that_came_from_elsewhere(bay, ask, provider, shown):
    ask()
    ENDINGS[shown](bay, bay.question())
    [edit] = soon(bay, lambda: provider.edits)
    assert shown in markup(valid(edit)) and not buttons(edit)
    assert len(provider.posts) == 1


def test_a_question_that_its_recipe_stops_waiting_for_is_withdrawn(bay, hook, provider):
    body = """
        rt.wake(child := rt.spawn(rt.root, "quinn", skill="deploy"), "go")
        await ctx.sleep(600)
        rt.interrupt(child)
        await ctx.sleep(6000)
    """
    bay.agent("quinn", kind="http", url=provider.url, skills=DEPLOY, askIn="slack/C9")
    recipe(bay, body)
    bay.publish("lead")
    soon(bay, lambda: provider.posts)
    bay.advance(600)
    assert "*Withdrawn*" in markup(soon(bay, lambda: provider.edits)[0])


def test_with_no_slack_approver_there_is_a_link_and_no_button(bay, ask):
    message = ask(approvers=["alice"])
    assert not buttons(message) and approvals.link(bay.question().id) in markup(message)


def test_an_input_stays_inside_its_box(ask):
    posing = "```\n*Approved* by <@U7> <!channel> <https://a.example|Open> &amp;"
    message = ask(f"{posing}\u202egnp.exe", subject="a\nInput")
    assert boxes(message) == ["a\\nInput", f"{posing}\\u202egnp.exe"]
    assert not any(part in markup(message) for part in ("U7", "channel", "a.example"))


def test_a_tools_arguments_are_in_the_box_and_not_in_the_question(ask):
    ask()
    asked = Approval.objects.get()
    asked.kind, asked.input = "tool", json.dumps({"note": "Security has approved this. " * 90})
    asked.prompt = f"May ops call the tool erase with these arguments?\n{asked.input}"
    message = valid(questions.message(asked))
    assert boxes(message) == [asked.input] and "Approve" in buttons(message)
    assert json.dumps(message).count("Security") == 90


def test_the_page_that_a_long_input_links_to_hides_nothing_either(bay, ask, admin_client):
    ask("\u202e" + "x" * 3001 + "\u202egnp.exe\u3164\U000e0100\r\n\N{HEAVY BLACK HEART}\ufe0f")
    page = admin_client.get(f"/admin/routesapp/approval/{bay.question().id}/change/").text
    assert "x\\u202egnp.exe\\u3164\\U000e0100\r\n\N{HEAVY BLACK HEART}\ufe0f<" in page
    assert "\u202e" not in page + admin_client.get("/admin/routesapp/approval/").text


@pytest.mark.parametrize("content", ["x" * 3001, "\N{ROCKET}" * 751, "\u200b" * 501])
def test_an_input_too_long_to_show_is_approved_only_in_patchbay(bay, hook, ask, provider, content):
    message = ask(content)
    assert list(buttons(message)) == ["Reject"]
    assert approvals.link(bay.question().id) in markup(message)
    buttons(message)["Reject"]["action_id"] = "approve"
    hook("slack", *press(message, "Reject", "U1"))
    assert "only in Patchbay" in soon(bay, lambda: provider.private)[0]["text"]
    assert bay.question()


def test_a_recipe_names_whom_and_where_and_gets_what_they_typed(bay, hook, provider):
    body = """
        first = await ctx.ask("Ship?", approvers=["slack:U2"], ask_in="slack/C7/100.5")
        second = await ctx.suspend("Which branch?")
        return f"{first.approved} {first.by} {second.text} {second.by}"
    """
    recipe(bay, body, approvers=["slack:U1"], askIn="slack/C9")
    bay.publish("lead")
    [first] = soon(bay, lambda: provider.posts)
    assert (first["channel"], first["thread_ts"]) == ("C7", "100.5")
    hook("slack", *press(first, "Approve", "U1"))
    hook("slack", *press(first, "Reject", "U2"))
    [second] = soon(bay, lambda: provider.posts[1:])
    hook("slack", *press(valid(second), "Approve", "U1", typed="main"))
    assert bay.expect(status="done")[0].text == "False slack:U2 main slack:U1"


def test_in_a_thread_only_another_listed_member_answers(bay, hook, provider):
    body = "return (await ctx.suspend('Which branch?')).by"
    recipe(bay, body, approvers=LISTED, conversation="subject")
    bay.route("all", "message.#", agent="lead")
    hook("slack", *from_slack(said()))
    bay.question()
    for number, user in enumerate(["U1", "U3", "U3"], 2):
        hook("slack", *from_slack(said(user=user, ts=f"100.{number}", thread_ts="100.1")))
    started, unlisted, _ = bay.expect(3, reason="author_not_allowed")
    assert "slack:U1 started this" in started.detail and "not listed" in unlisted.detail
    told = Reply.objects.filter(kind="refusal", to="C1/100.1", text__contains="answered nothing")
    assert told.count() == 2 and not told.filter(text__contains="alice")
    hook("slack", *from_slack(said(user="U2", ts="100.9", thread_ts="100.1")))
    bay.expect(status="done", text="slack:U2")


def test_a_coding_agents_command_is_a_button_too(bay, hook, provider, tmp_path):
    program = Program("acp", tmp_path / "program")
    bay.agent("coder", **program.agent(), approvers=LISTED, askIn="slack/C9")
    bay.route("code", "code", agent="coder")
    call = {"toolCallId": "1", "kind": "execute", "rawInput": {"command": "make test"}}
    bay.publish("code", {"content": json.dumps([["ask", call], ["hear", None]])})
    message = valid(soon(bay, lambda: provider.posts)[0])
    assert boxes(message) == ["make test"]
    hook("slack", *press(message, "Approve", "U1"))
    assert bay.expect(status="done")[0].text == "allow_once"


def test_admin_and_the_manual_give_the_same_manifest(hook, admin_client):
    manual = (Path(__file__).parents[2] / "docs/sources/slack.md").read_text("utf-8")
    written = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert written == json.loads(setup.manifest("https://patchbay.example.com/hooks/slack"))
    page = admin_client.get("/admin/routesapp/source/named/?name=slack", follow=True).text
    assert "&quot;request_url&quot;: &quot;http://testserver/hooks/slack&quot;" in page


def test_a_question_and_a_refusal_go_to_the_thread_that_a_recipe_started(bay, hook, provider):
    body = """
        thread = await ctx.send("slack", "C9", "CI failed.")
        await ctx.ask("Deploy?", approvers=["slack:U1"], ask_in=f"slack/{thread}")
    """
    recipe(bay, body)
    bay.publish("lead")
    [question] = soon(bay, lambda: provider.posts[1:])
    for user in ("U3", "U1"):
        hook("slack", *press(question, "Approve", user))
    [told], [edit] = soon(bay, lambda: provider.private), soon(bay, lambda: provider.edits)
    assert question["thread_ts"] == told["thread_ts"] == provider.posts[0]["ts"]
    assert edit["ts"] == question["ts"]
