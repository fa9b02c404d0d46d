"""Recipes on the virtual loop, with a journal that a test can cut short."""

import asyncio

from routesapp.runtime import Answer
from routesapp.runtime.clock import run_virtually
from routesapp.runtime.entries import decode, encode
from routesapp.runtime.journal import Journal
from routesapp.runtime.parking import Awaited
from routesapp.runtime.rehearsal import Rehearsal


async def slow(prompt):
    """Takes as many seconds as its prompt starts with."""
    await asyncio.sleep(float(prompt.split()[0]))
    return prompt


def play(recipe, agents=None, **options):
    return run_virtually(
        Rehearsal({"echo": str, "slow": slow, **(agents or {})}, **options).run(recipe)
    )


def passes(recipe, agents=None, **options):
    """For a recipe that makes its own assertions."""
    result = play(recipe, agents, **options)
    assert result.status == "done", result.text


def start(ctx, agent, prompt="", budget=None):
    handle = ctx.runtime.spawn(ctx.runtime.root, agent, budget)
    ctx.runtime.wake(handle, prompt)
    return handle


async def call(ctx, agent, prompt=""):
    return await ctx.runtime.wait(start(ctx, agent, prompt))


def now():
    return asyncio.get_running_loop().time()


class Disk:
    """Takes `crash_after` entries, and then the run is cut."""

    def __init__(self):
        self.rows = {}
        self.crash_after = None
        self.crashed = None

    @property
    def entries(self):
        return [decode(key, text) for key, text in self.rows.items()]

    async def write(self, entries):
        await asyncio.sleep(0.001)
        self.rows |= {entry.key: encode(entry) for entry in entries}
        if self.crash_after is not None and len(self.rows) >= self.crash_after:
            self.crash_after = None
            self.crashed.set()
            await asyncio.Future()


class Execution(Rehearsal):
    """One execution over several runs. A person answers between two of them."""

    def __init__(self, agents=None, kept=(), **options):
        super().__init__({"echo": str, "slow": slow, **(agents or {})}, **options)
        self.disk, self.kept, self.time = Disk(), kept, 0.0
        self.questions, self.answers = {}, {}

    def go(self, recipe, crash_after=None):
        """Gives None after a crash."""
        self.disk.crash_after = crash_after
        return run_virtually(self._go(recipe))

    async def _go(self, recipe):
        self.disk.crashed = asyncio.Event()
        self.journal = Journal(
            self.disk, self.disk.entries, kept=self.kept, clock=lambda: self.time + now()
        )
        run = asyncio.create_task(self.run(recipe, journal=self.journal))
        crash = asyncio.create_task(self.disk.crashed.wait())
        await asyncio.wait([run, crash], return_when=asyncio.FIRST_COMPLETED)
        run.cancel()
        crash.cancel()
        await asyncio.wait([run, crash])
        self.took, self.time = now(), self.time + now()
        assert asyncio.all_tasks() == {asyncio.current_task()}
        return None if run.cancelled() else run.result()

    def approve(self):
        self.answers |= {key: Answer(key, True, by="pat") for key in self.questions}

    async def ask(self, key, question):
        self.questions[key] = question.prompt
        if key not in self.answers:
            with self.journal.activity.waiting(Awaited(key, "person", 10**6)):
                await asyncio.Future()
        return self.answers[key]
