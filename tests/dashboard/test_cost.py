"""One piece of work, priced by hand, costs the same on every face.

| Request                     | Tokens, times dollars for a million        | Cost     |
| gpt-4.1, first              | 600 * 2 + 400 cached * 0.5 + 100 * 8       | 0.002200 |
| claude-sonnet-4-6, its task | 500 * 3 + 2000 cached * 0.3                |          |
|                             |   + 1000 written * 3.75 + 200 * 15         | 0.008850 |
| gpt-4.1, second             | 1000 * 2 + 1000 cached * 0.5 + 50 * 8      | 0.002900 |
| poster, in the retry        | as it reports                              | 0.010000 |
"""

import json

import pytest
from aiohttp import web
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

from tests.agents.standins.canned_model import chat, message

RECIPE = """
async def run(ctx):
    plan = await ctx.run("planner")
    return await ctx.run("poster", plan.text)
"""
BY_AGENT = {"planner": 0.0051, "checker": 0.00885, "poster": 0.01}


def openai_usage(given, cached, made):
    counts = {"prompt_tokens": given, "completion_tokens": made, "total_tokens": given + made}
    return {"usage": counts | {"prompt_tokens_details": {"cached_tokens": cached}}}


def streamed_by_anthropic(output_tokens, **usage):
    events = {
        "message_start": {"message": message(reason=None, **usage) | {"content": []}},
        "content_block_start": {"index": 0, "content_block": {"type": "text", "text": "Fine."}},
        "content_block_stop": {"index": 0},
        "message_delta": {
            "delta": {"stop_reason": "end_turn"},
            "usage": {"output_tokens": output_tokens},
        },
        "message_stop": {},
    }
    lines = [f"event: {k}\ndata: {json.dumps({'type': k, **v})}\n\n" for k, v in events.items()]
    return web.Response(text="".join(lines), content_type="text/event-stream")


def answers():
    arguments = json.dumps({"agent": "checker", "prompt": "Check it."})
    task = {"id": "t", "type": "function", "function": {"name": "task", "arguments": arguments}}
    yield chat(None, "tool_calls", tool_calls=[task], body=openai_usage(1000, 400, 100))
    yield streamed_by_anthropic(
        input_tokens=500,
        cache_read_input_tokens=2000,
        cache_creation_input_tokens=1000,
        output_tokens=200,
    )
    yield chat("The plan.", body=openai_usage(2000, 1000, 50))
    yield web.Response(status=400)
    yield {"text": "Posted.", "usage": {"inputTokens": 20, "outputTokens": 10, "cost": 0.01}}


@pytest.fixture(scope="module")
def site(module_server, agent):
    """Has run the recipe, which failed at its last call, and then its retry."""
    site, script, host = module_server, answers(), agent.url.removesuffix("/run")
    agent.answer = lambda body: next(script)
    site.agent("planner", model="openai:gpt-4.1", baseUrl=host, team=["checker"])
    site.agent("checker", model="anthropic:claude-sonnet-4-6", baseUrl=host, quota={"cost": 0.01})
    site.agent("poster", kind="http", url=agent.url)
    site.recipe("lead", RECIPE)
    site.route("plan", "plan", agent="lead")
    site.policy(quota={"cost": 50, "window": 86400})
    site.start().publish("plan")
    [failed] = site.expect(status="error", timeout=120)
    site.post(f"/api/executions/{failed['id']}/retry")
    site.expect(status="done")
    return site


def test_the_api(site):
    retry, first = (row["usage"] for row in site.expect(2))
    keys = "inputTokens", "cachedTokens", "outputTokens", "totalTokens", "cost", "unpricedTokens"
    assert [first[key] for key in keys] == [6500, 3400, 350, 6850, 0.01395, 0]
    assert [retry[key] for key in keys] == [20, 0, 10, 30, 0.01, 0]
    spending = site.get("/api/spending")
    assert {row["agent"]: row["cost"] for row in spending["byAgent"] if row["cost"]} == BY_AGENT
    assert [(row["route"], row["cost"]) for row in spending["spends"]] == [("plan", 0.02395)]


def test_the_metrics(site):
    families = text_string_to_metric_families(site.request("GET", "/metrics").body.decode())
    [cost] = [family for family in families if family.name == "patchbay_cost_dollars"]
    assert {s.labels["agent"]: s.value for s in cost.samples} == pytest.approx(BY_AGENT)


def test_the_command_and_admin(site, canvas):
    retry, first = site.expect(2)
    shown = site.command("executions", "show", first["id"]).stdout
    assert "6,850 (6,500 in, 3,400 of them cached; 350 out)" in shown
    assert "$0.01395" in shown and "cost $0.00885" in shown
    assert "0 tokens, kept" in site.command("executions", "show", retry["id"]).stdout
    page = canvas()
    expect(page.locator("td.spend")).to_have_text(["$0.01", "$0.014"])
    for path, words in ("execution", "$0.01395"), ("agent", "$0.00885 of $0.01"):
        page.goto(f"/admin/routesapp/{path}/")
        expect(page.locator("#result_list")).to_contain_text(words)


def test_the_trace(site, canvas):
    page = canvas(f"trace/{site.expect()[0]['correlationId']}")
    expect(page.locator(".page > header")).to_contain_text("$0.02395")
    first, kept = (page.locator("summary", has_text="checker.").nth(n) for n in (0, 1))
    expect(first).to_contain_text("$0.00885")
    expect(kept).to_contain_text("kept from an earlier try")


def test_usage(canvas):
    page = canvas("usage")
    expect(page.locator(".spent b")).to_have_text("$0.02395")
    legends = ["poster$0.01", "checker$0.00885", "planner$0.0051", "plan$0.02395"]
    expect(page.locator(".legend li")).to_have_text(legends)
    expect(page.locator(".agent-row", has_text="All agents")).to_contain_text("$0.02395 of $50.00")
    expect(page.locator(".agent-row", has_text="poster")).to_contain_text("2 executions")
    page.get_by_role("button", name="Tokens").click()
    expect(page.locator(".legend li").last).to_have_text("plan6,880 tokens")
