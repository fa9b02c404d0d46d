"""A good answer is neither failed nor repeated over its headers."""

import gzip
import json
import time

import pytest

from routesapp.agents import transport, wire
from routesapp.agents.protocol import AgentError, Transient
from tests.agents.standins.raw_server import RawServer, reply

TEXT = "Grüße 你好"
BODY = json.dumps({"text": TEXT}, ensure_ascii=False).encode()
CHUNKED = b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
CHARSETS = [b"utf8mb4", b"binary", b"hex", b"idna", b"undefined", b'"UTF-8"', b"", b"\xff"]
HEADERS = {
    **{f"charset {name}": b"Content-Type: application/json; charset=" + name for name in CHARSETS},
    "no media type": b"Content-Type: ;;=",
    "huge": b"Content-Security-Policy: " + b"x" * 200_000,
    "many": b"\r\n".join(b"X-%d: 1" % number for number in range(2000)),
    "space in a name": b"X Powered By: PHP",
    "space before the colon": b"Server : old",
    "no colon": b"Warning from PHP on line 3",
    "no name": b": value",
    "folded": b"X-Long: one\r\n two",
    "latin-1": b"X-Name: M\xfcller\r\nX-N\xe4me: 1",
    "controls": b"X-Id: a\x00b\x01c\rd",
    "length twice": b"Content-Length: %d" % len(BODY),
    "no encoding": b"Content-Encoding: UTF-8\r\nTransfer-Encoding: identity",
    "cookies": b"Set-Cookie: n=M\xc3\xbcller\r\nSet-Cookie: =;;expires=never\r\nSet-Cookie: a b=c",
    "stray advice": b"Retry-After: soon\r\nx-should-retry: true\r\nLocation: http://[",
}
ANSWERS = {name: reply(BODY, header) for name, header in HEADERS.items()} | {
    "a byte order mark": reply(b"\xef\xbb\xbf" + BODY, b"Content-Type: text/plain; charset=utf-8"),
    "gzip": reply(gzip.compress(BODY), b"Content-Encoding: gzip"),
    "chunked with a length": reply(CHUNKED, b"Transfer-Encoding: chunked"),
    "chunked twice": reply(CHUNKED, b"Transfer-Encoding: chunked", b"transfer-encoding: chunked"),
    "bare line feeds and no length": b"HTTP/1.0 200\nServer: x\n\n" + BODY,
    "early hints": b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + reply(BODY, b"a b: c"),
}


@pytest.fixture(scope="module")
def far():
    with RawServer() as server:
        yield server


@pytest.fixture
def call(bay, far):
    """Runs an `http` agent that gives this answer, and counts the requests that it gets."""
    bay.agent("quinn", kind="http", url=far.url)
    bay.route("r", "t", agent="quinn")

    def call(answer):
        far.answer, far.requests = lambda request: answer, []
        ended = bay.run("t")
        return ended.status, ended.text, len(far.requests)

    return call


def test_an_http_agent_is_heard_whatever_its_headers(call):
    heard = {name: call(answer) for name, answer in ANSWERS.items()}
    assert heard == dict.fromkeys(ANSWERS, ("done", TEXT, 1))


@pytest.mark.parametrize("name", ANSWERS)
async def test_so_is_a_model_an_a2a_agent_or_a_tool_server_twice_running(far, name):
    far.answer = lambda request: ANSWERS[name]
    async with transport.client(dict) as http:
        for _ in range(2):
            response = await http.post(far.url)
            assert response.json() == {"text": TEXT}
            assert TEXT in response.text


@pytest.mark.parametrize(("method", "status"), [("HEAD", 200), ("POST", 204)])
async def test_a_body_where_none_may_be_is_passed_over(far, method, status):
    far.answer = lambda request: reply(b"<html>", status=status)
    async with transport.client(dict) as http:
        response = await http.request(method, far.url)
    assert (response.status_code, response.text) == (status, "")


def test_a_real_charset_is_believed(call):
    latin = reply("Grüße".encode("latin-1"), b"Content-Type: text/plain; charset=ISO-8859-1")
    assert call(latin) == ("done", "Grüße", 1)


def test_headers_may_come_a_byte_at_a_time(call):
    def slowly():
        for byte in ANSWERS["early hints"]:
            time.sleep(0.001)
            yield bytes([byte])

    assert call(slowly()) == ("done", TEXT, 1)


def test_an_answer_that_cannot_be_read_says_why_and_is_not_asked_for_again(call):
    for answer, why in [
        (reply(BODY, b"X-Big: " + b"x" * 1_000_001), "over 1 MB of headers"),
        (reply(BODY, b"Content-Length: 1"), "is not valid HTTP"),
        (reply(BODY, b"Content-Encoding: gzip"), "Content-Encoding"),
        (b"-ERR unknown command\r\n", "is not valid HTTP"),
    ]:
        status, text, requests = call(answer)
        assert (status, why in text, requests) == ("error", True, 1), text


@pytest.mark.parametrize(
    ("status", "headers", "from_provider", "from_agent"),
    [
        (409, {}, None, "final"),
        (429, {"retry-after-ms": "1500", "retry-after": "2"}, 1.5, 1.5),
        (429, {"retry-after-ms": "soon", "retry-after": "2"}, 2, 2),
        (429, {"retry-after-ms": "nan", "retry-after": "1e999"}, 86400, 86400),
        (503, {"retry-after": "Mon, 1 Jan 99999999999999999999 00:00:00 GMT"}, None, None),
        (400, {"x-should-retry": "true"}, None, "final"),
        (500, {"x-should-retry": "false"}, "final", None),
        (400, {"x-should-retry": "perhaps"}, "final", "final"),
    ],
)
def test_a_failure_is_final_or_has_its_wait(status, headers, from_provider, from_agent):
    def meaning(error: AgentError):
        return error.retry_after if isinstance(error, Transient) else "final"

    assert meaning(wire.provider_failure(status, "", headers)) == from_provider
    assert meaning(wire.agent_failure(status, "", headers)) == from_agent
