import pytest
from playwright.sync_api import expect

from tests.dashboard.main_path import furnish
from tests.support.loopback import Sink
from tests.support.server import PASSWORD


@pytest.fixture(scope="module")
def agent():
    sink = Sink()
    sink.answer = lambda body: {"text": body["content"], "usage": {"totalTokens": 120}}
    yield sink
    sink.close()


@pytest.fixture(scope="module")
def site(module_server, agent):
    return furnish(module_server, agent).start()


@pytest.fixture
def canvas(site, visit):
    """Opens a place in the canvas, once its socket is live."""

    def open_at(place="", **options):
        page = visit(site, f"/system/#/{place}", password=PASSWORD, **options)
        expect(page.locator("#connection")).to_have_text("Live")
        return page

    return open_at


@pytest.fixture
def wire(site):
    """Adds routes that are live at once, and leaves none after the test."""

    def add(name, topic, skill="triage", agent="quinn", **keys):
        route = {"name": name, "when": {"topic": topic}, "then": {"skill": skill, "agent": agent}}
        site.post("/api/routes", route | keys)

    yield add
    for file in site.root.glob("routes.d/*.yaml"):
        file.unlink()
    site.get("/api/graph")  # which reads the files again
