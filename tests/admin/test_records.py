import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from routesapp.admin import paging
from routesapp.api.identities import holder_of
from routesapp.models import Agent, Approval, Change, Event, Execution, Reply, Route, Source
from routesapp.models.access import ApiKey
from tests.admin.pages import url_of

APP = "/admin/routesapp/"
MARKUP = "<b id=theirs>"


@pytest.fixture
def pages(bay, sink):
    """One of each, with markup wherever users' text goes."""
    sink.answer = lambda _: {"text": MARKUP}
    skills = [MARKUP, {"name": "wipe", "destructive": True}]
    bay.agent("ava", kind="http", url=sink.url, skills=skills, description=MARKUP)
    bay.route("work", "job.due", skill=MARKUP)
    bay.route("wipe", "disk.full", skill="wipe")
    bay.source("hook", kind="webhook", secretEnv="UNSET_SECRET", description=MARKUP)
    done = bay.run("job.due", {"content": f"{MARKUP}\0\ud800"}, subject=MARKUP, actor=MARKUP)
    bay.publish("disk.full", {"content": f"wipe {MARKUP}"})
    reply = {"source": "hook", "to": MARKUP, "text": MARKUP, "created_at": 1, "run_at": 1}
    Reply.objects.create(id="r", execution=done, state="failed", finished_at=1, **reply)
    return {
        Approval: url_of(Approval, id=bay.question().id),
        Execution: url_of(Execution, id=done.id),
        Event: url_of(Event, id=done.event_id),
        Reply: url_of(Reply, id="r"),
        Route: url_of(Route, name="work"),
        Agent: url_of(Agent, name="ava"),
        Source: url_of(Source, name="hook"),
        Change: url_of(Change, name="work"),
    }


def test_a_viewer_reads_everything_as_text_and_has_no_control(pages, person):
    viewer = person("viewer")
    for url in ["/admin/", *pages.values(), *(APP + f"{m._meta.model_name}/" for m in pages)]:
        page = viewer.open(url)
        assert page.status == 200 and MARKUP not in page.html, url
        assert MARKUP in page.text or url not in pages.values(), url
        assert not re.findall(
            r'<form method="post"|approve/|"_save"|name="action"|/add/|/delete/', page.html
        )


def test_a_control_takes_a_post_and_the_right_role(pages, person):
    viewer, operator, publisher = map(person, ("viewer", "operator", "publisher"))
    for model, verb in [
        *((Approval, "approve"), (Approval, "reject"), (Event, "replay"), (Reply, "retry")),
        *((Execution, "retry"), (Execution, "interrupt"), (Agent, "pause"), (Agent, "test")),
    ]:
        assert viewer.press(pages[model], verb).status == 403
        assert operator.open(pages[model].replace("change/", f"{verb}/")).status == 405
    viewer.act(f"{APP}execution/", "retry_selected", Execution.objects.all())
    assert (Execution.objects.count(), Approval.objects.get().state) == (2, "open")
    assert viewer.post(pages[Route], name="x").status == 403
    assert operator.post(pages[Agent], name="x").status == 403
    for url in (f"{APP}apikey/", f"{APP}apikey/add/", "/admin/auth/user/"):
        assert operator.open(url).status == 403
    assert publisher.open(pages[Event]).status == 403
    assert "UNSET_SECRET" not in publisher.open("/admin/").text


def test_an_operator_approves_retries_replays_and_interrupts(bay, pages, person):
    operator = person("operator")
    assert "Approved." in operator.press(pages[Approval], "approve", text="go").text
    assert "already approved by operator" in operator.press(pages[Approval], "reject").text
    bay.expect(skill="wipe", status="done")
    assert "Retry of" in operator.press(pages[Execution], "retry").text
    assert "already ended as done" in operator.press(pages[Execution], "interrupt").text
    assert "Queued again" in operator.press(pages[Reply], "retry").text

    asked = operator.act(f"{APP}event/", "replay_selected", Event.objects.filter(topic="disk.full"))
    assert "1 on disk.full" in asked.text and "Replayed 1 event." in operator.save(asked).text
    bay.expect(status="pending")
    everything = {"rows": Execution.objects.all()[:1], "select_across": "1"}
    page = operator.act(f"{APP}execution/?route=wipe", "interrupt_selected", **everything)
    assert "Interrupted 1 execution." in operator.save(page).text
    page = operator.act(f"{APP}execution/?status=interrupted", "retry_selected", **everything)
    assert "Retried 1 execution." in operator.save(page).text


def add_executions(numbers):
    Execution.objects.bulk_create(
        Execution(
            id=f"{n:04}", event_id=f"e{n}", correlation_id=f"c{n // 2}", skill="s", created_at=1,
            agent=f"a{n % 2}", status="error" if n % 3 else "done", finished_at=1,
        )
        for n in numbers
    )  # fmt: skip


def test_paging_finds_each_row_once_however_small_the_window(admin, monkeypatch):
    add_executions(range(120))
    monkeypatch.setattr(paging, "WINDOW", 55)
    for query, wanted in [
        ("?", range(120)),
        ("?agent=a1&status=error", [n for n in range(120) if n % 2 and n % 3]),
        ("?q=c7", [14, 15]),
        ("?q=e9&status=error", []),
        ("?route=gone", []),
    ]:
        found = []
        while query:
            listing = admin.open(f"{APP}execution/{query}").context["cl"]
            found, query = (
                [*found, *(int(row.id) for row in listing.result_list)],
                listing.older_url,
            )
        assert found == list(reversed(wanted))
    for query in (
        "event/?before=x",
        "event/?q=%00",
        "event/?before=" + "9" * 30,
        "event/x/change/",
    ):
        assert admin.open(APP + query).status == 200
    assert admin.open(f"{APP}execution/?text__contains=x").status == 400


def test_a_list_takes_few_queries_and_never_counts_a_table(bay, admin, settings):
    add_executions(range(60))
    for n in range(60):
        bay.publish(f"topic.{n}", source="hook")
    admin.open("/admin/")
    for url in ("execution/", "execution/?status=error&agent=a1", "event/", "event/?q=topic.1"):
        with CaptureQueriesContext(connection) as queries:
            assert len(admin.open(APP + url).context["cl"].result_list) > 10
        of_nodes = sum("routesapp_member" in query["sql"] for query in queries)  # for the banner
        assert of_nodes == (1 if settings.PATCHBAY_CLUSTER else 0), url
        assert len(queries) - of_nodes <= 12, url
        for sql in (query["sql"] for query in queries):
            assert "DISTINCT" not in sql and ("COUNT(" not in sql or "LIMIT" in sql), sql


def test_a_key_is_shown_once_and_can_be_revoked(admin):
    fields = {"name": "ci", "topics": "ci.#, deploy.*"}
    assert "Only a publisher's" in admin.post(f"{APP}apikey/add/", role="admin", **fields).text
    [secret] = re.findall(
        r"pb_\w{48}", admin.post(f"{APP}apikey/add/", role="publisher", **fields).html
    )
    assert holder_of(secret).topics.match("deploy.site")
    assert secret not in admin.open(url_of(ApiKey, name="ci")).html
    question = admin.press(url_of(ApiKey, name="ci"), "revoke")
    assert "Revoke ci?" in question.text and not ApiKey.objects.get(name="ci").revoked_at
    admin.save(question)
    assert holder_of(secret) is None


def test_a_new_user_can_log_in_with_the_role_given(admin):
    form = admin.open("/admin/auth/user/add/")
    role = form.context["adminform"].form.fields["groups"].queryset.get(name="operator")
    passwords = dict.fromkeys(("password1", "password2"), "a long enough phrase")
    admin.save(form, username="olga", groups=role.pk, **passwords)
    user = User.objects.get(username="olga")
    assert user.is_staff and user.has_perm("routesapp.add_route")
    assert admin.post(f"/admin/auth/group/{role.pk}/change/", name="renamed").status == 403
