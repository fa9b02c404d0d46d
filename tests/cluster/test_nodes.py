"""Two `serve`s and a `worker`, started together on an empty database."""

import asyncio
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from routesapp.server.cluster.request_limit import AT_ONCE
from tests.support.cluster import Cluster, Feed
from tests.support.loopback import Sink, hang
from tests.support.waiting import until

WHERE = """
    import os

    async def run(ctx):
        return str(os.getpid())
"""


@pytest.fixture(scope="module")
def sink():
    sink = Sink()
    answers = {"hang": hang, "narrow": lambda body: asyncio.sleep(0.05, {"text": "ok"})}
    sink.answer = lambda body: answers.get(body["skill"], lambda body: {"text": "ok"})(body)
    yield sink
    sink.close()


@pytest.fixture(scope="module")
def cluster(services, sink, tmp_path_factory):
    with Cluster(services, tmp_path_factory.mktemp("cluster")) as cluster:
        for name, keys in {
            **{name: {} for name in ("plain", "once", "cool", "hang", "tick")},
            "narrow": {"concurrency": 3},
            "metered": {"quota": {"executions": 5}},
            "deploy": {"skills": [{"name": "deploy", "destructive": True}]},
        }.items():
            cluster.agent(name, **{"kind": "http", "url": sink.url, "skills": [name], **keys})
            cluster.route(name, name, name)
        cluster.recipe("where", WHERE, skills=["where"])
        cluster.route("where", "where", "where")
        cluster.policy(cooldowns={"cool": 600})
        cluster.start(cluster.serve(), cluster.serve(), cluster.worker().give_port())
        yield cluster
        assert "Traceback" not in cluster.logs(), cluster.logs()


@pytest.fixture
def fronts(cluster):
    """The two that serve. The first is not the elected one."""
    elected = cluster.elected()
    return sorted(cluster.nodes[:2], key=lambda node: node is elected)


def publish_through_both(fronts, topic, count, **fields):
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(lambda n: fronts[n % 2].publish(topic, **fields), range(count)))


def calls(sink, skill):
    return [body for body in sink.bodies if body["skill"] == skill]


def test_one_node_is_elected_and_every_node_is_listed(cluster, fronts):
    workspace = fronts[0].get("/api/workspace")
    assert {node["name"]: (node["elected"], node["hash"]) for node in workspace["nodes"]} == {
        node.name: (node is cluster.elected(), workspace["hash"]) for node in cluster.nodes
    }
    assert cluster.logs().count("is elected") == 1
    assert cluster.logs().count("User:") == 1


def test_every_node_runs_work(cluster, fronts):
    def ran_everywhere():
        publish_through_both(fronts, "where", 10)
        ran_in = {x["text"] for x in fronts[0].expect(agent="where", status="done")}
        return ran_in == {str(node.process.pid) for node in cluster.nodes}

    until(ran_everywhere)


def test_a_worker_with_a_port_serves_its_health_and_metrics_and_no_more(cluster):
    worker = cluster.nodes[2]
    assert worker.request("GET", "/health", key=None).json["status"] == "ok"
    assert b"patchbay_healthy 1.0" in worker.request("GET", "/metrics").body
    assert worker.request("GET", "/metrics", key=None).status == 401
    for method, path in (("POST", "/api/events"), ("GET", "/admin/")):
        refused = worker.request(method, path)
        assert (refused.status, "This is a worker" in refused.json["detail"]) == (404, True)


def test_an_id_sent_to_two_nodes_at_once_runs_once(fronts, sink):
    receipts = publish_through_both(fronts, "once", 20, id="the-same")
    assert Counter(receipt["duplicate"] for receipt in receipts) == {False: 1, True: 19}
    assert len(fronts[0].expect(agent="once", status="done")) == len(calls(sink, "once")) == 1


@pytest.mark.parametrize(
    ("agent", "reason", "let_through"), [("cool", "cooldown", 1), ("metered", "quota", 5)]
)
def test_a_guard_counts_what_every_node_takes_in(fronts, sink, agent, reason, let_through):
    publish_through_both(fronts, agent, 20)
    fronts[0].expect(20 - let_through, agent=agent, reason=reason)
    fronts[1].expect(let_through, agent=agent, status="done")
    assert len(calls(sink, agent)) == let_through


def test_concurrency_holds_for_the_whole_cluster(fronts, sink):
    sink.peak = 0
    publish_through_both(fronts, "narrow", 30)
    fronts[0].expect(30, agent="narrow", status="done")
    assert 1 < sink.peak <= 3


def test_an_approval_takes_one_answer_from_any_node(fronts, sink):
    fronts[0].publish("deploy")
    [waiting] = fronts[1].expect(agent="deploy", status="pending")
    assert not calls(sink, "deploy")
    path = f"/api/executions/{waiting['id']}/answer"
    answer = {"pendingId": waiting["pending"][0]["id"], "approved": True}
    with ThreadPoolExecutor(2) as threads:
        statuses = threads.map(lambda node: node.request("POST", path, answer).status, fronts)
    assert sorted(status == 409 for status in statuses) == [False, True]
    fronts[0].expect(agent="deploy", status="done")
    assert len(calls(sink, "deploy")) == 1


def test_an_interrupt_reaches_whichever_node_makes_the_call(fronts, sink):
    for _ in range(6):
        fronts[1].publish("hang")
    until(lambda: sink.in_flight == 6)
    for execution in fronts[0].expect(6, agent="hang", status="running"):
        fronts[0].post(f"/api/executions/{execution['id']}/interrupt")
    until(lambda: not sink.in_flight)
    fronts[1].expect(6, agent="hang", status="interrupted")


def test_each_node_s_feed_tells_of_the_whole_cluster_once(fronts):
    told = ["plain", "agent.skill.request", "flow.item.completed", "agent.outcome.plain.plain.done"]
    with Feed(fronts[0]) as one, Feed(fronts[1]) as other:
        chains = [receipt["correlationId"] for receipt in publish_through_both(fronts, "plain", 6)]
        heard = [(feed, chain) for feed in (one, other) for chain in chains]
        until(lambda: all(set(told) <= set(feed.topics(chain)) for feed, chain in heard))
    assert {feed.topics(chain).count(topic) for feed, chain in heard for topic in told} == {1}


def test_a_route_added_on_any_node_holds_for_the_next_event(fronts):
    route = {"name": "late", "when": {"topic": "late"}, "then": {"skill": "plain"}}
    fronts[0].post("/api/routes", route)
    fronts[0].publish("late")
    fronts[1].expect(route="late", status="done")


def test_a_schedule_fires_once_for_the_cluster(cluster, fronts):
    cluster.route("tick", "cron.second", "tick")
    cluster.source("second", kind="cron", schedule="* * * * * *")
    fronts[0].expect(3, agent="tick", status="done")
    cluster.source("second", kind="cron", schedule="* * * * * *", enabled=False)
    [(fired, seconds)] = cluster.query(
        "SELECT count(*), floor(max(received_at)) - floor(min(received_at)) + 1"
        " FROM routesapp_event WHERE topic = 'cron.second'"
    )
    assert 3 <= fired <= seconds + 1


def test_more_requests_at_once_than_postgresql_has_connections_are_all_answered(cluster, fronts):
    get = partial(fronts[0].request, "GET")
    blocked = "SELECT pid FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor(110) as threads:
        with psycopg.connect(cluster.services.postgres.url(cluster.database)) as obstacle:
            obstacle.execute("LOCK routesapp_route")
            answers = threads.map(get, ["/api/routes/plain"] * 110)
            until(lambda: len(cluster.query(blocked)) >= AT_ONCE)
        assert {answer.status for answer in answers} == {200}


def test_a_node_with_another_workspace_is_shown_and_given_no_work(cluster, fronts, tmp_path):
    shutil.copytree(cluster.root, tmp_path / "stale", ignore=shutil.ignore_patterns("where.*"))
    stale = cluster.worker(PATCHBAY_WORKSPACE=tmp_path / "stale").start()

    def shown():
        publish_through_both(fronts, "where", 2)
        problems = fronts[0].get("/api/workspace")["problems"]
        return [problem for problem in problems if stale.name in problem["message"]]

    assert "runs no work until they are the same" in until(shown)[0]["message"]
    assert fronts[0].get("/api/executions?agent=where&status=dropped")["results"] == []

    assert stale.stop() == 0
    assert stale.name not in str(fronts[0].get("/api/workspace"))
