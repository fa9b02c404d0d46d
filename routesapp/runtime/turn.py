"""One turn of one handle, as the host that takes it sees it."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from routesapp.runtime import branches
from routesapp.runtime.branches import Branch
from routesapp.runtime.budget import LIMIT_ON, LIMITS, Unit
from routesapp.runtime.entries import digest_of
from routesapp.runtime.handle import Handle, Step
from routesapp.runtime.host import Host
from routesapp.runtime.journal import Failed, Journal, Stop
from routesapp.runtime.spent import Spent
from routesapp.runtime.tree import Tree
from routesapp.runtime.values import (
    Answer,
    LimitReached,
    Message,
    NewApproval,
    Pending,
    Result,
    VerbError,
)
from routesapp.runtime.verbs import Runtime


class Turn:
    def __init__(self, tree: Tree, handle: Handle) -> None:
        self.tree = tree
        self.handle = handle
        self.record = handle.turns[-1]
        self.id = f"{handle.key}#{len(handle.turns)}"
        self.result_key = f"{self.id}:result"
        self.trunk = Branch(self.id, tree.journal.adopt)
        self.skill = handle.skill or ""  # the host fills in the agent's default
        self.destructive = False  # set by the host: what this turn starts is never started again
        self.suspensions = 0
        self.used_a_verb = False  # in this run; `acted` covers earlier runs too
        self.hold: Callable[[], Awaitable[None]] | None = None  # set by the host; see `pass_hold`

    @cached_property
    def runtime(self) -> Runtime:
        """The verbs, with this turn's handle as their root."""
        return Runtime(self)

    @property
    def messages(self) -> list[Message]:
        return self.record.messages

    @property
    def prompt(self) -> str:
        """The inbox as one text. Where there are several senders, each message names its own."""
        if len({message.sender for message in self.messages}) > 1:
            return "\n\n".join(f"From {m.sender}:\n{m.text}" for m in self.messages)
        return "\n\n".join(message.text for message in self.messages)

    @property
    def agents(self) -> tuple[str, ...]:
        """This turn's agent, and then each one above it."""
        return tuple(link.agent for link in self.handle.chain)

    @property
    def over(self) -> bool:
        """Whether the turn has ended, so that its code is only unwinding."""
        handle = self.handle
        return self.tree.journal.halted or not handle.task or handle.turns[-1] is not self.record

    @property
    def branch(self) -> Branch:
        return branches.current.get() or self.trunk

    @property
    def acted(self) -> bool:
        """Whether the turn has used a verb, in this run or an earlier one."""
        return bool(self.tree.journal.noted(f"{self.id}:acted"))

    def act(self, what: str) -> None:
        """Note a verb, so that a replay which does something else here fails at once."""
        if branches.in_step.get():
            raise VerbError(f"cannot {what} inside ctx.step, as a replay skips a finished step")
        self.used_a_verb = True
        journal = self.tree.journal
        if journal.durable:
            if not self.acted:
                journal.note(f"{self.id}:acted", True)
                journal.activity.rest(self.result_key)  # from here on, its effects say what is busy
            journal.act(self.branch.next_key("act"), what)

    async def effect(
        self,
        name: str,
        asked: Any,
        perform: Callable[[str], Awaitable[Any]],
        succeeded: Callable[[Any], bool] | None = None,
        detail: Any = None,
        about: dict[str, Any] | None = None,
        key: str | None = None,
    ) -> Any:
        """Journal what `perform(key)` gives. It must be JSON data, a failure included.

        `about` is for the transcript, which shows its "input" as what was asked. A caller
        that needs the `key` afterwards takes it from `branch.next_key(name)` itself.
        """
        key = key or self.branch.next_key(name)
        if not key.startswith(f"{self.id}:") or f":{name}#" not in key:  # the key was shortened
            about = {**(about or {}), "turn": self.id, "name": name}
        journal = self.tree.journal

        async def perform_now() -> Any:
            await self.pass_hold()
            return await perform(key)

        value = await journal.effect(
            key, asked, perform_now, succeeded=succeeded, detail=detail, about=about
        )
        self.record.steps.append(Step(name, journal.now(), key in journal.reused))
        return value

    async def pass_hold(self) -> None:
        """Before the turn's first work that is no replay, wait for whatever the host has set."""
        if self.hold and not self.tree.journal.replaying:
            with self.tree.journal.preparing():
                await self.hold()
            self.hold = None

    async def first_sending(self, key: str) -> bool:
        """Store that something destructive starts. False if an earlier run had started it."""
        if self.was_sent(key):
            return False
        await self.tree.journal.note_now(f"{key}:sent", True)
        return True

    def was_sent(self, key: str) -> bool:
        return bool(self.tree.journal.noted(f"{key}:sent"))

    def spend(self, spent: Spent) -> None:
        """Count it against the budgets, on the first run and on each replay."""
        if spent:
            self.record.spent += spent
            for link in self.handle.chain:
                link.usage.add(spent)

    def again(self) -> None:
        """Count a further call inside this turn as a turn, or raise LimitReached."""
        if limit := self.handle.exhausted(tools=False):
            raise LimitReached(limit)
        self.handle.count_turn()

    def use(self, unit: Unit) -> None:
        """Count one of these against every budget up the chain, or raise LimitReached."""
        limit = LIMIT_ON[unit]
        for link in self.handle.chain:
            most = getattr(link.budget, limit)
            if most is not None and getattr(link.usage, unit) >= most:
                link.limit_hit = LIMITS[limit]
                raise LimitReached(LIMITS[limit])
        for link in self.handle.chain:
            setattr(link.usage, unit, getattr(link.usage, unit) + 1)

    def use_tool(self) -> None:
        self.use("tool_calls")

    async def suspend(self, prompt: str) -> Answer:
        """Put a question to the parent, which sees `pending`; at the root, to a person."""
        self.suspensions += 1
        if self.handle.parent is None:
            return await self.ask(NewApproval("question", prompt, self.handle.agent, self.skill))
        return await self.tree.suspend(
            self.handle, Pending(self.branch.next_key("pending"), prompt)
        )

    async def ask(self, question: NewApproval) -> Answer:
        """Put a question to a person. No parent sees it, so none can answer it."""
        asked, question = question.identity(), replace(question, above=self.agents)

        async def perform(key: str) -> dict[str, Any]:
            # The answer is found by its key, so the key must never come to mean another question.
            await self.tree.journal.pin(f"{key}:asked", digest_of(asked))
            return asdict(await self.tree.host.ask(key, question))

        root = self.handle if self.handle.parent is None else None
        if root and root.state == "running":
            self.tree.move(root, "suspended", question.kind)
        try:
            return Answer(**await self.effect(f"person:{question.kind}", asked, perform))
        finally:
            if root and root.state == "suspended" and not self.tree.journal.halted:
                self.tree.move(root, "running", "answer")


class Run:
    """One run of an execution: from its start, through any replay, to a result or a stop."""

    def __init__(self, host: Host, journal: Journal, agent: str, skill: str | None) -> None:
        self.tree = Tree(host, journal, Turn)
        self.root = self.tree.plant(agent, skill)

    async def finish(self, prompt: str) -> Result | Stop:
        journal = self.tree.journal
        self.root.inbox.append(Message("event", prompt))
        try:
            with journal.activity.watching_timers():
                self.tree.enqueue(self.root)
            outcome: Result | Stop = await journal.outcome
        finally:
            await journal.close()
        if isinstance(outcome, Failed):
            self.tree.abort(self.root, Result("error", outcome.why))
            return Result("error", outcome.why, total_tokens=self.root.usage.tokens)
        return outcome
