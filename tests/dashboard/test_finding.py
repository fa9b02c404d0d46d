"""People find work by time, and routes by what they say."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.dashboard.steps import label, press

FAILS = """
async def run(ctx):
    if ctx.request.content == "bad":
        raise ValueError("the disk is full")
    return "fine"
"""


def ids(page):
    return page.locator("tbody tr").evaluate_all("rows => rows.map(row => row.dataset.id)")


def test_older_skips_nothing_that_arrived_while_the_list_was_open(site, canvas, wire):
    wire("flood", "flood.in", agent="nobody")
    page = canvas("executions?route=flood")
    expect(page.get_by_text("None like that")).to_be_visible()
    site.post("/api/events", [{"topic": "flood.in"}] * 80)
    newest_first = [each["id"] for each in site.expect(80, route="flood")]
    expect(page.locator(".list-head .count")).to_have_text("80 executions")
    expect(page.locator("tbody tr").first).to_have_attribute("data-id", newest_first[0])
    first_page = ids(page)
    page.get_by_role("link", name="Older").click()
    expect(page.locator("tbody tr")).to_have_count(30)
    assert first_page + ids(page) == newest_first
    expect(page.get_by_role("link", name="Older")).to_be_hidden()


def test_errors_are_found_by_time_with_their_cause_and_retried_in_bulk(site, canvas, wire):
    site.recipe("fragile", FAILS)
    wire("night", "night.job", "work", "fragile")
    for count, content in enumerate(("bad", "good", "bad"), 1):
        site.publish("night.job", {"content": content})
        site.expect(count, route="night")
    site.expect(2, route="night", status="error")
    page = canvas("executions?route=night", timezone_id="Asia/Tokyo")
    expect(page.locator("td.result").first).to_have_text("ValueError: the disk is full")

    def in_tokyo(minutes):
        return f"{datetime.now(UTC) + timedelta(hours=9, minutes=minutes):%Y-%m-%dT%H:%M}"

    page.get_by_label("From").fill(in_tokyo(10))
    expect(page.get_by_text("None like that")).to_be_visible()
    page.get_by_label("From").fill(in_tokyo(-10))
    expect(page.locator(".list-head .count")).to_have_text("3 executions")
    press(page, "Retry all…")
    expect(page.locator("dialog li")).to_have_text(["2 error"])
    site.publish("night.job", {"content": "bad"})  # which the question did not count
    site.expect(3, route="night", status="error")
    press(page, "Retry 2")
    expect(page.get_by_text("Retried 2 executions.")).to_be_visible()
    site.expect(5, route="night", status="error")
    page.get_by_label("Unmended").check()
    expect(page.locator(".list-head .count")).to_have_text("3 executions")


def test_routes_are_found_by_description_and_from_their_agent(canvas, wire):
    wire("named", "a.b", description="Pages the on-call engineer")
    wire("by-skill", "c.d", "review", None)
    page = canvas(viewport={"width": 390, "height": 800})
    page.get_by_label("Search routes").fill("on-call")
    expect(page.locator(".label")).to_have_count(1)
    page.goto("/system/#/agent/quinn")
    expect(page.locator(".panel .path a")).to_have_text(["by-skill", "named"])
    press(page, "Focus")
    expect(page.locator(".side")).to_be_hidden()
    expect(label(page, "by-skill")).to_be_visible()


def test_explain_takes_the_content_that_keywords_look_at(site, canvas):
    skills = [{"name": "fix", "keywords": ["crash"]}]
    site.agent("medic", kind="http", url="http://127.0.0.1:9/run", skills=skills)
    site.get("/api/graph")
    page = canvas("explain?topic=message.inbound.slack.C1")
    expect(page.get_by_text("Nothing would fire.")).to_be_visible()
    page.get_by_label("Content").fill("a crash at login")
    press(page, "Explain")
    expect(page.locator(".finding.good")).to_contain_text("medic runs fix")
