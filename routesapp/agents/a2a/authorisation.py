"""Waits out `auth-required`: a person is asked, and meanwhile the task is looked at.

The credential reaches the agent by some other way, such as a login page, and the agent may then go
on without a word from us (A2A 1.0, section 7.6). The execution is parked between looks.
"""

import asyncio
from functools import partial
from typing import Any

from routesapp.agents.a2a.peer import Peer
from routesapp.agents.a2a.progress import still_asks
from routesapp.agents.protocol import AgentError, Attempt, Call, Transient, Unreachable
from routesapp.runtime import Answer
from routesapp.runtime.values import NewApproval

QUICKEST_LOOK, SLOWEST_LOOK = 2.0, 300.0


async def await_authorisation(call: Call, peer: Peer, said: dict[str, Any]) -> Answer | None:
    """None once the task has moved on, or else the approval to pass on. A refusal raises."""
    turn, journal = call.turn, call.turn.tree.journal
    turn.suspensions += 1  # as for any question: a destructive skill's next message needs approval
    # Straight to a person, since a recipe that was handed the question could not take it back.
    question = NewApproval("question", said["pending"], turn.handle.agent, turn.skill)
    asking = journal.start(turn.ask(question))
    try:
        seen = await _watch(call, peer, said, asking)
        answer = await asking if seen["answered"] else None
    finally:
        asking.cancel()
    await asyncio.wait([asking])  # until the question is withdrawn
    if answer is not None and not answer.approved and not (answer.expired and seen["moved"]):
        why = "nobody gave it in time" if answer.expired else f"{answer.by} refused it"
        raise AgentError(f"the agent needs authorisation to go on, and {why}")
    return None if seen["moved"] else answer


async def _watch(
    call: Call, peer: Peer, said: dict[str, Any], asking: asyncio.Task[Answer]
) -> dict[str, Any]:
    """Look at the task, ever more seldom, until it has moved on or the person has answered."""
    journal, waited = call.turn.tree.journal, 0.0
    while True:
        pause = min(max(waited / 10, QUICKEST_LOOK), SLOWEST_LOOK)
        waited += pause
        key = call.turn.branch.next_key("authorisation")
        timer = journal.start(journal.sleep(key, pause))
        try:
            await asyncio.wait([asking, timer], return_when=asyncio.FIRST_COMPLETED)
        finally:
            timer.cancel()
        look = partial(_look, peer, said, asking)
        seen = await call.outbound("look", said["task"], look, effect="none")
        if seen["moved"] or seen["answered"]:
            return seen


async def _look(
    peer: Peer, said: dict[str, Any], asking: asyncio.Task[Answer], attempt: Attempt
) -> dict[str, Any]:
    """Whether the person had answered is stored too, so that a replay settles a tie alike."""
    try:
        moved = not still_asks(await peer.task(said["task"]), said)
    except (Transient, Unreachable):  # there will be another look
        moved = False
    return {"moved": moved, "answered": asking.done(), "keep": False}
