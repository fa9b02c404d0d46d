"""Node-RED doing the same work: an HTTP event, a switch on its topic, a POST to the sink."""

import json
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.bench.targets import HOME, Target, npm_install
from tests.support.loopback import free_port
from tests.support.waiting import until

FOLDER = HOME / "node-red"


def install() -> str | None:
    """Gives the reason why Node-RED cannot run here, if there is one."""
    return npm_install(FOLDER, "node-red@5")


def _flows(rules: int, sink: str) -> list[dict[str, Any]]:
    topics = ["bench.event", *(f"other.{n}.event" for n in range(1, rules))]
    nodes: list[dict[str, Any]] = [
        {"id": "in", "type": "http in", "url": "/", "method": "post", "wires": [["ack", "switch"]]},
        {"id": "ack", "type": "http response", "statusCode": "202"},
        {
            "id": "switch",
            "type": "switch",
            "property": "payload.topic",
            "propertyType": "msg",
            "rules": [{"t": "eq", "v": topic, "vt": "str"} for topic in topics],
            "checkall": "true",
            "outputs": rules,
            "wires": [["call"]] * rules,
        },
        {"id": "call", "type": "http request", "method": "POST", "url": sink, "persist": True},
    ]
    return [{"id": "tab", "type": "tab"}, *({**node, "z": "tab", "x": 0, "y": 0} for node in nodes)]


@contextmanager
def running(rules: int, sink: str) -> Iterator[Target]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "uiHost": "127.0.0.1",
            "uiPort": port,
            "flowFile": "flows.json",
            "httpAdminRoot": False,
            "telemetry": {"enabled": False, "updateNotification": False},
        }
        Path(folder, "settings.js").write_text(f"module.exports = {json.dumps(settings)}")
        Path(folder, "flows.json").write_text(json.dumps(_flows(rules, sink)))
        log = Path(folder, "log")
        with log.open("w") as output:
            red = FOLDER / "node_modules/node-red/red.js"
            command = ["node", str(red), "--no-telemetry", "--userDir", folder]
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            until(lambda: "Started flows" in log.read_text(), 60, log.read_text)
            socket.create_connection(("127.0.0.1", port)).close()
            yield Target(f"http://127.0.0.1:{port}/", (process.pid,))
        finally:
            process.terminate()
            process.wait()
