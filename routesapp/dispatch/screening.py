"""Takes requests through the guards, and stores each as an execution, dropped or not."""

from collections.abc import Sequence

from routesapp.bus import feed, meters, span_queue
from routesapp.dispatch import guards
from routesapp.dispatch.batches import Batch, quiet_at
from routesapp.dispatch.counts import Burst, Counts
from routesapp.dispatch.requests import Drop, NewExecution
from routesapp.executions import approvals, endings, lifecycle, notices, outbox, starters
from routesapp.executions.notices import Dropped
from routesapp.models import Approval, Reply, Status

# A thread may be public, so this does not say who the approvers are.
_NOT_YOURS = (
    "That message answered nothing. Only one of this agent's approvers can answer, "
    "and not whoever started the work."
)


class Screening:
    """Acts on the guards' decisions for the requests of one transaction."""

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._now = counts.now
        self._debounced: dict[str, NewExecution] = {}  # by id: those that are not yet stored

    def screen(self, requests: Sequence[NewExecution]) -> None:
        for request in requests:
            self._screen(request)
        self._counts.store()
        lifecycle.create([request.as_row(self._now) for request in requests])
        self._counts.batches.store()
        notices.tally(
            [Dropped(r.reason, r.agent, r.id, r.event.quiet) for r in requests if r.reason]
        )
        meters.count(meters.dispatches, (r.agent for r in requests if r.agent and not r.reason))
        feed.note("created", (request.id for request in requests))
        feed.note("completed", (r.id for r in requests if r.status != Status.QUEUED))
        span_queue.add("execution", (r.id for r in requests if r.status != Status.QUEUED))

    def _screen(self, request: NewExecution) -> None:
        for decision in guards.decisions(request, self._counts):
            match decision:
                case Drop():
                    return request.drop(decision)
                case Batch():
                    self._counts.batches.add(decision, request)
                    why = f"Execution {decision.carrier} carries this event in its batch."
                    return request.drop(Drop("batched", why))
                case Burst():
                    return self._supersede(decision, request)
                case guards.Answers() if self._answer(decision, request):
                    if not request.reason:
                        self._counts.add(request)  # two bots can loop through questions too
                    return None
        self._counts.add(request)
        return self._queue(request, self._now)

    def _answer(self, decision: guards.Answers, request: NewExecution) -> bool:
        """Answer with the message, or drop it. False if someone else has just answered."""
        question, by = decision.question, request.event.sender
        if question.approvers:
            by = starters.sender_of(request.event) or "an unknown sender"
        try:
            approvals.answer(
                question.execution_id, question.id, approved=True, text=decision.text, by=by
            )
        except approvals.NotAllowed as refusal:
            _refuse(request, question, by, f"This message answered nothing. {refusal}")
            return True
        except approvals.Conflict:
            return False
        request.status = Status.DONE.value
        request.detail = f"This message answered the question of execution {question.execution_id}."
        return True

    def _supersede(self, burst: Burst, request: NewExecution) -> None:
        drop = Drop("superseded", f"A newer event came, and runs as execution {request.id}.")
        if unstored := self._debounced.pop(burst.newest, None):
            unstored.drop(drop)
        else:
            endings.cut([burst.newest], Status.DROPPED, drop.detail, drop.reason)
        self._queue(request, burst.began)

    def _queue(self, request: NewExecution, burst_began: float) -> None:
        request.run_at = self._now
        if rule := self._counts.batches.rule_of(request):
            request.detail = (
                f"It gathers a batch, and runs after {rule.quiet:g} s with no new event."
            )
            self._counts.batches.open(request)
        elif quiet := self._counts.debounce_of(request):
            request.run_at, request.burst_at = quiet_at(self._now, burst_began, quiet), burst_began
            request.detail = f"Debounced: it runs after {quiet:g} s of quiet on its subject."
            self._counts.add_to_burst(request, burst_began)
            self._debounced[request.id] = request


def _refuse(request: NewExecution, question: Approval, by: str, why: str) -> None:
    """Drop a message that may not answer. Each sender is told once, so that no bot loops on it."""
    request.drop(Drop("author_not_allowed", why))
    source, to = request.event.source, request.event.reply_to
    if request.replies and source and to:
        key = f"{question.key}:refusal:{by}"
        outbox.queue(question.execution_id, key, Reply.Kind.REFUSAL, source, to, _NOT_YOURS)
