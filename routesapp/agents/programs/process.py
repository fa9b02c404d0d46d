"""Runs one program under a keeper (keeper.py), which ends it and all that it started."""

import asyncio
import errno
import json
import os
import signal
import socket
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from routesapp.agents.programs import keeper
from routesapp.agents.protocol import MAX_ANSWER_BYTES

LONGEST_STOP = 5.0  # seconds to wait for a keeper, which goes on killing by itself after that
STDERR_SHOWN = 2000  # characters


@dataclass(frozen=True)
class Launch:
    """All that a program is started with."""

    argv: Sequence[str]
    cwd: Path
    env: Mapping[str, str]
    secrets: Sequence[str] = ()  # values to leave out of what is shown of its standard error
    locks: Sequence[int] = ()  # file descriptors that stay open until its last process has gone


@dataclass(frozen=True)
class Exit:
    succeeded: bool
    words: str  # how it ended, and then the end of its standard error


class Process:
    """A running program. Whoever starts one calls `stop`."""

    def __init__(
        self, launch: Launch, child: asyncio.subprocess.Process, line: socket.socket
    ) -> None:
        assert child.stdin and child.stdout
        self.stdin, self.stdout = child.stdin, child.stdout
        self._launch, self._keeper, self._line = launch, child, line
        self._ended = asyncio.create_task(self._follow())

    @classmethod
    async def start(cls, launch: Launch) -> Self:
        ours, theirs = socket.socketpair()
        ours.setblocking(False)
        try:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-I", "-S", "-X", "utf8", keeper.__file__, str(theirs.fileno())),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                pass_fds=[theirs.fileno(), *launch.locks],
                env={name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ},
                start_new_session=True,  # so a signal to Patchbay's process group spares it
                limit=2 * MAX_ANSWER_BYTES,  # the longest line that can be read
            )
        except BaseException:
            ours.close()
            raise
        finally:
            theirs.close()
        return cls(launch, child, ours)

    @property
    def exit(self) -> Exit | None:
        """None while it runs."""
        return self._ended.result() if self._ended.done() else None

    async def ended(self) -> Exit:
        """Wait until the program has exited, and all that it started is gone."""
        return await asyncio.shield(self._ended)

    def hide(self, text: str) -> str:
        for secret in self._launch.secrets:
            text = text.replace(secret, "[secret]")
        return text

    def tell_to_stop(self) -> None:
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_WR)
        self.stdin.close()

    async def stop(self) -> None:
        """End it, if it has not ended. Even if this is cancelled, the keeper has been told."""
        self.tell_to_stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_STOP):
                await self.discard_output()
                await self.ended()
                await self._keeper.wait()

    async def discard_output(self) -> None:
        while await self.stdout.read(65536):
            pass

    async def _follow(self) -> Exit:
        """Give the keeper its orders, and read its report."""
        launch, loop, report = self._launch, asyncio.get_running_loop(), b""
        orders = {"argv": launch.argv, "cwd": str(launch.cwd), "env": launch.env}
        text = json.dumps({**orders, "locks": launch.locks, "server": os.getpid()})
        with self._line, suppress(OSError):
            await loop.sock_sendall(self._line, f"{text}\n".encode())
            while chunk := await loop.sock_recv(self._line, 65536):
                report += chunk
        return self._exit(report)

    def _exit(self, report: bytes) -> Exit:
        name = Path(self._launch.argv[0]).name
        match json.loads(report or "null"):
            case {"code": int(code), "stderr": str(stderr)}:
                said = self.hide(stderr).strip()[-STDERR_SHOWN:]
                return Exit(code == 0, f"{name} {_how(code)}" + (f":\n{said}" if said else ""))
            case {"errno": errno.ENOENT | errno.ENOEXEC} if self._launch.cwd.is_dir():
                advice = "a script needs a #! line that names a program, and Unix line ends"
                return Exit(False, f"{name} is there but could not be started; {advice}")
            case {"unstarted": why}:
                return Exit(False, f"{name} could not be started: {why}")
        _kill_session(self._keeper.pid)
        return Exit(False, f"{name} was ended, as the process that watched over it was killed")


def _how(code: int) -> str:
    if code >= 0:
        return f"exited with status {code}"
    return f"was ended by signal {-code} ({signal.strsignal(-code)})"


def _kill_session(session: int) -> None:
    """What a killed keeper has left behind, as far as it can still be found."""
    for group in {each.group for each in keeper.processes() if each.session == session}:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
