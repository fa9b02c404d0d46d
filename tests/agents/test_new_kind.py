"""A kind of agent takes a schema, a module and one line. This adds one to a copy of the code."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD, PROJECT

SCHEMA = """
from typing import Annotated, Literal

from routesapp.config.agents.base import AgentSpec
from routesapp.config.labels import Label


class ParrotAgentSpec(AgentSpec):
    title = "Parrot"
    summary = "Says it all again."
    implementation = "routesapp.agents.parrot:ParrotAgent"

    kind: Literal["parrot"] = "parrot"
    perch: Annotated[str, Label("Its perch", "Where it sits.")]
    times: Annotated[int, Label("Repeats", section="Voice")] = 2
    trainer: Annotated[str, Label("Trainer", file_only=True)] = ""

    @property
    def address(self):
        return f"on {self.perch}"

    def warnings(self, around):
        if self.times > 9:
            yield ("times",), "nobody listens that long"
"""
MODULE = """
from routesapp.runtime import Result


class ParrotAgent:
    def __init__(self, spec, workspace):
        self.spec = spec

    async def run(self, call):
        return Result("done", " ".join([call.request.content] * self.spec.times))

    async def close(self):
        pass
"""
LINE = '    "parrot:ParrotAgentSpec",\n'


@pytest.fixture(scope="module")
def site(module_server, tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for folder in "routesapp", "controlplane", "templates":
        shutil.copytree(PROJECT / folder, copy / folder)
    shutil.copy(PROJECT / "manage.py", copy)
    (copy / "routesapp/config/agents/parrot.py").write_text(SCHEMA)
    (copy / "routesapp/agents/parrot.py").write_text(MODULE)
    registry = copy / "routesapp/config/agents/__init__.py"
    registry.write_text(registry.read_text().replace("_SCHEMAS = (\n", f"_SCHEMAS = (\n{LINE}"))
    module_server.fresh = True  # a fork would run the code that it had already imported
    module_server.agent("polly", kind="parrot", perch="a stick", trainer="flint")
    module_server.agent("bore", kind="parrot", perch="a box", times=10)
    module_server.route("r", "t", agent="polly")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.support.server.MANAGE", [sys.executable, str(copy / "manage.py")])
        return module_server.start()


def test_it_loads_warns_and_runs(site):
    [problem] = site.get("/api/workspace")["problems"]
    assert (problem["file"], problem["message"]) == (
        "agents.d/bore.yaml",
        "nobody listens that long",
    )
    site.publish("t", {"content": "hello"})
    assert site.expect(status="done")[0]["text"] == "hello hello"


def test_the_api_lists_and_describes_it(site):
    hosts = {agent["name"]: agent["host"] for agent in site.get("/api/roster")["results"]}
    assert hosts["polly"] == "on a stick"
    shapes = site.get("/api/schema")["components"]["schemas"]
    assert {"$ref": "#/components/schemas/ParrotAgentSpec"} in shapes["Agent"]["oneOf"]
    assert shapes["ParrotAgentSpec"]["properties"]["perch"]["description"] == "Where it sits."


def test_only_a_file_sets_its_file_only_key(site):
    for trainer in "other", None:
        refused = site.request("PATCH", "/api/agents/polly", {"trainer": trainer})
        assert (refused.status, list(refused.json)) == (400, ["trainer"])
    assert site.request("PATCH", "/api/agents/polly", {"description": "Green"}).status == 200


def test_the_canvas_and_admin_show_it_and_add_one(site, visit):
    page = visit(site, "/system/#/agent/polly", password=PASSWORD)
    expect(page.locator(".panel", has_text="Address")).to_contain_text("on a stick")
    page.goto(f"{site.url}/system/#/")
    page.locator("a.entry", has_text="Says it all again.").click()
    expect(page.get_by_label("Trainer")).to_be_disabled()
    page.locator("#id_name").fill("kea")
    page.get_by_label("Its perch").fill("a rock")
    page.get_by_text("Voice").click()
    page.get_by_label("Repeats").fill("3")
    page.locator("[name=_save]").click()
    expect(page.locator("tr", has_text="kea")).to_contain_text("on a rock")
    written = (site.root / "agents.d/kea.yaml").read_text()
    assert written == "name: kea\nkind: parrot\nperch: a rock\ntimes: 3\n"
