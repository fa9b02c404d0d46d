"""The threads that recipes have blocked: reports them, and stops them where that can be done."""

import logging
import time
from dataclasses import dataclass

from routesapp.agents.python import current_turn
from routesapp.bus.writer import writer
from routesapp.executions import availability
from routesapp.models import moments
from routesapp.running.movable_loop import Callback

log = logging.getLogger(__name__)

REMEMBERED = 60.0  # seconds for which a thread that was left behind is reported after it has ended
TOO_MANY = 100  # threads that cannot be stopped, at which /health fails
REPEAT = availability.STUCK_REPORT_LASTS / 3  # seconds between writes of the same report

_BLOCKING = "It is holding up this agent's other executions; interrupt it to free them."
_ALIVE = "The agent has a new thread. The old one is still stuck, and may be until a restart."
_ENDED = "The agent has a new thread, and the old one has been stopped."


@dataclass
class _Stuck:
    agent: str
    what: str
    since: float  # the time of day
    left_behind: bool = False
    seen_at: float = 0.0  # monotonic
    outlook: str = _BLOCKING


_stuck: dict[Callback, _Stuck] = {}  # in this process


def warnings() -> list[str]:
    """A sentence for /health about each agent whose thread got stuck."""
    latest = {stuck.agent: stuck for stuck in list(_stuck.values())}
    return [f"a recipe of {agent} got its thread stuck. {s.outlook}" for agent, s in latest.items()]


def problems() -> list[str]:
    count = sum(stuck.outlook == _ALIVE for stuck in list(_stuck.values()))
    return [f"{count} threads are stuck in recipes; restart Patchbay"] if count >= TOO_MANY else []


class StuckThreads:
    def __init__(self) -> None:
        self._stored: dict[str, tuple[float, str]] = {}
        self._stored_at = 0.0

    def note_blocking(self, agent: str, execution_id: str | None, callback: Callback) -> None:
        """Record that a callback holds up its loop. It is called again while that lasts."""
        if callback not in _stuck:
            _stuck[callback] = stuck = _describe(agent, execution_id, callback)
            log.warning("%s: %s %s", agent, stuck.what, _BLOCKING)
        _stuck[callback].seen_at = time.monotonic()

    def note_left_behind(self, agent: str, execution_id: str | None, callback: Callback) -> None:
        _stuck[callback] = stuck = _describe(agent, execution_id, callback)
        stuck.left_behind, stuck.outlook = True, _ALIVE
        log.error("%s: %s The agent goes on in a new thread.", agent, stuck.what)

    async def tend(self) -> None:
        now = time.monotonic()
        for callback, stuck in list(_stuck.items()):
            if stuck.left_behind and callback.thread.is_alive():
                stuck.seen_at = now
                if (turn := callback.context.get(current_turn)) is None or turn.over:
                    callback.stop_thread()
            elif now - stuck.seen_at > (REMEMBERED if stuck.left_behind else 1.0):
                del _stuck[callback]
            elif stuck.left_behind:
                stuck.outlook = _ENDED
        await self._store(now)

    async def _store(self, now: float) -> None:
        """Store which agents are stuck, so that any process can show it on the roster."""
        reports = {s.agent: (s.since, f"{s.what} {s.outlook}") for s in _stuck.values()}
        if reports != self._stored or (reports and now - self._stored_at > REPEAT):
            await writer.run(availability.report_stuck, reports, self._stored.keys() - reports)
            self._stored, self._stored_at = reports, now

    def forget(self) -> None:
        _stuck.clear()


def _describe(agent: str, execution_id: str | None, callback: Callback) -> _Stuck:
    now = time.monotonic()
    who = f"Execution {execution_id}" if execution_id else "A recipe"
    place = callback.place() or "a line outside recipes/"
    what = f"{who} got its thread stuck at {place}; blocking code belongs in ctx.step."
    return _Stuck(agent, what, moments.now() - (now - callback.since), seen_at=now)
