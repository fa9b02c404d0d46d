"""Fires schedules.

An Alarm row holds each schedule's next time, so one that is missed during downtime still fires.
The event's deduplication key names that time, so it fires only once.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import takewhile
from math import inf
from typing import NamedTuple
from zoneinfo import ZoneInfo

from cronsim import CronSim

from routesapp import topics
from routesapp.bus import publish
from routesapp.bus.writer import writer
from routesapp.config.sources.cron import CronSourceSpec
from routesapp.models import Alarm, Delivery, moments
from routesapp.registrar import live
from routesapp.sources import deliveries
from routesapp.sources.protocol import Kind

log = logging.getLogger(__name__)

Schedules = Mapping[str, CronSourceSpec]
Firing = tuple[publish.NewEvent, publish.Receipt]


def times_after(spec: CronSourceSpec, moment: float) -> Iterator[float]:
    start = datetime.fromtimestamp(moment, ZoneInfo(spec.timezone))
    for due in CronSim(spec.expression, start):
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
    """Uses the database only when a schedule is due or has changed, or the clock was set back."""

    def __init__(self) -> None:
        self._schedules: Schedules | None = None
        self._due_at = 0.0
        self._clock = moments.ClockWatch()
        self._failed: dict[str, str] = {}

    async def fire_due(self) -> None:
        schedules = {
            name: spec
            for name, spec in live.current().sources.items()
            if isinstance(spec, CronSourceSpec) and spec.enabled
        }
        if self._clock.went_back():
            self._due_at = 0.0
        if schedules == self._schedules and self._clock.last < self._due_at:
            return
        done = await writer.run(_advance, schedules, self._clock.last)
        self._schedules, self._due_at = schedules, done.next_at
        for new_event, receipt in done.firings:
            deliveries.note_event(new_event, receipt)
        for name, why in done.failed.items() - self._failed.items():
            log.error("the schedule %s cannot fire: %s", name, why)
            deliveries.note(name, Delivery.Outcome.REFUSED, f"The schedule cannot fire: {why}")
        self._failed = done.failed


class _Advance(NamedTuple):
    firings: list[Firing]
    next_at: float  # the time of the first alarm
    failed: dict[str, str]  # why, by source


def _advance(schedules: Schedules, now: float) -> _Advance:
    """Fire what is owed and set the alarms again. A schedule that raises stops no other."""
    owed = dict(Alarm.objects.filter(due_at__lte=now).values_list("source", "due_at"))
    new_events, alarms, failed = [], [], {}
    for name, spec in schedules.items():
        try:
            alarms.append(Alarm(source=name, due_at=next(times_after(spec, now), inf)))
            if name in owed and (due := _latest(spec, owed[name], now)):
                new_events.append(_new_event(spec, due))
        except Exception as error:
            failed[name] = repr(error)
    Alarm.objects.all().delete()  # so a source that was off owes nothing when it is back
    Alarm.objects.bulk_create(alarms, ignore_conflicts=True)
    [receipts] = publish.store([new_events])
    next_at = min((alarm.due_at for alarm in alarms), default=inf)
    return _Advance(list(zip(new_events, receipts, strict=True)), next_at, failed)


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
