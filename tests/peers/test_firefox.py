"""The canvas in Firefox, behind nginx as the manual sets it up.

Playwright sends a command that released Firefoxes lack, so this speaks WebDriver to geckodriver.
"""

import re
import subprocess

import httpx
import pytest

from tests.dashboard.main_path import furnish
from tests.dashboard.steps import saved
from tests.support.loopback import free_port
from tests.support.server import PASSWORD, PROJECT
from tests.support.tls import self_signed
from tests.support.waiting import until

ENTER = "\ue007"
LONG = 1234567890123456789


class Firefox:
    """One WebDriver session. Elements are named by XPath, and waited for."""

    def __init__(self, client):
        self.client, self.session = client, ""
        options = {"binary": "/usr/bin/firefox-esr", "args": ["-headless"], "prefs": offline()}
        wanted = {"acceptInsecureCerts": True, "timeouts": {"implicit": 60_000}}
        wanted["moz:firefoxOptions"] = options
        self.session = "/" + self.post("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def post(self, path, **body):
        answer = self.client.post(f"/session{self.session}{path}", json=body)
        assert answer.is_success, (body, answer.text)
        return answer.json()["value"]

    def find(self, xpath):
        return self.post("/element", using="xpath", value=xpath)

    def do(self, xpath, command, **body):
        [element] = self.find(xpath).values()
        self.post(f"/element/{element}/{command}", **body)

    def press(self, text):
        self.do(f"//*[self::a or self::button][normalize-space()='{text}']", "click")

    def drag(self, start, end):
        def to(xpath):
            return {"type": "pointerMove", "origin": self.find(xpath), "x": 0, "y": 0}

        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        moves = [to(start), down, to(end), up]
        self.post("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])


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


@pytest.fixture
def firefox(peers):
    port = free_port()
    command = [peers / "geckodriver/bin/geckodriver", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as driver:
        transport = httpx.HTTPTransport(retries=8)  # until it listens
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=120)
        try:
            yield (browser := Firefox(client))
            client.delete(f"/session{browser.session}")
        finally:
            driver.terminate()


def test_a_route_is_drawn_tested_traced_and_deleted(server, sink, public_url, firefox):
    server.env["PATCHBAY_PUBLIC_URL"] = public_url
    furnish(server, sink).start()
    firefox.post("/url", url=public_url)
    firefox.do("//*[@name='username']", "value", text="admin")
    firefox.do("//*[@name='password']", "value", text=PASSWORD + ENTER)
    firefox.find("//*[@id='connection'][.='Live']")

    firefox.drag("//a[@data-topic='cron.leap']", "//a[@data-agent='quinn']")
    firefox.press("Create route")
    firefox.press("Test")
    assert saved(server, "triage-on-cron-leap")["then"] == {"skill": "triage", "agent": "quinn"}
    payload = "//textarea[@class='code']"
    firefox.do(payload, "clear")
    firefox.do(payload, "value", text=f'{{"id": {LONG}}}')
    firefox.press("Send test event")
    firefox.find("//tbody//td[.='done']")  # which the socket brought
    firefox.press("Open its trace")
    firefox.do("//summary//b[.='cron.leap']", "click")
    firefox.find(f"//pre[contains(., '{LONG}')]")

    firefox.do("//summary//b[.='quinn · triage']", "click")
    for text in ("Show the route", "Delete", "Delete route"):
        firefox.press(text)
    until(lambda: not list(server.root.glob("routes.d/*.yaml")))
