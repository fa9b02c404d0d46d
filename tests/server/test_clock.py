"""A clock that is wrong for a moment, and is then corrected."""

import time

from routesapp.bus.retention import DAY, Pruner
from routesapp.models import AgentState, Alarm, Event, Execution, moments
from routesapp.registrar import live
from tests.support.waiting import until

HOUR = 3600


def test_a_schedule_goes_on(bay):
    bay.source("tick", kind="cron", schedule="* * * * *")
    until(Alarm.objects.first)
    bay.advance(HOUR)
    until(lambda: Alarm.objects.filter(due_at__gt=bay.now() - 1).first())
    bay.advance(-HOUR)
    until(lambda: Alarm.objects.filter(due_at__lt=bay.now() + 61).first())
    fired = Event.objects.filter(topic="cron.tick")
    before = fired.count()
    bay.advance(120)
    until(lambda: fired.count() > before)


def test_an_agent_that_went_down_meanwhile_is_still_probed(bay, sink):
    bay.agent("a", kind="http", url=sink.url)
    AgentState.objects.create(name="a", down_since=bay.now() + HOUR)
    until(AgentState.objects.filter(down_since=None).exists)


def test_retention_believes_a_jump_only_once_it_has_lasted(bay, monkeypatch):
    bay.route("r", "t")
    bay.run("t")
    bay.stop()
    pruner = Pruner(live.current)
    bay.advance(365 * DAY)
    bay.thread.run(pruner.prune())
    assert Execution.objects.exists()
    monkeypatch.setattr(moments, "BELIEVED_AFTER", 0)
    bay.thread.run(pruner.prune())
    assert not Execution.objects.exists()


def test_ids_stay_in_order(monkeypatch):
    ids, wrong_by = [], [0]
    clock = moments.SteadyClock(lambda: time.time() + wrong_by[0])
    monkeypatch.setattr(moments, "_id_clock", clock)
    for wrong_by[0] in (0, HOUR, HOUR, 0, -HOUR, 0):
        ids.append(moments.new_id())
        time.sleep(1e-5)
    assert ids == sorted(ids)
