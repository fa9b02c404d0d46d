"""A kind of source takes a schema, a module and one line. This adds one to a copy of the code."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD, PROJECT

SCHEMA = """
from typing import Annotated, Literal

from routesapp.config.labels import Label
from routesapp.config.sources.base import SignedSourceSpec


class BellSourceSpec(SignedSourceSpec):
    title = "Doorbell"
    summary = "Someone is at the door."
    implementation = "routesapp.sources.bell:KIND"

    kind: Literal["bell"] = "bell"
    door: Annotated[str, Label("Its door")]

    def warnings(self):
        if self.door == "cellar":
            yield ("door",), "nobody rings there"
"""
MODULE = """
from routesapp.bus.publish import NewEvent
from routesapp.sources.protocol import Kind

KIND = Kind(
    steps=lambda spec, address: [f"Wire the {spec.door} door to {address}"],
    receive=lambda spec, secret, posted: NewEvent(f"message.inbound.bell.{spec.door}"),
)
"""
LINE = '    "bell:BellSourceSpec",\n'


@pytest.fixture(scope="module")
def site(module_server, tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for folder in "routesapp", "controlplane", "templates":
        shutil.copytree(PROJECT / folder, copy / folder)
    shutil.copy(PROJECT / "manage.py", copy)
    (copy / "routesapp/config/sources/bell.py").write_text(SCHEMA)
    (copy / "routesapp/sources/bell.py").write_text(MODULE)
    registry = copy / "routesapp/config/sources/__init__.py"
    registry.write_text(registry.read_text().replace("_SCHEMAS = (\n", f"_SCHEMAS = (\n{LINE}"))
    module_server.fresh = True  # a forked one would have the code that is already imported
    module_server.env["SECRET"] = "a-secret"
    module_server.source("low", kind="bell", secretEnv="SECRET", door="cellar")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.support.server.MANAGE", [sys.executable, str(copy / "manage.py")])
        return module_server.start()


def test_it_loads_warns_receives_and_is_described(site):
    [problem] = site.get("/api/workspace")["problems"]
    assert (problem["file"], problem["message"]) == ("sources.d/low.yaml", "nobody rings there")
    receipt = site.request("POST", "/hooks/low", b"", key=None).json
    event = site.get(f"/api/events/{receipt['id']}")
    assert (event["topic"], event["source"]) == ("message.inbound.bell.cellar", "low")
    assert site.get("/api/sources/low")["door"] == "cellar"


def test_the_canvas_and_admin_show_it_and_add_one(site, visit):
    page = visit(site, "/system/#/", password=PASSWORD)
    expect(page.locator("a.entry", has_text="low")).to_contain_text("message.inbound.bell.#")
    page.locator("a.entry", has_text="Someone is at the door.").click()
    page.locator("#id_name").fill("front")
    page.get_by_label("Signing secret variable").fill("SECRET")
    page.get_by_label("Its door").fill("green")
    page.locator("[name=_continue]").click()
    expect(page.get_by_text("Wire the green door to")).to_contain_text("/hooks/front")
