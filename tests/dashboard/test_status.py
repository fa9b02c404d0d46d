"""No screen claims what did not happen, or hides what did."""

import re

from playwright.sync_api import expect

from tests.dashboard.steps import label, press

DOCTOR = """
async def run(ctx):
    await ctx.step("re-run", lambda: None)
    raise RuntimeError("no comment")
"""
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


def test_cables_that_are_switched_off_come_last_and_stay_put(canvas, wire):
    wire("off", "a", "work", "ava", enabled=False)
    wire("on", "b")
    page = canvas("route/off")
    assert label(page, "on").bounding_box()["y"] < label(page, "off").bounding_box()["y"]
    press(page, "Enable")
    expect(label(page, "off")).to_have_class(re.compile("live"))
    assert label(page, "on").bounding_box()["y"] < label(page, "off").bounding_box()["y"]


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


def test_a_retry_names_the_steps_that_it_keeps_and_offers_a_replay(site, canvas, wire):
    site.recipe("doctor", DOCTOR)
    wire("ci", "ci.failed", "work", "doctor")
    event = site.publish("ci.failed")
    site.expect(route="ci", status="error")
    page, other = canvas(f"trace/{event['correlationId']}"), canvas("executions?route=ci")
    press(page, "Retry")
    expect(page.locator("dialog li")).to_have_text(["re-run"])
    page.locator("dialog").get_by_role("button", name="Retry").click()
    expect(other.locator(".mark")).to_have_text(["a retry", "retried: error"])
    page.mouse.move(0, 0)
    expect(page.get_by_text("a retry · kept re-run")).to_be_visible()
    page.get_by_role("button", name="Retry").last.click()
    press(page, "Replay the event")
    expect(page.locator(".step b").filter(has_text="doctor · work")).to_have_count(1)

    page.goto("/system/#/agent/doctor")
    expect(page.locator('.node[data-agent="doctor"]')).to_contain_text("Failing")
    expect(page.locator(".panel .note")).to_contain_text("RuntimeError: no comment")
