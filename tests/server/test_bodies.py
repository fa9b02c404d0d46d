import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.server import KEY
from tests.support.waiting import until

MB = 1024**2
SECRET = {"Authorization": "Bearer s3cret"}


@pytest.fixture(scope="module")
def serving(module_server):
    module_server.env["HOOK"] = "s3cret"
    module_server.source("real", kind="webhook", secretEnv="HOOK")
    module_server.constants["routesapp.server.bodies.ARRIVING"] = 8 * MB
    module_server.constants["routesapp.server.bodies.ARRIVING_IN_MEMORY"] = 10
    return module_server.start()


def begin(server, path, header):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    client.sendall(f"POST {path} HTTP/1.1\r\nX-API-Key: {KEY}\r\n{header}\r\n\r\n".encode())
    return client


def answer(client):
    (response := http.client.HTTPResponse(client)).begin()
    return response.status, json.load(response)


@pytest.mark.parametrize("header", [f"Content-Length: {25 * MB}", "Transfer-Encoding: chunked"])
def test_an_unknown_hook_is_refused_before_its_body_is_sent(serving, header):
    with begin(serving, "/hooks/nothing", header) as client:
        assert answer(client) == (404, {"detail": "No source takes deliveries at this address."})


def test_a_client_that_sends_it_all_before_it_reads_is_told_too(serving):
    assert serving.request("POST", "/hooks/nothing", b"x" * 20 * MB).status == 404


@pytest.mark.parametrize("path", ["/hooks/real", "/hooks/real/?a=b", "/hooks/re%61l"])
def test_a_known_hook_is_not(serving, path):
    assert serving.request("POST", path, {"a": 1}, SECRET).status == 202


def test_bodies_that_arrive_together_are_bounded_and_small_ones_still_pass(serving):
    def post(size):
        return serving.request("POST", "/api/events", {"topic": "a", "payload": "x" * size})

    with ExitStack() as stalled:
        for length, sent in (5 * MB, 3 * MB), (5 * MB, 3 * MB), (50_000, 10):
            client = begin(serving, "/api/events", f"Content-Length: {length}")
            stalled.enter_context(client).sendall(b" " * sent)
        until(lambda: post(3 * MB).status == 503)
        assert post(3 * MB).headers["Retry-After"] == "1"
        assert post(50_000).status == 202
    until(lambda: post(4 * MB).status == 202)
    with ThreadPoolExecutor(8) as pool:
        assert {response.status for response in pool.map(post, [MB // 2] * 24)} == {202}


def test_pipelined_events_are_answered_in_order_and_a_close_is_honoured(serving):
    def post(id_, more=""):
        body = json.dumps({"topic": "a", "id": id_})
        head = f"POST /api/events HTTP/1.1\r\nX-API-Key: {KEY}\r\nContent-Length: {len(body)}"
        return f"{head}\r\n{more}\r\n{body}"

    with socket.create_connection(("127.0.0.1", serving.port), timeout=30) as client:
        client.sendall((post("first") + post("second", "Connection: close\r\n")).encode())
        _, first, second = client.makefile().read().split("HTTP/1.1 202 Accepted")
    assert ('"id":"first"' in first, "Connection: close" in first) == (True, False)
    assert ('"id":"second"' in second, "Connection: close" in second) == (True, True)
