"""The one thread that writes on the hot path.

A commit costs a disk flush however little it holds, so whatever was submitted while the last
one was flushing is committed together.
"""

import asyncio
import logging
import os
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import OperationalError, connection, transaction

from routesapp.bus.outages import Unavailable as Unavailable
from routesapp.bus.outages import as_unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
In = TypeVar("In")
Out = TypeVar("Out")
GROUP_SIZE = 1000
BUSY = 8  # jobs in a group, from which the next group is given time to grow
GATHERING_STEP, GATHERING_STEPS = 0.004, 6  # seconds, and how many of them at most
CALM = 5.0  # seconds after a failure until an empty commit, which a full disk allows, clears it
DEADLOCK = "40P01"  # PostgreSQL's code: it rolled this back, so that another node's can go on


@dataclass(slots=True)
class _Job:
    function: Callable[[list[Any]], Sequence[Any]]
    item: Any
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self) -> None:
        # Runs last in every group, so an event is stored, routed and admitted in one commit.
        self.before_commit: Callable[[], None] | None = None
        self.after_jobs: Callable[[], None] | None = None  # for when another node routes
        self.trouble: str | None = None  # why the last group, or its before_commit, failed
        self.committed_at = time.monotonic()
        self._failed_at = 0.0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def submit(
        self, function: Callable[[list[In]], Sequence[Out]], item: In
    ) -> asyncio.Future[Out]:
        """Have `function` turn this item, and others like it, into results. Any loop may call."""
        future = asyncio.get_running_loop().create_future()
        self._put(_Job(function, item, future))
        return future

    def run(self, function: Callable[P, Out], *args: P.args, **kw: P.kwargs) -> asyncio.Future[Out]:
        """Call a function in the next group. It may run twice; only one run is committed."""
        return self.submit(_call_each, partial(function, *args, **kw))

    async def submit_retrying(self, function: Callable[[list[In]], Sequence[Out]], item: In) -> Out:
        """Like submit, but outlast a database that is unavailable."""
        while True:
            try:
                return await self.submit(function, item)
            except Unavailable:
                await asyncio.sleep(0.5)

    async def run_retrying(self, function: Callable[P, Out], *args: P.args, **kw: P.kwargs) -> Out:
        return await self.submit_retrying(_call_each, partial(function, *args, **kw))

    def commit_soon(self) -> None:
        """Commit a group soon, even an empty one, so that `before_commit` runs."""
        if self._jobs.empty():
            self._put(None)

    def _put(self, job: _Job | None) -> None:
        self._jobs.put(job)
        if self._thread is None:
            with self._starting:
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
                    self._thread.start()

    def _work(self) -> None:
        while True:
            taken = [self._jobs.get()]
            while len(taken) < GROUP_SIZE and not self._jobs.empty():
                taken.append(self._jobs.get())
            jobs = [job for job in taken if job]
            self._write(jobs)
            if jobs and (after_jobs := self.after_jobs):
                after_jobs()
            _hand_back(jobs)
            if len(jobs) >= BUSY:
                self._let_jobs_gather()

    def _let_jobs_gather(self) -> None:
        """Wait briefly, while jobs keep coming. A group's statements cost the same at any size."""
        for _ in range(GATHERING_STEPS):
            waiting = self._jobs.qsize()
            time.sleep(GATHERING_STEP)
            if self._jobs.qsize() == waiting:
                return

    def _write(self, jobs: list[_Job]) -> None:
        error = self._commit(jobs, self.before_commit)
        if error and not isinstance(error, Unavailable):
            for job in jobs:  # find the bad one, so that it fails alone
                job.error = self._commit([job], None)
            error = self._commit([], self.before_commit)
        else:
            for job in jobs:
                job.error = error
        if error:
            self._report(error)
        elif jobs or time.monotonic() - self._failed_at > CALM:
            self.trouble = None

    def _report(self, error: Exception) -> None:
        trouble = f"{type(error).__name__}: {error}"
        if trouble != self.trouble:
            unexpected = None if isinstance(error, Unavailable) else error
            log.error("work cannot be stored or routed: %s", trouble, exc_info=unexpected)
        self.trouble, self._failed_at = trouble, time.monotonic()

    def _commit(
        self, jobs: list[_Job], before_commit: Callable[[], None] | None
    ) -> Exception | None:
        alike = defaultdict(list)
        for job in jobs:
            alike[job.function].append(job)
        try:
            with transaction.atomic():
                for function, group in alike.items():
                    results = function([job.item for job in group])
                    for job, result in zip(group, results, strict=True):
                        job.result = result
                if before_commit:
                    before_commit()
                _check_the_file()
        except Exception as error:
            if getattr(error.__cause__, "sqlstate", None) == DEADLOCK:
                return self._commit(jobs, before_commit)
            return as_unavailable(error) or error
        self.committed_at = time.monotonic()
        return None


def _check_the_file() -> None:
    """SQLite goes on writing to a file that was deleted, and all of that would be lost."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not os.path.exists(name):
        raise OperationalError(f"{name} was deleted or moved")


def _call_each(functions: Sequence[Callable[[], Any]]) -> list[Any]:
    return [function() for function in functions]


def _hand_back(jobs: list[_Job]) -> None:
    by_loop = defaultdict(list)
    for job in jobs:
        by_loop[job.future.get_loop()].append(job)
    for loop, theirs in by_loop.items():
        if not loop.is_closed():
            loop.call_soon_threadsafe(_resolve, theirs)


def _resolve(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.future.cancelled():
            continue
        if job.error:
            job.future.set_exception(job.error)
        else:
            job.future.set_result(job.result)


writer = Writer()
