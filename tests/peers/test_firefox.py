"""The canvas in Firefox, behind nginx as the manual sets it up."""

import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.dashboard.main_path import furnish, walk_the_main_path
from tests.support.browser import PATIENCE_MS
from tests.support.loopback import free_port
from tests.support.server import PROJECT
from tests.support.tls import self_signed

FIREFOX = "/usr/bin/firefox-esr"


def offline():
    """Preferences that send all but loopback to a proxy's port on which nothing listens."""
    here, port = "127.0.0.1", free_port()
    proxy = {"type": 1, "http": here, "ssl": here, "http_port": port, "ssl_port": port}
    return {f"network.proxy.{key}": value for key, value in proxy.items()}


@pytest.fixture
def public_url(peers, server, tmp_path):
    port, manual = free_port(), (PROJECT / "docs/deployment.md").read_text()
    config = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    config = re.sub(r"/etc/ssl/patchbay\.\w+", str(self_signed(tmp_path)), config)
    config = config.replace("listen 443", f"listen 127.0.0.1:{port}")
    config = config.replace(":8000", f":{server.port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    start = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{start} http {{ access_log off; {paths} {config} }}")
    command = [peers / "nginx/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        yield f"https://127.0.0.1:{port}"
        nginx.terminate()


def test_the_main_path_in_firefox_behind_nginx(server, sink, public_url):
    sink.answer = lambda body: {"text": body["content"]}
    server.env["PATCHBAY_PUBLIC_URL"] = public_url
    furnish(server, sink).start()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # This channel drives an ordinary Firefox, by WebDriver BiDi.
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=offline()
        )
        page, errors = browser.new_page(ignore_https_errors=True), []
        page.on("pageerror", errors.append)
        page.goto(public_url)
        walk_the_main_path(page, server)
        assert errors == []
