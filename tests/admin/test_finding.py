"""Admin's lists by time and pattern, and bulk actions that ask first."""

import pytest
from django.contrib.auth.models import Group

from routesapp.models import Event, Execution, moments
from routesapp.models.moments import iso

APP = "/admin/routesapp/"
DAY = 86400
FAILS = """
async def run(ctx):
    if ctx.request.content == "bad":
        await ctx.step("save", lambda: 1 / 0)
    return "fine"
"""


def listed(person, url):
    return person.open(APP + url).context["cl"]


@pytest.fixture
def old_events(bay):
    for days, topic in [(15, "ci.site.build.failed"), (3, "ci.api.build.failed"), (3, "ci.api.ok")]:
        receipt = bay.publish(topic, subject=topic.split(".")[1])
        Event.objects.filter(id=receipt.id).update(received_at=moments.now() - days * DAY)
    bay.publish("ci.a.b.build.failed")


@pytest.mark.usefixtures("old_events")
@pytest.mark.parametrize(
    ("query", "topics"),
    [
        ("q=ci.*.build.failed", ["ci.api.build.failed", "ci.site.build.failed"]),
        ("q=%23.failed&since=4d", ["ci.a.b.build.failed", "ci.api.build.failed"]),
        ("since=16d&until=14d", ["ci.site.build.failed"]),
        ("q=ci.ap&since=&until=1d", ["ci.api.ok", "ci.api.build.failed"]),
        ("subject=site", ["ci.site.build.failed"]),
        ("until=20d", []),
    ],
)
def test_events_are_found_by_pattern_time_and_subject(admin, query, topics):
    found = listed(admin, f"event/?{query}")
    assert ([event.topic for event in found.result_list], found.total) == (topics, str(len(topics)))
    asked = query.replace("q=ci.ap&", "topic=ci.api.%23&").replace("q=", "topic=")
    results = admin.client.get(f"/api/events?{asked}").json()["results"]
    assert [event["topic"] for event in results] == topics


@pytest.mark.usefixtures("old_events")
def test_a_row_has_its_exact_time_and_a_bad_time_is_named(admin):
    oldest = Event.objects.earliest("received_at")
    assert iso(oldest.received_at)[:19].replace("T", " ") in admin.open(f"{APP}event/").text
    for url in ("event/", "execution/"):
        assert (
            admin.open(f"{APP}{url}?until=2026-01-31T09:30").fields["until"] == "2026-01-31T09:30"
        )
    page = admin.open(f"{APP}event/?since=yesterday")
    assert "give a time such as" in page.text and not page.context["cl"].result_list


def test_select_all_retries_what_the_command_would_and_asks_first(bay, admin):
    bay.recipe("fragile", FAILS)
    bay.route("night", "job")
    for content in ("good", "bad", "good", "bad"):
        bay.run("job", {"content": content})
    url, everything = f"{APP}execution/?agent=fragile", {"select_across": "1"}
    assert "step 'save' failed: ZeroDivisionError: division by zero" in admin.open(url).text
    asked = admin.act(url, "retry_selected", Execution.objects.all()[:1], **everything)
    assert "Retry 2 executions?" in asked.text and Execution.objects.count() == 4
    bay.run("job", {"content": "bad"})  # which the question did not count
    for count in (2, 0):
        assert f"Retried {count} executions." in admin.save(asked).text
    bay.quiet()
    assert listed(admin, "execution/?status=error&unmended=true").total == "3"
    assert "<b>3</b>Errors, not retried" in admin.open("/admin/").html
    ticked = admin.act(url, "retry_selected", Execution.objects.filter(status="done"))
    assert ticked.context["lines"] == ['2 <span class="pb-badge pb-good">done</span>']


def test_an_agents_routes_include_those_that_reach_it_by_skill(bay, admin):
    for name in ("ava", "bob"):
        bay.agent(name, kind="http", url="http://127.0.0.1:9/run")
    bay.route("by-skill", "a")
    bay.route("named", "b", agent="ava")
    bay.route("other", "c", agent="bob")
    for agent, routes in {"ava": ["by-skill", "named"], "bob": ["other"], "gone": []}.items():
        assert [row.name for row in listed(admin, f"route/?agent={agent}").result_list] == routes
    assert "Nothing here matches." in admin.open(f"{APP}route/?q=nothing").text


def test_a_role_that_cannot_see_a_page_is_told_so(person):
    publisher = person("publisher")
    assert "Your role cannot see the canvas" in publisher.open("/").text
    assert "Your role does not allow this" in publisher.open(f"{APP}route/").text
    assert "There is no page at this address" in publisher.open("/nowhere/").text


def test_a_group_is_offered_only_permissions_that_mean_something(admin):
    def offered(url):
        field = admin.open(url).context["adminform"].form.fields["permissions"]
        return {permission.codename: permission for permission in field.queryset}

    fresh = offered("/admin/auth/group/add/")
    assert {"view_route", "control_execution", "add_event"} <= set(fresh) and len(fresh) < 40
    group = Group.objects.create(name="odd")
    group.permissions.set(Group.objects.get(name="admin").permissions.filter(codename="add_reply"))
    assert set(offered(f"/admin/auth/group/{group.pk}/change/")) - set(fresh) == {"add_reply"}
    role = admin.open(f"/admin/auth/group/{Group.objects.get(name='viewer').pk}/change/").text
    assert "Can view route" in role and "checkpoint" not in role


def test_a_bulk_replay_that_is_confirmed_twice_makes_one_copy(bay, admin):
    bay.publish("early")
    bay.quiet()
    asked = admin.act(f"{APP}event/", "replay_selected", Event.objects.all())
    assert "Replayed 1 event." in admin.save(asked).text
    bay.advance(60)
    assert "Replayed 0 events. 1 had been replayed already." in admin.save(asked).text
