"""Sends the queued replies. Each source has its own task, so a slow one holds up no other."""

import asyncio
import logging
from contextlib import suppress

from routesapp.agents import wire
from routesapp.agents.protocol import LEAST_PAUSE, AgentError, RateLimited, Transient, Unreachable
from routesapp.bus.background import attempt, in_thread
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.sources import ChatSourceSpec
from routesapp.models import Reply, moments
from routesapp.registrar import live
from routesapp.running.calls import backoff
from routesapp.runtime.addresses import OPENED_BY
from routesapp.sources import replies, threads
from routesapp.sources.outbound import Api
from routesapp.sources.protocol import Courier
from routesapp.sources.registry import kind_of

log = logging.getLogger(__name__)

TIMEOUT = 60.0  # seconds for one attempt, with its look for an earlier one
RECHECK = 5.0  # seconds between looks at a source that is switched off


class Sender:
    """Keeps an Outlet at work for each source that has replies waiting."""

    def __init__(self) -> None:
        self._outlets: dict[str, Outlet] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._clock = moments.ClockWatch()
        self._times_checked = False

    async def send_due(self) -> None:
        await self._mend_times()
        self._tasks = {name: task for name, task in self._tasks.items() if not task.done()}
        for name in await in_thread(replies.waiting_sources):
            if name not in self._tasks:
                if name not in self._outlets:
                    self._outlets[name] = Outlet(name)
                self._tasks[name] = asyncio.create_task(
                    attempt(f"that sends through {name}", self._outlets[name].drain)
                )

    async def _mend_times(self) -> None:
        """Forget the waits that were reckoned on a clock which has since been set back."""
        if self._clock.went_back():
            Api.forget_all()
            for outlet in self._outlets.values():
                outlet.start_afresh()
            await writer.run_retrying(replies.make_due)
        elif not self._times_checked:
            await writer.run(replies.make_due, created_after=self._clock.last)
        self._times_checked = True

    async def stop(self, patience: float) -> None:
        """Let the attempts in flight end, for so many seconds, and start no more."""
        for outlet in self._outlets.values():
            outlet.open = False
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await asyncio.gather(*self._tasks.values(), return_exceptions=True)


class Outlet:
    """Sends one source's replies. It makes one request at a time, as GitHub asks."""

    def __init__(self, name: str) -> None:
        self.open = True
        self._name = name
        self._made: tuple[ChatSourceSpec, Courier] | None = None
        self._paused_until = 0.0

    def start_afresh(self) -> None:
        self._made, self._paused_until = None, 0.0

    async def drain(self) -> None:
        while self.open and await self._round():
            pass

    async def _round(self) -> bool:
        """Give each lane one turn, so that a busy one holds up no other. False if none moved."""
        moved = False
        lanes: set[str] = set()
        while self.open and "" not in lanes and (reply := await self._next_due(lanes)):
            spec = live.current().sources.get(self._name)
            if not isinstance(spec, ChatSourceSpec):
                await _fail(reply, f"there is no GitHub or Slack source named {self._name}")
                return True
            if not spec.enabled:
                self._paused_until = moments.now() + RECHECK
                await writer.run(replies.postpone, reply, reply.run_at, "Its source is disabled.")
                return False
            if OPENED_BY in reply.to:
                await writer.run(threads.settle, reply)
                continue
            courier = await self._courier(spec)
            lanes.add(courier.lane(reply.to))
            moved |= await self._send(courier, reply)
        return moved

    async def _next_due(self, except_lanes: set[str]) -> Reply | None:
        if self._made and self._made[0] is not live.current().sources.get(self._name):
            self.start_afresh()  # the edit may be the cure
        if moments.now() < self._paused_until:
            return None
        return await in_thread(replies.next_due, self._name, except_lanes)

    async def _courier(self, spec: ChatSourceSpec) -> Courier:
        if self._made is None:
            make = kind_of(spec).courier
            assert make, "every kind of chat source has a courier"
            allowance = (courier := make(spec)).api.allowance
            if allowance.hourly:
                allowance.recall(await in_thread(replies.sent_times, self._name, allowance.hourly))
            self._made = spec, courier
        return self._made[1]

    async def _send(self, courier: Courier, reply: Reply) -> bool:
        """False if the provider's allowance has no room for it yet."""
        allowance = courier.api.allowance
        if wait := allowance.hourly_wait():
            why = f"Its source has sent the {allowance.hourly} in an hour that its provider allows."
            self._paused_until = moments.now() + min(wait, RECHECK)
            await writer.run(replies.explain_wait, self._name, why)
        if allowance.wait(courier.lane(reply.to)):
            return False
        if await writer.run(replies.claim, reply):
            await self._attempt(courier, reply)
        return True

    async def _attempt(self, courier: Courier, reply: Reply) -> None:
        """`reply.attempts` counts the attempts before this one."""
        try:
            async with asyncio.timeout(TIMEOUT):
                found = await courier.find(reply) if reply.attempts else None
                landed = found or await courier.post(reply)
        except TimeoutError:
            await self._try_later(reply, Transient(f"no answer within {TIMEOUT:g} s"))
        except Unavailable:
            await self._try_later(reply, Transient("the database was unavailable"))
        except (Transient, Unreachable) as error:
            is_paused = courier.api.allowance.paused_until > moments.now()
            await self._try_later(reply, error, all_wait=is_paused)
        except AgentError as error:
            await _fail(reply, str(error))
        except Exception as error:
            await _fail(reply, wire.excerpt(f"{type(error).__name__}: {error}"))
        else:
            mark = replies.mark_sent if landed.whole else replies.mark_begun
            await writer.run_retrying(mark, reply, landed)

    async def _try_later(
        self, reply: Reply, error: Transient | Unreachable, all_wait: bool = False
    ) -> None:
        """There is no last attempt: a reply outlasts any outage."""
        asked = error.retry_after if isinstance(error, Transient) else None
        if isinstance(error, RateLimited) and asked is None:
            asked = LEAST_PAUSE * 2 ** min(reply.attempts, 6)
        pause = backoff(min(reply.attempts + 1, 10), asked)
        run_at = moments.now() + pause
        if all_wait or isinstance(error, Unreachable):
            self._paused_until = run_at
        why = f"Attempt {reply.attempts + 1} failed, and the next is in {pause:.0f} s: {error}"
        await writer.run_retrying(replies.postpone, reply, run_at, why)


async def _fail(reply: Reply, why: str) -> None:
    log.warning("reply %s through %s failed: %s", reply.id, reply.source, why)
    await writer.run_retrying(replies.mark_failed, reply, why)
