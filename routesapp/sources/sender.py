"""Sends the queued replies. Each source has its own task, so a slow one holds up no other."""

import asyncio
import logging
from contextlib import suppress

import aiohttp

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.bus.background import in_thread
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.sources import ChatSourceSpec
from routesapp.models import Reply, moments
from routesapp.registrar import live
from routesapp.running.calls import backoff
from routesapp.sources import registry, replies
from routesapp.sources.protocol import Courier, RateLimited

log = logging.getLogger(__name__)

TIMEOUT = 60.0  # seconds for one attempt, with its look for an earlier one
BURST = 10  # messages that a quiet lane may send at once, before it drops to one a second
RECHECK = 5.0  # seconds between looks at a source that is switched off


class Sender:
    def __init__(self) -> None:
        self._session = wire.session()
        self._outlets: dict[str, Outlet] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def send_due(self) -> None:
        self._tasks = {name: task for name, task in self._tasks.items() if not task.done()}
        for name in await in_thread(replies.waiting_sources):
            if name not in self._tasks:
                if name not in self._outlets:
                    self._outlets[name] = Outlet(name, self._session)
                self._tasks[name] = asyncio.create_task(self._outlets[name].drain())

    async def stop(self, patience: float) -> None:
        """Let the attempts in flight end, for so many seconds, and start no more."""
        for outlet in self._outlets.values():
            outlet.open = False
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await self._session.close()


class Outlet:
    """One source's way out. It makes one request at a time, as GitHub asks."""

    def __init__(self, name: str, session: aiohttp.ClientSession) -> None:
        self.open = True
        self._name = name
        self._session = session
        self._made: tuple[ChatSourceSpec, Courier] | None = None
        self._paused_until = 0.0
        self._booked: dict[str, float] = {}  # by lane: until when its allowance is spent

    async def drain(self) -> None:
        with suppress(Unavailable):
            while self.open and await self._send_next():
                pass

    async def _send_next(self) -> bool:
        spec = live.current().sources.get(self._name)
        if self._made and self._made[0] != spec:  # the edit may be the cure
            self._made, self._paused_until = None, 0.0
        if moments.now() < self._paused_until:
            return False
        if (reply := await in_thread(replies.next_due, self._name)) is None:
            return False
        if not isinstance(spec, ChatSourceSpec):
            await _fail(reply, f"there is no GitHub or Slack source named {self._name}")
        elif not spec.enabled:
            self._paused_until = moments.now() + RECHECK
            await writer.run(replies.postpone, reply, reply.run_at, "Its source is disabled.")
        elif not self._book((courier := self._courier(spec)).lane(reply.to)):
            return False
        elif await writer.run(replies.claim, reply):
            await self._attempt(courier, reply)
        return True

    def _courier(self, spec: ChatSourceSpec) -> Courier:
        if self._made is None:
            make = registry.kind(spec.kind).courier
            assert make, "every kind of chat source has a courier"
            self._made = spec, make(spec, self._session)
        return self._made[1]

    def _book(self, lane: str) -> bool:
        now = moments.now()
        self._booked = {key: until for key, until in self._booked.items() if until > now}
        if (until := self._booked.get(lane, now) + 1) > now + BURST:
            return False
        self._booked[lane] = until
        return True

    async def _attempt(self, courier: Courier, reply: Reply) -> None:
        """`reply.attempts` counts the attempts before this one."""
        try:
            async with asyncio.timeout(TIMEOUT):
                url = await courier.find(reply) if reply.attempts else None
                url = await courier.post(reply) if url is None else url
        except TimeoutError:
            await self._try_later(reply, Transient(f"no answer within {TIMEOUT:g} s"))
        except (Transient, Unreachable) as error:
            await self._try_later(reply, error)
        except AgentError as error:
            await _fail(reply, str(error))
        except Exception as error:
            await _fail(reply, wire.excerpt(f"{type(error).__name__}: {error}"))
        else:
            await writer.run_retrying(replies.mark_sent, reply, url)

    async def _try_later(self, reply: Reply, error: Transient | Unreachable) -> None:
        """There is no last attempt: a reply outlasts any outage."""
        asked = error.retry_after if isinstance(error, Transient) else None
        if isinstance(error, RateLimited) and asked is None:
            asked = 60 * 2 ** min(reply.attempts, 6)
        pause = backoff(min(reply.attempts + 1, 10), asked)
        run_at = moments.now() + pause
        if isinstance(error, RateLimited | Unreachable):
            self._paused_until = run_at
        why = f"Attempt {reply.attempts + 1} failed, and the next is in {pause:.0f} s: {error}"
        await writer.run_retrying(replies.postpone, reply, run_at, why)


async def _fail(reply: Reply, why: str) -> None:
    log.warning("reply %s through %s failed: %s", reply.id, reply.source, why)
    await writer.run_retrying(replies.mark_failed, reply, why)
