"""One agent's place in an execution's tree."""

import asyncio
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from routesapp.runtime.budget import Budget, Usage
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.runtime.values import Answer, Message, Pending, Result, State, Transition

INBOX_SIZE = 256


class Step(NamedTuple):
    """Something that finished in a turn."""

    name: str
    at: float
    kept: bool = False  # a retry took its result from an earlier try


@dataclass(slots=True)
class TurnRecord:
    messages: list[Message]
    started_at: float
    finished_at: float | None = None
    result: Result | None = None
    spent: Spent = NOTHING  # by its own calls, and not by its children
    steps: list[Step] = field(default_factory=list)
    reports: list[tuple[str, float]] = field(default_factory=list)  # the agent's own steps


@dataclass(frozen=True, slots=True)
class HandleInfo:
    """What `inspect` shows."""

    id: str
    agent: str
    skill: str | None
    parent: str | None
    children: tuple[str, ...]
    state: State
    queued: bool
    inbox: tuple[Message, ...]
    budget: Budget
    usage: Usage
    pending: Pending | None
    result: Result | None
    trace: tuple[Transition, ...]


class Handle:
    """Recipes pass these to the verbs, and read only `id` and `agent`."""

    def __init__(
        self,
        id: str,
        agent: str,
        skill: str | None,
        budget: Budget,
        parent: "Handle | None",
        is_recipe: bool,
    ) -> None:
        self.id = id
        self.key = id  # in the journal; the same even if other handles are spawned in another order
        self.agent = agent
        self.skill = skill
        self.budget = budget
        self.parent = parent
        self.is_recipe = is_recipe  # its own turn counts against its maxTurns only once over
        self.chain: tuple[Handle, ...] = (self, *parent.chain) if parent else (self,)
        self.children: list[Handle] = []
        self.state: State = "idle"
        self.usage = Usage()
        self.inbox: list[Message] = []
        self.turns: list[TurnRecord] = []
        self.trace: list[Transition] = []
        self.result: Result | None = None
        self.settled_as = 0  # the place of that result in the execution's trace
        self.waiters: list[asyncio.Future[Result]] = []
        self.memory: Any = None  # what its agent keeps between turns
        self.in_conversation = False  # that memory is a subject's, and outlasts the execution

        self.task: asyncio.Task[None] | None = None  # of the turn that is running or suspended
        self.spawned: list[Handle] = []  # by that turn, and closed with it
        self.partial = ""  # that turn's work so far, kept if a limit ends it
        self.pending: tuple[Pending, asyncio.Future[Answer]] | None = None
        self.answer: Answer | None = None  # resumed, and waiting for a place

        self.queued = False  # behind its parent's maxConcurrent
        self.placed = False
        self.running_children = 0
        self.queue: deque[Handle] = deque()

        self.wall_timer: asyncio.Task[None] | None = None
        self.out_of_time = False
        self.limit_hit: str | None = None  # the limit of its own budget that refused a turn
        self.refusals = 0

    def __repr__(self) -> str:
        return self.id

    @property
    def busy(self) -> bool:
        return self.queued or self.state == "running"

    def exhausted(self, *, tools: bool) -> str | None:
        """The first limit up the chain that refuses a turn. Each that does remembers it."""
        first = None
        for link in self.chain:
            spent = (
                "maxWallMs" if link.out_of_time else link.budget.spent_by(link.usage, tools=tools)
            )
            if spent:
                link.limit_hit = spent
                first = first or spent
        return first

    def count_turn(self) -> None:
        for link in self.chain[1:] if self.is_recipe else self.chain:
            link.usage.turns += 1

    def leaves_first(self) -> list["Handle"]:
        """The last child first, so that ending each in turn starts none that is queued."""
        return [*(below for child in self.children[::-1] for below in child.leaves_first()), self]

    def info(self) -> HandleInfo:
        return HandleInfo(
            id=self.id,
            agent=self.agent,
            skill=self.skill,
            parent=self.parent.id if self.parent else None,
            children=tuple(child.id for child in self.children),
            state=self.state,
            queued=self.queued,
            inbox=tuple(self.inbox),
            budget=self.budget,
            usage=replace(self.usage),
            pending=self.pending[0] if self.pending else None,
            result=self.result,
            trace=tuple(self.trace),
        )
