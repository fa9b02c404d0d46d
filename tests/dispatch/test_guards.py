from collections import Counter

import pytest

from routesapp.bus.writer import writer
from routesapp.dispatch import guards
from routesapp.executions import controls
from routesapp.models import Event, Execution
from routesapp.reports import health
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t.#")


def ends(bay, **filters):
    bay.quiet()
    return Counter(x.reason or x.status for x in bay.executions(**filters))


def test_a_synthetic_actor_is_dropped_in_any_letter_case(bay, sink):
    bay.policy(syntheticActors=["Quinn[bot]"])
    assert bay.run("t.a", actor="QUINN[BOT]").reason == "synthetic_actor"
    assert bay.run("t.a", own=True).reason == "synthetic_actor"
    assert bay.run("t.a", actor="quinn").status == "done"
    assert len(sink.calls) == 1


def test_agents_that_trigger_each_other_stop_at_max_hops(bay, sink):
    bay.agent("ava", kind="http", url=sink.url)
    bay.route("to-ava", "agent.outcome.quinn.#", agent="ava")
    bay.route("to-quinn", "agent.outcome.ava.#", agent="quinn")
    bay.publish("t.a")
    [dropped] = bay.expect(status="dropped")
    assert (dropped.reason, dropped.hop) == ("hop_limit", 13)
    assert dropped.detail == "This is hop 13, and maxHops is 12."
    assert ends(bay) == {"done": 13, "hop_limit": 1}


def test_a_parent_makes_a_hop_whatever_the_correlation(bay):
    bay.policy(maxHops=1)
    first = bay.run("t.a")
    second = bay.run("t.a", parent_id=first.id, correlation_id="fresh")
    assert (second.hop, second.status, second.correlation_id) == (1, "done", "fresh")
    assert bay.run("t.a", parent_id=second.id, correlation_id="fresher").reason == "hop_limit"


@pytest.mark.parametrize("shared", ["correlation_id", "subject"])
def test_the_loop_limit_counts_events_in_a_window(bay, shared):
    bay.policy(loopLimit={"events": 3, "window": 100})
    bay.route("second", "t.#")
    for _ in range(5):
        bay.publish("t.a", **{shared: "one"})
    assert ends(bay) == {"done": 6, "loop_limit": 4}
    bay.restart()
    bay.publish("t.a", **{shared: "one"})
    bay.publish("t.a", **{shared: "other"})
    assert ends(bay) == {"done": 8, "loop_limit": 6}
    bay.advance(101)
    bay.publish("t.a", **{shared: "one"})
    assert ends(bay) == {"done": 10, "loop_limit": 6}


def test_the_event_that_opens_a_correlation_counts(bay):
    bay.policy(loopLimit={"events": 2})
    first = bay.run("t.a")
    later = [bay.run("t.a", correlation_id=first.correlation_id) for _ in range(2)]
    assert [x.reason for x in later] == [None, "loop_limit"]


def test_all_that_one_execution_emits_counts_once(bay):
    bay.policy(loopLimit={"events": 2})
    parent = bay.run("t.a", subject="s")
    for _ in range(20):
        bay.publish("t.a", parent_id=parent.id, subject="s")
    assert ends(bay) == {"done": 21}


def test_windows_go_by_when_an_event_was_received(bay):
    bay.policy(loopLimit={"events": 2, "window": 100}, cooldowns={"work": 50})
    bay.stop()
    for _ in range(6):
        bay.publish("t.a", subject="s")
        bay.advance(60)
    bay.start()
    assert ends(bay) == {"done": 6}


def test_a_target_is_never_a_fallback_and_never_read_from_the_payload(bay, sink):
    bay.route("r", "t.named", agent="nobody")
    bay.route("s", "t.unnamed", skill="juggle")
    payload = {"agent": "quinn", "targets": ["quinn"], "skill": "work"}
    assert bay.run("t.named", payload).detail == "There is no agent nobody."
    assert bay.run("t.unnamed", payload).detail == "No agent offers the skill juggle."
    assert not sink.calls


def test_without_an_agent_the_first_by_name_that_offers_the_skill_runs(bay, sink):
    bay.agent("ava", kind="http", url=sink.url)
    bay.agent("aaron", kind="http", url=sink.url, skills=["other"])
    assert bay.run("t.a").agent == "ava"


def test_a_cooldown_is_per_subject_and_a_retry_skips_it(bay):
    bay.policy(cooldowns={"work": 100})
    runs = [bay.run("t.a", subject=subject) for subject in ("a", "a", "b", None, None)]
    assert [x.reason for x in runs] == [None, "cooldown", None, None, "cooldown"]
    bay.expect(id=controls.retry(runs[1]).id, status="done")
    bay.advance(101)
    assert bay.run("t.a", subject="a").status == "done"


def test_a_full_backlog_drops_the_request_and_keeps_the_event(bay, monkeypatch):
    monkeypatch.setattr(guards, "BACKLOG", 3)
    controls.pause("quinn", by="ada")
    for _ in range(5):
        bay.publish("t.a")
    bay.expect(2, reason="backlog")
    assert Event.objects.filter(topic="t.a").count() == 5
    controls.resume("quinn")
    assert ends(bay) == {"done": 3, "backlog": 2}
    bay.advance(2)
    assert bay.run("t.a").status == "done"


def test_a_broken_policy_with_no_good_version_holds_dispatch_and_loses_nothing(bay):
    bay.stop()
    (bay.root / "policy.yaml").write_text("maxHops: [")
    bay.start()
    bay.publish("t.a")
    bay.settle()
    assert not Execution.objects.exists()
    assert "policy.yaml is broken" in health.problems()[0]
    bay.policy(maxHops=3)
    bay.expect(status="done")
    until(lambda: not health.problems(), what=lambda: writer.trouble)


def test_work_for_a_removed_agent_is_dropped_after_a_grace(bay):
    controls.pause("quinn", by="ada")
    bay.publish("t.a")
    bay.expect(status="queued")
    (bay.root / "agents.d/quinn.yaml").unlink()
    bay.written()
    bay.settle()
    assert bay.executions()[0].status == "queued"
    bay.advance(11)
    bay.expect(reason="target_unresolved")
