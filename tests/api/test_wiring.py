from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.support.waiting import until


@pytest.fixture(scope="module")
def api(module_server):
    module_server.recipe("echo", "async def run(ctx):\n    return 'ok'\n")
    return module_server.start()


def route(name, topic="a.b", **keys):
    return {"name": name, "when": {"topic": topic}, "then": {"skill": "work"}, **keys}


def test_a_saved_route_is_on_disk_and_live_until_it_is_removed(api):
    file = api.root / "routes.d/v1.2.yaml"
    assert api.request("POST", "/api/routes/", route("v1.2", "first")).status == 201
    assert api.request("POST", "/api/routes", route("v1.2", "second")).status == 200
    assert yaml.safe_load(file.read_text()) == route("v1.2", "second")
    api.publish("second")
    api.expect(route="v1.2", status="done")
    assert api.request("DELETE", "/api/routes/v1.2/").status == 204
    assert not file.exists()
    assert api.request("GET", "/api/routes/v1.2").status == 404
    changes = api.get("/api/changes?name=v1.2")["results"]
    assert [change["action"] for change in changes] == ["removed", "updated", "created"]
    assert {change["by"] for change in changes} == {"key:PATCHBAY_API_KEY"}


def test_patch_merges_and_keeps_comments(api):
    api.write("routes.d/kept.yaml", "# why\nwhen: {topic: a}\nthen:\n  skill: x\n  agent: echo\n")
    patched = api.request("PATCH", "/api/routes/kept", {"then": {"agent": None}, "enabled": False})
    assert (patched.json["then"], patched.json["enabled"]) == ({"skill": "x"}, False)
    assert (api.root / "routes.d/kept.yaml").read_text().startswith("# why\n")


def test_of_writers_with_one_etag_exactly_one_wins(api):
    seen = {"If-Match": api.request("POST", "/api/routes", route("raced")).headers["ETag"]}

    def put(number):
        return api.request("PUT", "/api/routes/raced", route("raced", f"t.{number}"), seen).status

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(put, range(4))) == [200, 412, 412, 412]
    assert api.request("DELETE", "/api/routes/raced", headers=seen).status == 412
    assert api.request("POST", "/api/routes", route("raced"), {"If-None-Match": "*"}).status == 412


def test_refusals_name_the_field_or_the_clash(api):
    assert "loop" in api.request("POST", "/api/routes", route("x", "#")).json["when"]["topic"][0]
    assert list(api.request("POST", "/api/routes", route("../x")).json) == ["name"]
    api.post("/api/routes", route("Case"))
    assert api.request("POST", "/api/routes", route("case")).status == 409


def test_agents_and_sources_round_trip(api):
    agent = {"name": "second", "kind": "python", "entry": "echo:run", "skills": ["other"]}
    source = {"name": "hook", "kind": "webhook", "secretEnv": "HOOK", "enabled": False}
    for path, document in [("/api/agents", agent), ("/api/sources", source)]:
        assert api.post(path, document) == api.get(f"{path}/{document['name']}") == document


def test_a_broken_file_is_reported_with_its_line(api):
    api.write("routes.d/broken.yaml", "when: {topic: a}\nthen: {skil: x}\n")

    def errors():
        return [p for p in api.get("/api/workspace")["problems"] if p["level"] == "error"]

    assert [(p["file"], p["line"]) for p in until(errors)] == [("routes.d/broken.yaml", 2)]
