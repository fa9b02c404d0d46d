import pytest
from playwright.sync_api import expect

from tests.dashboard.main_path import walk_the_main_path
from tests.dashboard.steps import label, press, saved
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("wire")


def test_an_edge_is_drawn_fires_is_traced_and_is_deleted(site, visit):
    page = visit(site, "/", user=None)
    walk_the_main_path(page, site)


def test_a_route_is_made_and_disabled_by_keyboard_alone(site, canvas):
    page = canvas()

    def tab_to(target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    tab_to(page.locator('.trigger[data-topic="cron.leap"]'))
    page.keyboard.press("Enter")
    tab_to(page.get_by_label("This agent"))
    page.keyboard.type("q")
    tab_to(page.get_by_label("Runs this skill"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="triage-on-cron-leap")).to_be_focused()
    page.keyboard.press("Escape")
    expect(label(page, "triage-on-cron-leap")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator('.node[data-agent="quinn"]')).to_be_focused()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Disable"))
    page.keyboard.press("Enter")
    expect(label(page, "triage-on-cron-leap")).to_contain_class("disabled")
    assert saved(site, "triage-on-cron-leap")["enabled"] is False
    expect(page.get_by_role("heading", name="triage-on-cron-leap")).to_be_focused()


def test_a_save_changes_only_the_line_that_was_edited(site, canvas):
    text = "description: |\n  One.\n  Two.\nwhen: {topic: a.b}  # why\nthen:\n  skill: triage\n"
    site.write("routes.d/by.hand.yaml", text)
    page = canvas("route/by.hand")
    press(page, "review")
    press(page, "Save")
    expect(label(page, "by.hand")).to_contain_text("review")
    assert (site.root / "routes.d/by.hand.yaml").read_text() == text.replace("triage", "review")


def test_the_form_backtests_and_refuses_bad_topics_and_taken_names(site, canvas, visit, wire):
    visit.tolerate("status of 400")
    visit.tolerate("status of 412")
    wire("taken", "kept.as.it.was")
    for _ in range(3):
        site.publish("orders.paid")
    page = canvas("new?topic=orders.*&agent=quinn")
    expect(page.locator(".backtest")).to_contain_text("Would have fired 3 times")
    page.get_by_label("When this topic fires").fill("orders*")
    expect(page.get_by_text("a wildcard stands for whole words")).to_be_visible()
    page.get_by_label("When this topic fires").fill("orders.#")
    page.get_by_label("Name").fill("taken")
    press(page, "Create route")
    expect(page.get_by_text("A route already has this name.")).to_be_visible()
    assert saved(site, "taken")["when"] == {"topic": "kept.as.it.was"}


def test_a_hand_edit_shows_in_every_tab_and_is_not_overwritten(site, canvas, visit, wire):
    visit.tolerate("status of 412")
    wire("shared", "first.topic")
    typing, watching = canvas("route/shared"), canvas("route/shared")
    typing.get_by_label("Description").fill("mine")
    press(watching, "YAML")
    site.route("shared", "second.topic", "review", "quinn")
    for page in (typing, watching):
        expect(label(page, "shared")).to_contain_text("review")
    expect(watching.locator("pre")).to_contain_text("second.topic")

    press(typing, "Save")
    expect(typing.get_by_text("nothing was saved")).to_be_visible()
    press(typing, "Load it")
    expect(typing.get_by_label("When this topic fires")).to_have_value("second.topic")
    expect(typing.get_by_label("Description")).to_have_value("mine")
    typing.get_by_label("Name").fill("renamed")
    press(typing, "Save")
    expect(label(watching, "renamed")).to_contain_text("review")
    assert saved(site, "renamed")["description"] == "mine"
    watching.get_by_role("link", name="History").first.click()
    by_hand = watching.locator(".change").filter(has_text="route sharedin its file")
    expect(by_hand.first).to_contain_text("+  topic: second.topic")


def test_what_is_wrong_with_a_route_is_marked_on_it(site, canvas, wire):
    wire("lost", "a.b", agent="nobody")
    wire("circle", "agent.outcome.quinn.#")
    wire("cracked", "c.d")
    site.write("routes.d/cracked.yaml", "when: [")
    page = canvas()
    for route, state in {"lost": "unresolved", "circle": "loop", "cracked": "broken"}.items():
        expect(label(page, route)).to_contain_class(state)
    expect(page.locator(".problems summary b")).to_have_text("1 error, 2 warnings")
    page.get_by_label("Search routes").fill("circ")
    expect(page.locator(".label")).to_have_count(1)
    site.write("routes.d/never-loaded.yaml", "when: [")
    page.goto("/system/#/route/never-loaded")
    expect(page.locator(".panel .note")).to_contain_text("never-loaded.yaml:1: not valid YAML")


def test_an_unmatched_event_is_explained_and_is_one_click_from_a_route(site, canvas, wire):
    wire("near", "builds.main.failed")
    event = site.publish("builds.Main.failed")
    until(lambda: site.get(f"/api/events/{event['id']}")["matched"] == 0)
    page = canvas(f"explain?event={event['id']}")
    expect(page.locator(".finding.warn").filter(has_text="near")).to_contain_text("case")
    strays = page.locator(".finding").filter(has_text="Why?")
    expect(strays.first).to_contain_text("builds.Main.failed")
    site.publish("arrived.later")
    strays.filter(has_text="arrived.later").get_by_role("link", name="New route").click()
    expect(page.get_by_label("When this topic fires")).to_have_value("arrived.later")
