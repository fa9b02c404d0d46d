"""A click acts on what the person was looking at."""

from playwright.sync_api import expect

from tests.dashboard.steps import double_click, label, press, rest_on


def test_a_card_that_someone_else_answers_stays_and_says_so(site, canvas, wire):
    wire("ship", "ship.*", "deploy")
    for count, place in enumerate(("staging", "prod-us"), 1):
        site.publish(f"ship.{place}", {"content": "Release 7"}, subject=place)
        site.expect(count, route="ship", status="pending")
    quick, slow = canvas("executions?route=ship"), canvas("approvals")
    quick.locator("tr", has_text="staging").get_by_role("link", name="Review").click()
    expect(quick.locator(".approval dd b")).to_have_text(["staging"])
    cards = slow.locator(".approval")
    expect(cards.last.locator("dd")).to_have_text(["prod-us", "ship.prod-us", "Release 7", "ship"])
    below = cards.last.bounding_box()
    click = rest_on(cards.first.get_by_role("button", name="Approve"))
    quick.get_by_role("button", name="Reject").first.click()
    expect(cards.first).to_contain_text("Rejected by admin")
    click()
    assert cards.last.bounding_box() == below
    press(slow, "Clear answered")
    expect(cards).to_have_count(1)
    assert [each["subject"] for each in site.get("/api/approvals")["results"]] == ["prod-us"]
    site.post("/api/executions/interrupt", {"route": "ship"})
    expect(cards).to_contain_text("Withdrawn")


def test_approvals_past_the_first_page_can_be_reached(site, canvas, wire):
    wire("many", "many.ship", "deploy")
    site.post("/api/events", [{"topic": "many.ship"}] * 52)
    site.expect(52, route="many", status="pending")
    page = canvas("approvals")
    expect(page.get_by_text("the oldest 50 of 52")).to_be_visible()
    press(page, "Show more")
    expect(page.locator(".approval")).to_have_count(52)
    page.close()
    site.post("/api/executions/interrupt", {"route": "many"})


def test_rows_and_their_buttons_hold_still_under_the_pointer_and_the_focus(site, canvas, wire):
    wire("still", "still.ship", "deploy")
    site.publish("still.ship")
    [first] = site.expect(route="still", status="pending")
    pointing, tabbing = canvas("executions?route=still"), canvas("executions?route=still")
    click = rest_on(pointing.get_by_role("button", name="Interrupt", exact=True))
    tabbing.get_by_role("link", name="Review").focus()
    tabbing.keyboard.press("Tab")
    site.publish("still.ship")
    for page in (pointing, tabbing):
        expect(page.get_by_role("button", name="Show 1 more")).to_be_visible()
        expect(page.locator("tbody tr")).to_have_count(1)
    click()
    assert site.expect(route="still", status="interrupted")[0]["id"] == first["id"]
    for page in (pointing, tabbing):
        expect(page.locator("tbody .badge")).to_have_text(["interrupted"])
    expect(pointing.locator("tbody button")).to_have_text("Interrupt")
    expect(pointing.locator("tbody button")).to_be_disabled()
    pointing.mouse.move(0, 0)
    expect(pointing.locator("tbody button")).to_have_text(["Interrupt", "Retry"])
    site.post("/api/executions/interrupt", {"route": "still"})


def test_pause_does_not_become_resume_under_the_pointer(site, canvas):
    page = canvas("agent/ava")
    click = rest_on(page.get_by_role("button", name="Pause"))
    site.post("/api/agents/ava/pause")
    expect(page.locator('.node[data-agent="ava"]')).to_contain_text("Paused")
    click()
    expect(page.get_by_text("Paused ava")).to_be_visible()
    press(page, "Resume")
    expect(page.locator('.node[data-agent="ava"]')).to_contain_text("Ready")


def test_a_cable_stays_under_the_pointer_while_routes_are_added_above_it(canvas, wire):
    wire("last", "zz.top")
    page = canvas()
    click = rest_on(label(page, "last"))
    wire("first", "aa.bottom")
    expect(page.locator(".toolbar .count")).to_have_text("2 routes")
    click()
    expect(page.get_by_role("heading", name="last")).to_be_visible()
    page.mouse.move(0, 0)
    expect(label(page, "first")).to_be_visible()


def test_a_double_click_on_any_action_sends_one_request(site, canvas, wire):
    page, sent = canvas("new?topic=twice.over&agent=quinn&skill=deploy"), []
    page.on("request", lambda r: r.method != "GET" and sent.append(r.url.rpartition("/")[2]))

    def twice(name, then):
        button = page.get_by_role("button", name=name, exact=True).first
        double_click(button, lambda: expect(page.get_by_text(then).first).to_be_visible())

    twice("Create route", "is live")
    twice("Disable", "Disabled deploy-on")
    twice("Enable", "Enabled deploy-on")
    press(page, "Test")
    twice("Send test event", "Open its trace")
    page.get_by_role("link", name="Open its trace").click()
    twice("Interrupt", "Interrupted.")
    twice("Retry", "Retried")
    page.goto("/system/#/agent/quinn")
    twice("Pause", "Paused quinn")
    twice("Resume", "Resumed quinn")
    route = "deploy-on-twice-over"
    assert sent == ["routes", route, route, "events", "interrupt", "retry", "pause", "resume"]
    site.post("/api/executions/interrupt", {"route": route})
