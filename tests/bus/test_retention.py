from collections import Counter

from routesapp.bus import retention
from routesapp.executions import controls
from routesapp.models import Event, Execution, JournalEntry, Mark, QuotaUse
from routesapp.registrar import live
from tests.support.waiting import until

DAY = 86400


def prune():
    return sum(retention.prune(live.current()), Counter())


def test_old_finished_work_goes_with_all_its_parts_and_recent_work_stays(bay, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    bay.recipe("r", "async def run(ctx):\n    return await ctx.step('s', lambda: 'ok')")
    bay.route("r", "t")
    for _ in range(5):
        bay.run("t", subject="s")
    bay.advance(29 * DAY)
    recent = bay.run("t")
    bay.quiet()
    bay.stop()
    assert prune()["executions"] == 0
    bay.advance(2 * DAY)
    assert prune()["executions"] == 5
    assert list(Execution.objects.all()) == [recent]
    assert {event.correlation_id for event in Event.objects.all()} == {recent.correlation_id}
    assert {entry.execution_id for entry in JournalEntry.objects.all()} == {recent.id}
    assert not Mark.objects.exists() and not QuotaUse.objects.exists()


def test_unfinished_work_its_origin_and_unrouted_events_are_never_pruned(bay, sink):
    bay.agent("a", kind="http", url=sink.url)
    bay.agent("b", kind="http", url=sink.url, maxAge=100 * DAY)
    bay.route("first", "t", agent="a")
    bay.route("second", "agent.outcome.a.#", agent="b")
    controls.pause("b", by="ada")
    origin = bay.publish("t")
    [waiting] = bay.expect(agent="b", status="queued")
    bay.stop()
    unrouted = bay.publish("t")
    bay.advance(31 * DAY)
    prune()
    assert list(Execution.objects.all()) == [waiting]
    assert {event.id for event in Event.objects.all()} == {origin.id, waiting.event_id, unrouted.id}


def test_a_node_prunes_while_it_serves(bay):
    bay.policy(retentionDays=1)
    bay.route("r", "t")
    bay.run("t")
    bay.advance(2 * DAY)
    bay.restart()
    until(lambda: not Execution.objects.exists())
