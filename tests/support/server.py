import json
import os
import shutil
import signal
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass

from routesapp.config.errors import Invalid
from routesapp.config.kinds import AGENT
from tests.support import processes
from tests.support.files import Files
from tests.support.loopback import free_port
from tests.support.processes import PROJECT
from tests.support.waiting import until

MANAGE = [sys.executable, str(PROJECT / "manage.py")]
KEY = "test-key-0123456789abcdef0123456789"
PASSWORD = "test-password-0123456789"
# What an agent kind imports only at its first call.
LATE_IMPORTS = {"llm": ["pydantic_ai.models.openai", "openai.resources.chat", "mcp"]}


def environment(**variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PATCHBAY_", "DJANGO_"))}
    return {**inherited, **{name: str(value) for name, value in variables.items()}}


@dataclass
class Response:
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Server(Files):
    """`patchbay serve` as a real process. Write its workspace, then start() it.

    `fresh`, `constants` and `preload` are as in `processes.start`, for the server and its commands.
    """

    def __init__(self, folder, migrated=None, *, fresh=False, **variables):
        super().__init__(folder / "workspace")
        self.fresh, self.constants, self.preload = fresh, {}, []
        self.data = folder / "data"
        if migrated:
            shutil.copytree(migrated, self.data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / "serve.log"
        self.process = None
        self.env = environment(
            PATCHBAY_WORKSPACE=self.root,
            PATCHBAY_DATA=self.data,
            PATCHBAY_API_KEY=KEY,
            PATCHBAY_ADMIN_PASSWORD=PASSWORD,
        ) | {name: str(value) for name, value in variables.items()}

    @property
    def log(self):
        return self.log_file.read_text()

    def agent(self, name, **keys):
        """Also has the fork server import the agent's kind, which can take seconds."""
        super().agent(name, **keys)
        with suppress(Invalid):
            schema = AGENT.schema(keys)
            late = LATE_IMPORTS.get(schema.model_fields["kind"].default, [])
            self.preload += [schema.implementation.partition(":")[0], *late]

    def start(self):
        self.log_file.touch()
        starts = self.log.count("Patchbay is at")
        with self.log_file.open("a") as log:
            self.process = self.spawn("serve", "--port", self.port, stdout=log, stderr=log)
        until(
            lambda: self.log.count("Patchbay is at") > starts or self.process.poll() is not None,
            timeout=120,
        )
        assert self.process.poll() is None, self.log
        return self

    def stop(self, sig=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(sig)
            return self.process.wait(60)
        return None

    def kill(self):
        self.stop(signal.SIGKILL)

    def command(self, *arguments, input=None):
        """Runs `patchbay ARGUMENTS` to its end, with this server's variables."""
        return processes.run([*MANAGE, *map(str, arguments)], input=input, **self._options())

    def spawn(self, *arguments, **streams):
        """Starts `patchbay ARGUMENTS`, with this server's variables, and gives the process."""
        return processes.start([*MANAGE, *map(str, arguments)], **streams, **self._options())

    def _options(self):
        return {name: getattr(self, name) for name in ("env", "fresh", "constants", "preload")}

    def request(self, method, path, body=None, headers=None, key=KEY):
        """`body` is bytes, or JSON data."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = {"Content-Type": "application/json", **({"X-API-Key": key} if key else {})}
        request = urllib.request.Request(
            self.url + path, data, sent | (headers or {}), method=method
        )
        try:
            with urllib.request.urlopen(request, timeout=60) as response:
                return Response(response.status, response.headers, response.read())
        except urllib.error.HTTPError as error:
            return Response(error.code, error.headers, error.read())

    def get(self, path):
        response = self.request("GET", path)
        assert response.status == 200, response.body
        return response.json

    def post(self, path, body=None):
        response = self.request("POST", path, {} if body is None else body)
        assert response.status < 300, response.body
        return response.json

    def publish(self, topic, payload=None, **fields):
        return self.post("/api/events", {"topic": topic, "payload": payload or {}, **fields})

    def expect(self, count=1, timeout=90, **filters):
        """Wait for so many executions that pass these API filters, and give them, newest first."""
        query = urllib.parse.urlencode({**filters, "limit": 1000})

        def found():
            rows = self.get(f"/api/executions?{query}")["results"]
            return rows if len(rows) >= count else None

        return until(found, timeout, lambda: (self.get("/api/executions?limit=5"), self.log))
