"""Nothing that was typed is lost or changed."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.steps import label, press, saved
from tests.support.server import PASSWORD

LONG = 1234567890123456789


def test_a_draft_outlasts_escape_another_cable_a_reload_and_disable(site, canvas, wire):
    wire("mine", "a.b", sample={"payload": {"id": LONG}})
    wire("other", "c.d")
    page = canvas("route/mine")
    description = page.get_by_label("Description")
    description.fill("half a thought")
    page.keyboard.press("Escape")
    page.locator(".palette").get_by_role("link", name="half a thought").click()
    label(page, "other").click()
    expect(description).to_have_value("")
    label(page, "mine").click()
    page.reload()
    press(page, "Disable")
    press(page, "Enable")
    expect(page.get_by_role("button", name="Disable")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_text("Saved mine.")).to_be_visible()
    assert saved(site, "mine")["description"] == "half a thought"
    assert saved(site, "mine")["sample"] == {"payload": {"id": LONG}}
    description.fill("second thoughts")
    press(page, "Discard")
    expect(description).to_have_value("half a thought")


def test_a_field_that_two_people_changed_is_pointed_out(canvas, wire):
    wire("both", "a.b")
    slow, quick = canvas("route/both"), canvas("route/both")
    slow.get_by_label("Description").fill("slow")
    quick.get_by_label("Description").fill("quick")
    press(quick, "Save")
    press(slow, "Load it")
    expect(slow.get_by_text("Someone else has set its description to “quick”")).to_be_visible()
    expect(slow.get_by_label("Description")).to_have_value("slow")


@pytest.mark.usefixtures("wire")
def test_choosing_an_agent_replaces_only_a_skill_that_nobody_chose(canvas):
    page = canvas("new?topic=a.b")
    agent, skill = page.get_by_label("This agent"), page.get_by_label("Runs this skill")
    for offered in ("work", "triage"):
        agent.press("ArrowDown")
        expect(skill).to_have_value(offered)
    press(page, "review")
    agent.press("ArrowUp")
    expect(agent).to_have_value("ava")
    expect(skill).to_have_value("review")


def test_an_answer_outlasts_an_expired_login(site, canvas, visit, wire):
    visit.tolerate("status of 401")
    wire("late", "late.ship", "deploy")
    site.publish("late.ship")
    page = canvas("approvals")
    page.get_by_label("A note").fill("checked with ops")
    page.context.clear_cookies(name="sessionid")
    page.evaluate("document.querySelector('.approval .primary').click()")
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_label("A note")).to_have_value("checked with ops")
    press(page, "Approve")
    site.expect(route="late", status="done")


def test_a_long_integer_keeps_its_digits_from_the_test_tab_to_the_trace(canvas, wire, agent):
    wire("exact", "exact.id")
    page = canvas("route/exact")
    press(page, "Test")
    page.get_by_label("Payload").fill(f'{{"content": "hi", "id": {LONG}}}')
    press(page, "Send test event")
    expect(page.locator(".started .badge")).to_have_text("done")
    assert agent.bodies[-1]["payload"]["id"] == LONG
    page.get_by_role("link", name="Open its trace").click()
    page.get_by_text("exact.id", exact=True).click()
    expect(page.locator(".said pre")).to_contain_text(str(LONG))
