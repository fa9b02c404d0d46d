"""Names for a recipe's tasks, which do not depend on which of them runs first.

What a task does is keyed by its branch. So the arms of a `gather` cannot be given each other's
results, however they interleave in a replay or a retry.
"""

import asyncio
import hashlib
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

LONGEST_NAME = 200
_NOT_IN_A_KEY = re.compile(r"[^!-~]")

current: ContextVar["Branch | None"] = ContextVar("branch", default=None)
in_step: ContextVar[bool] = ContextVar("in_step", default=False)


class Branch:
    """One task of a recipe. It numbers the keys of what that task does."""

    def __init__(self, name: str, adopt: Callable[[asyncio.Task[Any]], None]) -> None:
        self.name = name
        self.adopt = adopt
        self._counts: dict[str, int] = {}

    def next_key(self, name: str) -> str:
        """The key of the next thing of this name that the task does.

        It is short, printable ASCII, since a key is indexed and is sent in a header.
        """
        if len(name) > LONGEST_NAME or _NOT_IN_A_KEY.search(name):
            name = _shortened(name)
        self._counts[name] = number = self._counts.get(name, 0) + 1
        return f"{self.name}:{name}#{number}"

    def next_name(self, name: str) -> str:
        """The name of a task or a handle that this branch starts. Nesting never makes it long."""
        key = self.next_key(name)
        return key if len(key) <= LONGEST_NAME else _shortened(key)

    def child(self, name: str) -> "Branch":
        """The branch of a new task that runs the function of this name."""
        return Branch(self.next_name(f"{name}()"), self.adopt)

    def inside_wait_for(self, work: Awaitable[object]) -> "Branch":
        """The branch of what `asyncio.wait_for` waits for. See `old_keys` for the exception."""
        return self

    def copy(self) -> "Branch":
        twin = Branch(self.name, self.adopt)
        twin._counts = dict(self._counts)
        return twin


def of_recipe() -> Branch | None:
    """The running code's branch. None outside a recipe, and inside a step, which has no keys."""
    return None if in_step.get() else current.get()


def _shortened(text: str) -> str:
    digest = hashlib.sha256(ascii(text).encode()).hexdigest()[:20]
    return f"{_NOT_IN_A_KEY.sub('_', text[:60])}~{digest}"


@contextmanager
def setting(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    before = variable.get()
    variable.set(value)
    try:
        yield
    finally:
        variable.set(before)


def follow(trunk: Branch) -> None:
    """Make the running task this branch, and each task that it starts a branch of its own."""
    asyncio.get_running_loop().set_task_factory(_create_task)
    current.set(trunk)


def _create_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    if (parent := of_recipe()) is None:
        return asyncio.Task(work, loop=loop, **options)
    with setting(current, parent.child(getattr(work, "__name__", "task"))):
        task = asyncio.Task(work, loop=loop, **options)
    parent.adopt(task)
    return task
