"""Restate doing the same work: it stores the event, and a handler posts it in a durable step."""

import json
import os
import platform
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from tests.bench.targets import HOME, Target, npm_install
from tests.support.loopback import free_port
from tests.support.waiting import until

FOLDER = HOME / "restate"
HANDLER = """
import http from "node:http";
import http2 from "node:http2";
import * as restate from "@restatedev/restate-sdk";

const agent = new http.Agent({keepAlive: true});
const post = (event) => new Promise((resolve, reject) => {
  const options = {method: "POST", agent, headers: {"Content-Type": "application/json"}};
  http.request(process.env.SINK, options, (answer) => {
    let text = "";
    answer.on("data", (part) => (text += part)).on("end", () => resolve(text));
  }).on("error", reject).end(JSON.stringify(event));
});
const route = async (ctx, event) =>
  event.topic === "bench.event" ? ctx.run("call", () => post(event)) : null;
const services = [restate.service({name: "router", handlers: {route}})];
http2.createServer(restate.createEndpointHandler({services})).listen(process.env.PORT, "127.0.0.1");
"""


def install() -> str | None:
    """Gives the reason why Restate cannot run here, if there is one."""
    return npm_install(FOLDER, "@restatedev/restate-server@1.8", "@restatedev/restate-sdk@1.17")


@contextmanager
def running(sink: str) -> Iterator[Target]:
    """With its default settings, apart from loopback addresses, quiet logs, no UI and no telemetry.

    It still tries to reach GitHub once, and no setting for that is known.
    """
    ingress, admin, fabric, handler = (f"127.0.0.1:{free_port()}" for _ in range(4))
    cpu = "arm64" if platform.machine() == "aarch64" else "x64"
    program = FOLDER / f"node_modules/@restatedev/restate-server-linux-{cpu}/bin/restate-server"
    with tempfile.TemporaryDirectory() as data, ExitStack() as stack:
        start = partial(_start, stack)
        server = start(
            [program, "--no-logo", "--base-dir", data],
            DO_NOT_TRACK="1",
            RESTATE_DISABLE_TELEMETRY="true",
            RESTATE_ADMIN__DISABLE_WEB_UI="true",
            RESTATE_LOG_FILTER="error",
            RESTATE_LISTEN_MODE="tcp",
            RESTATE_BIND_ADDRESS=fabric,
            RESTATE_ADVERTISED_HOST="127.0.0.1",
            RESTATE_INGRESS__BIND_ADDRESS=ingress,
            RESTATE_ADMIN__BIND_ADDRESS=admin,
        )
        node = start(
            ["node", "--input-type=module", "--eval", HANDLER],
            RESTATE_LOGGING="ERROR",
            SINK=sink,
            PORT=handler.rpartition(":")[2],
        )
        until(partial(_post, f"http://{admin}/deployments", {"uri": f"http://{handler}"}), 120)
        until(partial(_post, f"http://{ingress}/router/route", {"topic": "none"}), 120)
        yield Target(f"http://{ingress}/router/route/send", (server, node))


def _start(stack: ExitStack, command: list, **variables: str) -> int:
    process = stack.enter_context(
        subprocess.Popen(command, cwd=FOLDER, env=os.environ | variables, stdout=subprocess.DEVNULL)
    )
    stack.callback(process.kill)
    return process.pid


def _post(url: str, data: dict[str, str]) -> bool:
    request = urllib.request.Request(
        url, json.dumps(data).encode(), {"Content-Type": "application/json"}
    )
    with suppress(OSError), urllib.request.urlopen(request, timeout=30):
        return True
    return False
