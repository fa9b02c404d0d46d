"""Admin and the API say what depends on a thing before they change it."""

from django.contrib.auth.models import Group, User

from routesapp.models import Agent, Route, Source
from routesapp.registrar import live
from tests.admin.pages import url_of

NAMED = 'recipes/crew.py:1 names "quinn"'


def wire(bay):
    bay.agent("quinn", kind="http", url="http://127.0.0.1:9")
    bay.recipe("crew", "async def run(ctx): await ctx.run('quinn')", skills=["crew"])
    bay.route("jobs", "job.due", agent="quinn")


def test_a_rename_asks_first_and_keeps_what_was_typed(bay, admin):
    wire(bay)
    url = url_of(Agent, name="quinn")
    question = admin.save(url, name="zed", description='A "<b>"')
    assert NAMED in question.text and "zed" not in live.refresh().agents

    form = admin.save(question, keep_editing="")
    assert (form.fields["name"], form.fields["description"]) == ("zed", 'A "<b>"')
    assert "zed" not in live.refresh().agents

    assert 'The route "jobs" goes to zed.' in admin.save(admin.save(form)).text
    assert Route.objects.get().agent == "zed"
    assert "renamed from quinn" in admin.open(url.replace("change/", "history/")).text


def test_a_delete_lists_what_depends_on_it(bay, admin):
    wire(bay)
    alone = admin.open(url_of(Agent, name="quinn").replace("change/", "delete/"))
    quinn = Agent.objects.filter(name="quinn")
    in_bulk = admin.act("/admin/routesapp/agent/", "delete_selected", quinn.all())
    for page in (alone, in_bulk):
        assert NAMED in page.text and 'The route "jobs" will drop every event.' in page.text
    admin.save(in_bulk)
    assert not quinn.exists()


def test_the_api_has_a_dry_run(bay, admin):
    wire(bay)
    client, json = admin.client, "application/json"
    plan = client.patch("/api/agents/quinn?dryRun=true", {"name": "zed"}, json)
    assert (plan.status_code, NAMED in plan.json()["breaks"][0]) == (202, True)
    assert len(client.delete("/api/agents/quinn?dryRun=true").json()["breaks"]) == 2
    assert client.delete("/api/agents/quinn?dryRun=perhaps").status_code == 400
    assert client.patch("/api/agents/quinn", {"name": "zed"}, json).status_code == 200
    assert client.get("/api/routes/jobs").json()["then"]["agent"] == "zed"


def test_a_schedules_payload_keeps_an_issue_number(bay, admin):
    bay.source("daily", kind="cron", schedule="@daily")
    admin.save(url_of(Source, name="daily"), payload="content: Summarize issue #12")
    assert live.current().sources["daily"].payload == {"content": "Summarize issue #12"}


def test_the_last_admin_stays_one(admin, person):
    url, role = url_of(User, username="admin"), Group.objects.get(name="admin")
    refusals = [
        admin.save(url, is_active=None, groups=role.pk),
        admin.save(url, groups=None),
        admin.post(url.replace("change/", "delete/"), post="yes"),
        admin.act("/admin/auth/user/", "delete_selected", User.objects.all(), post="yes"),
    ]
    assert all("Make someone else an admin first" in page.text for page in refusals)
    assert User.objects.get(groups=role).is_active

    User.objects.create_superuser("ava")
    admin.save(url, is_active=None, groups=role.pk)
    assert not User.objects.get(username="admin").is_active
