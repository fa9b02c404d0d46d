from playwright.sync_api import expect

from tests.dashboard.main_path import furnish
from tests.support.server import PASSWORD


def test_the_views_tell_the_truth_though_every_frame_is_thinned_out(server, agent, visit):
    server.constants = {"routesapp.reports.thinning.BURST": 0}
    furnish(server, agent)
    server.route("flood", "flood", "triage", "quinn")
    server.route("ship", "ship", "deploy", "quinn")
    server.start()
    page = visit(server, "/system/#/approvals", password=PASSWORD)
    expect(page.locator("#connection")).to_have_text("Live")
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    flood = [{"topic": "flood"}] * 30
    server.post("/api/events", [*flood, {"topic": "ship", "payload": {"content": "v2"}}, *flood])
    expect(page.locator(".approval pre")).to_have_text("v2")
    expect(page.locator("#waiting")).to_have_text("1")

    page.goto("/system/#/executions")
    expect(page.locator("tbody tr").first).to_be_visible()
    server.post("/api/events", [{"topic": "flood", "payload": {"content": "later"}}] * 30)
    rows = page.get_by_role("row").filter(has_text="later")
    expect(rows.locator(".badge")).to_have_text(["done"] * 30)
