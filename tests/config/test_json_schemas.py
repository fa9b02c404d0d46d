"""The schemas for editors and for OpenAPI accept exactly what the loader does."""

import copy
import json
import random
from io import StringIO
from itertools import product

import pytest
import yaml
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft7Validator, Draft202012Validator

from routesapp.config import documents, json_schemas, workspace
from routesapp.config.errors import Invalid
from routesapp.config.kinds import AGENT, CHANNELS, KINDS, POLICY, ROUTE, SOURCE

URL = "http://127.0.0.1:9/a"
SHARED = {
    "skills": ["chat", {"name": "wipe", "destructive": True, "keywords": ["a"]}],
    "quota": {"executions": 5},
    "budget": {"maxDepth": 1},
    "subscribesTo": ["x.#"],
    "approvers": ["ava"],
}
MCP = [{"url": URL, "auth": {"credentialsEnv": "T"}}, {"command": "x", "env": ["A"]}]
VALID = {
    ROUTE: [{"when": {"topic": "a.*"}, "then": {"skill": "s"}, "sample": {"topic": "a.b"}}],
    AGENT: [
        {"url": URL, "auth": {"credentialsEnv": "T"}},
        {"kind": "http", "url": URL, **SHARED},
        {"model": "openai:x", "mcp": MCP, "settings": {"extraBody": {"a": 1}}, "team": ["b"]},
        {"entry": "a:run", "skills": ["chat"]},
        {"kind": "command", "command": "x", "args": ["y"]},
        {"kind": "acp", "command": "x", "allow": ["read"]},
    ],
    SOURCE: [
        {"kind": "github", "secretEnv": "S", "appId": 1, "privateKeyEnv": "K"},
        {"kind": "slack", "secretEnv": "S"},
        {"kind": "webhook", "secretEnv": "S", "signature": "svix"},
        {"kind": "cron", "schedule": "0 9 * * 1-5", "payload": {"a": 1}},
    ],
    CHANNELS: [
        {"channels": [{"platform": "slack", "channelId": "C1", "agent": "a"}]},
        {"channels": [{"platform": "github", "repo": "a/b", "agent": "a"}]},
    ],
    POLICY: [{"cooldowns": {"a": 1}, "batch": {"a": {"quiet": 5}}, "loopLimit": {"events": 2}}],
}
VALUES = [
    *(None, True, False, 0, 1, 7, -1, 0.5, 10**13, "", "7", "0", "-1", "0.5", "no", "ON", "5 s"),
    *("word", "Two Words", " x", "-x", "x" * 300, "a\tb", "\u201cx\u201d", "a\u200bb", "é"),
    *("a.b", "a..b", "a*", "#", "*.*.*", "agent.#", "agent.*", "a/b", "a:b", "@bot", "slack/C1"),
    *("TOKEN", "PATCHBAY_X", "ghp_0123456789abcdefghij", "group:a", "slack:U1", "slack:me"),
    *(URL, "http://h:0", "http://h:65536", "http://u:p@h", "http://[::1]:80", "ftp://h", "http://"),
    *("openai:x", "google:x", "openai:", "UTC", "Mars/Olympus", "@daily", "0 9 * *", "* * * * *"),
    *("http", "llm", "github", "cron", "subject", "high", "apiKey", "stripe"),
    *([], ["read"], ["TOKEN"], [None], [7], [True], [{}], {}, {"name": "x"}, {"quiet": 1}),
]
# No JSON Schema can say these, as docs/files.md tells.
LEFT_TO_THE_LOADER = ("is listed twice", "use one of @yearly")


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


def documents_of(kind, count):
    """Valid documents, each with one or two keys set, changed or removed."""
    chance = random.Random(1)
    parts = json_schemas.definitions(kind, "", yaml=True).values()
    groups = [
        list(choice["properties"])
        for part in parts
        for choice in part.get("anyOf", [part])
        if "properties" in choice
    ]
    yield from VALID[kind]
    for _ in range(count):
        document = copy.deepcopy(chance.choice(VALID[kind]))
        for _ in range(chance.choice([1, 1, 1, 2])):
            place = chance.choice([document, *containers(document)])
            if isinstance(place, list):
                place.append(copy.deepcopy(chance.choice(VALUES)))
            elif place and chance.random() < 0.1:
                del place[chance.choice(list(place))]
            else:
                keys = chance.choice([g for g in groups if set(place) <= set(g)] or [list(place)])
                place[chance.choice([*keys, "unknown"])] = copy.deepcopy(chance.choice(VALUES))
        yield document


def disagreements(documents_, load, validator):
    found, accepted = [], 0
    for document in documents_:
        try:
            load(document)
            refusal = ""
        except Invalid as error:
            refusal = str(error)
        accepted += not refusal
        excused = any(words in refusal for words in LEFT_TO_THE_LOADER)
        if validator.is_valid(document) == bool(refusal) and not excused:
            found.append((document, refusal))
    assert accepted > 10
    return found[:8]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.noun)
def test_a_files_schema_agrees_with_the_loader(kind):
    schema = json_schemas.of_file(kind)
    Draft7Validator.check_schema(schema)

    def load(document):
        documents.read(kind, yaml.safe_dump(document), "file")

    assert not disagreements(documents_of(kind, 250), load, Draft7Validator(schema))


@pytest.fixture(scope="module")
def openapi():
    return SchemaGenerator().get_schema(public=True)


@pytest.mark.parametrize("kind", [ROUTE, AGENT, SOURCE], ids=lambda kind: kind.noun)
@pytest.mark.parametrize(("method", "name"), [("post", ""), ("put", "old")])
def test_openapi_agrees_with_the_api(openapi, kind, method, name):
    operation = openapi["paths"][f"/api/{kind.noun}s{'/{name}' if name else ''}"][method]
    body = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**body, "components": openapi["components"]})
    given = [*VALID[kind], *({"name": "new", **each} for each in documents_of(kind, 100))]
    assert not disagreements(given, lambda each: documents.validate(kind, each, name), validator)


def test_the_schema_refuses_each_pattern_that_would_loop():
    validator = Draft7Validator(json_schemas.of_file(ROUTE))
    words = ["agent", "skill", "request", "*", "#"]
    patterns = [".".join(each) for n in range(1, 5) for each in product(words, repeat=n)]
    routes = [{"when": {"topic": pattern}, "then": {"skill": "s"}} for pattern in patterns]
    assert not disagreements(routes, lambda each: documents.validate(ROUTE, each, "r"), validator)


def test_the_schema_refuses_an_exposed_skill_that_can_name_no_tool():
    pairs = product(["a_b", "a b", "_a", "a__b", 7], [True, "yes", "On", 1, False, "off", None])
    agents = [{"url": URL, "skills": [{"name": name, "expose": on}]} for name, on in pairs]
    validator = Draft7Validator(json_schemas.of_file(AGENT))
    assert not disagreements(agents, lambda each: documents.validate(AGENT, each, "a"), validator)


def test_init_points_each_file_at_a_schema_that_accepts_it(tmp_path):
    call_command("init", tmp_path, stdout=StringIO())
    files = list(tmp_path.rglob("*.yaml*"))
    assert len(files) > 15
    for file in files:
        address = file.read_text().splitlines()[0].removeprefix("# yaml-language-server: $schema=")
        schema = json.loads((file.parent / address).read_text())
        Draft7Validator(schema).validate(yaml.safe_load(file.read_text()))
    assert workspace.load(tmp_path).problems == ()

    stale = tmp_path / "schemas/route.schema.json"
    stale.write_text("{}")
    call_command("schema", stale.parent, stdout=StringIO())
    assert json.loads(stale.read_text()) == json_schemas.of_file(ROUTE)
