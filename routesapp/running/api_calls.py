"""`ctx.api`: its timeout, its waits and retries, and never twice on a destructive skill."""

import asyncio
from dataclasses import dataclass
from typing import Any

from routesapp.agents.protocol import AgentError, Declined, RateLimited, Transient, Unreachable
from routesapp.agents.wire import excerpt
from routesapp.config.sources import ChatSourceSpec
from routesapp.models import moments
from routesapp.registrar import live
from routesapp.running.calls import backoff
from routesapp.running.pool import AgentPool
from routesapp.running.recipe_loops import on_loop
from routesapp.runtime import StepError, VerbError
from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.context import EFFECT_UNKNOWN
from routesapp.runtime.parking import Awaited
from routesapp.runtime.turn import Turn

TIMEOUT = 60.0  # seconds for one try
TRIES = 6  # with pauses of 1, 2, 4, 8 and 16 s between them
LEAST_WAIT = 0.1  # seconds, for a rate limit that says "Retry-After: 0"
PATIENCE = 3700.0  # seconds that a call may wait in all; GitHub's limits start afresh each hour
_MAY_HAVE_BEEN_DONE = "It may have been carried out, so it is not repeated."


@dataclass
class PersistentCall:
    """One call, tried until it has an answer or a final failure."""

    turn: Turn
    key: str
    call: ApiCall
    pool: AgentPool
    _failures: int = 0
    _waited: float = 0.0

    async def answer(self) -> Any:
        """Raises StepError for a refusal, and VerbError if there is no such source."""
        while True:
            spec = self._source()
            if self.turn.destructive and not await self.turn.first_sending(self.key):
                raise StepError(EFFECT_UNKNOWN)
            try:
                return await on_loop(self.pool.loop, self._try(spec))
            except (Declined, Unreachable) as error:
                if self.turn.destructive:
                    await self.turn.tree.journal.note_now(f"{self.key}:sent", False)
                await self._pause_after(error)
            except Transient as error:
                if self.turn.destructive or not self.call.only_reads:
                    raise StepError(f"{error}. {_MAY_HAVE_BEEN_DONE}", error.http_status) from None
                await self._pause_after(error)
            except AgentError as error:
                raise StepError(str(error), error.http_status) from None

    def _source(self) -> ChatSourceSpec:
        """The call's source as the files have it now, so that an edit can mend the next try."""
        spec = live.current().sources.get(self.call.source)
        if not isinstance(spec, ChatSourceSpec):
            raise VerbError(f"there is no GitHub or Slack source {self.call.source!r} to call")
        if not spec.enabled:
            raise StepError(f"the source {spec.name} is disabled")
        return spec

    async def _try(self, spec: ChatSourceSpec) -> Any:
        try:
            async with self.pool.api_calls, asyncio.timeout(TIMEOUT):
                return await self.pool.call_api(spec, self.call)
        except TimeoutError:
            raise Transient(f"no answer within {TIMEOUT:g} s") from None
        except AgentError:
            raise
        except Exception as error:
            raise AgentError(excerpt(f"{type(error).__name__}: {error}")) from error

    async def _pause_after(self, error: AgentError) -> None:
        """Wait for the next try, or raise StepError if there is to be none."""
        if isinstance(error, RateLimited):
            pause = max(error.pause, LEAST_WAIT)
        else:
            self._failures += 1
            if self._failures >= TRIES:
                raise StepError(f"{error} (after {TRIES} attempts)", error.http_status)
            asked = error.retry_after if isinstance(error, Transient) else None
            pause = backoff(self._failures, asked)
        self._waited += pause
        if self._waited > PATIENCE:
            raise StepError(f"{error}, and the wait would be over an hour", error.http_status)
        wait = Awaited(self.key, "time", moments.now() + pause, parks=False)
        with self.turn.tree.journal.activity.waiting(wait):
            await asyncio.sleep(pause)
