"""How two workspaces differ: which files and keys, and which guards are weaker."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from routesapp.config import documents
from routesapp.config.agents import AgentSpec
from routesapp.config.channels import Channels
from routesapp.config.guards import APPROVAL, Guard
from routesapp.config.labels import note_of
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.config.spec import Spec
from routesapp.runtime.budget import RECIPE_DEFAULTS


class Difference(NamedTuple):
    """One key whose value differs. None is no value."""

    key: tuple[str, ...]
    before: Any
    after: Any
    guard: Guard | None


def changed_files(old: Snapshot, new: Snapshot) -> list[dict[str, Any]]:
    """What was added, changed or removed. Only the keys are named, as a value may be a secret."""
    found = []
    for kind, name, before, after in _pairs(old, new):
        if before is None or after is None:
            found.append(_file(kind, name, "added" if before is None else "removed"))
        elif keys := [".".join(each.key) for each in _differences(before, after)]:
            found.append(_file(kind, name, "changed", keys))
    return found


def changed_recipes(old: Mapping[str, str], new: Mapping[str, str]) -> list[dict[str, Any]]:
    """From each side's hashes, by path."""
    return [
        _file(
            "recipe", path, "added" if path not in old else "changed" if path in new else "removed"
        )
        for path in sorted({*old, *new})
        if old.get(path) != new.get(path)
    ]


def weakened_guards(old: Snapshot, new: Snapshot) -> list[dict[str, Any]]:
    found = []
    for kind, name, before, after in _pairs(old, new):
        if after is not None:
            before = before or _renamed_from(old, new, kind, after)
            changes = _differences(before, after) if before else _grants(after, ())
            found += [_weakening(kind, name, change) for change in changes if _weakens(change)]
    return [*found, *_routes_past_an_approval(old, new)]


def _file(kind: str, name: str, change: str, keys: list[str] | None = None) -> dict[str, Any]:
    return {"kind": kind, "name": name, "change": change, "keys": keys or []}


def _weakens(change: Difference) -> bool:
    return bool(change.guard and change.guard.is_weakened(change.before, change.after))


def _weakening(kind: str, name: str, change: Difference) -> dict[str, Any]:
    return {
        "kind": kind,
        "name": name,
        "key": ".".join(change.key),
        "before": documents.dump(change.before),
        "after": documents.dump(change.after),
        "why": change.guard and change.guard.why,
    }


def _specs(snapshot: Snapshot) -> dict[str, Mapping[str, Spec]]:
    return {
        "policy": {"policy.yaml": snapshot.policy or Policy()},
        "agent": snapshot.agents,
        "source": snapshot.sources,
        "route": snapshot.routes,
        "channels": {"channels.yaml": Channels(channels=snapshot.channels)},
    }


def _pairs(old: Snapshot, new: Snapshot) -> Iterator[tuple[str, str, Spec | None, Spec | None]]:
    for (kind, before), after in zip(_specs(old).items(), _specs(new).values(), strict=True):
        for name in sorted({*before, *after}):
            yield kind, name, before.get(name), after.get(name)


def _renamed_from(old: Snapshot, new: Snapshot, kind: str, added: Spec) -> Spec | None:
    """A removed agent or source of the same kind and address, so that a rename hides nothing."""
    kept = _specs(new)[kind]
    for name, spec in _specs(old)[kind].items() if hasattr(added, "address") else ():
        if name not in kept and _identity(spec) == _identity(added):
            return spec
    return None


def _identity(spec: Any) -> tuple[str, str]:
    return spec.kind, spec.address


def _differences(
    before: Any, after: Any, key: tuple[str, ...] = (), guard: Guard | None = None
) -> Iterator[Difference]:
    if repr(before) == repr(after):  # ==, but for 1 and True in a payload
        return
    if isinstance(before, Spec) and isinstance(after, Spec):
        for name in {**type(before).model_fields, **type(after).model_fields}:
            own = note_of(type(after), name, Guard) or note_of(type(before), name, Guard)
            pair = _in_effect(before, name), _in_effect(after, name)
            yield from _differences(*pair, (*key, to_camel(name)), own or guard)
    elif entries := _paired_entries(before, after, guard):
        for name, old, new in entries:
            if isinstance(old or new, Spec) and isinstance(after, tuple) and not (old and new):
                yield from _added_or_removed(old, new, (*key, name))
            else:
                yield from _differences(old, new, (*key, name), guard)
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
    if new:
        yield from _grants(new, key)
    elif getattr(old, "destructive", False):
        yield Difference((*key, "destructive"), True, None, APPROVAL)


def _grants(spec: Spec, key: tuple[str, ...]) -> Iterator[Difference]:
    """Of a new file or entry: the keys that give more access than their defaults do."""
    for name in type(spec).model_fields:
        guard, value = note_of(type(spec), name, Guard), getattr(spec, name)
        if guard and guard.grants and value != spec.default_of(name):
            yield Difference((*key, to_camel(name)), spec.default_of(name), value, guard)
        for entry, _, item in _paired_entries((), value, None):
            yield from _grants(item, (*key, to_camel(name), entry))


def _routes_past_an_approval(old: Snapshot, new: Snapshot) -> Iterator[dict[str, Any]]:
    """Routes whose work waited for a person and would not, whichever file's change did that."""
    for name in sorted(old.routes.keys() & new.routes.keys()):
        before, after = _needs_approval(old, name), _needs_approval(new, name)
        if before and after is False:
            yield _weakening("route", name, Difference(("destructive",), True, False, APPROVAL))


def _needs_approval(snapshot: Snapshot, name: str) -> bool | None:
    """None if the route starts nothing."""
    route = snapshot.routes[name]
    agent = snapshot.target(route.then.skill, route.then.agent) if route.enabled else None
    return snapshot.skill(agent.name, route.then.skill).destructive if agent else None
