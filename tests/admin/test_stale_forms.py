"""A form whose file changed meanwhile keeps what was typed, and overwrites nothing unseen."""

from routesapp.models import Agent, Route
from tests.admin.pages import url_of

HTTP = {"kind": "http", "url": "http://127.0.0.1:9/run"}


def test_the_second_save_has_both_peoples_changes(bay, admin):
    bay.route("a", "a.b")
    form = admin.open(url_of(Route, name="a"))
    bay.route("a", "their.change", reply=False)
    refused = admin.save(form, skill="mine", enabled=None)
    assert "with what you typed on top" in refused.text
    assert Route.objects.get().skill == "work"
    assert "changed successfully" in admin.save(refused).text
    assert Route.objects.get().document == {
        "name": "a",
        "when": {"topic": "their.change"},
        "then": {"skill": "mine", "reply": False},
        "enabled": False,
    }


def test_a_typed_skill_follows_its_name_when_the_list_has_changed(bay, admin):
    bay.agent("ava", **HTTP, skills=["one", "two", "three"])
    form = admin.open(url_of(Agent, name="ava"))
    bay.agent("ava", **HTTP, skills=["theirs", "three", "one"])
    typed = {"skill-0-description": "1", "skill-1-description": "2", "skill-3-name": "mine"}
    admin.save(admin.save(form, **typed))
    skills = [(skill.name, skill.description) for skill in Agent.objects.get().spec.skills]
    assert skills == [("theirs", ""), ("three", ""), ("one", "1"), ("two", "2"), ("mine", "")]


def test_a_file_that_breaks_meanwhile_is_shown_beside_what_was_typed(bay, admin):
    bay.route("a", "a.b")
    form = admin.open(url_of(Route, name="a"))
    bay.write("routes.d/a.yaml", "when: [half")
    page = admin.save(form, skill="mine")
    assert page.fields["skill"] == "mine"
    assert "when: [half" in page.text and "The last good version, which runs" in page.text
