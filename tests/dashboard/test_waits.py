"""Waits for events, batches and skipped rows, on the canvas."""

from playwright.sync_api import expect

from tests.support.waiting import until

RECIPE = """
async def run(ctx):
    if ctx.request.content == "+1":
        return ctx.skip()
    await ctx.wait_for("build.*.passed")
    await ctx.wait_for("deploy.done", subject="v2")
"""


def test_waits_show_in_the_trace_and_explain_and_skipped_rows_can_be_hidden(site, canvas, wire):
    site.recipe("shipper", RECIPE, skills=["ship"])
    wire("ship", "ship", "ship", "shipper")
    site.publish("ship", {"content": "+1"})
    started = site.publish("ship", {"content": "go"})
    site.publish("build.web.passed")
    site.expect(agent="shipper", reason="skipped")
    until(lambda: site.expect(eventId=started["id"])[0]["detail"].endswith("the subject v2."))

    page = canvas(f"trace/{started['correlationId']}")
    expect(page.get_by_text("Waits for deploy.done")).to_be_visible()
    page.get_by_text("Waited for build.*.passed").click()
    page.get_by_role("link", name="Explain this event").click()
    expect(page.get_by_text("It ended the wait of shipper for build.*.passed.")).to_be_visible()

    page.goto("/system/#/executions?agent=shipper")
    expect(page.locator("table.executions tbody tr")).to_have_count(2)
    page.get_by_label("Hide skipped").check()
    expect(page.locator("table.executions tbody tr")).to_have_count(1)


def test_a_batched_row_leads_to_its_batch(site, canvas, wire):
    site.policy(batch={"gather": {"quiet": 600, "max": 2}})
    wire("gather", "alert", "gather")
    _, second = site.publish("alert"), site.publish("alert")
    site.expect(route="gather", reason="batched")
    page = canvas(f"trace/{second['correlationId']}")
    page.get_by_text("quinn · gather").click()
    page.get_by_role("button", name="Open its batch").click()
    expect(page.get_by_text("a batch of 2")).to_be_visible()
