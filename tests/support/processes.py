"""Starts Python scripts as real processes, without the seconds that their imports take.

Each is forked from tests/support/forkserver.py, and has its own pid, environment, streams and
signals. Use `start` and `run` where you would use `subprocess.Popen` and `subprocess.run`.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[2]
QUICK = {
    "django.contrib.auth.hashers.PBKDF2PasswordHasher.iterations": 1,
    "routesapp.config.settling.QUIET": 0,
}
APPLICATION = "controlplane.asgi"  # importing it sets Django up
# Read as an interpreter starts or a library is imported, so a fork would not see a change.
READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "LD_", "SSL_")

_inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PATCHBAY_", "DJANGO_"))}
_asking = threading.Lock()


@cache
def _fork_server(variables):
    """The socket on which it takes requests. It ends when that is closed.

    There is one for each set of `variables`, which it has besides the inherited ones.
    """
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-m", "tests.support.forkserver", str(theirs.fileno())]
        process = subprocess.Popen(
            command,
            cwd=PROJECT,
            env=_inherited | dict(variables),
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


class Forked:
    """A child of the fork server, with the methods of `subprocess.Popen` that tests use."""

    def __init__(self, command, constants, preload, *, env, stdout, stderr, stdin=None, cwd=None):
        self.args, self.returncode = command, None
        request = {
            "arguments": [str(argument) for argument in command[1:]],
            "env": {name: str(value) for name, value in env.items()},
            "cwd": str(cwd or os.getcwd()),
            "constants": QUICK | (constants or {}),
            "preload": list(preload),
        }
        variables = frozenset(request["env"].items() if APPLICATION in preload else ())
        self._reading = threading.Lock()
        self._channel, theirs = socket.socketpair()
        with _asking, theirs, open(os.devnull) as nothing:
            files = [file.fileno() for file in (theirs, stdin or nothing, stdout, stderr)]
            socket.send_fds(_fork_server(variables), [b"!"], files)
        self._channel.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._next_number()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            ended = select.poll()
            ended.register(self._channel, select.POLLIN)
            if not ended.poll(timeout and timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._reading:
                if self.returncode is None:
                    self.returncode = self._next_number()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __del__(self):
        self._channel.close()

    def _next_number(self):
        number = self._channel.recv(11, socket.MSG_WAITALL)
        assert number, "the fork server has failed; the first test that used it shows why"
        return int(number)


def start(command, *, env, fresh=False, constants=None, preload=(), **options):
    """Starts `[sys.executable, script, *arguments]`, with open files as `stdout` and `stderr`.

    `fresh` asks for a new interpreter, as a user's shell would start, in place of a fork.
    `constants` maps dotted names to the values that they get before a forked script starts.
    `preload` names modules for the fork server to import, for this process and all later ones.
    With APPLICATION among them, the process gets a fork server that serves only this `env`.
    """
    changed = {name for name, _ in env.items() ^ _inherited.items()}
    if fresh or any(name.startswith(READ_AT_START) for name in changed):
        assert not constants, "only a forked process takes constants"
        return subprocess.Popen(command, env=env, **options)
    return Forked(command, constants, preload, env=env, **options)


def run(command, *, input=None, **options):
    """Like `subprocess.run` with `capture_output` and `text`. The options are those of `start`."""
    with _text_file() as stdin, _text_file() as stdout, _text_file() as stderr:
        stdin.write(input or "")
        stdin.seek(0)
        process = start(command, stdin=stdin, stdout=stdout, stderr=stderr, **options)
        try:
            process.wait()
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(
            command, process.returncode, stdout.read(), stderr.read()
        )


def _text_file():
    return tempfile.TemporaryFile("w+", encoding="utf-8")
