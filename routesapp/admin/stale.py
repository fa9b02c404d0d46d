"""Puts what was typed into a form on top of a file that changed while the form was open."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

Values = dict[str, str]  # by the name of an input, as a browser would send it

_SKILL_INPUT = re.compile(r"(skill-\d+-)(.+)")


def untouched(all_forms: Iterable[forms.Form]) -> Values:
    """What these forms would send if nobody typed in them."""
    fields = (field for form in all_forms for field in form.visible_fields())
    return {field.html_name: _as_sent(field.initial) for field in fields}


def carry_over(posted: Mapping[str, Any], opened: Values, current: Values) -> Values:
    """The `current` values, with each input in which `posted` differs from what was `opened`."""
    names = [*opened, *filter(_SKILL_INPUT.fullmatch, posted)]
    sent = {name: _as_sent(posted.get(name)) for name in names}
    typed = {name: value for name, value in sent.items() if value != opened.get(name, "")}
    values = current | {name: typed[name] for name in typed if not _SKILL_INPUT.fullmatch(name)}
    places = {current[name]: name.removesuffix("name") for name in _skill_names(current)}
    for was in dict.fromkeys(found[1] for found in map(_SKILL_INPUT.fullmatch, typed) if found):
        # A skill is followed by its name. One that the file does not have goes at the end, whole.
        place = places.get(opened.get(f"{was}name", ""))
        inputs, place = (typed, place) if place else (sent, f"skill-{len(_skill_names(values))}-")
        values |= {place + n.removeprefix(was): inputs[n] for n in inputs if n.startswith(was)}
    return values


def _skill_names(values: Values) -> list[str]:
    return [name for name in values if re.fullmatch(r"skill-\d+-name", name) and values[name]]


def _as_sent(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else ""
    return str(value or "").strip().replace("\r\n", "\n")
