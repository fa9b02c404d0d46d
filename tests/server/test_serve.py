import asyncio
import http.client
import itertools
import json
import shutil
import socket
import sqlite3
import threading
from contextlib import closing
from importlib.metadata import version

import pytest

from tests.bench import rig
from tests.support.loopback import free_port, hang
from tests.support.server import KEY
from tests.support.waiting import until


def test_kill_9_under_load_loses_and_abandons_nothing(server, monkeypatch):
    port = free_port()
    server.agent("sink", kind="http", url=f"http://127.0.0.1:{port}/")
    server.route("r", "bench.event")
    server.start()
    load = rig.Load(
        f"{server.url}/api/events",
        events=1500,
        headers={"X-API-Key": KEY},
        sink_port=port,
        sink_delay=0.05,
        drain=120,
    )
    receive, calls = rig.Run.receive, itertools.count(1)
    restart = threading.Thread(target=server.start)

    async def kill_during_a_call(run, request):
        await request.read()
        if next(calls) == 100:
            server.kill()
            restart.start()
        return await receive(run, request)

    monkeypatch.setattr(rig.Run, "receive", kill_during_a_call)
    result = asyncio.run(rig.measure(load))
    restart.join()
    assert result.acknowledged >= 50
    assert result.duplicates, "no call was in flight at the kill, so this proved nothing"
    assert (result.lost, result.abandoned) == (0, 0)


def test_sigterm_lets_a_call_finish_and_a_deleted_data_folder_gives_the_same_routes(server, sink):
    sink.answer = lambda body: asyncio.sleep(1, {"text": "slowly"})
    server.agent("quinn", kind="http", url=sink.url)
    server.start()
    server.post("/api/routes", {"name": "r", "when": {"topic": "t"}, "then": {"skill": "work"}})
    routes = server.get("/api/routes")
    server.publish("t")
    until(lambda: sink.in_flight)
    assert server.stop() == 0
    assert "slowly" in server.command("executions", "list", "--json").stdout
    assert "Traceback" not in server.log

    shutil.rmtree(server.data)
    assert server.start().get("/api/routes") == routes
    assert server.data.stat().st_mode & 0o077 == 0


def test_a_backup_taken_while_serving_restores(server, sink, tmp_path):
    server.agent("quinn", kind="http", url=sink.url)
    server.route("r", "t")
    server.start().publish("t")
    [before] = server.expect(status="done")
    key = server.command("keys", "create", "ci", "--role", "viewer").stdout.strip()
    assert server.command("backup", tmp_path / "copy").returncode == 0
    assert "overwrites nothing" in server.command("backup", tmp_path / "copy").stderr
    server.publish("t")
    server.stop()

    server.data.rename(tmp_path / "old")
    server.data.mkdir(mode=0o700)
    shutil.copy(tmp_path / "copy", server.data / "patchbay.sqlite3")
    assert server.start().request("GET", "/api/executions", key=key).json["results"] == [before]


@pytest.fixture(scope="module")
def serving(module_server):
    module_server.env["PATCHBAY_LOG_FORMAT"] = "json"
    module_server.recipe("fails", "async def run(ctx):\n    raise KeyError('oops')")
    module_server.route("fails", "fails")
    module_server.route("lost", "lost.#", agent="nobody")
    return module_server.start()


def reason(finished):
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    return line


def test_each_reason_not_to_start_is_one_line(serving, server):
    assert "another `serve` is using" in reason(serving.command("serve", "--port", free_port()))
    assert "Address already in use" in reason(server.command("serve", "--port", serving.port))
    server.root.rmdir()
    assert "there is no workspace at" in reason(server.command("serve"))


@pytest.mark.parametrize(("path", "megabytes"), [("/api/events", 5), ("/hooks/any", 25)])
def test_an_oversized_body_is_refused_before_it_is_sent(serving, path, megabytes):
    with socket.create_connection(("127.0.0.1", serving.port)) as client:
        length = megabytes * 1024**2 + 1
        client.sendall(f"POST {path} HTTP/1.1\r\nContent-Length: {length}\r\n\r\n".encode())
        (response := http.client.HTTPResponse(client)).begin()
        assert response.status == 413
        assert json.load(response) == {"detail": f"The request body is over {megabytes} MB."}


def test_a_chunked_body_is_held_to_the_same_limit(serving):
    client = http.client.HTTPConnection("127.0.0.1", serving.port)
    client.request("POST", "/api/events", (b"x" * 1024**2 for _ in range(6)))
    assert client.getresponse().status == 413


def test_a_log_line_carries_its_correlation_id(serving):
    receipt = serving.publish("fails")
    [line] = until(lambda: [line for line in serving.log.splitlines() if "oops" in line])
    assert json.loads(line)["correlationId"] == receipt["correlationId"]


def test_metrics_count_work_under_labels_that_no_client_chooses(serving):
    serving.publish("lost.chosen-by-client")
    serving.post("/api/executions", {"skill": "chosen-by-client", "agent": "chosen-by-client"})
    serving.expect(2, status="dropped")
    text = serving.request("GET", "/metrics").body.decode()
    assert 'patchbay_drops_total{reason="target_unresolved"} 2.0' in text
    assert 'patchbay_unfinished{agent="fails",status="queued"} 0.0' in text
    assert 'patchbay_workspace_problems{level="warning"} 1.0' in text
    assert "chosen-by-client" not in text
    assert serving.request("GET", "/metrics", key=None).status == 401


def test_a_recipe_that_takes_the_server_down_is_given_up_and_a_call_beside_it_is_not(server, sink):
    sink.answer = hang
    server.agent("sink", kind="http", url=sink.url)
    server.recipe("fatal", "import os\nasync def run(ctx): os._exit(3)")
    server.route("call", "call", agent="sink")
    server.route("fatal", "fatal", agent="fatal")
    server.start().publish("call")
    until(lambda: sink.calls)
    server.command("publish", "fatal")
    assert server.process.wait(30) == 3
    with closing(sqlite3.connect(server.data / "patchbay.sqlite3")) as database, database:
        database.execute("UPDATE routesapp_execution SET crashes = 3")  # spares three starts
    assert server.command("serve", "--port", 0).returncode == 3
    sink.answer = lambda body: {"text": "ok"}
    [fatal] = server.start().expect(status="error")
    assert fatal["agent"] == "fatal" and "went down 5 times" in fatal["detail"]
    assert server.expect(status="done")[0]["agent"] == "sink"


def test_nothing_is_acknowledged_into_a_deleted_database(server):
    server.start().publish("a")
    shutil.rmtree(server.data)
    assert server.request("POST", "/api/events", {"topic": "a"}).status == 503
    until(lambda: server.request("GET", "/health").status == 503)


def test_the_command_introduces_itself_and_not_django(server):
    overview = server.command().stdout
    assert "  serve " in overview and "startproject" not in overview
    assert server.command("--version").stdout.strip() == version("agent-patchbay")
    assert "use `serve`" in server.command("runserver").stderr
