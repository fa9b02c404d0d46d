"""Reads a schedule as people write one for cron, and gives it in the form that cronsim takes."""

import re
from datetime import UTC, datetime

from cronsim import CronSim, CronSimError

_NICKNAMES = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_LONG_NAME = re.compile(
    r"\b(sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:day|s|sday|nesday|r|rs|rsday|urday|uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)\b",
    re.IGNORECASE,
)
_WEEKDAY_FIELD = re.compile(rf"(?:[-\d*,#/L]|{'|'.join(_WEEKDAYS)})+", re.IGNORECASE)
_ZONE = re.compile(r"\s*(?:CRON_)?TZ=(\S+)")
_FORM = 'give minute, hour, day, month and weekday, as in "0 9 * * 1-5"'
# The shape of a schedule, for a JSON Schema. Only `check` can tell whether its fields are in range.
OUTLINE = r"(\s*(CRON_)?TZ=\S+)?\s*(@[A-Za-z]+|\S+(\s+\S+){4,})\s*"


def zone(text: str) -> str | None:
    """The time zone that a schedule starts with, if it names one."""
    return found[1] if (found := _ZONE.match(text)) else None


def check(text: str) -> None:
    """Raises ValueError, with the cause, unless this is a schedule that is ever due."""
    try:
        next(CronSim(expression(text), datetime.now(UTC)))
    except CronSimError as error:
        raise ValueError(f"{str(error).lower()}; {_FORM}") from None
    except StopIteration:
        raise ValueError("no date fits this schedule") from None


def expression(text: str) -> str:
    """The schedule as five or six plain fields."""
    text = _ZONE.sub("", text, 1).strip()
    if text.startswith("@"):
        if text.lower() not in _NICKNAMES:
            raise ValueError(f"use one of {', '.join(_NICKNAMES)}; or {_FORM}")
        return _NICKNAMES[text.lower()]
    # Documents turn a hyphen into a dash, and people put a space after a comma.
    text = re.sub(r",\s+", ",", re.sub("[\u2010-\u2015\u2212]", "-", text))
    fields = _LONG_NAME.sub(r"\1", text).split()
    if len(fields) < 5:
        return text
    if "?" in fields:
        fields = _without_question_mark(fields)
    if len(fields) > 5 and not _WEEKDAY_FIELD.fullmatch(" ".join(fields[5:])):
        raise ValueError(f"there is more here than a schedule, such as a command or year; {_FORM}")
    fields[-1] = ",".join(map(_round_the_week, fields[-1].split(",")))
    return " ".join(fields)


def _without_question_mark(fields: list[str]) -> list[str]:
    """A "?" is any day or weekday. Quartz and AWS write it too, and mean other things beside it."""
    if len(fields) == 6:
        if "?" in (fields[2], fields[4]):
            raise ValueError(f"this ends with a year, as on AWS; leave it out, and {_FORM}")
        if re.search(r"(?<![#/])\d", fields[5]):
            raise ValueError("weekday 1 is Sunday in Quartz and Monday in cron; use names, as MON")
    days = (len(fields) - 3, len(fields) - 1)
    return ["*" if text == "?" and at in days else text for at, text in enumerate(fields)]


def _round_the_week(term: str) -> str:
    """A range that ends on or after Sunday, such as FRI-MON, as two that do not wrap."""
    numbers = {name: n for n, day in enumerate(_WEEKDAYS) for name in (day, str(n))}
    start, _, end = term.upper().partition("-")
    if start in numbers and end in numbers and numbers[end] < numbers[start]:
        return f"{start}-SAT,SUN" if numbers[end] == 0 else f"{start}-SAT,SUN-{end}"
    return term
