import re
import subprocess
import sys

import pytest

from tests.api.client import session
from tests.support.server import KEY

# A generated agent or source would be reached at its generated address, so none is ever written.
REACHES_OUT = r"^(POST|PUT|PATCH|DELETE) /api/(agents|sources)(/\{name\}(/test)?)?$"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"
# A generated request may `wait` for its execution, so only the first event's stays pending.
ASKS_ONCE = """
async def run(ctx):
    if ctx.request.topic == "demo.a":
        await ctx.ask("Go?")
"""


@pytest.fixture(scope="module")
def api(module_server):
    module_server.recipe("echo", ASKS_ONCE)
    module_server.route("echo", "demo.#")
    module_server.source("hook", kind="webhook", secretEnv="HOOK", enabled=False)
    module_server.start().publish("demo.a")
    module_server.expect(status="pending")
    return module_server


def test_generated_requests_find_no_crash_and_no_mismatch(api, tmp_path):
    run = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/api/schema"]
    options = {
        "--header": f"X-API-Key: {KEY}",
        "--exclude-name-regex": REACHES_OUT,
        "--checks": f"{CHECKS},response_schema_conformance",
        "--phases": "fuzzing",
        "--max-examples": "5",
        "--seed": "1",
        "--generation-database": "none",
        "--suppress-health-check": "all",
        "--max-redirects": "0",
    }
    command = [*run, *(part for option in options.items() for part in option)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr + api.log
    assert [agent["name"] for agent in api.get("/api/agents")["results"]] == ["echo"]
    assert "Traceback" not in api.log


def test_the_docs_need_a_login_and_load_only_patchbays_own_files(api):
    paths = api.get("/api/schema/")["paths"]
    assert "202" in paths["/api/events"]["post"]["responses"]
    assert "202" in paths["/hooks/{name}"]["post"]["responses"]
    assert api.request("GET", "/api/docs", key=None).status == 401
    browser = session(api)
    assets = re.findall(r'(?:src|href)="([^"]+)"', browser.get("/api/docs").text)
    assert assets
    for asset in assets:
        assert asset.startswith("/static/")
        assert browser.get(asset).status_code == 200
    browser.cookies.clear()
    stranger = browser.get("/api/docs", headers={"Accept": "text/html"})
    assert stranger.headers["Location"] == "/admin/login/?next=/api/docs"
