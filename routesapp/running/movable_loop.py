"""An event loop that can go on in a new thread when a callback blocks the old one for ever.

Everything else that waits on the loop is untouched by the move: no task is cancelled or run again.
"""

import asyncio
import contextvars
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from routesapp.agents import recipe_packages

STEP_THREADS = 64
CUT_STEPS = 16  # steps that may be cut short, and so may never return, before the pool is renewed


@dataclass(eq=False, slots=True)
class Callback:
    """One callback of the loop, while it runs."""

    context: contextvars.Context
    thread: threading.Thread
    since: float  # monotonic

    def place(self) -> str | None:
        """The line of a recipe that the thread is at, or has last called out from."""
        for frame, line in traceback.walk_stack(top) if (top := self._frame()) else ():
            if _is_a_recipe_s(frame):
                return f"recipes/{frame.f_code.co_filename.rpartition('/recipes/')[2]}:{line}"
        return None

    def stop_thread(self) -> None:
        """Raise SystemExit in the thread, once it next runs Python code.

        Only in a recipe's own code, as a library might be left holding a lock that others need.
        """
        if (frame := self._frame()) and _is_a_recipe_s(frame):
            thread_id = ctypes.c_ulong(self.thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(SystemExit))

    def _frame(self) -> FrameType | None:
        return sys._current_frames().get(self.thread.ident or 0) if self.thread.is_alive() else None


def _is_a_recipe_s(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(recipe_packages.PREFIX)


class MovableLoop(asyncio.SelectorEventLoop):
    """Runs from the moment that it is made, in a thread of its own, and closes when it stops."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.callback: Callback | None = None  # the one that is running
        self._name = name
        self._moving = threading.Lock()
        self._renew_step_threads()
        self._start_thread()

    def leave_behind(self, callback: Callback, first: Callable[[Any], None]) -> bool:
        """Go on in a new thread, unless the callback has returned. For any other thread to call.

        `first` is given the task that was left behind, and runs before anything else does.
        """
        with self._moving:
            if self.callback is not callback:
                return False
            self.callback = None
            # asyncio has no public way to say that a task, or a thread, has stopped running it.
            if task := asyncio.current_task(self):
                with suppress(RuntimeError):
                    asyncio.tasks._leave_task(self, task)
            self._thread_id = None
            first(task)
            self._start_thread()
        return True

    def _start_thread(self) -> None:
        self._thread = threading.Thread(target=self._keep_running, name=self._name, daemon=True)
        self._thread.start()

    def _keep_running(self) -> None:
        while threading.current_thread() is self._thread:
            with suppress(SystemExit, KeyboardInterrupt):  # from a task that a recipe started
                self.run_forever()
                return self.close()
        return None

    def _call(self, context: contextvars.Context, function: Callable[..., Any], *args: Any) -> None:
        self.callback = callback = Callback(context, self._thread, time.monotonic())
        try:
            function(*args)
        finally:
            with self._moving:
                if self.callback is not callback:  # this thread was left behind, and must end
                    with suppress(RuntimeError):
                        self.call_soon_threadsafe(int)  # wakes the loop for what this scheduled
                    raise SystemExit
                self.callback = None

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> asyncio.Handle:  # type: ignore[override]
        context = contextvars.copy_context() if context is None else context
        return super().call_soon(self._call, context, callback, *args, context=context)

    def call_at(  # type: ignore[override]
        self, when: float, callback: Any, *args: Any, context: Any = None
    ) -> asyncio.TimerHandle:
        context = contextvars.copy_context() if context is None else context
        return super().call_at(when, self._call, context, callback, *args, context=context)

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> asyncio.Future[Any]:  # type: ignore[override]
        future = super().run_in_executor(executor, func, *args)
        future.add_done_callback(self._count_if_cut)
        return future

    def _count_if_cut(self, step: asyncio.Future[Any]) -> None:
        """Steps that never return would otherwise use up the pool, one thread each."""
        self._cut_steps += step.cancelled()
        if self._cut_steps >= CUT_STEPS:
            self._step_threads.shutdown(wait=False)
            self._renew_step_threads()

    def _renew_step_threads(self) -> None:
        self._cut_steps = 0
        self._step_threads = ThreadPoolExecutor(STEP_THREADS, f"step of {self._name}")
        self.set_default_executor(self._step_threads)
