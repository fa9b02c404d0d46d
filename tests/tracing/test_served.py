"""Traces from real processes: across a kill, across nodes, and from each way in."""

import json

from tests.agents.standins.model_server import Reply, use
from tests.sources.providers import SECRET, TOKEN, from_github, issue
from tests.support.recipes import recipe
from tests.support.server import Server
from tests.support.waiting import until
from tests.tracing.collector import SENDER, TRACE, TRACEPARENT

LEAD = "await ctx.step('note', int)\nreturn await ctx.run('ava')"
ONE_TRACE = [
    "event message.inbound.github.acme.site.issues.opened",
    "  invoke_workflow lead",
    "    event agent.outcome.lead.work.done",
    "    invoke_agent ava",
    "      chat m",
    "      chat m",
    "      execute_tool add",
    "      tools/list",
    "    reply hub",
    "    step note",
]


def wire(workspace, model, tools, provider):
    """Webhook, recipe, model, tool and reply. The model holds its second answer back."""
    keys = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": provider.url}
    workspace.source("hub", kind="github", secretEnv="SECRET", **keys)
    model.scripts["m"] = [use("add", a=1, b=2), Reply("Three.", held=True)]
    workspace.agent("ava", **model.agent(), mcp=[{"url": f"{tools.url}/mcp"}])
    recipe(workspace, LEAD)
    workspace.route("all", "message.#", agent="lead")


def variables(collector):
    return {"SECRET": SECRET, "TOKEN": TOKEN, "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}


def deliver(server):
    body, headers = from_github("issues", issue())
    headers |= {"traceparent": TRACEPARENT}
    assert server.request("POST", "/hooks/hub", body, headers, key=None).status == 202


def check(collector, model, tools):
    for name in ("reply hub", "invoke_workflow lead", "event agent.outcome.lead.work.done"):
        collector.expect(name)
    assert collector.outline(SENDER) == ONE_TRACE
    assert collector.spans[0].trace == TRACE
    first, cut = (span.traceparent for span in collector.named("chat m"))
    assert [headers["traceparent"] for headers in model.headers] == [first, cut, cut]
    assert tools.heard == ["add 1 2"]


def test_one_trace_from_webhook_to_reply_across_a_kill(server, collector, model, tools, provider):
    wire(server, model, tools, provider)
    server.env |= variables(collector)
    collector.stop()  # so that the kill finds spans that are not yet sent
    server.start()
    deliver(server)
    until(lambda: model.held, 60)
    server.kill()
    collector.start()
    model.release()
    server.start()
    check(collector, model, tools)


def test_one_trace_across_the_nodes_of_a_cluster(cluster, collector, model, tools, provider):
    wire(cluster, model, tools, provider)
    first, second = (cluster.serve(**variables(collector)) for _ in range(2))
    cluster.start(first)
    deliver(first)
    until(lambda: model.held and collector.spans, 60)
    until(lambda: not cluster.query("SELECT 1 FROM routesapp_unexported"))
    cluster.start(second)
    first.kill()
    model.release()
    check(collector, model, tools)


def test_each_way_in_continues_a_trace_and_a_stop_sends_what_waits(server, collector, sink):
    server.env |= variables(collector)
    server.constants["routesapp.tracing.duty.INTERVAL"] = 600
    server.constants["routesapp.tracing.duty.LAST_SEND"] = 30
    server.source("ci", kind="webhook", secretEnv="SECRET")
    server.agent("quinn", kind="http", url=sink.url, skills=[{"name": "work", "expose": True}])
    server.route("t", "t", agent="quinn")
    server.route("all", "message.#", agent="quinn")
    server.start()
    traced = {"traceparent": TRACEPARENT}
    cloud = {"Authorization": f"Bearer {SECRET}", "Content-Type": "application/cloudevents+json"}
    event = {"specversion": "1.0", "id": "1", "source": "/ci", "type": "done", "data": {}}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    tool, accept = {"name": "quinn__work", "arguments": {"content": "a"}}, "application/json"
    ways = [
        ("/api/events", {"topic": "t"}, traced),
        ("/api/executions", {"skill": "work"}, traced),
        ("/hooks/ci", event | traced, cloud),
        ("/mcp", rpc | {"params": tool}, traced | {"Accept": accept}),
        ("/mcp", rpc | {"params": tool | {"_meta": traced}}, {"Accept": accept}),
    ]
    for path, body, headers in ways:
        assert server.request("POST", path, body, headers).status < 300, path
    server.expect(len(ways), status="done")
    server.stop()
    assert len(collector.outline(SENDER)) == 3 * len(ways)
    assert collector.spans[0].resource["service.name"] == "patchbay"


def test_with_tracing_off_nothing_of_it_is_imported(tmp_path, migrated):
    server = Server(tmp_path, migrated, fresh=True)
    wanted = "[name for name in sys.modules if 'opentelemetry' in name or '.tracing.' in name]"
    recipe(server, f"import json\nreturn json.dumps({wanted})")
    try:
        server.start().publish("lead")
        assert json.loads(server.expect(status="done")[0]["text"]) == ["routesapp.tracing.duty"]
    finally:
        server.stop()
