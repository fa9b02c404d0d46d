"""How two workspaces differ: which files and keys, and which guards are weaker."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from routesapp.config import documents
from routesapp.config.agents import AgentSpec
from routesapp.config.channels import Channels
from routesapp.config.differences import Difference, differences, grants
from routesapp.config.guards import APPROVAL, PERIOD, Guard
from routesapp.config.policy import Policy
from routesapp.config.routes import RouteSpec
from routesapp.config.snapshot import Snapshot
from routesapp.config.spec import Spec

_NEW_VERDICT = Guard(lambda old, new: True, "a destructive verdict makes way for one that is not")


def changed_files(old: Snapshot, new: Snapshot) -> list[dict[str, Any]]:
    """What was added, changed or removed. Only the keys are named, as a value may be a secret."""
    found = []
    for kind, name, before, after in _pairs(old, new):
        if before is None or after is None:
            found.append(_file(kind, name, "added" if before is None else "removed"))
        elif keys := [".".join(each.key) for each in differences(before, after)]:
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
            changes = differences(before, after) if before else grants(after, ())
            if isinstance(after, AgentSpec):
                changes = chain(changes, _approvals_left_behind(old, new, before, after))
            found += [_weakening(kind, name, change) for change in changes if _weakens(change)]
    return [*found, *_routes_past_a_guard(old, new)]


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
    """The removed agent or source whose place it takes, so that a rename hides nothing.

    That is one of the same kind and address, or else the agent whose route now leads to it.
    """
    kept = _specs(new)[kind]
    for name, spec in _specs(old)[kind].items() if hasattr(added, "address") else ():
        if name not in kept and _identity(spec) == _identity(added):
            return spec
    for before, after in _paired_routes(old, new) if kind == "agent" else ():
        was, now = _target(old, before), _target(new, after)
        if was and now is added and was.name not in kept:
            return was
    return None


def _identity(spec: Any) -> tuple[str, str]:
    return spec.kind, spec.address


def _approvals_left_behind(
    old: Snapshot, new: Snapshot, before: Any, after: AgentSpec
) -> Iterator[Difference]:
    """Approvals that go by a name, and so do not follow a copy of an agent or a renamed verdict."""
    alike = (agent for agent in old.agents.values() if _identity(agent) == _identity(after))
    guarded = {s.name for agent in ([] if before else alike) for s in agent.skills if s.destructive}
    verdicts = {skill.name: skill.verdicts for skill in (before.skills if before else ())}
    for skill in after.skills:
        if skill.name in guarded and not skill.destructive:
            yield Difference(("skills", skill.name, "destructive"), True, False, APPROVAL)
        was = verdicts.get(skill.name, ())
        lost, gained = {*was} - {*skill.verdicts}, {*skill.verdicts} - {*was}
        if lost - _unguarded(lost, old) and _unguarded(gained, new):
            yield Difference(("skills", skill.name, "verdicts"), was, skill.verdicts, _NEW_VERDICT)


def _unguarded(verdicts: set[str], snapshot: Snapshot) -> set[str]:
    destructive = {each.casefold() for each in (snapshot.policy or Policy()).destructive_verdicts}
    return {verdict for verdict in verdicts if verdict.casefold() not in destructive}


def _routes_past_a_guard(old: Snapshot, new: Snapshot) -> Iterator[dict[str, Any]]:
    """Routes whose work met a guard and would not, whichever file's change did that."""
    for before, after in _paired_routes(old, new):
        was, now = _target(old, before), _target(new, after)
        if not (was and now):
            continue
        skills = old.skill(was.name, before.then.skill), new.skill(now.name, after.then.skill)
        changes = [
            Difference(("destructive",), skills[0].destructive, skills[1].destructive, APPROVAL)
        ]
        if before.then.skill != after.then.skill:  # otherwise policy.yaml's own row says it
            for key in ("cooldowns", "debounce", "batch"):
                rules = _rule(old, key, before), _rule(new, key, after)
                changes += differences(*rules, (key,), PERIOD)
        yield from (_weakening("route", after.name, each) for each in changes if _weakens(each))


def _rule(snapshot: Snapshot, key: str, route: RouteSpec) -> Any:
    """What the policy sets under this key for the route's skill."""
    return getattr(snapshot.policy or Policy(), key).get(route.then.skill)


def _paired_routes(old: Snapshot, new: Snapshot) -> Iterator[tuple[RouteSpec, RouteSpec]]:
    """Each route before and after. A new one takes the place of a removed one with its topic."""
    removed = {r.when.topic: r for name, r in old.routes.items() if name not in new.routes}
    for name, route in sorted(new.routes.items()):
        if before := old.routes.get(name) or removed.get(route.when.topic):
            yield before, route


def _target(snapshot: Snapshot, route: RouteSpec) -> AgentSpec | None:
    return snapshot.target(route.then.skill, route.then.agent) if route.enabled else None
