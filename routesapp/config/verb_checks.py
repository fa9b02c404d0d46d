"""Checks the arguments that a recipe spells out for its verbs, with the verbs' own checks."""

import ast
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

from routesapp import topics
from routesapp.runtime import VerbError, api_calls, approvers, events
from routesapp.runtime.values import check_seconds

Check = Callable[[Any], object]  # raises VerbError


def _optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _topic(topic: object) -> None:
    try:
        topics.check_topic(str(topic))
    except topics.TopicError as error:
        raise VerbError(f"{topic!r} is not a topic: {error}") from None


_WANTED: dict[str, Check | None] = {
    "pattern": lambda pattern: events.Wanted.checked(pattern, None),
    "subject": lambda subject: events.Wanted.checked("#", subject),
}
# Each verb's parameters in their order, up to the last that has a check.
_VERBS: dict[str, dict[str, Check | None]] = {
    "wait_for": {**_WANTED, "timeout": _optional(check_seconds)},
    "events": {
        **_WANTED,
        "since": lambda since: events.Span.checked(since, None),
        "until": lambda until: events.Span.checked(None, until),
        "limit": events.check_limit,
    },
    "api": {"source": None, "method": api_calls.check_method, "path": api_calls.check_path},
    "ask": {
        "prompt": None,
        "timeout": _optional(check_seconds),
        "approvers": lambda listed: approvers.check_arguments(listed, None),
        "ask_in": lambda place: approvers.check_arguments(None, place),
    },
    "sleep": {"seconds": check_seconds},
    "emit": {"topic": _topic},
}


def bad_arguments(tree: ast.Module, entries: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line and the fault of each. `entries` names the functions that agents run."""
    constants = _constants(tree)
    for verb, call in _verb_calls(tree, entries):
        for name, node in _arguments(call, list(_VERBS[verb])):
            if (check := _VERBS[verb].get(name)) is None:
                continue
            for value in _known(node, constants, in_part=name == "path"):
                try:
                    check(value)
                except VerbError as error:
                    yield node.lineno, f"{verb}(): {error}"


def _verb_calls(tree: ast.Module, entries: Collection[str]) -> Iterator[tuple[str, ast.Call]]:
    """Calls on the first parameter of an entry, and on any parameter that is named `ctx`."""
    seen = set()
    for function in ast.walk(tree):
        if not isinstance(function, ast.AsyncFunctionDef):
            continue
        names = [parameter.arg for parameter in function.args.args]
        contexts = {*names[: function.name in entries], *(name for name in names if name == "ctx")}
        for node in ast.walk(function) if contexts else ():
            match node:
                case ast.Call(ast.Attribute(ast.Name(receiver), verb)) if node not in seen:
                    if receiver in contexts and verb in _VERBS:
                        seen.add(node)
                        yield verb, node


def _arguments(call: ast.Call, parameters: list[str]) -> Iterator[tuple[str, ast.expr]]:
    for name, node in zip(parameters, call.args, strict=False):
        if isinstance(node, ast.Starred):
            break
        yield name, node
    yield from ((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg)


def _constants(tree: ast.Module) -> dict[str, ast.expr]:
    """The top-level names in capitals that the file sets once, to a text or a number."""
    stores = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    times_set = Counter(node.id for node in stores if not isinstance(node.ctx, ast.Load))
    found: dict[str, ast.expr] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant() as value):
                if name.isupper() and times_set[name] == 1:
                    found[name] = value
    return found


def _known(node: ast.expr, constants: dict[str, ast.expr], *, in_part: bool) -> list[Any]:
    """The argument's value, or nothing if only running the recipe could tell.

    With `in_part`, an f-string is known too, with "{}" for each of its fields.
    """
    if isinstance(node, ast.Name):
        node = constants.get(node.id, node)
    if in_part and isinstance(node, ast.JoinedStr):
        return ["".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in node.values)]
    with suppress(ValueError, TypeError, RecursionError, OverflowError):
        return [ast.literal_eval(node)]
    return []
