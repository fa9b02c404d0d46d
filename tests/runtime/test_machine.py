import asyncio
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, rule

from routesapp.runtime import Answer, Budget, Result, VerbError
from routesapp.runtime.clock import VirtualLoop
from routesapp.runtime.rehearsal import Rehearsal

MOVES = {
    None: {"idle"},
    "idle": {"idle", "running", "closed"},
    "running": {"idle", "suspended"},
    "suspended": {"suspended", "running", "idle"},
}


async def agent(prompt):
    await asyncio.sleep(1)
    return Result("pending" if "ask" in prompt else "done", total_tokens=1)


class Verbs(RuleBasedStateMachine):
    handles = Bundle("handles")

    def __init__(self):
        super().__init__()
        self.loop = VirtualLoop()
        self.over = asyncio.Event()
        self.stage = Rehearsal({"agent": agent}, budgets={"recipe": Budget(max_concurrent=2)})
        self.run = self.loop.create_task(self.stage.run(self.recipe))
        self.pass_time(0.5)

    async def recipe(self, ctx):
        self.rt = ctx.runtime
        await self.over.wait()

    @rule(seconds=st.sampled_from([0.5, 1, 3]))
    def pass_time(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    @rule(target=handles, parent=st.none() | handles)
    def spawn(self, parent):
        usable = parent and self.rt.inspect(parent).state != "closed"
        return self.rt.spawn(parent if usable else self.rt.root, "agent")

    @rule(handle=handles, prompt=st.sampled_from(["work", "ask"]))
    def wake(self, handle, prompt):
        before, woke = self.rt.inspect(handle), False
        with suppress(VerbError):
            self.rt.wake(handle, prompt)
            woke = True
        assert woke == (before.state == "idle" and not before.queued)

    @rule(handle=handles)
    def post(self, handle):
        before = self.rt.inspect(handle)
        if before.state != "closed":
            self.rt.post(handle, "note")
            assert self.rt.inspect(handle).trace == before.trace

    @rule()
    def resume(self):
        for info in self.rt.list():
            if info.pending and not self.stage.tree.suspended.keys().isdisjoint([info.pending.id]):
                self.rt.resume(Answer(info.pending.id, True, "yes"))

    @rule(handle=handles)
    def wait(self, handle):
        if handle.busy:
            result = self.loop.run_until_complete(self.rt.wait(handle, timeout=1000))
            state = self.rt.inspect(handle).state
            assert (result.status, state) in {("done", "idle"), ("pending", "suspended")}

    @rule(handle=handles)
    def interrupt(self, handle):
        self.rt.interrupt(handle)
        assert self.rt.inspect(handle).state in ("idle", "closed")

    @rule(handle=handles, force=st.booleans())
    def close(self, handle, force):
        self.loop.run_until_complete(self.rt.close(handle, force))
        assert {below.state for below in handle.leaves_first()} == {"closed"}

    @invariant()
    def places_are_used_and_usage_rolls_up(self):
        for handle in self.stage.tree.handles:
            running = sum(child.state == "running" for child in handle.children)
            assert running == 2 if any(c.queued for c in handle.children) else running <= 2
            own = sum(turn.spent.total_tokens for turn in handle.turns)
            assert handle.usage.tokens == own + sum(c.usage.tokens for c in handle.children)
            assert all(step.after in MOVES[step.before] for step in handle.trace)

    def teardown(self):
        self.over.set()
        self.loop.run_until_complete(self.run)
        left = asyncio.all_tasks(self.loop)
        self.loop.close()
        assert not left
        assert {handle.state for handle in self.stage.tree.handles} == {"closed"}


TestVerbs = Verbs.TestCase
TestVerbs.settings = settings(
    max_examples=60, stateful_step_count=40, derandomize=True, deadline=None, database=None
)
