"""Reaches agents without giving them work: to see one return, to read its card, to cancel."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence

from routesapp.agents.protocol import Agent, Unreachable
from routesapp.agents.registry import make_agent
from routesapp.bus.background import in_thread
from routesapp.bus.writer import writer
from routesapp.config.agents import AgentSpec, Skill
from routesapp.executions import availability
from routesapp.models import AgentState, Checkpoint, moments
from routesapp.registrar import live
from routesapp.running.pool import AgentPool

log = logging.getLogger(__name__)

PROBE_TIMEOUT = 15.0
CARD_AGE = 300.0


async def _probe(agent: Agent, *, thorough: bool) -> Sequence[Skill] | None:
    try:
        async with asyncio.timeout(PROBE_TIMEOUT):
            return (await agent.probe(thorough=thorough)).skills
    except TimeoutError:
        raise Unreachable(f"no answer within {PROBE_TIMEOUT:g} s") from None


def try_agent(spec: AgentSpec) -> list[Skill]:
    """For "Test", from synchronous code: the agent's skills, or an AgentError with the reason."""

    async def reach() -> Sequence[Skill] | None:
        agent = make_agent(spec, live.current().root)
        try:
            return await _probe(agent, thorough=True)
        finally:
            await agent.close()

    live.current()
    card = asyncio.run(reach())
    _reached(spec.name, card)
    listed = {skill.name for skill in spec.skills}
    return [*spec.skills, *(skill for skill in card or () if skill.name not in listed)]


class Prober:
    """Probes agents that are down or have a card, and cancels abandoned calls. One node runs it."""

    def __init__(self, pool: AgentPool, on_card: Callable[[], None]) -> None:
        self._pool = pool
        self._on_card = on_card
        self._last: dict[str, tuple[AgentSpec, float]] = {}
        self._probing: dict[str, asyncio.Task[None]] = {}

    async def probe_due(self) -> None:
        down, now = await in_thread(_down_since), moments.now()
        for name, spec in live.current().agents.items():
            if name not in self._probing and self._is_due(spec, down.get(name), now):
                self._last[name] = spec, now
                self._probing[name] = asyncio.create_task(self._probe(spec))

    def _is_due(self, spec: AgentSpec, down_since: float | None, now: float) -> bool:
        probed, at = self._last.get(spec.name, (None, 0.0))
        if at > now:  # the clock has been set back
            return down_since is not None or spec.has_card
        if down_since is not None:  # every second at first, every 30 s after five minutes
            pause = min(max((now - down_since) / 10, 1), 30)
            latest = max(at, down_since if down_since <= now else 0.0)
            return now - latest >= pause or probed not in (None, spec)
        return spec.has_card and (probed != spec or now - at >= CARD_AGE)

    async def _probe(self, spec: AgentSpec) -> None:
        try:
            with await self._pool.line(spec) as line:
                card = await _probe(line.agent, thorough=False)
        except Unreachable as error:
            await writer.run_retrying(availability.mark_down, spec.name, str(error))
        except Exception as error:  # it is there, so its calls fail with a reason of their own
            log.warning("%s cannot be used: %r", spec.name, str(error))
            await writer.run_retrying(availability.mark_up, spec.name)
        else:
            await writer.run_retrying(_reached, spec.name, card)
            self._on_card()
        finally:
            del self._probing[spec.name]

    async def cancel_abandoned(self) -> None:
        rows = await in_thread(lambda: list(Checkpoint.objects.filter(abandoned=True)[:100]))
        await asyncio.gather(*map(self._cancel, rows))

    async def _cancel(self, row: Checkpoint) -> None:
        if spec := live.current().agents.get(row.agent):
            try:
                async with asyncio.timeout(PROBE_TIMEOUT):
                    with await self._pool.line(spec) as line:
                        await line.agent.abandon(json.loads(row.value_json))
            except Exception as error:
                log.warning(
                    "%s did not cancel its part of %s: %r", row.agent, row.execution_id, error
                )
        await writer.run(Checkpoint.objects.filter(id=row.id).delete)

    def stop(self) -> None:
        for task in self._probing.values():
            task.cancel()


def _down_since() -> dict[str, float | None]:
    return dict(AgentState.objects.exclude(down_since=None).values_list("name", "down_since"))


def _reached(agent: str, card: Sequence[Skill] | None) -> None:
    availability.mark_up(agent)
    if card is not None:
        availability.store_card(agent, card)
