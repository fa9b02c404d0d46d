"""The keys of `kind: cron`."""

from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field, model_validator

from routesapp import topics
from routesapp.config import schedules
from routesapp.config.labels import Label
from routesapp.config.sources.base import SourceSpec
from routesapp.config.spec import FreeForm, Matches


def _schedule(text: str) -> str:
    schedules.check(text)
    return text


def _timezone(text: str) -> str:
    try:
        ZoneInfo(text)
    except (KeyError, OSError, ValueError):
        raise ValueError('unknown time zone; give one such as "Europe/Paris" or "UTC"') from None
    return text


def _list_zones(schema: dict[str, Any]) -> None:
    schema["enum"] = sorted(available_timezones())


class CronSourceSpec(SourceSpec):
    title = "Schedule"
    summary = "An event on a cron schedule."
    icon = "cron"
    implementation = "routesapp.sources.cron:KIND"

    kind: Literal["cron"] = "cron"
    schedule: Annotated[
        str,
        AfterValidator(_schedule),
        Matches(schedules.OUTLINE),
        Label(
            "Schedule", "Minute, hour, day, month and weekday; or @daily.", example="0 9 * * 1-5"
        ),
    ]
    timezone: Annotated[
        str,
        AfterValidator(_timezone),
        Field(json_schema_extra=_list_zones),
        Label("Time zone", "Such as Europe/Paris."),
    ] = "UTC"
    payload: Annotated[
        FreeForm, Label("Payload", "YAML or JSON.", example="content: Write the digest.")
    ] = None

    @model_validator(mode="before")
    @classmethod
    def _zone_from_the_schedule(cls, data: Any) -> Any:
        """A schedule may name its time zone, as in "CRON_TZ=Europe/Paris 0 9 * * *"."""
        if not isinstance(data, dict) or not (zone := schedules.zone(str(data.get("schedule")))):
            return data
        if data.get("timezone") not in (None, zone):
            raise ValueError("the schedule and timezone name different time zones; remove one")
        return {**data, "timezone": zone}

    @classmethod
    def topic_prefix(cls) -> str:
        return "cron"

    @property
    def topic_pattern(self) -> str:
        return topics.build("cron", self.name)

    @property
    def expression(self) -> str:
        """The schedule as five or six plain fields."""
        return schedules.expression(self.schedule)

    @property
    def address(self) -> str:
        return self.schedule
