"""The parent of one program, which sees that nothing the program started outlives it or Patchbay.

It runs as a script, in a process of its own, and imports only the standard library. Its argument
is a socket to Patchbay. It reads its orders from that socket, runs the program, and writes back
how the program ended. The socket closes when Patchbay wants the program gone, and also when
Patchbay is killed, which no code inside Patchbay could act on.
"""

import ctypes
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

GRACE = 1.0  # seconds between SIGTERM and SIGKILL
STDERR_BYTES = 16_000  # that are kept, from its end

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def main() -> None:
    line = socket.socket(fileno=int(sys.argv[1]))
    if not (received := line.makefile("rb").readline()).endswith(b"\n"):
        return
    try:
        report = _keep(json.loads(received), line)
    except (OSError, ValueError) as error:
        report = {"unstarted": str(error), "errno": getattr(error, "errno", None)}
    with suppress(OSError):
        line.sendall(json.dumps(report).encode())


def _keep(orders: dict[str, Any], line: socket.socket) -> dict[str, Any]:
    # A process whose parent exits becomes the keeper's child, even after a double fork or setsid.
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    signals = _signals_as_bytes()
    program = subprocess.Popen(
        orders["argv"],
        cwd=orders["cwd"],
        env=orders["env"],
        stderr=subprocess.PIPE,
        pass_fds=orders["locks"],
        process_group=0,
        preexec_fn=lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
    )
    os.close(0)  # so that each pipe closes when the program closes it
    os.close(1)
    stderr = bytearray()
    reader = threading.Thread(target=_keep_end, args=[program.stderr, stderr], daemon=True)
    reader.start()
    while program.returncode is None and _is_wanted(line, signals, orders["server"]):
        _reap(program)
    _end_everything(program)
    reader.join(GRACE)
    return {"code": program.returncode, "stderr": stderr.decode(errors="replace")}


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def _signals_as_bytes() -> int:
    """A file descriptor that gives the number of each signal that arrives."""
    readable, writable = os.pipe()
    os.set_blocking(writable, False)
    signal.set_wakeup_fd(writable, warn_on_full_buffer=False)
    for number in signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        signal.signal(number, lambda *_: None)
    return readable


def _keep_end(stream: IO[bytes], kept: bytearray) -> None:
    while chunk := os.read(stream.fileno(), 65536):
        kept += chunk
        del kept[:-STDERR_BYTES]


def _is_wanted(line: socket.socket, signals: int, server: int) -> bool:
    """Wait for something to happen, and say whether the program should go on.

    A fork of Patchbay can hold the socket open, so the keeper also looks at who its parent is.
    """
    waiting = select.poll()  # select() refuses the high numbers that a busy server hands down
    for descriptor in line, signals:
        waiting.register(descriptor, select.POLLIN)
    ready = dict(waiting.poll(500))
    told_to_stop = signals in ready and set(os.read(signals, 4096)) != {signal.SIGCHLD}
    return not (line.fileno() in ready or told_to_stop) and os.getppid() == server


def _reap(program: "subprocess.Popen[bytes]") -> bool:
    """Collect the children that have exited, and say whether any is left."""
    try:
        while (exited := os.waitpid(-1, os.WNOHANG))[0]:
            if exited[0] == program.pid:
                program.returncode = os.waitstatus_to_exitcode(exited[1])
    except ChildProcessError:
        return False
    return True


def _end_everything(program: "subprocess.Popen[bytes]") -> None:
    """Ask, and then kill. Each killed child's own children become the keeper's, and go next."""
    _signal_all(program, signal.SIGTERM)
    deadline = time.monotonic() + GRACE
    while _reap(program):
        if time.monotonic() > deadline:
            _signal_all(program, signal.SIGKILL)
        time.sleep(0.01 if time.monotonic() < deadline + GRACE else 0.5)
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGKILL)  # for systems on which the keeper adopts nobody


def _signal_all(program: "subprocess.Popen[bytes]", number: int) -> None:
    """Signal the program's process group, and each child of the keeper with its group."""
    targets = {-program.pid}
    for child in processes() if _reap(program) else ():
        if child.parent == os.getpid():
            targets.add(child.pid if child.group == os.getpgrp() else -child.group)
    for target in targets:
        with suppress(OSError):
            os.kill(target, number)


class Listed:
    """One process, as Linux lists it."""

    def __init__(self, stat: Path) -> None:
        self.pid = int(stat.parent.name)
        after_name = stat.read_bytes().rpartition(b")")[2].split()
        self.parent, self.group, self.session = map(int, after_name[1:4])


def processes() -> list[Listed]:
    found = []
    for name in os.listdir("/proc") if sys.platform == "linux" else ():
        with suppress(OSError, ValueError):  # it is no process, or has just exited
            found.append(Listed(Path("/proc", name, "stat")))
    return found


if __name__ == "__main__":
    main()
