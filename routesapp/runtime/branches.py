"""Names for a recipe's tasks, which do not depend on which of them runs first.

What a task does is keyed by its branch. So the arms of a `gather` cannot be given each other's
results, however they interleave in a replay or a retry.
"""

import asyncio
import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

LONGEST_NAME = 200
_NOT_IN_A_KEY = re.compile(r"[^!-~]")

current: ContextVar["Branch | None"] = ContextVar("branch", default=None)
in_step: ContextVar[bool] = ContextVar("in_step", default=False)


class Branch:
    def __init__(self, name: str, adopt: Callable[[asyncio.Task[Any]], None]) -> None:
        self.name = name
        self.adopt = adopt
        self._counts: dict[str, int] = {}

    def next_key(self, name: str) -> str:
        """Short, printable ASCII, as a key is indexed and is sent in a header."""
        if len(name) > LONGEST_NAME or _NOT_IN_A_KEY.search(name):
            name = _shortened(name)
        self._counts[name] = number = self._counts.get(name, 0) + 1
        return f"{self.name}:{name}#{number}"

    def next_name(self, name: str) -> str:
        """For a task or a handle that this branch starts."""
        key = self.next_key(name)
        return key if len(key) <= LONGEST_NAME else _shortened(key)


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
    parent = current.get()
    if parent is None or in_step.get():
        return asyncio.Task(work, loop=loop, **options)
    name = parent.next_name(f"{getattr(work, '__name__', 'task')}()")
    with setting(current, Branch(name, parent.adopt)):
        task = asyncio.Task(work, loop=loop, **options)
    parent.adopt(task)
    return task
