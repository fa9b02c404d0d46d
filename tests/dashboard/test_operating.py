from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD

MARKUP = '<img src=x onerror="document.title=1"><b id="injected">bold</b>'
MAKE_VIEWER = f"""
from django.contrib.auth.models import Group, User
vera = User.objects.create_user("vera", password="{PASSWORD}", is_staff=True)
vera.groups.add(Group.objects.get(name="viewer"))
"""
RECIPE = """
async def run(ctx):
    helper = ctx.runtime.spawn(ctx.runtime.root, "quinn", skill="review")
    ctx.runtime.wake(helper, ctx.request.content)
    return await ctx.runtime.wait(helper)
"""


def go(page, place):
    page.goto(f"/system/#/{place}")


def test_the_page_has_a_strict_policy_and_needs_a_login(site, canvas):
    page = canvas()
    policy = page.request.get("/system/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert b'name="password"' in site.request("GET", "/system/", key=None).body


def test_the_theme_is_the_admins(canvas):
    page = canvas(color_scheme="light")
    for _ in ("light", "dark"):
        page.get_by_label("Switch the theme").click()
    expect(page.locator("html")).to_contain_class("dark")
    page.get_by_role("link", name="Admin", exact=True).click()
    page.wait_for_url("**/admin/")
    expect(page.locator("html")).to_contain_class("dark")


def test_users_text_stays_text_from_approval_to_trace(site, canvas, wire):
    wire("risky", "<i>.ship", "deploy", description=MARKUP)
    page = canvas("approvals")
    correlation = f"{MARKUP}/?#%+&"
    hiding = {"content": f"{MARKUP}\u202egnp.exe\U000e0100"}
    site.publish("<i>.ship", hiding, correlationId=correlation, subject=MARKUP)
    expect(page.locator(".approval pre")).to_contain_text("\\u202egnp.exe\\U000e0100")
    expect(page.locator(".approval pre")).to_contain_text("<img src=x")
    expect(page.locator("#waiting")).to_have_text("1")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()

    for place, text in {
        "executions?route=risky": MARKUP,
        f"trace/{quote(correlation, safe='')}": MARKUP,
        "history": "<img src=x",
        "route/risky": "<i>.ship",
    }.items():
        go(page, place)
        expect(page.locator("main")).to_contain_text(text)
        expect(page.locator("main :is(img, i, #injected)")).to_have_count(0)


def test_a_double_click_does_not_approve_the_next_one_too(site, canvas, wire):
    wire("twice", "twice.ship", "deploy")
    page = canvas("approvals")
    for count, content in enumerate(("first", "second"), 1):
        site.publish("twice.ship", {"content": content})
        expect(page.locator(".approval")).to_have_count(count)
    page.get_by_role("button", name="Approve").first.click()
    expect(page.locator(".approval:not(.settled) pre")).to_have_text(["second"])
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Reject").last.click()
    assert len(site.expect(route="twice", reason="rejected")) == 1


def test_a_viewer_sees_no_control_that_they_cannot_use(site, canvas, wire):
    assert site.command("shell", "-c", MAKE_VIEWER).returncode == 0
    wire("watched", "watched.ship", "deploy")
    site.publish("watched.ship")
    [waiting] = site.expect(route="watched", status="pending")
    page = canvas(user="vera")
    for place, drawn, buttons in [
        ("route/watched", ".panel .facts", ["Route", "YAML"]),
        ("agent/quinn", ".panel .usage", ["Focus"]),
        ("new", ".panel .note", []),
        ("", ".palette", []),
        ("executions", "tbody tr", []),
        ("approvals", ".approval", ["Clear answered"]),
        ("usage", ".agent-row", []),
        ("explain?topic=no.route", ".finding", ["Explain"]),
    ]:
        go(page, place)
        expect(page.locator(drawn).first).to_be_visible()
        expect(page.locator("main button:not([hidden])")).to_have_text(buttons)
        expect(page.locator('main a:is([href^="#/new"], [href^="/admin/"])')).to_have_count(0)
    site.post(f"/api/executions/{waiting['id']}/interrupt")


def test_it_reconnects_and_catches_up(site, canvas, wire):
    page, sockets, reachable = canvas(), [], [True]

    def relay(socket):
        if reachable:
            socket.connect_to_server()
            sockets.append(socket)
        else:
            socket.close()

    page.route_web_socket("**/api/bus/subscribe*", relay)
    page.reload()
    expect(page.locator("#connection")).to_have_text("Live")
    before = site.get("/api/executions")  # for a fetch that the first connection may still cause
    page.route("**/api/executions?*", lambda route: route.fulfill(json=before))
    reachable.clear()
    sockets[0].close()
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    wire("meanwhile", "while.away")
    site.publish("while.away", {"content": "missed by the socket"})
    site.expect(route="meanwhile", status="done")
    expect(page.get_by_text("missed by the socket")).to_have_count(0)
    page.unroute("**/api/executions?*")
    reachable.append(True)
    expect(page.get_by_text("missed by the socket")).to_be_visible()
    expect(page.locator('.label[data-route="meanwhile"]')).to_be_visible()


def test_an_agent_is_paused_and_its_quota_and_tokens_are_shown(site, canvas, wire):
    wire("metered", "metered.work", "work", "ava")
    page = canvas("agent/ava")
    node = page.locator('.node[data-agent="ava"]')
    page.get_by_role("button", name="Pause").click()
    expect(node).to_contain_text("Paused")
    expect(page.locator(".panel .note")).to_contain_text("Paused by admin")
    site.publish("metered.work")
    expect(node).to_contain_text("1 queued")
    page.get_by_role("button", name="Resume").click()
    site.expect(route="metered", status="done")

    go(page, "executions?route=metered")
    for count in (2, 3):
        page.locator("tbody tr").first.get_by_role("button", name="Retry").click()
        page.get_by_role("button", name="Show 1 more").click()
        expect(page.locator("tbody tr")).to_have_count(count)
        expect(page.locator("tbody tr").first.get_by_role("button", name="Retry")).to_be_enabled()
    expect(page.locator("tbody tr").first.locator(".reason")).to_have_text("quota")
    page.get_by_label("Filter by status").select_option("done")
    expect(page.locator("tbody .badge")).to_have_text(["done", "done"])

    go(page, "usage")
    expect(page.locator(".agent-row").first).to_contain_text("2 of 2 executions in 1 h")
    expect(page.get_by_role("row", name="metered").locator(".total")).to_have_text("240")


def test_a_test_event_leads_to_a_trace_with_the_recipes_handles(site, canvas, wire):
    site.recipe("lead", RECIPE)
    wire("led", "led.*", "work", "lead")
    page = canvas("route/led")
    page.get_by_role("button", name="Test", exact=True).click()
    page.get_by_label("Payload").fill("{")
    page.get_by_role("button", name="Send test event").click()
    expect(page.get_by_text("This is not JSON")).to_be_visible()
    page.get_by_label("Payload").fill('{"content": "look at this"}')
    page.get_by_role("button", name="Send test event").click()
    page.get_by_role("link", name="Open its trace").click()
    expect(page.locator(".step b")).to_have_text(
        ["led.test", "lead · work", "quinn.1", "agent.outcome.lead.work.done"]
    )
    page.get_by_text("quinn.1").click()
    said = ["cost unknown · 120 tokens", "look at this", "look at this"]
    expect(page.locator(".said pre")).to_have_text(said)


@pytest.mark.usefixtures("wire")
def test_a_large_workspace_has_no_overlap_and_a_flood_adds_no_rows(site, canvas):
    for number in range(200):
        site.route(f"r{number}", f"load.{number % 90}", "triage", f"ghost{number % 20}")
    site.get("/api/graph")
    page = canvas()
    expect(page.locator(".label")).to_have_count(200)
    for column in (".trigger", ".label", ".agent"):
        spans = page.locator(column).evaluate_all(
            "all => all.map(node => node.getBoundingClientRect()).map(b => [b.top, b.bottom])"
        )
        edges = [edge for span in sorted(spans) for edge in span]
        assert edges == sorted(edges)
    site.post("/api/events", [{"topic": f"load.{number}"} for number in range(90)])
    expect(page.locator("tbody .reason")).to_have_text(["target_unresolved"] * 20)
