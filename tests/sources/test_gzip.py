"""Compressed bodies, on a hook and on /api/events."""

import gzip

import pytest

from routesapp.bus.limits import BODY_LIMIT, HOOK_BODY_LIMIT
from tests.support.server import KEY

EVENT = '{"topic": "t", "payload": "café"}'.encode()
DOORS = [("/api/events", BODY_LIMIT), ("/hooks/in", HOOK_BODY_LIMIT)]


@pytest.fixture(scope="module")
def post(module_server):
    module_server.env["SECRET"] = KEY
    module_server.source("in", kind="webhook", secretEnv="SECRET")
    module_server.start()

    def post(path, body, encoding="gzip"):
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
        headers["Content-Encoding"] = encoding
        return module_server.request("POST", path, body, headers, key=None)

    return post


@pytest.mark.parametrize(("path", "limit"), DOORS)
def test_gzip_is_read_within_the_limit(module_server, post, path, limit):
    in_two_members = gzip.compress(EVENT[:9]) + gzip.compress(EVENT[9:])
    for body, encoding in (in_two_members, "gzip"), (gzip.compress(EVENT.ljust(limit), 1), "GZIP"):
        stored = module_server.get(f"/api/events/{post(path, body, encoding).json['id']}")
        assert "café" in str(stored["payload"])
    for body, encoding, status, cause in (
        (gzip.compress(EVENT.ljust(limit + 1), 1), "gzip", 413, f"over {limit >> 20} MB once"),
        (gzip.compress(EVENT)[:-5], "gzip", 400, "not valid gzip"),
        (EVENT, "gzip", 400, "not valid gzip"),
        (EVENT, "br", 415, "Content-Encoding: gzip"),
        (gzip.compress(EVENT), "identity", 400, "Content-Encoding: gzip"),
    ):
        refused = post(path, body, encoding)
        assert (refused.status, cause in refused.json["detail"]) == (status, True), refused.body
