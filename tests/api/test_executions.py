from urllib.parse import urlencode

import pytest

from routesapp.api import events
from routesapp.models import ApiKey
from tests.support.loopback import free_port

ASKS = "async def run(ctx):\n    answer = await ctx.ask('Go?')\n    return answer.text\n"


@pytest.fixture
def api(bay, client):
    client.defaults["HTTP_X_API_KEY"] = ApiKey.issue("ops", "operator", by="test")[1]
    return client


def post(api, path, body=None):
    return api.post(path, body or {}, content_type="application/json")


def pages(api, url):
    while url:
        page = api.get(url).json()
        yield page["results"]
        url = page["next"]


def test_a_question_is_answered_once(bay, api):
    bay.recipe("asker", ASKS)
    id_ = post(api, "/api/executions", {"skill": "work"}).json()["id"]
    bay.question()
    [question] = api.get("/api/approvals").json()["results"]
    assert api.get(f"/api/executions/{id_}").json()["pending"] == [question]
    answer, url = {"pendingId": question["id"], "approved": True}, f"/api/executions/{id_}/answer"
    assert post(api, url, {**answer, "approved": "no"}).status_code == 400
    assert post(api, url, {**answer, "text": "yes"}).status_code == 200
    assert post(api, url, answer).json() == {"detail": "This was already approved by key:ops."}
    bay.expect(status="done", text="yes")


def test_paused_work_is_interrupted_and_retried_in_bulk(bay, api):
    bay.recipe("slow", "async def run(ctx):\n    return 'ok'\n")
    bay.route("r", "job")
    assert post(api, "/api/agents/slow/pause").json()["health"] == "paused"
    for _ in range(3):
        bay.publish("job")
    first = bay.expect(3, status="queued")[0]
    assert api.get("/api/roster").json()["results"][0]["queued"] == 3
    assert post(api, f"/api/executions/{first.id}/retry").status_code == 409
    assert post(api, f"/api/executions/{first.id}/interrupt").json()["status"] == "interrupted"
    for unsafe in ({}, {"agnet": "slow"}, {"agent": ""}):
        assert post(api, "/api/executions/interrupt", unsafe).status_code == 400
    for query in ("dryRun", "route=", "agent=other", "route=a&route=b"):
        refused = post(api, f"/api/executions/interrupt?{query}", {"agent": "slow"})
        assert (refused.status_code, *refused.json()) == (400, query.partition("=")[0])
    dry = post(api, "/api/executions/interrupt?dryRun=true", {"agent": "slow"})
    assert dry.json() == {"count": 2, "dryRun": True}
    assert post(api, "/api/executions/interrupt", {"agent": "slow"}).json()["count"] == 2
    post(api, "/api/agents/slow/resume")
    retry = {"status": "interrupted", "since": "1h"}
    assert [post(api, "/api/executions/retry", retry).json()["count"] for _ in "12"] == [3, 0]
    bay.expect(3, status="done")


def test_a_bulk_retry_repeats_what_went_well_only_if_that_is_named(bay, api):
    bay.recipe("inverse", "async def run(ctx):\n    return str(1 / ctx.request.payload)\n")
    bay.route("r", "job")
    bay.policy(debounce={"work": 100})
    for payload, subject in [(0, None), (1, None), (2, "s"), (3, "s")]:
        bay.publish("job", payload, subject=subject)
    bay.expect(reason="superseded")
    bay.advance(101)
    bay.quiet()
    for named, count in [({}, 1), ({"status": "done"}, 2), ({"reason": "superseded"}, 1)]:
        asked = {"route": "r", "dryRun": True, **named}
        assert post(api, "/api/executions/retry", asked).json()["count"] == count
    assert post(api, "/api/executions/retry", {"since": "8h"}).json()["count"] == 1
    [again] = bay.executions(routed_by="retry")
    assert again.event.payload == 0


def test_a_typo_in_a_query_never_looks_like_an_empty_result(api):
    assert api.get("/api/executions?reason=qouta").json() == {"reason": ['did you mean "quota"?']}
    assert api.get("/api/executions?reason=maxTokens").json()["results"] == []
    assert api.get("/api/roster?agent=a").json() == {"agent": ['unknown key "agent"; remove it']}


def test_pages_hold_each_execution_once_and_filter_by_time(bay, api):
    ids = [post(api, "/api/executions", {"skill": "none"}).json()["id"] for _ in range(5)]
    found = list(pages(api, "/api/executions/?limit=2"))
    assert [len(page) for page in found] == [2, 2, 1]
    assert [row["id"] for page in found for row in page] == ids[::-1]
    for bound, expected in [("since", ids[2:]), ("until", ids[:2])]:
        [page] = pages(api, "/api/executions?" + urlencode({bound: found[1][0]["createdAt"]}))
        assert [row["id"] for row in page] == expected[::-1]
    for query in ("limit=1001", "status=don", "since=soon", "stauts=done", "agent=%00"):
        assert list(api.get(f"/api/executions?{query}").json()) == [query.partition("=")[0]]


def test_a_search_for_events_is_bounded_and_misses_none(bay, api, monkeypatch):
    monkeypatch.setattr(events, "SEARCHED", 4)
    published = [bay.publish("rare.x" if n % 7 == 0 else "common").id for n in range(15)]
    found = list(pages(api, "/api/events?topic=rare.*"))
    assert [event["id"] for page in found for event in page] == published[::-7]
    assert len(found) == 4
    common = [event for page in pages(api, "/api/events?topic=common&limit=2") for event in page]
    assert len(common) == 12


def test_an_unmatched_event_is_replayed_through_a_new_route(bay, api):
    early = bay.publish("early", {"n": 1})
    bay.quiet()
    bay.recipe("echo", "async def run(ctx):\n    return ctx.request.content\n")
    bay.route("late", "early")
    copy = post(api, f"/api/events/{early.id}/replay").json()
    bay.expect(event_id=copy["id"], text='{"n": 1}')
    [unmatched] = pages(api, "/api/events?unmatched=true&topic=early")
    assert [event["id"] for event in unmatched] == [early.id]


def test_testing_an_agent_says_whether_it_is_there(bay, api, sink):
    bay.agent("up", kind="http", url=sink.url)
    bay.agent("down", kind="http", url=f"http://127.0.0.1:{free_port()}/")
    assert [post(api, f"/api/agents/{n}/test").json()["ok"] for n in ("up", "down")] == [
        True,
        False,
    ]
    assert post(api, "/api/agents/nobody/test").status_code == 404
    assert sink.calls == []
