"""The verbs, as one recipe sees them."""

import asyncio
import builtins
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from routesapp.runtime.budget import UNLIMITED, Budget
from routesapp.runtime.handle import INBOX_SIZE, Handle, HandleInfo
from routesapp.runtime.values import Answer, Message, Result, Transition, VerbError, check_seconds

if TYPE_CHECKING:
    from routesapp.runtime.turn import Turn


class Runtime:
    """While an execution parks or is interrupted, the verbs in a `finally` do nothing."""

    def __init__(self, turn: "Turn") -> None:
        self.root = turn.handle
        self._turn = turn
        self._tree = turn.tree
        self._journal = turn.tree.journal

    def spawn(
        self, parent: Handle, agent: str, budget: Budget | None = None, *, skill: str | None = None
    ) -> Handle:
        """A new, idle handle for an agent."""
        if self._turn.over:
            return self.root
        if parent is not self.root:
            self._open(parent)
        if not isinstance(agent, str):
            raise VerbError(f"spawn(parent, agent, budget) takes an agent's name, not {agent!r}")
        if not isinstance(budget, Budget | None):
            raise VerbError(f"a budget is written Budget(max_tokens=5000), not {budget!r}")
        if not isinstance(skill, str | None):
            raise VerbError(f"skill is a name, not {skill!r}")
        self._turn.act(f"spawn {agent}")
        key = self._turn.branch.next_name(f"spawn:{agent}")
        child = self._tree.spawn(parent, agent, budget or UNLIMITED, skill, key)
        self.root.spawned.append(child)
        return child

    def post(self, handle: Handle, text: str) -> None:
        """Leave a message for the handle's next turn."""
        if self._turn.over:
            return
        if not isinstance(text, str):
            raise VerbError(f"a message is text, not {type(text).__name__}")
        if len(self._open(handle).inbox) >= INBOX_SIZE:
            raise VerbError(f"the inbox of {handle.id} is full ({INBOX_SIZE} messages)")
        handle.inbox.append(Message(self.root.id, text))

    def wake(self, handle: Handle, prompt: str | None = None) -> None:
        """Start a turn on the whole inbox, with the prompt as its last message."""
        if self._turn.over:
            return
        if self._open(handle).busy:
            raise VerbError(f"{handle.id} is already awake; wait for it, or post to it")
        if handle.state == "suspended":
            raise VerbError(f"{handle.id} is suspended; resume or interrupt it")
        self._turn.act(f"wake {handle.id}")
        if prompt is not None:
            self.post(handle, prompt)
        self._tree.enqueue(handle)

    async def wait(self, handle: Handle, timeout: float | None = None) -> Result:
        """The next result, or the last if the handle has settled."""
        return (await self.wait_all([handle], timeout))[0]

    async def wait_all(
        self, handles: Iterable[Handle], timeout: float | None = None
    ) -> builtins.list[Result]:
        """A result for each handle, in their order. Those still running have `timeout`."""
        handles = self._listed(handles)
        futures = [self._next_result(handle) for handle in handles]
        await self._join(futures, timeout, everything=True)
        return [self._outcome(h, f) for h, f in zip(handles, futures, strict=True)]

    async def wait_any(
        self, handles: Iterable[Handle], timeout: float | None = None
    ) -> tuple[Handle | None, Result]:
        """The first handle to settle, and its result. On a timeout the handle is None."""
        if not (handles := self._listed(handles)):
            raise VerbError("wait_any needs at least one handle")
        futures = [self._next_result(handle) for handle in handles]
        await self._join(futures, timeout, everything=False)
        results = {h: self._outcome(h, f) for h, f in zip(handles, futures, strict=True)}
        settled = [h for h, f in zip(handles, futures, strict=True) if not f.cancelled()]
        if not settled:
            return None, Result("timeout")
        first = min(settled, key=lambda handle: handle.settled_as)
        return first, results[first]

    def interrupt(self, handle: Handle) -> None:
        """Abort the turn or its pending request, and put its messages back in the inbox."""
        if not self._turn.over:
            self._turn.act(f"interrupt {self._below(handle).id}")
            for below in handle.leaves_first():
                self._tree.abort(below, Result("interrupted", below.partial))

    async def close(self, handle: Handle, force: bool = False) -> None:
        """Close a handle and all below it. Running turns finish first, unless forced."""
        if self._turn.over:
            return
        self._below(handle)
        while not force and (busy := [below for below in handle.leaves_first() if below.busy]):
            await self.wait_all(busy)
        self._turn.act(f"close {handle.id}")
        self._tree.close(handle)

    def resume(self, answer: Answer) -> None:
        """Answer a pending request. The result comes from the next `wait`."""
        if self._turn.over:
            return
        if not isinstance(answer, Answer) or not isinstance(answer.text, str):
            raise VerbError(f"resume takes an Answer(id, approved, text), not {answer!r}")
        if answer.id not in self._tree.suspended:
            raise VerbError(f"nothing is pending under the id {answer.id!r}")
        handle = self._below(self._tree.suspended[answer.id])
        self._turn.act(f"resume {handle.id}")
        del self._tree.suspended[answer.id]
        handle.answer = answer
        self._tree.enqueue(handle)

    def list(self) -> builtins.list[HandleInfo]:
        """This recipe's handle and all below it, in the order in which they were spawned."""
        return [handle.info() for handle in self._tree.handles if self.root in handle.chain]

    def inspect(self, handle: Handle) -> HandleInfo:
        return (handle if handle is self.root else self._below(handle)).info()

    @property
    def trace(self) -> tuple[Transition, ...]:
        """Every transition in the execution, in order."""
        return tuple(self._tree.trace)

    def _below(self, handle: Handle) -> Handle:
        if not isinstance(handle, Handle):
            raise VerbError(f"expected a handle from spawn, not {handle!r}")
        if handle is self.root or self.root not in handle.chain:
            raise VerbError(f"{handle.id} is not below this recipe's own handle")
        return handle

    def _open(self, handle: Handle) -> Handle:
        if self._below(handle).state == "closed":
            raise VerbError(f"{handle.id} is closed")
        return handle

    def _listed(self, handles: Iterable[Handle]) -> builtins.list[Handle]:
        if self._turn.over:
            raise asyncio.CancelledError
        if isinstance(handles, Handle):
            raise VerbError("a join takes a list of handles; for one, use wait")
        return [self._below(handle) for handle in handles]

    def _next_result(self, handle: Handle) -> asyncio.Future[Result]:
        future = self._journal.loop.create_future()
        if handle.busy:
            handle.waiters.append(future)
        elif handle.state == "closed":
            future.set_result(replace(handle.result or Result(), status="closed", pending=None))
        elif handle.result:
            future.set_result(handle.result)
        else:
            raise VerbError(f"{handle.id} was never woken, so there is nothing to wait for")
        return future

    def _outcome(self, handle: Handle, future: asyncio.Future[Result]) -> Result:
        if future.cancel():
            handle.waiters.remove(future)
            return Result("timeout", total_tokens=handle.usage.tokens)
        return future.result()

    async def _join(
        self, futures: Sequence[asyncio.Future[Result]], timeout: float | None, *, everything: bool
    ) -> None:
        key = ""
        if timeout is not None:
            check_seconds(timeout)
            key = self._turn.branch.next_key("timeout")  # even if unused, so later ones keep theirs
        waiting = [future for future in futures if not future.done()]
        if not waiting or (not everything and len(waiting) < len(futures)):
            return await asyncio.sleep(0)  # so that a loop over settled handles can be stopped
        if timeout is None and everything:
            for future in waiting:
                await future
            return None
        timers = []
        if timeout is not None:
            timers.append(self._journal.start(self._journal.sleep(key, timeout)))
        goals: builtins.list[asyncio.Future] = [*waiting]
        if everything:
            goals = [self._journal.start(asyncio.wait(waiting))]
        try:
            await asyncio.wait([*goals, *timers], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in [*timers, *(goals if everything else [])]:
                task.cancel()
        return None
