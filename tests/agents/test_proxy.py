"""PATCHBAY_HTTP_PROXY and NO_PROXY. tests/peers has the same against a real proxy."""

import pytest
from yarl import URL

from routesapp.agents import proxy, wire
from routesapp.agents.protocol import AgentError, Unreachable
from routesapp.models import AgentState
from tests.agents.standins.raw_server import RawServer, reply
from tests.support.loopback import free_port
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def middle(serve, monkeypatch):
    """A proxy that answers in the place of whatever is asked for."""
    middle = serve(RawServer(lambda request: reply(b"by proxy")))
    monkeypatch.setenv("PATCHBAY_HTTP_PROXY", f"me:p%40ss@127.0.0.1:{middle.port}")
    for name in "NO_PROXY", "no_proxy":
        monkeypatch.delenv(name, raising=False)
    return middle


@pytest.mark.parametrize(
    ("listed", "url", "exempt"),
    [
        ("", "http://127.0.0.1", False),
        ("a.example, *", "http://b.example", True),
        ("corp.example", "https://llm.CORP.example", True),
        (".corp.example", "https://corp.example", True),
        ("*.corp.example", "https://llm.corp.example", True),
        ("corp.example", "https://notcorp.example", False),
        ("a.example:443", "https://a.example", True),
        ("a.example:443", "http://a.example", False),
        ("localhost 192.0.2.0/24", "http://192.0.2.7:9000", True),
        ("192.0.2.0/24,", "http://198.51.100.7", False),
        ("::1", "http://[::1]:9000", True),
        ("[::1]:9000", "http://[::1]:9000", True),
    ],
)
def test_no_proxy_is_read_as_people_write_it(monkeypatch, listed, url, exempt):
    monkeypatch.setenv("no_proxy" if exempt else "NO_PROXY", listed)
    assert (proxy.for_url(URL(url)) is None) is exempt


@pytest.mark.parametrize("text", ["socks5://me:secret@p:1", "http://", "p:port", "http://p/a.pac"])
def test_an_address_that_is_no_proxy_is_refused_without_being_shown(monkeypatch, text):
    monkeypatch.setenv("PATCHBAY_HTTP_PROXY", text)
    with pytest.raises(ValueError, match=r"^PATCHBAY_HTTP_PROXY must be .*:3128$"):
        proxy.address()


def test_a_call_goes_through_it_with_its_password_unless_exempt(bay, sink, middle, monkeypatch):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    assert bay.run("t").text == "by proxy"
    [request] = middle.requests
    assert (request.path, request.headers["Proxy-Authorization"]) == (
        sink.url,
        "Basic bWU6cEBzcw==",
    )
    monkeypatch.setenv("NO_PROXY", "127.0.0.0/8")
    assert bay.run("t").text == "ok"
    assert "Proxy-Authorization" not in sink.calls[0].headers


def test_work_waits_for_a_proxy_that_is_down_and_goes_on_when_it_is_back(bay, middle, monkeypatch):
    closed = free_port()
    monkeypatch.setenv("PATCHBAY_HTTP_PROXY", f"http://me:secret@127.0.0.1:{closed}")
    bay.agent("quinn", kind="http", url=f"http://127.0.0.1:{closed}", retries=0)
    bay.route("r", "t", agent="quinn")
    bay.publish("t")
    down = until(AgentState.objects.exclude(down_since=None).first)
    assert down.down_reason == f"cannot connect to the proxy 127.0.0.1:{closed}: Connection refused"
    monkeypatch.setenv("PATCHBAY_HTTP_PROXY", middle.url)
    bay.advance(2)
    assert bay.expect(status="done")[0].text == "by proxy"


@pytest.mark.parametrize(("status", "kind"), [(407, AgentError), (502, Unreachable)])
async def test_a_refused_tunnel_says_whether_to_wait(middle, status, kind):
    middle.answer = lambda request: reply(b"", status=status)
    url = f"https://127.0.0.1:{free_port()}"
    async with wire.session() as session:
        with pytest.raises(AgentError, match="no tunnel") as raised, wire.connection_to(url):
            await session.get(url)
    assert raised.type is kind


def test_a_source_posts_through_it_too(bay, middle, monkeypatch):
    middle.answer = lambda request: reply({"ok": True, "ts": "1.0"})
    monkeypatch.setenv("TOKEN", "xoxb-0123456789")
    api = f"http://127.0.0.1:{free_port()}"
    bay.source("chat", kind="slack", secretEnv="TOKEN", tokenEnv="TOKEN", apiUrl=api)
    bay.recipe("quinn", 'async def run(ctx):\n    await ctx.send("chat", "C1", "Hi.")')
    bay.route("r", "t", agent="quinn")
    bay.run("t")
    until(lambda: f"{api}/chat.postMessage" in [request.path for request in middle.requests])
