"""Makes an execution's first try before its runtime is built, so that most never need one.

The runtime costs more than a plain HTTP call does. So where no guard stands before the call, it is
sent at once, and an answer that is only text is the result. Any other outcome, such as a failure, a
question, a verdict or a cost, is handed to the runtime, which goes on as if it had made the try.
"""

import asyncio
from dataclasses import dataclass
from typing import Any, cast

from routesapp.agents import propagation
from routesapp.agents.protocol import MAX_ANSWER_BYTES, Attempt, OpensWithRequest
from routesapp.config.agents import AgentSpec
from routesapp.config.snapshot import Snapshot
from routesapp.executions.admitted import AdmittedExecution
from routesapp.registrar import live
from routesapp.running.pool import AgentPool, OpenAgent
from routesapp.runtime import Request

KEY = "root#1:call#1"  # what the journal would call it; a later try is sent under the same key


@dataclass(frozen=True, slots=True)
class FirstTry:
    snapshot: Snapshot  # the files as they were when it was sent, which govern the rest of its turn
    callee: OpenAgent
    outcome: dict[str, Any] | Exception

    @property
    def plain_text(self) -> str | None:
        """The answer, if it is only text, and too short for any character to take it over 5 MB."""
        match self.outcome:
            case {"text": str(text), **rest} if not rest and len(text) <= MAX_ANSWER_BYTES // 4:
                return text
        return None

    async def perform(self, attempt: Attempt) -> dict[str, Any]:
        """Stands in for the agent's own `perform`, and sends nothing."""
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return self.outcome


async def make(
    execution: AdmittedExecution, spec: AgentSpec, request: Request, pool: AgentPool
) -> FirstTry | None:
    """None, with nothing sent, if the call has to wait for a slot or pass a guard first."""
    snapshot, callee = live.current(), pool.already_open(spec)
    if not (callee and callee.slots.has_room and pool.calls.has_room):
        return None
    if not _nothing_comes_first(execution, spec, snapshot):
        return None
    agent, key = cast(OpensWithRequest, callee.agent), f"{execution.id}:{KEY}"
    try:
        with callee:
            async with callee.slots, pool.calls, asyncio.timeout(spec.timeout):
                return FirstTry(snapshot, callee, await agent.open(request, key))
    except Exception as error:
        return FirstTry(snapshot, callee, error)


def _nothing_comes_first(execution: AdmittedExecution, spec: AgentSpec, snapshot: Snapshot) -> bool:
    """No past, budget, approval, cost quota or span. Admission has just checked for a pause."""
    policy = snapshot.policy
    return (
        spec.opens_with_request
        and execution.claim == 1
        and snapshot.agents.get(spec.name) is spec
        and not (spec.conversation or spec.budget.model_fields_set or propagation.is_on())
        and not snapshot.skill(spec.name, execution.skill).destructive
        and policy is not None
        and not any(quota and quota.cost for quota in (spec.quota, policy.quota))
    )
