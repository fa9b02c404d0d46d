"""`ctx.step`: a recipe's own side effects, run once."""

import asyncio
import inspect
import json
import traceback
from collections.abc import Callable
from typing import Any

from routesapp.runtime import branches
from routesapp.runtime.context.base import Verbs
from routesapp.runtime.values import (
    StepError,
    VerbError,
)

EFFECT_UNKNOWN = (
    "It had already started, so its effect is unknown and it is not repeated. "
    "Check what happened, then retry."
)


class Steps(Verbs):
    async def step(self, name: str, function: Callable[[], Any]) -> Any:
        """Run a side effect once, and give its result as JSON data. It fails as StepError."""
        if self._journal.halted:
            return None
        if not callable(function):
            raise VerbError(f"step {name!r} needs a function to call, such as `lambda: save(text)`")
        self._turn.act(f"run the step {name!r}")
        self._use("steps")
        outcome = await self._turn.effect(
            f"step:{name}",
            str(name),
            lambda key: self._perform(key, self._host.step_function(name, function)),
            lambda outcome: "value" in outcome,
        )
        if "error" in outcome:
            raise StepError(f"step {name!r} failed: {outcome['error']}")
        return json.loads(outcome["value"])

    async def _perform(self, key: str, function: Callable[[], Any]) -> dict[str, Any]:
        if self._turn.destructive and not await self._turn.first_sending(key):
            return {"error": EFFECT_UNKNOWN}
        try:
            with branches.setting(branches.in_step, True):
                is_async = inspect.iscoroutinefunction(function)
                value = function() if is_async else await asyncio.to_thread(_call, function)
                if inspect.isawaitable(value):
                    value = await value
        except (Exception, SystemExit) as error:
            return {"error": f"{type(error).__name__}: {error}\n{users_traceback(error)}"}
        try:
            return {"value": json.dumps(value)}
        except (TypeError, ValueError, RecursionError) as error:
            return {"error": f"it ran, but its result cannot be kept for replay: {error}"}


def _call(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("the function raised StopIteration") from error


def users_traceback(error: BaseException) -> str:
    """The error's traceback as text, from the first frame that is not Patchbay's own."""
    first = error.__traceback__
    while first and first.tb_frame.f_globals.get("__name__", "").startswith("routesapp."):
        first = first.tb_next
    return "".join(traceback.format_exception(type(error), error, first))
