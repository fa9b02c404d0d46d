from playwright.sync_api import expect


def test_an_agent_and_a_route_made_in_the_forms_carry_an_event(server, sink, visit):
    page = visit(server.start(), "/admin/routesapp/agent/add/")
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

    server.publish("issue.opened", {"content": "It is broken."})
    server.expect(status="done", route="issues")
    assert [(body["skill"], body["content"]) for body in sink.bodies] == [
        ("triage", "It is broken.")
    ]
