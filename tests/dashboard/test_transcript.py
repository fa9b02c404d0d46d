"""The transcript in a trace and in admin."""

import pytest
from playwright.sync_api import expect

from tests.agents.standins.canned_model import chat

SECRET = "only-the-server-knows-this"
ANSWER = f"<img src=x> {'word ' * 5000}{SECRET} THE END"
RECIPE = """
async def run(ctx):
    await ctx.run("ava", "Look.")
    await ctx.ask("Go on?")
    await ctx.step("count", lambda: {"rows": 3})
"""


@pytest.fixture(scope="module")
def site(module_server, agent):
    site, usage = module_server, {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
    agent.answer = lambda body: chat(ANSWER, body={"usage": usage})
    site.env["FOR_AVA"] = SECRET
    keys = {"apiKeyEnv": "FOR_AVA", "price": {"input": 1000, "output": 2000}}
    site.agent("ava", model="openai:m", baseUrl=agent.url, systemPrompt="Be brief.", **keys)
    site.recipe("lead", RECIPE)
    site.route("lead", "lead", agent="lead")
    site.start().publish("lead")
    site.expect(status="pending", timeout=120)
    return site


def test_a_trace_loads_it_when_asked_and_keeps_it_through_a_redraw(site, canvas):
    [execution] = site.expect()
    page = canvas(f"trace/{execution['correlationId']}")
    row = page.locator(".step > summary", has_text="lead · ")
    row.locator(".what").click()
    expect(page.locator(".transcript-entry")).to_have_count(0)
    page.get_by_role("button", name="Show the transcript").click()
    expect(page.locator("[data-kind=instructions]")).to_contain_text("Be brief.")
    model = page.locator("[data-kind=model]")
    expect(model).to_contain_text("7 in, 3 out · $0.013")
    heading, texts = (model.locator(f"> {part}").bounding_box() for part in ("summary", ".texts"))
    assert (texts["x"], texts["width"]) == (heading["x"], heading["width"])
    model.get_by_role("button", name="Show all").click()
    expect(model).to_contain_text("word [secret] THE END")
    expect(page.locator(".transcript img")).to_have_count(0)

    answer = {"pendingId": execution["pending"][0]["id"], "approved": True}
    site.post(f"/api/executions/{execution['id']}/answer", answer)
    expect(row).to_contain_text("done")
    expect(model).to_contain_text("THE END")
    page.get_by_role("button", name="Refresh the transcript").click()
    expect(page.locator(".transcript-entry", has_text="count")).to_contain_text('"rows": 3')


def test_admin_shows_it_on_a_page_of_its_own(site, visit):
    page = visit(site, f"/admin/routesapp/execution/{site.expect()[0]['id']}/change/")
    page.get_by_role("link", name="Transcript").click()
    model = page.locator(".pb-entry", has_text="openai:m")
    expect(model).to_contain_text("7 in, 3 out · $0.013")
    expect(model).to_contain_text(ANSWER.replace(SECRET, "[secret]"))
    assert SECRET not in page.content()
