"""Which keys of a file are guards, and which changes weaken each. `backtest` lists those first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Guard:
    """Goes in a key's annotation: `max_hops: Annotated[int, CEILING] = 12`.

    On a key that holds other keys, such as `quota`, it judges the removal of the whole, and it is
    the guard of each key inside that has none of its own.
    """

    is_weakened: Callable[[Any, Any], bool]  # by a change from the first value to the second
    why: str
    grants: bool = False  # it gives access, so in a new file it is compared with its default


def _raised(old: Any, new: Any) -> bool:
    return old is not None and (new is None or new > old)


def _lowered(old: Any, new: Any) -> bool:
    return bool(old) and (new is None or new < old)


def _gained(old: Any, new: Any) -> bool:
    return not set(new or ()) <= set(old or ())


def _widened(old: Any, new: Any) -> bool:
    return old is not None and (new is None or _gained(old, new))


CEILING = Guard(_raised, "a limit is raised or lifted")
PERIOD = Guard(_lowered, "a period is shortened or removed")
PRICE = Guard(  # one that is given or removed takes the place of the provider's, or gives it back
    lambda old, new: None in (old, new) or new < old, "cost limits may count less"
)
APPROVAL = Guard(lambda old, new: bool(old) and not new, "no person approves it")
TO_APPROVE = Guard(lambda old, new: _gained(new, old), "less needs a person's approval")
TO_IGNORE = Guard(lambda old, new: _gained(new, old), "more events may start work")
PERMISSION = Guard(lambda old, new: bool(new) and not old, "a permission is given", grants=True)
ALLOWED = Guard(_gained, "more is allowed", grants=True)
ONLY_THESE = Guard(_widened, "more is allowed")  # None allows all
ONLY_THESE_PEOPLE = Guard(  # an empty list allows all
    lambda old, new: _widened(old or None, new or None), "more people may answer"
)
PROOF = Guard(lambda old, new: old != new, "senders prove themselves in another way")
