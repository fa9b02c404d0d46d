"""One event, an A2A agent, a model with a tool, an approval, and kill -9 at every stage."""

from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.model_server import Reply, use
from tests.support.waiting import until

RECIPE = """
async def run(ctx):
    rt, text = ctx.runtime, ctx.request.content
    for agent in "researcher", "writer":
        handle = rt.spawn(rt.root, agent)
        rt.wake(handle, text)
        text = (await rt.wait(handle)).text
    return text if (await ctx.ask("Publish?")).approved else "withheld"
"""


def test_it_finishes_repeats_nothing_finished_and_shows_its_tokens(server, serve, model, tools):
    remote = serve(A2aServer(streaming=False))
    model.scripts["m"] = [use("add", a=1, b=2), use("slow"), Reply("Done {last}.", held=True)]
    server.agent("researcher", url=remote.url)
    server.agent("writer", **model.agent(), mcp=[{"url": f"{tools.url}/mcp"}])
    server.recipe("editor", RECIPE)
    server.route("r", "t", agent="editor")
    event = server.start().publish("t", {"content": "hold"})

    until(lambda: len(remote.headers) > 1)  # it polls, so it has stored the task's id
    for far in remote, tools, model:
        until(lambda far=far: far.held, timeout=60, what=lambda: server.log)
        server.kill()
        far.release()
        server.start()
    [waiting] = server.expect(status="pending")
    server.kill()
    server.start()
    answer = {"pendingId": waiting["pending"][0]["id"], "approved": True}
    server.post(f"/api/executions/{waiting['id']}/answer", answer)

    assert server.expect(status="done")[0]["text"] == "Done at last."
    assert len(remote.heard) == 1
    assert tools.heard == ["add 1 2", "slow", "slow"]
    assert [len(request["messages"]) for request in model.heard] == [2, 4, 6, 6]
    [execution] = server.get(f"/api/traces/{event['correlationId']}")["executions"]
    tree = execution["tree"]
    tokens = {node["agent"]: node["usage"]["totalTokens"] for node in [tree, *tree["children"]]}
    assert tokens == {"editor": 40, "researcher": 10, "writer": 30}
