from collections import Counter

import pytest

from routesapp.bus import publish
from routesapp.dispatch import batches
from routesapp.executions import controls
from routesapp.models import Event, Execution
from routesapp.registrar import live
from routesapp.routing.explain import explain_topic
from tests.support.recipes import recipe


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 3})
    bay.route("r", "alert", agent="quinn")
    bay.policy(batch={"work": {"quiet": 100}})


def alerts(bay, contents, topic="alert", **fields):
    payloads = (publish.encode({"content": content}) for content in contents)
    publish.publish(*(publish.NewEvent(topic, payload, **fields) for payload in payloads))
    bay.settle()


def ends(bay):
    bay.quiet()
    return Counter(x.reason or x.status for x in bay.executions())


def test_500_events_make_one_call_that_has_them_all_through_a_restart(bay, sink):
    bay.policy(batch={"work": {"quiet": 100}}, cooldowns={"work": 900}, loopLimit={"events": 1})
    alerts(bay, [f"disk {n}" for n in range(300)], subject="s")
    bay.restart()
    bay.advance(60)
    alerts(bay, [f"disk {n}" for n in range(300, 500)], subject="s")
    bay.advance(60)
    assert not sink.calls
    bay.advance(41)
    assert ends(bay) == {"done": 1, "batched": 499}
    [body] = sink.bodies
    assert body["content"] == "\n\n".join(f"{n + 1}. disk {n}" for n in range(500))
    assert {x.detail for x in bay.executions(reason="batched")} == {
        f"Execution {body['id']} carries this event in its batch."
    }
    assert not Event.objects.filter(topic__startswith="dispatch.").exists()
    assert not any(controls.retry_all(Execution.objects.filter(status="dropped")))


def test_a_call_to_an_exposed_skill_shares_no_batch_with_others(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=[{"name": "work", "expose": True}])
    controls.request("work", "quinn", {"content": "first"}, by="key:one")
    alerts(bay, "ab")
    controls.request("work", None, {"content": "second"}, by="key:two")
    bay.expect(2, status="done")
    bay.advance(100)
    assert ends(bay) == {"done": 3, "batched": 1}
    assert sorted(b["content"] for b in sink.bodies) == ["1. a\n\n2. b", "first", "second"]


def test_a_batch_that_never_goes_quiet_runs_after_ten_periods(bay, sink):
    for number in range(13):
        alerts(bay, [str(number)])
        bay.advance(80)
    assert ends(bay) == {"done": 1, "batched": 12}


@pytest.mark.parametrize("limit", ["events", "bytes"])
def test_a_full_batch_runs_at_once_and_the_next_event_opens_another(bay, sink, monkeypatch, limit):
    if limit == "events":
        bay.policy(batch={"work": {"quiet": 100, "max": 2}})
    else:
        monkeypatch.setattr(batches, "MOST_BYTES", 2 * len('{"content":"a"}'))
    alerts(bay, "abc")
    alerts(bay, "de")
    bay.expect(2, status="done")
    bay.advance(100)
    bay.quiet()
    assert sorted(b["content"] for b in sink.bodies) == ["1. a\n\n2. b", "1. c\n\n2. d", "1. e"]


def test_by_subject_keeps_subjects_apart(bay, sink):
    bay.policy(batch={"work": {"quiet": 100, "bySubject": True}})
    for content, subject in zip("abcdef", ["x", "y", None] * 2, strict=True):
        alerts(bay, content, subject=subject)
    bay.advance(100)
    bay.quiet()
    said = {body["subject"]: body["content"] for body in sink.bodies}
    assert said == {"x": "1. a\n\n2. d", "y": "1. b\n\n2. e", None: "1. c\n\n2. f"}


def test_cut_content_says_so_and_a_recipe_and_its_retry_have_every_event_whole(bay, monkeypatch):
    monkeypatch.setattr("routesapp.runtime.content.MOST_CONTENT", 30)
    body = """
        later = await ctx.wait_for("lead", timeout=0)
        return f"{ctx.request.content} {[len(e.content) for e in ctx.request.events]} {later}"
    """
    recipe(bay, body)
    alerts(bay, ["x" * 50, "short", "y" * 50], "lead")
    bay.advance(100)
    [done] = bay.expect(status="done")
    notice = "The content of 2 of the batch's 3 events was cut to 10 characters."
    assert done.text == f"{notice}\n\n1. xxxxxxxxxx…\n\n2. short\n\n3. yyyyyyyyyy… [50, 5, 50] None"
    assert done.detail == notice
    controls.retry(done)
    assert bay.expect(retry_of=done.id, status="done")[0].text == done.text
    controls.retry(one := bay.executions(reason="batched")[0])
    assert bay.expect(retry_of=one.id, status="done")[0].text.startswith("short [5]")


def test_the_approval_of_a_recipes_batch_shows_each_payload_that_it_will_be_given(bay):
    recipe(bay, "return 'deployed'", skills=[{"name": "work", "destructive": True}])
    for target in ("staging", "production"):
        bay.publish("lead", {"content": "Deploy", "target": target})
    bay.settle()
    bay.advance(100)
    assert '"target": "production"' in bay.question().input


def test_debounce_says_that_it_does_nothing_without_a_subject(bay):
    bay.policy(debounce={"work": 100})
    assert "use `batch`" in bay.run("alert").detail
    assert "use `batch`" in explain_topic(live.current(), "alert")["matches"][0]["guard"]
