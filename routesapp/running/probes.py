"""Reaches agents without giving them work: to see one return, to read its card, to cancel."""

import asyncio
import json
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from routesapp.agents.protocol import Agent, AgentError, Findings, Unreachable
from routesapp.agents.registry import make_agent
from routesapp.bus.background import Chore, attempt, in_thread
from routesapp.bus.writer import writer
from routesapp.config.agents import AgentSpec
from routesapp.executions import availability
from routesapp.models import AgentState, Checkpoint, Execution, Status, moments
from routesapp.registrar import live
from routesapp.running.pool import AgentPool

log = logging.getLogger(__name__)

PROBE_TIMEOUT = 15.0
CARD_AGE = 300.0
RETEST_AFTER = 60.0


async def _probe(agent: Agent, *, thorough: bool) -> Findings:
    try:
        async with asyncio.timeout(PROBE_TIMEOUT):
            return await agent.probe(thorough=thorough)
    except TimeoutError:
        kind = AgentError if thorough else Unreachable  # a slow test must hold up no work
        raise kind(f"no answer within {PROBE_TIMEOUT:g} s") from None


def try_agent(spec: AgentSpec) -> Findings:
    """Test an agent from synchronous code, and set its health to match.

    Gives the findings, with the file's skills before the card's, or raises an AgentError.
    """

    async def reach() -> Findings:
        agent = make_agent(spec, root)
        try:
            return await _probe(agent, thorough=True)
        finally:
            await agent.close()

    root = live.current().root
    try:
        findings = asyncio.run(reach())
    except AgentError as error:
        _failed(spec.name, error)
        raise
    _passed(spec.name, findings, thorough=True)
    listed = {skill.name for skill in spec.skills}
    announced = [skill for skill in findings.skills or () if skill.name not in listed]
    return replace(findings, skills=[*spec.skills, *announced])


class Prober:
    """Probes agents that are down or faulty or have a card, and cancels abandoned calls.

    One node runs it.
    """

    def __init__(self, pool: AgentPool, on_card: Callable[[], None]) -> None:
        self._pool = pool
        self._on_card = on_card
        self._last: dict[str, tuple[AgentSpec, float]] = {}
        self._faulty: dict[str, tuple[AgentSpec, float]] = {}  # as last tested, and when
        self._probing: dict[str, asyncio.Task[None]] = {}

    async def probe_due(self) -> None:
        (down, faulty), now = await in_thread(_troubles), moments.now()
        for name, spec in live.current().agents.items():
            if name in self._probing:
                continue
            if name not in faulty:
                self._faulty.pop(name, None)
                if self._is_due(spec, down.get(name), now):
                    self._start(spec, now, partial(self._probe, spec, thorough=False))
                continue
            tested, at = self._faulty.setdefault(name, (spec, now))
            if tested != spec or abs(now - at) >= RETEST_AFTER:
                self._faulty[name] = spec, now
                self._start(spec, now, partial(self._retest, spec, at))

    def _start(self, spec: AgentSpec, now: float, probe: Chore) -> None:
        self._last[spec.name] = spec, now
        self._probing[spec.name] = task = asyncio.create_task(
            attempt(f"that probes {spec.name}", probe)
        )
        task.add_done_callback(lambda _: self._probing.pop(spec.name))

    def _is_due(self, spec: AgentSpec, down_since: float | None, now: float) -> bool:
        probed, at = self._last.get(spec.name, (None, 0.0))
        if at > now:  # the clock has been set back
            return down_since is not None or spec.has_card
        if down_since is not None:  # every second at first, every 30 s after five minutes
            pause = min(max((now - down_since) / 10, 1), 30)
            latest = max(at, down_since if down_since <= now else 0.0)
            return now - latest >= pause or probed not in (None, spec)
        return spec.has_card and (probed != spec or now - at >= CARD_AGE)

    async def _retest(self, spec: AgentSpec, since: float) -> None:
        """Work that the agent has done since its test says more than another test would."""
        done = Execution.objects.filter(agent=spec.name, status=Status.DONE).order_by("-id")
        if (await in_thread(done.values_list("started_at", flat=True).first) or 0) > since:
            await writer.run_retrying(availability.clear_fault, spec.name)
        else:
            await self._probe(spec, thorough=True)

    async def _probe(self, spec: AgentSpec, *, thorough: bool) -> None:
        try:
            with await self._pool.open(spec) as callee:
                findings = await _probe(callee.agent, thorough=thorough)
        except Exception as error:
            await writer.run_retrying(_failed, spec.name, error)
        else:
            await writer.run_retrying(_passed, spec.name, findings, thorough=thorough)
            self._on_card()

    async def cancel_abandoned(self) -> None:
        rows = await in_thread(lambda: list(Checkpoint.objects.filter(abandoned=True)[:100]))
        await asyncio.gather(*map(self._cancel, rows))

    async def _cancel(self, row: Checkpoint) -> None:
        if spec := live.current().agents.get(row.agent):
            try:
                async with asyncio.timeout(PROBE_TIMEOUT):
                    with await self._pool.open(spec) as callee:
                        await callee.agent.abandon(json.loads(row.value_json))
            except Exception as error:
                log.warning(
                    "%s did not cancel its part of %s: %r", row.agent, row.execution_id, error
                )
        await writer.run(Checkpoint.objects.filter(id=row.id).delete)

    def stop(self) -> None:
        for task in self._probing.values():
            task.cancel()


def _troubles() -> tuple[dict[str, float], set[str]]:
    """Since when each agent that is down has been so, and which others are faulty."""
    rows = AgentState.objects.exclude(down_since=None, down_reason="")
    since = dict(rows.values_list("name", "down_since"))
    down = {name: at for name, at in since.items() if at is not None}
    return down, since.keys() - down.keys()


def _failed(agent: str, error: Exception) -> None:
    if isinstance(error, Unreachable):
        availability.mark_down(agent, str(error))
    else:  # it is there, so its work goes on, to fail with a reason of its own
        availability.mark_faulty(agent, str(error) or type(error).__name__)


def _passed(agent: str, findings: Findings, *, thorough: bool) -> None:
    availability.mark_up(agent)
    if thorough:
        availability.clear_fault(agent)
    if findings.skills is not None:
        availability.store_card(agent, findings.skills)
