"""No screen claims what did not happen, or hides what did."""

from playwright.sync_api import expect

from tests.dashboard.steps import label, press

LEADS = """
async def run(ctx):
    helper = ctx.runtime.spawn(ctx.runtime.root, "quinn", skill="review")
    ctx.runtime.wake(helper, "look")
    return await ctx.runtime.wait(helper)
"""


def test_the_test_tab_says_what_became_of_each_event(site, canvas, visit, wire):
    visit.tolerate("status of 403")
    wire("tried", "tried.*", sample={"topic": "tried.once", "payload": {"content": "a sample"}})
    site.publish("tried.really", {"content": "a real one"})
    page = canvas("route/tried")
    press(page, "Test")
    result = page.locator("form [role=status]")
    press(page, "Send test event")
    expect(result).to_contain_text("quinn triagedonea sample")
    for topic, said in {
        "agent.x": "Not sent. Only Patchbay",
        "no.route": "started nothing",
    }.items():
        page.get_by_label("Topic").fill(topic)
        press(page, "Send test event")
        expect(result).to_contain_text(said)
        expect(result).not_to_contain_text("done")
    page.reload()
    press(page, "Test")
    page.get_by_role("button", name="Latest real event").click()
    expect(page.get_by_label("Topic")).to_have_value("tried.really")
    assert "a real one" in page.get_by_label("Payload").input_value()


def test_a_chain_reads_from_the_top_and_is_tested_from_its_start(canvas, wire):
    wire("cause", "chain.start")
    wire("effect", "agent.outcome.quinn.triage.done", "work", "ava")
    page = canvas("route/effect")
    assert label(page, "cause").bounding_box()["y"] < label(page, "effect").bounding_box()["y"]
    press(page, "Test")
    press(page, "Send test event")
    expect(page.locator(".started .item")).to_have_text(["quinn triagedone", "ava workdone"])


def test_a_failed_backtest_says_so(canvas, visit):
    visit.tolerate("status of 503")
    page = canvas("new?topic=a.b")
    expect(page.locator(".backtest")).to_contain_text("Would not have fired")
    page.route("**/api/backtest*", lambda r: r.fulfill(status=503, json={"detail": "Away."}))
    page.get_by_label("When this topic fires").fill("c.d")
    expect(page.locator(".backtest")).to_have_text("The backtest failed: Away.")


def test_a_broken_file_shows_in_every_view_with_its_line(site, canvas, wire):
    wire("cracked", "a.b")
    site.write("routes.d/cracked.yaml", "when: {topic: a.b}\nthen: {skill: triage}\nenabeld: no\n")
    page = canvas("usage")
    expect(page.locator(".problems summary")).to_contain_text("routes.d/cracked.yaml:3: unknown")
    page.goto("/system/#/route/cracked")
    press(page, "YAML")
    expect(page.locator(".numbered .bad")).to_have_text("enabeld: no")
    expect(page.locator("figcaption").last).to_have_text("The last good version, which runs")


def test_work_held_by_a_pause_says_so_inside_a_recipe_too(site, canvas, wire):
    site.recipe("lead", LEADS)
    wire("direct", "held.work")
    wire("led", "held.work", "work", "lead")
    site.post("/api/agents/quinn/pause")
    page = canvas("executions")
    site.publish("held.work")
    held = page.locator("td.result").filter(has_text="has paused quinn")
    expect(held).to_have_count(2)
    site.post("/api/agents/quinn/resume")
    expect(held).to_have_count(0)
