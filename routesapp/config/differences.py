"""The keys in which two versions of one file differ, each with its guard."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from routesapp.config.agents import AgentSpec
from routesapp.config.agents.llm import McpServer
from routesapp.config.guards import APPROVAL, Guard
from routesapp.config.labels import note_of
from routesapp.config.spec import Spec
from routesapp.runtime.budget import RECIPE_DEFAULTS

_NEW_SERVER = Guard(lambda old, new: True, "the model is offered more tools")


class Difference(NamedTuple):
    """One key whose value differs. None is no value."""

    key: tuple[str, ...]
    before: Any
    after: Any
    guard: Guard | None


def differences(
    before: Any, after: Any, key: tuple[str, ...] = (), guard: Guard | None = None
) -> Iterator[Difference]:
    """`key` leads to the two values, and `guard` is that of the key that holds them."""
    if repr(before) == repr(after):  # ==, but for 1 and True in a payload
        return
    if isinstance(before, Spec) and isinstance(after, Spec):
        for name in {**type(before).model_fields, **type(after).model_fields}:
            own = note_of(type(after), name, Guard) or note_of(type(before), name, Guard)
            pair = _in_effect(before, name), _in_effect(after, name)
            yield from differences(*pair, (*key, to_camel(name)), own or guard)
    elif entries := _paired_entries(before, after, guard):
        for name, old, new in entries:
            if isinstance(old or new, Spec) and isinstance(after, tuple) and not (old and new):
                yield from _added_or_removed(old, new, (*key, name))
            else:
                yield from differences(old, new, (*key, name), guard)
    else:
        yield Difference(key, before, after, guard)


def _in_effect(spec: Spec, name: str) -> Any:
    """A key's value. The limits that a recipe's budget leaves out have defaults of their own."""
    value = getattr(spec, name, None)
    if name == "budget" and isinstance(spec, AgentSpec) and spec.is_recipe:
        return spec.budget.model_copy(
            update=RECIPE_DEFAULTS | spec.budget.model_dump(exclude_none=True)
        )
    return value


def _paired_entries(before: Any, after: Any, guard: Guard | None) -> list[tuple[str, Any, Any]]:
    """The entries that differ, of a guard that is set by skill or a list of skills or servers."""

    def by_name(value: Any) -> Mapping[str, Any]:
        if isinstance(value, tuple):
            named: dict[str, Any] = {}
            for item in (item for item in value if hasattr(item, "entry_name")):
                name = item.entry_name  # two servers can share a host or a program
                named[f"{name}#{len(named) + 1}" if name in named else name] = item
            return named
        return value if isinstance(value, dict) and guard else {}

    old, new = by_name(before), by_name(after)
    return [(n, old.get(n), new.get(n)) for n in {**old, **new} if old.get(n) != new.get(n)]


def _added_or_removed(old: Any, new: Any, key: tuple[str, ...]) -> Iterator[Difference]:
    """A destructive skill that is left out can still be asked for, with no approval."""
    yield Difference(key, None, None, None)
    if isinstance(new, McpServer):
        yield Difference((*key, "tools"), None, new.tools or "all", _NEW_SERVER)
    if new:
        yield from grants(new, key)
    elif getattr(old, "destructive", False):
        yield Difference((*key, "destructive"), True, None, APPROVAL)


def grants(spec: Spec, key: tuple[str, ...]) -> Iterator[Difference]:
    """Of a new file or entry: the keys that give more access than their defaults do."""
    for name in type(spec).model_fields:
        guard, value = note_of(type(spec), name, Guard), getattr(spec, name)
        if guard and guard.grants and value != spec.default_of(name):
            yield Difference((*key, to_camel(name)), spec.default_of(name), value, guard)
        for entry, _, item in _paired_entries((), value, None):
            yield from grants(item, (*key, to_camel(name), entry))
