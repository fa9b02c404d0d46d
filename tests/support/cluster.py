"""A cluster on loopback: PostgreSQL, Redis, and nodes as real processes.

with Services(durable=True) as services, Cluster(services, folder) as cluster:
    cluster.agent("quinn", kind="http", url=...)
    front = cluster.serve()  # a Server
    cluster.start(front, cluster.worker(), cluster.worker())
"""

import asyncio
import glob
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import aiohttp
import psycopg
import pytest

from tests.support.files import Files
from tests.support.loopback import LoopThread, free_port
from tests.support.server import KEY, Server
from tests.support.waiting import until

SECRET_KEY = "test-secret-key-0123456789abcdef0123456789abcdef0123456789"


def _program(name):
    debian = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))


def missing_programs():
    """Why a cluster cannot be started here, or None."""
    missing = [name for name in ("initdb", "postgres", "redis-server") if not _program(name)]
    return f"install postgresql and redis-server: there is no {missing[0]}" if missing else None


def require_programs():
    if why := missing_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


class _Service:
    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}

    def start(self):
        log_file = self.folder / f"{type(self).__name__}.log"
        with log_file.open("a") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self._as)
        until(lambda: self.process.poll() is not None or self.answers(), 60, log_file.read_text)
        assert self.process.poll() is None, log_file.read_text()

    def stop(self, sig=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(sig or self.stop_signal)
            self.process.wait(60)


class Postgres(_Service):
    stop_signal = signal.SIGINT  # ends the open connections, as a restart by systemd does

    def __init__(self, folder, durable):
        super().__init__(folder)
        self._durable = durable
        self._numbers = itertools.count()
        initdb = [_program("initdb"), "-D", "pg", "-U", "patchbay", "-A", "trust", "--no-sync"]
        initdb += ["--encoding=UTF8", "--locale=C"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as)

    def command(self):
        flush = [] if self._durable else ["-F"]
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [_program("postgres"), "-D", "pg", *listen, *flush]

    def answers(self):
        with suppress(psycopg.OperationalError):
            return self.query("postgres", "SELECT 1")

    def url(self, database):
        return f"postgres://patchbay@127.0.0.1:{self.port}/{database}"

    def query(self, database, statement, params=None):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement, params)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"cluster{next(self._numbers)}"
        self.query("postgres", f"CREATE DATABASE {name}")
        return name


class Redis(_Service):
    def command(self):
        listen = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [_program("redis-server"), *listen, "--save", ""]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Services:
    """`durable` has PostgreSQL flush each commit, as in production."""

    def __init__(self, durable=False):
        self._folder = Path(tempfile.mkdtemp(prefix="patchbay-services-"))
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
        self.postgres, self.redis = Postgres(self._folder, durable), Redis(self._folder)

    def __enter__(self):
        try:
            self.postgres.start()
            self.redis.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.redis.stop()
        self.postgres.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    def variables(self, database):
        return {
            "PATCHBAY_DATABASE_URL": self.postgres.url(database),
            "PATCHBAY_REDIS_URL": f"redis://127.0.0.1:{self.redis.port}",
            "PATCHBAY_SECRET_KEY": f"{SECRET_KEY}-{database}",
        }


class Node(Server):
    """One `serve` or `worker`. A worker answers requests only after `give_port`."""

    def __init__(self, folder, serves, **variables):
        super().__init__(folder, **variables)
        self._arguments = ["serve", "--port", str(self.port)] if serves else ["worker"]
        self.preload += ["channels_redis.pubsub", "procrastinate", "psycopg_pool"]

    @property
    def name(self):
        return f"{socket.gethostname()}:{self.process.pid}"

    def give_port(self):
        self._arguments += ["--port", str(self.port)]
        return self

    def launch(self):
        with self.log_file.open("w") as log:
            self.process = self.spawn(*self._arguments, stdout=log, stderr=log)

    def wait_until_ready(self):
        until(lambda: "Patchbay is " in self.log or self.process.poll() is not None, timeout=120)
        assert self.process.poll() is None, self.log

    def start(self):
        self.launch()
        self.wait_until_ready()
        return self

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)


class Cluster(Files):
    """One database and one workspace. Make nodes, then start() them."""

    def __init__(self, services, folder, fresh=False):
        self.nodes, self._fresh = [], fresh
        super().__init__(folder / "workspace")
        self.services, self._folder = services, folder
        self.database = services.postgres.new_database()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for node in self.nodes:
            node.kill()

    def serve(self, **variables):
        return self._node(True, variables)

    def worker(self, **variables):
        return self._node(False, variables)

    def _node(self, serves, variables):
        shared = {"PATCHBAY_WORKSPACE": self.root, **self.services.variables(self.database)}
        folder = self._folder / f"node{len(self.nodes)}"
        self.nodes.append(Node(folder, serves, fresh=self._fresh, **shared | variables))
        return self.nodes[-1]

    def start(self, *nodes):
        """Together. With no arguments, every node."""
        for node in nodes or self.nodes:
            node.launch()
        for node in nodes or self.nodes:
            node.wait_until_ready()

    def query(self, statement, params=None):
        return self.services.postgres.query(self.database, statement, params)

    def elected(self, besides=None):
        """Wait for a live node to say that it is elected."""

        def found():
            names = self.query("SELECT name FROM routesapp_member WHERE elected")
            alive = [node for node in self.nodes if node.process and node.process.poll() is None]
            return next((n for n in alive if (n.name,) in names and n is not besides), None)

        return until(found, what=self.logs)

    def logs(self):
        return "\n".join(f"== {node.name}\n{node.log}" for node in self.nodes if node.process)


class Feed:
    """A subscriber to a node's live feed, which collects its frames."""

    def __init__(self, node, pattern="#"):
        self.frames = []
        self._thread = LoopThread()
        self._thread.run(self._subscribe(f"{node.url}/api/bus/subscribe", pattern))

    async def _subscribe(self, url, pattern):
        self._session = aiohttp.ClientSession(headers={"X-API-Key": KEY})
        self._socket = await self._session.ws_connect(url, params={"topic": pattern})
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self._socket:
            self.frames.append(message.json())

    def topics(self, correlation_id):
        return [frame["topic"] for frame in self.frames if frame["correlationId"] == correlation_id]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._thread.run(self._socket.close())
        self._thread.run(self._session.close())
        self._thread.close()
