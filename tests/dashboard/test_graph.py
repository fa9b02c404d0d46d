import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from routesapp.api.graph import WiringGraph

NOWHERE = {"kind": "http", "url": "http://127.0.0.1:1/run"}


@pytest.fixture
def graph(bay, admin_client):
    return lambda: admin_client.get("/api/graph").json()


def test_it_has_every_kind_of_path_in_the_documented_shape(bay, graph):
    skills = ["chat", {"name": "triage", "keywords": ["bug"]}]
    bay.agent("ava.2", **NOWHERE, skills=skills, subscribesTo=["alerts.#"])
    bay.source("shop.eu", kind="webhook", secretEnv="SHOP_SECRET")
    bay.route("first", "a.b", "triage")
    channel = {"platform": "github", "repo": "acme/site.js", "agent": "ava.2"}
    bay.write("channels.yaml", {"channels": [channel]})
    found = graph()
    WiringGraph.model_validate(found)
    assert [(r["agent"], r["target"]) for r in found["routes"]] == [(None, "ava.2")]
    assert [(p["routedBy"], p["topic"], p["skill"]) for p in found["implicit"]] == [
        ("channel", "message.inbound.github.acme.site~js.#", "chat"),
        ("subscription", "alerts.#", "chat"),
        ("keyword", "message.inbound.#", "triage"),
    ]
    assert found["sources"][0]["topic"] == "message.inbound.webhook.shop~eu.#"
    assert found["agents"][0]["outcomeTopic"] == "agent.outcome.ava~2.*.done"


def test_topics_come_from_the_latest_events_only(bay, graph, monkeypatch):
    monkeypatch.setattr("routesapp.dashboard.graph.RECENT_EVENTS", 4)
    for topic in ("old.one", "new.one", "new.one", "dispatch.dropped.quota", "new.two"):
        bay.publish(topic)
    assert graph()["seen"] == [
        {"topic": "new.one", "count": 2, "routed": False},
        {"topic": "new.two", "count": 1, "routed": False},
    ]


def test_more_routes_take_no_more_queries(bay, graph):
    def queries():
        graph()
        with CaptureQueriesContext(connection) as made:
            graph()
        return len(made)

    few = queries()
    for number in range(5):
        bay.route(f"r{number}", "a.b")
    assert queries() == few


def test_a_read_only_workspace_offers_controls_but_no_edits(graph, settings):
    settings.PATCHBAY_WORKSPACE_READONLY = True
    can = graph()["can"]
    assert {name for name in can if can[name]} == {
        "publish",
        "controlExecutions",
        "answerApprovals",
        "pauseAgents",
    }
