import pytest

from routesapp.executions import approvals
from routesapp.models import Event
from routesapp.sources.slack import content
from tests.sources.providers import from_slack, said
from tests.support.waiting import until

MENTION = {"type": "app_mention", "text": "<@UBOT> hi"}
EDITED = MENTION | {"edited": {"user": "U1", "ts": "101.0"}}


def test_a_mention_is_answered_once_in_its_thread_and_pings_nobody(bay, hook, sink, provider):
    sink.answer = lambda body: {"text": "<!channel> a & b"}
    for kind in ("app_mention", "message", "message"):
        message = said(type=kind, thread_ts="90.5", text="1 &lt; 2")
        assert hook("slack", *from_slack(message))[0] == 200
    [post] = until(lambda: provider.posts)
    assert (post["channel"], post["thread_ts"]) == ("C1", "90.5")
    assert post["text"] == "&lt;!channel&gt; a &amp; b"
    assert post["unfurl_links"] is post["unfurl_media"] is False
    assert len(bay.executions()) == 1
    assert (sink.bodies[0]["subject"], sink.bodies[0]["content"]) == ("C1/90.5", "1 < 2")


def test_only_others_new_messages_start_work(bay, hook, sink):
    check = {"type": "url_verification", "challenge": "abc"}
    assert hook("slack", *from_slack(check)) == (200, {"challenge": "abc"})
    for fields in (
        {"subtype": "message_changed"},
        {"subtype": "message_deleted"},
        {"edited": {"user": "U1"}},
        {"type": "reaction_added"},
        {"app_id": "A1", "ts": "1.1"},
        {"user": "UBOT", "ts": "1.2"},
    ):
        assert hook("slack", *from_slack(said(**fields)))[0] == 200
    bay.expect(2, reason="synthetic_actor")
    assert Event.objects.filter(source="slack").count() == 2
    assert not sink.calls


def test_a_question_goes_to_the_thread_and_a_verdict_waits(bay, hook, sink, provider):
    bay.policy(destructiveVerdicts=["close"])
    answers = [{"pending": {"prompt": "Which one?"}}, {"text": "Closing.", "verdict": "close"}]
    sink.answer = lambda body: answers.pop(0)
    hook("slack", *from_slack(said()))
    asked = bay.question(kind="question")
    approvals.answer(asked.execution_id, asked.id, approved=True, text="That.", by="ava")
    verdict = bay.question(kind="verdict")
    until(lambda: len(provider.posts) == 2)
    assert provider.texts[0] == "Which one?"
    assert verdict.id in provider.texts[1]
    approvals.answer(verdict.execution_id, verdict.id, approved=True, by="ava")
    until(lambda: provider.texts[2:] == ["Closing."])


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


def rich(*elements):
    return {
        "type": "rich_text",
        "elements": [{"type": "rich_text_section", "elements": [*elements]}],
    }


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (
            {
                "text": "",
                "attachments": [
                    {
                        "fallback": "Disk",
                        "title": "Disk full",
                        "title_link": "https://x.dev/?a=1&copy=2",
                        "text": "used &gt; 95%",
                        "fields": [{"title": "Host", "value": "db1"}],
                    }
                ],
            },
            "<https://x.dev/?a=1&copy=2|Disk full>\nused > 95%\nHost: db1",
        ),
        ({"attachments": [{"fallback": "Only this"}]}, "Only this"),
        ({"attachments": [{"blocks": [section("Nested")], "fallback": "[none]"}]}, "Nested"),
        (
            {
                "text": "New alert",
                "blocks": [
                    {"type": "header", "text": {"type": "plain_text", "text": "Down"}},
                    {"type": "section", "fields": [{"type": "mrkdwn", "text": "*Env:* live"}]},
                    {"type": "divider"},
                    {"type": "context", "elements": [{"type": "image", "alt_text": "A graph"}]},
                ],
            },
            "New alert\nDown\n*Env:* live\nA graph",
        ),
        ({"text": "Down", "blocks": [section("*Down* since 9")]}, "*Down* since 9"),
        ({"blocks": [section("🔥")]}, "🔥"),
        ({"text": "<#C1|ops> *hi*", "blocks": [rich({"type": "text", "text": "hi"})]}, None),
        (
            {"blocks": [rich({"type": "user", "user_id": "U2"}, {"type": "text", "text": " hi"})]},
            "<@U2> hi",
        ),
        (
            {
                "text": "Why?",
                "attachments": [{"is_share": True, "author_name": "Ben", "text": "No"}],
            },
            "Why?\n\nBen\nNo",
        ),
        (
            {
                "blocks": [
                    {"type": "table", "rows": [[{"text": "a"}, {"text": "b"}], [{"text": "1"}]]}
                ]
            },
            "a | b\n1",
        ),
        ({"text": "", "files": [{"name": "app.log", "preview": "Oops"}]}, "[file app.log]\nOops"),
        ({"text": "Odd", "blocks": [3, None, {"type": []}], "attachments": [7], "files": 1}, None),
    ],
)
def test_the_words_are_found_wherever_they_are(message, words):
    assert content.of(message) == (words or message["text"])


@pytest.mark.parametrize(
    ("deliveries", "mentioned"),
    [
        ([{"type": "app_mention", "subtype": "document_mention"}], [True]),
        ([{"text": "<@UBOT> hi"}, MENTION], [True]),
        ([{"text": "", "blocks": [section("<@UBOT|bot> hi")]}, MENTION], [True]),
        ([{"text": "<@UBOTHER> hi"}], [False]),
        ([EDITED, EDITED], [True]),
        ([MENTION, EDITED, EDITED], [True]),
        ([{}, EDITED, EDITED, {}], [False, True]),
    ],
)
def test_a_message_that_mentions_the_app_runs_once(hook, deliveries, mentioned):
    for fields in deliveries:
        assert hook("slack", *from_slack(said(**fields)))[0] == 200
    events = Event.objects.filter(source="slack").order_by("seq")
    assert [event.payload["slack"]["mentioned"] for event in events] == mentioned
    assert {event.actor for event in events} == {"U1"}
