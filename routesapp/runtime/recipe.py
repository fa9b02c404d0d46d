"""Runs a recipe as one turn, and makes a Result of however it ends."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from routesapp.runtime import asyncio_helpers, branches
from routesapp.runtime.context import EFFECT_UNKNOWN, Context, users_traceback
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.runtime.turn import Turn
from routesapp.runtime.values import Request, Result

Recipe = Callable[[Context], Awaitable[str | Result | None]]

_ENDINGS = ("done", "incomplete", "interrupted", "timeout", "error")

asyncio_helpers.install()


async def run_recipe(recipe: Recipe, turn: Turn, request: Request) -> Result:
    journal = turn.tree.journal
    if turn.handle.parent and journal.durable:
        result = await _journalled(recipe, turn, request)
    else:
        result = await _run(recipe, turn, request)
        _charge(turn, result)
    if result.skipped and turn.used_a_verb:  # it did work after all
        result = replace(result, skipped=False)
    if turn.handle.parent is None and not result.is_error:
        journal.check_replayed()
    if turn.result_key not in journal.reused:
        turn.spend(_own(turn, result))
    return result


def _own(turn: Turn, result: Result) -> Spent:
    """The tokens that a recipe reports. With children, they are theirs and are counted already."""
    return NOTHING if turn.handle.children else Spent(result.total_tokens)


def _charge(turn: Turn, result: Result) -> None:
    turn.tree.host.charge(turn.handle.agent, _own(turn, result))


async def _journalled(recipe: Recipe, turn: Turn, request: Request) -> Result:
    """A spawned recipe that used no verb is one call, and once finished is not run again.

    One that did is replayed, to rebuild its handles. Either gives the result that it first gave.
    """
    replayed = await _run(recipe, turn, request) if turn.acted else None

    async def perform() -> list[Any]:
        if replayed is None:
            await turn.pass_hold()
        r = replayed or await _run(recipe, turn, request)
        _charge(turn, r)
        return [r.status, r.text, r.verdict, r.limit, r.total_tokens]

    status, text, verdict, limit, tokens = await turn.tree.journal.effect(
        turn.result_key,
        [request.skill, request.content],
        perform,
        succeeded=lambda said: said[0] == "done" and not turn.acted,
    )
    return Result(status, text, verdict, limit=limit, total_tokens=tokens)


async def _run(recipe: Recipe, turn: Turn, request: Request) -> Result:
    # A destructive recipe that uses verbs is guarded step by step, and any other as a whole.
    if turn.destructive and not turn.acted and not await turn.first_sending(turn.result_key):
        return Result("error", EFFECT_UNKNOWN)
    branches.follow(turn.tree.journal.old_keys.fitting(turn.trunk))
    try:
        return _as_result(await recipe(Context(turn, request)))
    except (Exception, SystemExit) as error:
        return Result("error", users_traceback(error))


def _as_result(returned: object) -> Result:
    if returned is None:
        return Result(silent=True)
    if isinstance(returned, str):
        return Result(text=returned)
    if not isinstance(returned, Result):
        kind = type(returned).__name__
        return Result("error", f"a recipe returns text, a Result or None, not {kind}")
    optional = (returned.verdict, returned.limit)
    if not isinstance(returned.text, str) or not all(isinstance(o, str | None) for o in optional):
        return Result("error", "the text, the verdict and the limit of a Result are text")
    if returned.limit and not (returned.limit.isprintable() and len(returned.limit) <= 100):
        return Result("error", "the limit of a Result is a short name, such as maxRounds")
    if type(returned.total_tokens) is not int or not 0 <= returned.total_tokens < 10**12:
        return Result("error", f"total_tokens is a count, not {returned.total_tokens!r}")
    if returned.status not in _ENDINGS:
        return Result("error", f"a recipe cannot end with a result that is {returned.status!r}")
    return replace(returned, refusal=None) if returned.refusal else returned
