"""Through a real proxy, tinyproxy, which wants a password and tunnels TLS with CONNECT."""

import os
import ssl
import subprocess

import pytest

from routesapp.agents.protocol import AgentError
from routesapp.registrar import live
from routesapp.running import probes
from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.model_server import ModelServer
from tests.agents.standins.raw_server import RawServer, reply
from tests.agents.standins.tool_server import ToolServer
from tests.support.loopback import free_port
from tests.support.waiting import until


@pytest.fixture
def log(peers, tmp_path, monkeypatch):
    """Starts the proxy and names it in the environment. Gives a way to read its log."""
    port, log, config = free_port(), tmp_path / "proxy.log", tmp_path / "proxy.conf"
    config.write_text(f'Listen 127.0.0.1\nPort {port}\nBasicAuth me pass-word\nLogFile "{log}"\n')
    log.touch()
    monkeypatch.setenv("PATCHBAY_HTTP_PROXY", f"http://me:pass-word@127.0.0.1:{port}")
    for name in "NO_PROXY", "no_proxy":
        monkeypatch.delenv(name, raising=False)
    with subprocess.Popen([peers / "tinyproxy/usr/bin/tinyproxy", "-d", "-c", config]) as proxy:
        until(lambda: "Accepting connections" in log.read_text())
        yield log.read_text
        proxy.kill()


def test_agents_models_and_tools_are_reached_through_it(log, bay):
    with A2aServer() as remote, ModelServer() as model, ToolServer() as tools:
        bay.agent("quinn", url=remote.url)
        bay.agent("ava", **model.agent(), mcp=[{"url": f"{tools.url}/mcp"}])
        for name in "quinn", "ava":
            bay.route(name, name, agent=name)
            assert bay.run(name, {"content": "it"}).text == "did it"
        assert all(f"POST {far.url}/" in log() for far in (remote, model, tools))


def test_tls_is_tunnelled_and_a_private_authority_can_be_trusted(log, server, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with RawServer(lambda request: reply(b"", b"not a header"), tls) as far:
        server.agent("quinn", kind="http", url=far.url)
        server.env["PATCHBAY_HTTP_PROXY"] = os.environ["PATCHBAY_HTTP_PROXY"]
        assert "set SSL_CERT_FILE" in server.command("agents", "test", "quinn").stderr
        server.env["SSL_CERT_FILE"] = str(certificate)
        assert server.command("agents", "test", "quinn").returncode == 0
    assert f"CONNECT 127.0.0.1:{far.port}" in log()
    assert [request.headers["Proxy-Authorization"] for request in far.requests] == [None]


@pytest.mark.parametrize(("scheme", "why"), [("http", "HTTP 500"), ("https", "gave no tunnel")])
def test_an_agent_that_is_down_behind_it_fails_the_test(log, bay, scheme, why):
    bay.agent("quinn", kind="http", url=f"{scheme}://127.0.0.1:{free_port()}")
    with pytest.raises(AgentError, match=why):
        probes.try_agent(live.current().agents["quinn"])
