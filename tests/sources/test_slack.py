from routesapp.executions import approvals
from routesapp.models import Event
from tests.sources.providers import from_slack, said
from tests.support.waiting import until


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
