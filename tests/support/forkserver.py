"""A process that imports the libraries once, and forks a copy of itself for each program to run.

tests/support/processes.py starts it and is its only client. The one that tests share never reads
Django's settings, so each copy sets Django up from its own environment, as a new interpreter would.
"""

import gc
import importlib
import json
import os
import pkgutil
import random
import re
import runpy
import socket
import sys
import threading
from contextlib import suppress

import django

# What `serve` and most commands import, and that needs no settings. One that is missing from this
# list is imported by each copy, which is only slower.
LIBRARIES = """
    aiohttp autobahn.twisted.websocket channels.routing cronsim django.contrib.admin
    django.contrib.auth.hashers django.core.asgi django.core.management.commands.migrate
    django.db.backends.sqlite3.base django.test environ filelock jwt prometheus_client
    rest_framework.compat rich.console rich.progress standardwebhooks
    twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http watchfiles
    routesapp.config.workspace routesapp.runtime
"""


def serve(requests):
    """Forks for each request, until the tests end. Returns in a copy, with what it is to run."""
    while True:
        message, files, *_ = socket.recv_fds(requests, 1, 4)
        if not message:
            sys.exit()
        channel, streams = socket.socket(fileno=files[0]), files[1:]
        with channel, channel.makefile() as lines:
            request = json.loads(lines.readline())
            preload(request["preload"])
            if os.fork() == 0:
                requests.close()
                fork_and_report(channel)
                return request, streams
        for stream in streams:
            os.close(stream)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def preload(modules):
    for module in modules:
        importlib.import_module(module)
    assert threading.active_count() == 1, "a copy would lack the other threads"
    assert "twisted.internet.reactor" not in sys.modules, "the copies would share one event loop"
    if "DJANGO_SETTINGS_MODULE" not in os.environ:  # else all its copies have one environment
        assert "controlplane.settings" not in sys.modules, "the copies would share their settings"
    gc.freeze()


def fork_and_report(channel):
    """Returns in the child. The parent stays to send the child's pid, and then its exit code."""
    if pid := os.fork():
        try:
            channel.sendall(b"%11d" % pid)
            channel.sendall(b"%11d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def become(request, streams):
    """Takes on the request's streams, folder, environment and constants, and runs its program."""
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        old = getattr(sys, name)
        mode, buffering = old.mode, 1 if old.line_buffering else -1
        new = open(number, mode, buffering, old.encoding, old.errors, closefd=False)  # noqa: SIM115
        setattr(sys, name, new)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    random.seed()
    gc.enable()
    set_constants(request["constants"])
    sys.argv = request["arguments"]
    sys.path[0] = os.path.dirname(sys.argv[0])
    runpy.run_path(sys.argv[0], run_name="__main__")


def set_constants(constants):
    """A module that has already imported one of them by name keeps the old value."""
    if any(re.match(r"routesapp\.(?!config\.)", name) for name in constants):  # these need models
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "controlplane.settings")
        django.setup()
    for name, value in constants.items():
        path, _, attribute = name.rpartition(".")
        owner = pkgutil.resolve_name(path)
        assert hasattr(owner, attribute), f"there is no {name}"
        setattr(owner, attribute, value)


if __name__ == "__main__":
    gc.disable()
    preload(LIBRARIES.split())
    become(*serve(socket.socket(fileno=int(sys.argv[1]))))
