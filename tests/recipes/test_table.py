import asyncio
from pathlib import Path

import pytest

from routesapp.runtime.rehearsal import Rehearsal
from tests.recipes import table
from tests.support.loopback import hang
from tests.support.waiting import until

CASES = {
    "back_edge": "research:done → code:done → test:done → code:done → test:done → review:done",
    "suspension": "pending suspended None done idle left",
    "fan_out": "60 distinct",
    "chain": "200 hops",
    "failure": "done:False error:True done:False",
    "max_tokens": "done → done → done → incomplete, maxTokens at 30",
    "max_children": "node, node, maxChildren 2 exceeded, maxChildren 2 exceeded",
}
FOUR_STEPS = """
    async def run(ctx):
        rt = ctx.runtime
        for step in "1234":
            if step == "4":
                answer = await ctx.ask("Go on?")
            rt.wake(node := rt.spawn(rt.root, "remote"), step)
            await rt.wait(node)
        return f"approved: {answer.approved}"
"""


@pytest.fixture(scope="module")
def running(module_server):
    module_server.recipe("table", Path(table.__file__).read_text())
    module_server.agent("node", entry="table:node")
    module_server.route("table", "table", agent="table")
    return module_server.start()


@pytest.mark.parametrize("case", CASES)
async def test_in_memory(case):
    rehearsal = Rehearsal(recipes={"node": table.node})
    result = await rehearsal.run(table.run, case)
    assert (result.status, result.text) == ("done", CASES[case])
    assert {handle.state for handle in rehearsal.tree.handles} == {"closed"}
    assert asyncio.all_tasks() == {asyncio.current_task()}


@pytest.mark.parametrize("case", CASES)
def test_through_a_route(running, case):
    chain = running.publish("table", {"content": case})["correlationId"]
    [execution] = running.expect(correlationId=chain, status="done")
    assert execution["text"] == CASES[case]
    tree = running.get(f"/api/traces/{chain}")["executions"][0]["tree"]
    assert {handle["state"] for handle in tree["children"]} == {"closed"}


def test_a_kill_in_step_three_and_another_while_waiting_for_approval(running, sink):
    sink.answer = lambda body: hang() if len(sink.calls) == 3 else {"text": "ok"}
    running.agent("remote", kind="http", url=sink.url)
    running.recipe("steps", FOUR_STEPS)
    running.route("steps", "steps", agent="steps")
    until(lambda: running.request("GET", "/api/routes/steps").status == 200)
    running.publish("steps")
    until(lambda: len(sink.calls) == 3)
    running.kill()
    [waiting] = running.start().expect(agent="steps", status="pending")
    running.kill()
    answer = {"pendingId": waiting["pending"][0]["id"], "approved": True}
    running.start().post(f"/api/executions/{waiting['id']}/answer", answer)
    assert running.expect(agent="steps", status="done")[0]["text"] == "approved: True"
    assert [body["content"] for body in sink.bodies] == ["1", "2", "3", "3", "4"]
    assert len({call.headers["Idempotency-Key"] for call in sink.calls}) == 4
