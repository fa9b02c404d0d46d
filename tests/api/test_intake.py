import json

import pytest

from tests.api.client import session


@pytest.fixture(scope="module")
def api(module_server):
    module_server.recipe("echo", "async def run(ctx):\n    return ascii(ctx.request.payload)\n")
    module_server.route("echo", "echo.#")
    return module_server.start()


def test_health_needs_no_key_and_the_rest_does(api):
    assert api.request("GET", "/health", key=None).json == {"status": "ok", "problems": []}
    for method, path in [("POST", "/api/events"), ("GET", "/api/events/"), ("GET", "/api/routes")]:
        for key in (None, "wrong"):
            refused = api.request(method, path, key=key)
            assert (refused.status, refused.headers["WWW-Authenticate"][:6]) == (401, "Bearer")


@pytest.mark.parametrize("payload", [None, 0, "a\0b\ud800", [1.5, {"é": True}]])
def test_any_payload_reaches_the_agent_unchanged(api, payload):
    receipt = api.post("/api/events/", {"topic": "echo.a", "payload": payload})
    [execution] = api.expect(correlationId=receipt["correlationId"], status="done")
    assert execution["text"] == ascii(payload)
    assert api.get(f"/api/events/{receipt['id']}")["payload"] == payload
    trace = api.get(f"/api/traces/{receipt['correlationId']}")
    assert trace["executions"][0]["tree"]["agent"] == "echo"


def test_a_repeated_id_or_idempotency_key_is_a_duplicate(api):
    first, again = (api.publish("quiet.a", id="once") for _ in range(2))
    assert first == {"id": "once", "correlationId": "once", "duplicate": False}
    assert again == {**first, "duplicate": True}
    batch, header = [{"topic": "quiet.a"}] * 2, {"Idempotency-Key": "batch"}
    first, again = (api.request("POST", "/api/events", batch, header).json for _ in range(2))
    assert [receipt["duplicate"] for receipt in first] == [False, False]
    assert again == [{**receipt, "duplicate": True} for receipt in first]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"topic": ', 400, "line 1 column 11"),
        (b'{"topic": "\xff"}', 400, "UTF-8"),
        (b'{"topic": "a", "payload": NaN}', 400, "finite"),
        (b'{"topic": "a", "payload": 1e999}', 400, "finite"),
        (b"9" * 5000, 400, "digits"),
        (b'{"topic": "a", "payload": %s}' % (b"[" * 100 + b"]" * 100), 400, "100 deep"),
        (b'{"topic": "a", "payload": %s}' % (b"[" * 99 + b"]" * 99), 202, "correlationId"),
        (b"[" * 100_000, 400, "100 deep"),
        (b"7", 400, "JSON object"),
        ({"topic": "a..b"}, 400, "empty word"),
        ({"topic": 7}, 400, "expected text"),
        ({"topic": "a", "payloda": 1}, 400, "did you mean"),
        ({"topic": "a", "parentId": "nobody"}, 400, "no execution"),
        ({"topic": "agent.outcome.a"}, 403, "Only Patchbay"),
        ([{"topic": "a"}] * 1001, 400, "at most 1000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_answer_names_the_cause(api, body, status, cause):
    answer = api.request("POST", "/api/events", body)
    assert (answer.status, cause in answer.body.decode()) == (status, True), answer.body


def test_a_list_is_all_or_nothing(api):
    refused = api.request("POST", "/api/events", [{"topic": "half.a"}, {}])
    assert refused.json == {"1": {"topic": ["is required"]}}
    orphan = [{"topic": "half.a"}, {"topic": "half.b", "parentId": "nobody"}]
    assert api.request("POST", "/api/events", orphan).status == 400
    assert api.get("/api/events?topic=half.*")["results"] == []


def test_a_body_just_under_the_limit_is_taken_by_intake_and_by_drf(api):
    payload = "x" * 5_000_000
    assert api.request("POST", "/api/events", {"topic": "big", "payload": payload}).status == 202
    assert api.request("POST", "/api/executions", {"skill": "no", "payload": payload}).status == 202


def test_a_session_needs_its_csrf_token_and_has_its_own_ids(api):
    api.publish("quiet.a", id="shared")
    browser = session(api)
    token = {"X-CSRFToken": browser.cookies["csrftoken"]}
    assert browser.post("/api/events", json={"topic": "a"}).status_code == 403
    assert browser.post("/api/executions", json={"skill": "work"}).status_code == 403
    taken = browser.post("/api/events", json={"topic": "a", "id": "shared"}, headers=token)
    assert taken.json()["duplicate"] is False
    chunked = iter([json.dumps({"skill": "work"}).encode()])
    assert browser.post("/api/executions", content=chunked, headers=token).status_code == 202
