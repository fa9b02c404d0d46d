"""`ctx`: what a recipe is handed. Each module here has one group of its verbs."""

from routesapp.runtime.context.delegating import Delegating
from routesapp.runtime.context.outside import Outside
from routesapp.runtime.context.steps import EFFECT_UNKNOWN, Steps, users_traceback
from routesapp.runtime.context.waiting import Waiting
from routesapp.runtime.values import Result, VerbError

__all__ = ["EFFECT_UNKNOWN", "Context", "users_traceback"]


class Context(Delegating, Waiting, Outside, Steps):
    def skip(self) -> Result:
        """Return this if the event was of no interest, so that it counts towards no guard."""
        if self._turn.used_a_verb:
            raise VerbError("skip() comes before any other verb; to end quietly now, return None")
        return Result(silent=True, skipped=True)
