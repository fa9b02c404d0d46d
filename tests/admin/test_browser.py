import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD
from tests.support.waiting import until

APP = "/admin/routesapp/"


@pytest.fixture(scope="module")
def site(module_server):
    return module_server.start()


def test_an_agent_and_a_route_made_in_the_forms_carry_an_event(site, sink, visit):
    page = visit(site, "/admin/routesapp/agent/add/")
    page.locator("a[href='?kind=http']").click()
    page.fill("[name=name]", "quinn")
    page.fill("[name=url]", sink.url)
    page.fill("[name=skill-0-name]", "chat")
    page.get_by_role("button", name="Add another skill").click()
    page.keyboard.type("triage")
    page.click("[name=_save]")
    expect(page.locator("#result_list")).to_contain_text("chat, triage")

    page.goto("/admin/routesapp/route/add/")
    for name, value in {"name": "issues", "topic": "issue.*", "skill": "triage"}.items():
        page.fill(f"[name={name}]", value)
    page.click("[name=_save]")
    expect(page.get_by_text("was added successfully")).to_be_visible()

    site.publish("issue.opened", {"content": "It is broken."})
    site.expect(status="done", route="issues")
    assert [(body["skill"], body["content"]) for body in sink.bodies] == [
        ("triage", "It is broken.")
    ]


def test_a_double_click_acts_once(site, visit):
    page, posts = visit(site, f"{APP}apikey/add/"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.fill("[name=name]", "twice")
    page.get_by_role("button", name="Create key").dblclick(delay=20)
    expect(page.locator("#secret")).to_contain_text("pb_")

    page.goto(f"{APP}route/add/")
    for name, value in {"name": "twice", "topic": "twice.over", "skill": "any"}.items():
        page.fill(f"[name={name}]", value)
    page.evaluate("for (const _ of [1, 2]) document.querySelector('[name=_save]').click()")
    expect(page.get_by_text("was added successfully")).to_be_visible()

    site.publish("twice.over")
    [execution] = site.expect(route="twice")
    page.goto(f"{APP}execution/{execution['id']}/change/")
    page.get_by_role("button", name="Retry").dblclick(delay=20)
    expect(page.get_by_text("Retry of")).to_be_visible()
    page.get_by_role("link", name="twice.over").click()
    page.get_by_role("button", name="Replay").dblclick(delay=20)
    expect(page.get_by_text("This is the copy")).to_be_visible()
    assert len(posts) == 4 and len(site.expect(3, route="twice")) == 3


def test_an_answer_and_a_form_outlast_an_expired_login(site, visit):
    site.recipe("asker", "async def run(ctx):\n    return (await ctx.ask('Go?')).text\n")
    site.get("/api/graph")
    site.post("/api/executions", {"skill": "work", "agent": "asker"})
    [asking] = site.expect(agent="asker", status="pending")
    page = visit(site, f"{APP}approval/{asking['pending'][0]['id']}/change/")

    def send_after_signing_in_again(button):
        page.context.clear_cookies(name="sessionid")
        button.click()
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_text("What you typed is back")).to_be_visible()
        button.click()

    page.fill("[name=text]", "checked with ops")
    send_after_signing_in_again(page.get_by_role("button", name="Approve"))
    assert site.expect(agent="asker", status="done")[0]["text"] == "checked with ops"

    page.goto(f"{APP}agent/named/?name=asker")
    page.get_by_role("button", name="Add another skill").click()
    page.keyboard.type("extra")
    send_after_signing_in_again(page.locator("[name=_save]"))
    expect(page.locator("#result_list")).to_contain_text("work, extra")


def test_a_rename_is_confirmed_and_shows_in_the_history(site, visit):
    site.agent("old", kind="http", url="http://127.0.0.1:9", skills=["plan"])
    site.recipe("caller", "async def run(ctx):\n    await ctx.run('old')\n", skills=["call"])
    site.route("plans", "plan.due", skill="plan", agent="old")
    until(lambda: site.request("GET", "/api/routes/plans").status == 200)
    page = visit(site, f"{APP}agent/named/?name=old")
    page.fill("[name=name]", "new")
    page.click("[name=_save]")
    expect(page.get_by_text('recipes/caller.py:2 names "old"')).to_be_visible()
    page.get_by_role("button", name="Keep editing").click()
    expect(page.locator("[name=name]")).to_have_value("new")
    page.click("[name=_save]")
    page.get_by_role("button", name="Save anyway").click()
    expect(page.get_by_text('The route "plans" goes to new.')).to_be_visible()

    page.goto("/system/#/history?kind=agent&name=new")
    expect(page.locator("details.change").first).to_contain_text("new from old")
    expect(page.locator("details.change")).to_have_count(3)
