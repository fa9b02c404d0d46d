from playwright.sync_api import expect

SENDS = 'async def run(ctx):\n    await ctx.send("quiet", "C1", "one too many")\n'


def test_a_queued_reply_is_cancelled_from_its_trace(site, canvas, wire):
    site.source("quiet", kind="slack", secretEnv="SECRET", enabled=False)
    site.recipe("sender", SENDS)
    wire("sends", "sends", "work", "sender")
    page = canvas(f"trace/{site.publish('sends')['correlationId']}")
    row = page.locator(".step", has_text="Reply to C1")
    expect(row.locator(".badge")).to_have_text("queued")
    row.get_by_role("button", name="Cancel this reply").click()
    expect(row.locator(".badge")).to_have_text("cancelled")
    expect(row.get_by_role("button")).to_have_count(0)
    [reply] = site.get("/api/replies")["results"]
    assert reply["detail"] == "admin cancelled it."
