"""With tracing on, has each outbound call carry the `traceparent` of its span."""

from collections.abc import Awaitable, Callable
from typing import Any

from routesapp.agents import propagation
from routesapp.bus.writer import writer
from routesapp.config.agents import AgentSpec
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.models import moments
from routesapp.running.calls import Outbound
from routesapp.runtime.branches import setting

Persist = Callable[[str], Awaitable[dict[str, Any]]]

BEGUN = ":traced"  # ends the key of the note that a call has begun
OWN_SPAN = ("model", "tool", "tools")  # any other call is all that its turn does, and has that span


def traced(calls: Outbound, name: str, persist: Persist) -> Persist:
    """`persist` makes the call with a given key. With tracing off, it is given back unchanged."""
    if not propagation.is_on():
        return persist
    from routesapp.bus import trace_ids

    async def persist_in_span(key: str) -> dict[str, Any]:
        execution = calls.records.execution
        trace = await writer.submit_retrying(trace_ids.traces_of, execution.origin_id)
        if trace.sampled:
            await _note_begun(calls, name, key)
        span = trace.within(execution.id, key if name.split(":")[0] in OWN_SPAN else calls.turn.id)
        with setting(propagation.headers, trace_ids.headers_of(span)):
            return await persist(key)

    return persist_in_span


async def _note_begun(calls: Outbound, name: str, key: str) -> None:
    """The far side will name the span as its parent, so even a call that is cut must have one."""
    turn, spec = calls.turn, calls.callee.spec
    is_whole_execution = spec.single_call and turn.handle.parent is None
    if not (is_whole_execution or turn.tree.journal.noted(key + BEGUN)):
        begun = {"turn": turn.id, "name": name, "at": moments.now()}
        await turn.tree.journal.note_now(key + BEGUN, begun | _request_to(spec, name))


def _request_to(spec: AgentSpec, name: str) -> dict[str, Any]:
    """How a model is asked, as the agent's file may have changed before the span is made."""
    if not (isinstance(spec, LlmAgentSpec) and name == "model"):
        return {}
    return {
        "model": spec.model,
        "host": spec.host if spec.base_url else None,
        "temperature": spec.settings.temperature,
        "maxTokens": spec.settings.max_tokens,
    }
