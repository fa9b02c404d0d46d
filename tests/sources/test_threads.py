"""The address from `ctx.send`, and cancelling what is still queued."""

import pytest
from aiohttp import web
from django.contrib.auth.models import Group, User
from django.test import Client

from routesapp.models import Reply
from routesapp.models.access import grant_roles
from routesapp.sources import replies
from tests.admin.pages import Person
from tests.support.recipes import recipe
from tests.support.waiting import until

THREE = """
thread = await ctx.send("slack", "C1", "first")
assert await ctx.send("slack", thread, "second") == thread
await ctx.send("slack", thread, "third")
"""


def source(bay, provider, enabled):
    keys = {"secretEnv": "SECRET", "tokenEnv": "TOKEN", "apiUrl": provider.url}
    bay.source("slack", kind="slack", enabled=enabled, **keys)


def threads(bay, provider, count):
    until(lambda: len(provider.posts) == count or bay.advance(1))
    return [(post["text"], post.get("thread_ts")) for post in provider.posts]


@pytest.fixture
def queued(bay, hook, provider):
    """A thread of three, behind a source that is disabled."""
    source(bay, provider, enabled=False)
    recipe(bay, THREE)
    assert bay.run("lead").status == "done"
    return list(Reply.objects.order_by("id"))


@pytest.fixture
def operator(bay):
    grant_roles()
    (user := User.objects.create_user("olga", is_staff=True)).groups.add(
        Group.objects.get(name="operator")
    )
    (client := Client()).force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def test_a_thread_is_joined_before_it_exists_through_an_outage_and_a_restart(bay, queued, provider):
    bay.restart()
    provider.before.append(web.Response(status=503))
    source(bay, provider, enabled=True)
    assert threads(bay, provider, 3) == [("first", None), ("second", "200.1"), ("third", "200.1")]


def test_without_its_first_message_a_thread_goes_to_the_channel(bay, queued, provider):
    replies.cancel(queued[0].id, by="pat")
    source(bay, provider, enabled=True)
    assert threads(bay, provider, 2) == [("second", None), ("third", None)]


def test_an_address_that_is_a_thread_is_given_back(bay, hook):
    body = 'return await ctx.send("github", "a/b#1", "x") + await ctx.send("slack", "C1/1.2", "x")'
    recipe(bay, body)
    assert bay.run("lead").text == "a/b#1C1/1.2"


def test_the_api_cancels_one_reply_or_all_that_match(bay, queued, operator):
    def post(path, **body):
        answer = operator.post(f"/api/replies/{path}", body, content_type="application/json")
        return answer.status_code, answer.json()

    status, shown = post(f"{queued[1].id}/cancel")
    assert (status, shown["state"], shown["detail"]) == (200, "cancelled", "olga cancelled it.")
    assert post(f"{queued[1].id}/cancel")[0] == post(f"{queued[1].id}/retry")[0] == 409
    assert post("nothing/cancel")[0] == 404
    assert post("cancel")[0] == post("cancel", sorce="slack")[0] == 400
    assert post("cancel?source=github")[1]["count"] == 0
    assert post("cancel", state="queued", dryRun=True)[1] == {"count": 2, "dryRun": True}
    assert post("cancel", executionId=queued[0].execution_id)[1]["count"] == 2
    assert len(operator.get("/api/replies?state=cancelled").json()["results"]) == 3


def test_admin_cancels_one_and_asks_before_many(bay, queued, operator):
    olga, replies_page = Person(operator), "/admin/routesapp/reply/"
    assert "olga cancelled it" in olga.press(f"{replies_page}{queued[0].id}/change/", "cancel").text
    asked = olga.act(replies_page, "cancel_selected", Reply.objects.all())
    assert "Cancel 2 queued replies?" in asked.text
    assert Reply.objects.filter(state="queued").count() == 2
    when = asked.fields["asked_at"]
    done = olga.act(replies_page, "cancel_selected", Reply.objects.all(), asked_at=when)
    assert "Cancelled 2 replies." in done.text
