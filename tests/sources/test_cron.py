from datetime import datetime

import pytest

from routesapp.config.sources.cron import CronSourceSpec
from routesapp.models import Alarm, Event, Source, moments
from routesapp.sources import cron, setup
from routesapp.sources.cron import Scheduler
from tests.support.waiting import until


@pytest.fixture
def visit_time(bay, monkeypatch):
    """Has two fresh schedulers look at a UTC time, and gives the firings so far."""

    def visit(time):
        monkeypatch.setattr(moments, "clock", datetime.fromisoformat(f"{time}Z").timestamp)
        for _ in range(2):
            bay.thread.run(Scheduler().fire_due())
        return Event.objects.filter(topic="cron.tick").count()

    bay.stop()
    return visit


def schedule(bay, text, **keys):
    bay.source("tick", kind="cron", schedule=text, timezone="Europe/Paris", **keys)


def test_a_node_fires_a_schedule_with_its_payload(bay):
    schedule(bay, "0 9 1 1 *", payload={"content": "Hello"})
    bay.advance(until(Alarm.objects.first).due_at - bay.now())
    assert until(Event.objects.filter(topic="cron.tick").first).payload == {"content": "Hello"}


@pytest.mark.parametrize(("day", "due"), [("2027-03-28", "01:00"), ("2027-10-31", "00:30")])
def test_it_fires_once_on_the_night_that_the_clocks_change(bay, visit_time, day, due):
    schedule(bay, "30 2 * * *")
    for time in ("00:00", "00:29", "00:30", "00:59", "01:00", "01:10", "01:30", "02:30"):
        assert visit_time(f"{day}T{time}") == (time >= due), time


def test_after_downtime_only_the_latest_firing_runs(bay, visit_time):
    schedule(bay, "* * * * *")
    assert visit_time("2027-01-01T10:00:30") == 0
    assert visit_time("2029-01-01T10:00:30") == 1
    assert visit_time("2029-01-01T09:59:30") == 1  # the clock is set back
    assert visit_time("2029-01-01T10:00:30") == 1
    assert visit_time("2029-01-01T10:01:00") == 2


def test_an_edit_or_a_pause_fires_nothing_for_the_past(bay, visit_time):
    schedule(bay, "0 9 * * *")
    assert [visit_time("2027-01-01T07:59"), visit_time("2027-01-01T08:00")] == [0, 1]
    schedule(bay, "0,10 9 * * *")
    assert visit_time("2027-01-01T08:20") == 1
    schedule(bay, "0 9 * * *", enabled=False)
    assert visit_time("2027-01-02T12:00") == 1
    schedule(bay, "0 9 * * *")
    assert [visit_time("2027-01-03T12:00"), visit_time("2027-01-04T08:00")] == [1, 2]


def test_the_next_three_times_differ_even_in_a_skipped_hour(monkeypatch):
    monkeypatch.setattr(moments, "clock", datetime.fromisoformat("2027-03-28T00:00Z").timestamp)
    spec = CronSourceSpec(name="tick", schedule="0,30 2 * * *", timezone="Europe/Paris")
    times = [moments.iso(moment)[8:16] for moment in setup.next_times(spec)]
    assert times == ["28T01:00", "29T00:00", "29T00:30"]


def test_a_schedule_that_raises_stops_no_other(bay, visit_time, monkeypatch, caplog):
    schedule(bay, "* * * * *")
    bay.source("bad", kind="cron", schedule="* * * * *")
    times_after = cron.times_after
    monkeypatch.setattr(
        cron, "times_after", lambda spec, at: 1 / 0 if spec.name == "bad" else times_after(spec, at)
    )
    assert [visit_time("2027-01-01T10:00:30"), visit_time("2027-01-01T10:01:00")] == [0, 1]
    assert "the schedule bad cannot fire: ZeroDivisionError" in caplog.text


def test_an_edit_of_another_key_leaves_the_schedule_as_it_was_written(bay):
    text = "kind: cron\nschedule: CRON_TZ=Asia/Tokyo @daily\n"
    bay.write("sources.d/tick.yaml", text)
    row = Source.objects.get(name="tick")
    row.document = {**row.document, "enabled": False}
    row.save()
    lines = (bay.root / "sources.d/tick.yaml").read_text().splitlines()
    assert set(lines) == {*text.splitlines(), "enabled: false"}
