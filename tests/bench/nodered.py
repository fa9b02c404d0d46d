"""Node-RED doing the same work: an HTTP event, a switch on its topic, a POST to the sink."""

import json
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.support.loopback import free_port
from tests.support.server import PROJECT
from tests.support.waiting import until

HOME = PROJECT / ".bench" / "node-red"
VERSION = "node-red@5"


def install() -> str | None:
    """Gives the reason why Node-RED cannot run here, if there is one."""
    if not shutil.which("node"):
        return "there is no `node` on PATH"
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    if int(version.lstrip("v").split(".")[0]) < 22:
        return f"it needs Node.js 22 or later, and PATH has {version.strip()}"
    if not (HOME / "node_modules/node-red").exists():
        HOME.mkdir(parents=True, exist_ok=True)
        npm = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", str(HOME)]
        subprocess.run([*npm, VERSION], check=True)
    return None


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
def running(rules: int, sink: str) -> Iterator[str]:
    """Gives the address to post to."""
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
            red = HOME / "node_modules/node-red/red.js"
            command = ["node", str(red), "--no-telemetry", "--userDir", folder]
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            until(lambda: "Started flows" in log.read_text(), 60, log.read_text)
            socket.create_connection(("127.0.0.1", port)).close()
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
            process.wait()
