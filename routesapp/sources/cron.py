"""Schedules. An alarm remembers what is owed; the events' unique key lets a time fire once."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import takewhile
from math import inf
from zoneinfo import ZoneInfo

from cronsim import CronSim

from routesapp import topics
from routesapp.bus import publish
from routesapp.bus.writer import writer
from routesapp.config.sources.cron import CronSourceSpec
from routesapp.models import Alarm, moments
from routesapp.registrar import live
from routesapp.sources import deliveries
from routesapp.sources.protocol import Kind

Schedules = Mapping[str, CronSourceSpec]
Firing = tuple[publish.NewEvent, publish.Receipt]


def times_after(spec: CronSourceSpec, moment: float) -> Iterator[float]:
    start = datetime.fromtimestamp(moment, ZoneInfo(spec.timezone))
    for due in CronSim(spec.schedule, start):
        # Around a change of the clocks, cronsim can give a time twice, or one that is past.
        if due.timestamp() > moment:
            yield (moment := due.timestamp())


def _latest(spec: CronSourceSpec, earliest: float, now: float) -> float | None:
    """The last due time from `earliest` to now, without walking through all of a long downtime."""
    start, span = now, 1.0
    while start >= earliest:
        start, span = max(now - span, earliest - 1), span * 2
        if passed := list(takewhile(lambda due: due <= now, times_after(spec, start))):
            return passed[-1]
    return None


class Scheduler:
    """Uses the database only when a schedule is due or has changed."""

    def __init__(self) -> None:
        self._schedules: Schedules | None = None
        self._due_at = 0.0

    async def fire_due(self) -> None:
        schedules = {
            name: spec
            for name, spec in live.current().sources.items()
            if isinstance(spec, CronSourceSpec) and spec.enabled
        }
        if schedules == self._schedules and moments.now() < self._due_at:
            return
        firings, self._due_at = await writer.run(_advance, schedules, moments.now())
        self._schedules = schedules
        for new_event, receipt in firings:
            deliveries.note_event(new_event, receipt)


def _advance(schedules: Schedules, now: float) -> tuple[list[Firing], float]:
    """Fire what is owed and set the alarms again. Also gives the time of the first of them."""
    owed = dict(Alarm.objects.filter(due_at__lte=now).values_list("source", "due_at"))
    new_events = [
        _new_event(spec, due)
        for name, spec in schedules.items()
        if name in owed and (due := _latest(spec, owed[name], now))
    ]
    alarms = [
        Alarm(source=name, due_at=next(times_after(spec, now), inf))
        for name, spec in schedules.items()
    ]
    Alarm.objects.all().delete()  # so a source that was off owes nothing when it is back
    Alarm.objects.bulk_create(alarms, ignore_conflicts=True)
    [receipts] = publish.store([new_events])
    return list(zip(new_events, receipts, strict=True)), min(
        (a.due_at for a in alarms), default=inf
    )


def _new_event(spec: CronSourceSpec, due: float) -> publish.NewEvent:
    return publish.NewEvent(
        topics.build("cron", spec.name),
        publish.encode({} if spec.payload is None else spec.payload),
        dedup_key=f"source:{spec.name}:due:{due:.0f}",
        source=spec.name,
    )


def _steps(spec: CronSourceSpec, address: str) -> list[str]:
    return [f"Route the topic {topics.build('cron', spec.name)} to an agent."]


KIND = Kind(_steps, times_after=times_after)
