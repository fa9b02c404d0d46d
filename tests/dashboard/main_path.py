"""What every browser, and every way of reaching the canvas, must be able to do."""

from playwright.sync_api import expect

from tests.dashboard.steps import label, press, saved
from tests.support.server import PASSWORD

RECORD_PULSES = """() => new MutationObserver((changes) => {
    for (const spark of changes.flatMap((change) => [...change.addedNodes])) {
        if (spark.getAnimations().length) document.body.dataset.pulsed = spark.dataset.cable;
    }
}).observe(document.querySelector(".pulses"), {childList: true})"""


def furnish(server, agent):
    """Two agents, and a schedule that is never due during a test."""
    skills = ["triage", "review", {"name": "deploy", "destructive": True}]
    server.agent("quinn", kind="http", url=agent.url, skills=skills)
    server.agent("ava", kind="http", url=agent.url, quota={"executions": 2})
    server.source("leap", kind="cron", schedule="0 3 29 2 *")
    return server


def walk_the_main_path(page, site):
    """From the login page: draw a route, see it fire, open its trace, and delete it."""
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#connection")).to_have_text("Live")
    expect(page.get_by_text("to make your first route")).to_be_visible()

    page.locator('.trigger[data-topic="cron.leap"] .port').hover()
    page.mouse.down()
    target = page.locator('.node[data-agent="quinn"]').bounding_box()
    page.mouse.move(target["x"] + 60, target["y"] + 30, steps=4)
    page.mouse.up()
    expect(page.get_by_label("When this topic fires")).to_have_value("cron.leap")
    press(page, "review")
    press(page, "Create route")
    expect(label(page, "review-on-cron-leap")).to_have_text("review→ quinn")
    assert saved(site, "review-on-cron-leap") == {
        "name": "review-on-cron-leap",
        "when": {"topic": "cron.leap"},
        "then": {"skill": "review", "agent": "quinn"},
    }

    page.evaluate(RECORD_PULSES)
    site.publish("cron.leap", {"content": "a leap day"})
    expect(page.locator("body")).to_have_attribute("data-pulsed", "route review-on-cron-leap")
    row = page.get_by_role("row").filter(has_text="a leap day")
    expect(row.locator(".badge")).to_have_text("done")
    row.get_by_role("link").click()
    expect(page.locator(".step b")).to_have_text(
        ["cron.leap", "quinn · review", "agent.outcome.quinn.review.done"]
    )
    page.get_by_text("quinn · review").click()
    said = ["cost unknown · 120 tokens", "a leap day", "a leap day"]
    expect(page.locator(".said pre")).to_have_text(said)

    page.get_by_role("link", name="Show the route").click()
    press(page, "Delete")
    press(page, "Delete route")
    expect(label(page, "review-on-cron-leap")).to_have_count(0)
    assert list(site.root.glob("routes.d/*.yaml")) == []
