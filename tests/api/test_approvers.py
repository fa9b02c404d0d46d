"""Who may answer an approval, through each face."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from routesapp.executions import approvals
from routesapp.models import ApiKey, Approval, Event
from tests.support.recipes import recipe

DEPLOY = [{"name": "deploy", "destructive": True}]
LISTED = ["alice", "bob", "group:release", "key:gate", "nobody"]


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("ops", kind="http", url=sink.url, skills=DEPLOY, approvers=LISTED)
    bay.route("deploy", "deploy", "deploy")


def person(name, *groups):
    user = User.objects.create_user(name, is_staff=True)
    user.groups.set([Group.objects.get_or_create(name=group)[0] for group in groups])
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def key(name, role):
    return Client(headers={"X-API-Key": ApiKey.issue(name, role, by="test")[1]})


def post(client, path, body=None):
    return client.post(path, body or {}, content_type="application/json")


def answer(client, asked, approved=True):
    body = {"pendingId": asked.id, "approved": approved}
    return post(client, f"/api/executions/{asked.execution_id}/answer", body)


def test_only_the_listed_answer_whatever_their_role(bay):
    bay.publish("deploy")
    asked, eve = bay.question(), person("eve", "admin")
    for other in (eve, key("alice", "admin"), person("gate", "operator"), person("bob", "viewer")):
        assert [answer(other, asked, yes).status_code for yes in (True, False)] == [403, 403]
    page = f"/admin/routesapp/approval/{asked.id}"
    refused = eve.post(f"{page}/approve/", follow=True).text
    assert "eve is not listed" in refused and 'id="answer"' not in refused
    with pytest.raises(CommandError, match="is not listed"):
        call_command("executions", "answer", asked.execution_id, "--approve")
    shown = eve.get(f"/api/approvals/{asked.id}").json()
    assert (shown["state"], shown["approvers"]) == ("open", LISTED)
    assert shown["unknownApprovers"] == ["alice", "group:release", "key:gate", "nobody"]
    assert "eve is not listed" in shown["refusal"]

    listed = {
        "alice": person("alice", "operator"),
        "carol": person("carol", "approver", "release"),
        "key:gate": key("gate", "approver"),
    }
    for name, client in listed.items():
        asked = bay.question()
        assert answer(client, asked).status_code == 200
        assert Approval.objects.get(id=asked.id).answered_by == name
        bay.publish("deploy")


def test_whoever_started_retried_or_replayed_it_cannot_answer(bay):
    alice, bob, gate = person("alice", "operator"), person("bob", "admin"), key("gate", "operator")
    post(alice, "/api/executions", {"skill": "deploy"})
    first = bay.question()
    assert "alice started this" in answer(alice, first).json()["detail"]
    assert answer(bob, first, approved=False).status_code == 200
    bay.expect(status="dropped")
    post(bob, f"/api/executions/{first.execution_id}/retry")
    again = bay.question()
    assert [answer(each, again).status_code for each in (alice, bob, gate)] == [403, 403, 200]

    event = bay.publish("deploy", publisher="key:gate", actor="bob")
    assert [answer(each, bay.question()).status_code for each in (gate, bob)] == [403, 200]
    post(alice, f"/api/events/{event.id}/replay")
    copy = bay.question()
    assert [answer(each, copy).status_code for each in (gate, alice, bob)] == [403, 403, 200]


def test_starting_a_chain_or_joining_a_batch_is_starting_it(bay):
    bay.policy(batch={"deploy": {"quiet": 600, "max": 2}})
    recipe(bay, "await ctx.emit('deploy', {})")
    bay.publish("deploy", publisher="bob")
    bay.publish("lead", publisher="alice")
    assert bay.question().starters == ["alice", "bob"]


def test_links_that_form_a_ring_do_not_hang_the_asking(bay):
    with transaction.atomic():
        event = bay.publish("deploy", publisher="alice")
        Event.objects.filter(id=event.id).update(replay_of=event.id)
    assert bay.question().starters == ["alice"]


def test_a_login_at_github_is_not_the_user_of_that_name(bay):
    body = "return (await ctx.suspend('Which branch?')).by"
    recipe(bay, body, approvers=["alice"], conversation="subject")
    bay.publish("lead", subject="s", source="github", actor="alice")
    bay.question()
    for claimed in ({"source": "github"}, {"publisher": "key:ci"}, {}):
        message = bay.run("lead", {"content": "main"}, subject="s", actor="alice", **claimed)
        assert message.reason == "author_not_allowed"
    bay.publish("lead", {"content": "main"}, subject="s", publisher="alice")
    bay.expect(text="alice")


def test_a_child_keeps_its_own_approvers_and_else_has_the_nearest_above(bay, sink):
    bay.agent("plain", kind="http", url=sink.url, skills=DEPLOY)
    both = "await asyncio.gather(*(call(agent, skill='deploy') for agent in ('ops', 'plain')))"
    recipe(bay, both, "middle", approvers=["carol"])
    recipe(bay, "await call('middle')", approvers=["dave"])
    bay.publish("lead")
    assert bay.question(agent="ops").approvers == LISTED
    asked = bay.question(agent="plain")
    assert asked.approvers == ["carol"]
    bay.restart()
    with pytest.raises(approvals.NotAllowed):
        approvals.answer(asked.execution_id, asked.id, approved=True, by="dave")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("approvers='alice'", "a list of 1 to 50 names, not 'alice'"),
        ("approvers=[]", "not []"),
        ("approvers=['slack:alice']", '"slack:alice" needs a member id'),
        ("ask_in='#deploys'", "'#deploys' is not a place"),
        ("ask_in='slakc/C1'", "VerbError: ask_in is 'slakc/C1', which names no Slack source"),
    ],
)
def test_a_bad_argument_of_ask_is_named(bay, arguments, named):
    recipe(bay, f"await ctx.ask('Ship?', {arguments})")
    assert named in bay.run("lead").text


def test_an_approver_logs_in_answers_and_can_do_nothing_else(bay):
    bay.publish("deploy", {"content": "ship it"})
    asked, alice = bay.question(), person("alice", "approver")
    landed = alice.get("/system/", follow=True)
    assert landed.redirect_chain == [("/admin/routesapp/approval/?state=open", 302)]
    page = alice.get(f"/admin/routesapp/approval/{asked.id}/change/").text
    assert "ship it" in page and "group:release" in page
    for other in ("agent", "route", "execution", "event", "reply", "source"):
        assert f"/admin/routesapp/{other}/" not in page + landed.text
        assert alice.get(f"/admin/routesapp/{other}/").status_code == 403
    assert post(alice, "/api/executions", {"skill": "deploy"}).status_code == 403
    alice.post(f"/admin/routesapp/approval/{asked.id}/approve/")
    bay.expect(status="done")


def test_a_group_that_could_answer_through_control_still_can(bay):
    control = Permission.objects.get(codename="control_execution")
    Group.objects.create(name="on-call").permissions.add(control)
    bay.publish("deploy")
    assert answer(person("bob", "on-call"), bay.question()).status_code == 200


def test_an_upgrade_renames_a_group_that_had_the_name_of_a_new_role(bay):
    Group.objects.create(name="approver-custom")
    person("alice", "approver")
    import_module("routesapp.migrations.0008_groups_named_like_roles").rename(apps, None)
    assert Group.objects.get(user__username="alice").name == "approver-custom-custom"
