"""The guards that every request passes, as one ordered list. None of them changes anything.

The dispatcher acts on what they decide, and `explain` reports it. The guards that need a person,
for destructive skills, verdicts and tools, hold for each turn and are in running/turns.py.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from routesapp.dispatch.batches import Batch
from routesapp.dispatch.counts import Burst, Counts, may_loop
from routesapp.dispatch.requests import Drop, NewExecution
from routesapp.executions import approvals, quotas
from routesapp.models import Approval

BACKLOG = 200_000  # executions that may wait for one agent


class Answers(NamedTuple):
    """The event answers a question that the agent asked, so it starts nothing of its own."""

    question: Approval
    text: str


Decision = Drop | Answers | Batch | Burst


def decisions(request: NewExecution, counts: Counts) -> Iterator[Decision]:
    """What the guards have against simply queueing a request, in order. The first one counts."""
    if agent := counts.snapshot.target(request.skill, request.agent):
        request.agent = agent.name
    return filter(None, (guard(request, counts) for guard in GUARDS))


def unresolved(skill: str, agent: str | None) -> Drop:
    why = f"There is no agent {agent}." if agent else f"No agent offers the skill {skill}."
    return Drop("target_unresolved", why)


def _synthetic_actor(request: NewExecution, counts: Counts) -> Drop | None:
    actor = request.event.actor
    if request.event.own:
        return Drop("synthetic_actor", "The event is Patchbay's own reply coming back.")
    if actor and actor.casefold() in map(str.casefold, counts.policy.synthetic_actors):
        return Drop("synthetic_actor", f"{actor} is one of the policy's syntheticActors.")
    return None


def _author_not_allowed(request: NewExecution, counts: Counts) -> Drop | None:
    return Drop("author_not_allowed", why) if (why := request.event.refusal) else None


def _hop_limit(request: NewExecution, counts: Counts) -> Drop | None:
    hop, most = request.event.hop, counts.policy.max_hops
    if hop > most and may_loop(request):
        return Drop("hop_limit", f"This is hop {hop}, and maxHops is {most}.")
    return None


def _loop_limit(request: NewExecution, counts: Counts) -> Drop | None:
    counts_itself = may_loop(request) and not counts.batches.with_room_for(request)
    if counts_itself and (key := counts.full_loop(request.event)):
        limit = counts.policy.loop_limit
        why = f"{limit.events} events with the {key} were dispatched in {limit.window:g} s."
        return Drop("loop_limit", why)
    return None


def _target_unresolved(request: NewExecution, counts: Counts) -> Drop | None:
    known = request.agent in counts.snapshot.agents
    return None if known else unresolved(request.skill, request.agent)


def _answers_a_question(request: NewExecution, counts: Counts) -> Answers | None:
    agent, subject = counts.agent_of(request), request.event.subject
    if not (agent.conversation and request.is_message and subject):
        return None
    question = approvals.open_question(agent.name, subject)
    if question is None or (text := request.event.content()) is None:
        return None
    return Answers(question, text)


def _batch(request: NewExecution, counts: Counts) -> Batch | None:
    """A request that joins a batch counts towards nothing, as the batch has counted once."""
    return counts.batches.with_room_for(request)


def _cooldown(request: NewExecution, counts: Counts) -> Drop | None:
    if (pause := counts.cooldown_of(request)) and (last := counts.last_run(request)) is not None:
        ago = max(0, request.event.received_at - last)
        return Drop("cooldown", f"It ran {ago:.0f} s before, and its cooldown is {pause:g} s.")
    return None


def _debounce(request: NewExecution, counts: Counts) -> Burst | None:
    """A request that joins a burst takes the place, in every count, of the one that waits there."""
    return counts.burst(request)


def _quota(request: NewExecution, counts: Counts) -> Drop | None:
    """The agent's, then the workspace's. An alert that the latter is used up must get through."""
    policy = None if request.event.quiet else counts.policy
    for allowance in quotas.allowances(counts.agent_of(request), policy):
        if why := allowance.refusal(counts.used(allowance)):
            return Drop("quota", why)
    return None


def _backlog(request: NewExecution, counts: Counts) -> Drop | None:
    if counts.at_least_waiting(counts.agent_of(request), BACKLOG):
        return Drop("backlog", f"{BACKLOG:,} executions already wait for {request.agent}.")
    return None


GUARDS: tuple[Callable[[NewExecution, Counts], Decision | None], ...] = (
    _synthetic_actor,
    _author_not_allowed,
    _hop_limit,
    _loop_limit,
    _target_unresolved,
    _answers_a_question,
    _batch,
    _cooldown,
    _debounce,
    _quota,
    _backlog,
)
