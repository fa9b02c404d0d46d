"""Chromium, driven by Playwright. Ask for `visit`:

page = visit(server, "/system/")
page = visit(server, "/admin/", user="vera", password="…", color_scheme="dark")

The test fails if one of its pages logs an error or asks another host for anything. A test that
causes a refusal on purpose says so first: `visit.tolerate("status of 412")`.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import PASSWORD

PATIENCE_MS = 30_000
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Visits:
    """Opens pages, each in a context of its own, and keeps what went wrong in them."""

    def __init__(self, browser, sessions):
        self._browser, self._sessions = browser, sessions
        self._contexts, self._faults, self._tolerated = [], [], []

    def __call__(self, server, path, user="admin", password=PASSWORD, **options):
        """Signs in, unless `user` is None. Options are those of Playwright's `new_context`."""
        options.setdefault("viewport", {"width": 1280, "height": 800})
        context = self._browser.new_context(base_url=server.url, **options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._logged)
        context.on("weberror", lambda error: self._faults.append(f"uncaught: {error.error}"))
        context.on("request", lambda request: self._requested(request.url, server.url))
        if user:
            self._sign_in(context, (server.url, user), password)
        page = context.new_page()
        page.goto(path)
        return page

    def tolerate(self, text):
        self._tolerated.append(text)

    def close(self):
        faults = [f for f in self._faults if not any(text in f for text in self._tolerated)]
        for context in self._contexts:
            context.close()
        return faults

    def _sign_in(self, context, who, password):
        """Once for each server and user, as hashing a password is slow."""
        if who not in self._sessions:
            context.request.get("/admin/login/")
            [token] = [c["value"] for c in context.cookies() if c["name"] == "csrftoken"]
            form = {"username": who[1], "password": password, "csrfmiddlewaretoken": token}
            answer = context.request.post("/admin/login/", form=form, max_redirects=0)
            assert answer.status == 302, f"{who[1]} could not sign in"
            self._sessions[who] = context.cookies()
        context.add_cookies(self._sessions[who])

    def _logged(self, message):
        if message.type == "error":
            self._faults.append(f"console: {message.text} ({message.location['url']})")

    def _requested(self, url, origin):
        if urlsplit(url).netloc not in ("", urlsplit(origin).netloc):
            self._faults.append(f"request to another host: {url}")


@pytest.fixture(scope="module")
def chromium():
    """Lasts one module: while Playwright's loop runs, the ORM and async tests cannot.

    The headless shell is the same engine without the window, at under half the CPU.
    """
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def browser_sessions():
    return {}


@pytest.fixture
def visit(chromium, browser_sessions):
    visits = Visits(chromium, browser_sessions)
    yield visits
    assert visits.close() == []
