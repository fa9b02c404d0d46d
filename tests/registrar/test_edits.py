import errno
import os
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import NotSupportedError, connection, transaction

from routesapp.config.errors import DiskError, Exists, Invalid, ReadOnly, Stale
from routesapp.models import Agent, Change, Event, Route, Source
from routesapp.registrar import edits, live, staging
from tests.config.folder import route

MCP = "model: openai:m\nmcp:\n  - command: serve-files\n    args: [docs]\n"


def new_route(name, **more):
    document = {"name": name, "when": {"topic": "a.b"}, "then": {"skill": "work"}, **more}
    return Route(document=document).editing(by="ava")


def edited(model, which, **keys):
    row = model.objects.get(name=which)
    row.document |= keys
    return row.editing(by="ava")


def in_a_thread(function):
    try:
        return function()
    finally:
        connection.close()


def assert_untouched(folder):
    assert folder.listing("routes.d") == ["a.yaml"]
    assert folder.read("routes.d/a.yaml") == route()
    assert list(Route.objects.values_list("name", "enabled")) == [("a", True)]
    assert (Change.objects.count(), Event.objects.count()) == (0, 0)


def test_a_saved_row_is_on_disk_live_recorded_and_published(folder):
    row = new_route("b", description="", enabled=True)
    row.save()
    assert folder.read("routes.d/b.yaml") == "name: b\n" + route()
    assert "b" in live.current().routes
    assert row.file_hash == Route.objects.get(name="b").file_hash
    assert str(Change.objects.get()) == "route b created by ava"
    event = Event.objects.get()
    assert (event.topic, event.payload["name"]) == ("command.route.upsert", "b")


def test_a_deleted_row_takes_its_file_and_leaves_its_history(folder):
    Route.objects.get().editing(by="ava").delete()
    assert (folder.listing("routes.d"), live.current().routes) == ([], {})
    assert "-  topic: a.b\n" in Change.objects.get(action="removed", by="ava").diff
    assert Event.objects.get().topic == "command.route.remove"


def test_an_edit_keeps_the_file_as_its_author_left_it(folder):
    text = "\ufeff# Mine.\r\nwhen: { topic: a.b }\r\nthen:\r\n    skill: work  # why\r\n"
    folder.write("routes.d/b.yml", text).chmod(0o640)
    live.refresh()
    edited(Route, "b", enabled=False, then={"skill": "no", "reply": True, "agent": None}).save()
    assert folder.read("routes.d/b.yml") == text.replace("work", "'no'") + "enabled: false\r\n"
    assert (folder.root / "routes.d/b.yml").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["quinn", "tools", "tick"])
def test_saving_every_default_changes_nothing(folder, name):
    folder.write("agents.d/tools.yaml", MCP + "skills: [a, {name: b}]\ntimeout: 300\n")
    folder.write("sources.d/tick.yaml", "kind: cron\nschedule: 0 9 * * *\npayload: {a: 1, b: no}\n")
    live.refresh()
    row = (Source if name == "tick" else Agent).objects.get(name=name)
    text, recorded = row.text, Change.objects.count()
    row.document = row.spec.model_dump(mode="json", by_alias=True)
    row.save()
    assert (folder.read(row.file), Change.objects.count()) == (text, recorded)


def test_an_agent_can_change_its_kind(folder):
    row = Agent.objects.get()
    row.document = {"name": "quinn", "model": "openai:m", "skills": ["work"]}
    row.save()
    assert folder.read(row.file) == "kind: llm\nskills: [work]\nmodel: openai:m\n"


def test_a_new_name_moves_the_file(folder):
    edited(Route, "a", name="b").save()
    assert (folder.listing("routes.d"), folder.read("routes.d/b.yaml")) == (["b.yaml"], route())
    assert list(live.current().routes) == ["b"]
    assert [(c.name, c.action) for c in Change.objects.all()] == [
        ("b", "created"),
        ("a", "removed"),
    ]


def test_an_edit_goes_through_a_link(folder):
    target = folder.write("shared/b.yaml", route())
    (folder.root / "routes.d/b.yaml").symlink_to(target)
    live.refresh()
    edited(Route, "b", enabled=False).save()
    assert target.read_text().endswith("enabled: false\n")
    Route.objects.get(name="b").delete()
    assert (folder.listing("routes.d"), target.exists()) == (["a.yaml"], True)


@pytest.mark.parametrize("name", ["../b", "/b", "b/c", "b\\c", "..", ".b", "b\0", "", "b.example"])
def test_a_name_cannot_leave_its_folder_or_hide_in_it(folder, name):
    with pytest.raises(Invalid) as refusal:
        new_route(name).save()
    assert list(refusal.value.errors) == ["name"]
    assert_untouched(folder)


@pytest.mark.parametrize("name", ["a", "A", "broken", "inside", "outside"])
def test_a_new_route_overwrites_nothing(folder, name):
    folder.write("routes.d/broken.yml", "when: [")
    folder.write("routes.d/outside.yaml", route() + "name: inside\n")
    with pytest.raises(Exists, match=r"routes\.d/"):
        new_route(name).save()
    assert folder.listing("routes.d") == ["a.yaml", "broken.yml", "outside.yaml"]


@pytest.mark.parametrize("action", ["save", "delete"])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_form_opened_before_a_change_does_not_overwrite_it(folder, action, mirrored):
    seen = Route.objects.get().file_hash
    folder.write("routes.d/a.yaml", route("by.hand"))
    if mirrored:
        live.refresh()
    with pytest.raises(Stale, match="has changed"):
        getattr(edited(Route, "a", enabled=False).editing(by="ava", seen=seen), action)()
    assert folder.read("routes.d/a.yaml") == route("by.hand")


def test_a_broken_file_can_be_deleted_but_not_saved_over(folder):
    folder.write("routes.d/a.yaml", route() + "colour: red\n")
    live.refresh()
    with pytest.raises(Stale, match=r"routes\.d/a\.yaml:5"):
        edited(Route, "a", enabled=False).save()
    Route.objects.get().delete()
    assert folder.listing("routes.d") == []


@pytest.mark.parametrize(
    "server",
    [
        {"command": "other", "args": ["docs"]},
        {"command": "serve-files", "args": ["all"]},
        {"command": "serve-files", "args": ["docs"], "env": ["TOKEN"]},
    ],
)
def test_only_a_file_sets_a_program(folder, server):
    folder.write("agents.d/tools.yaml", MCP)
    live.refresh()
    fresh = Agent(document={"name": "new", "model": "openai:m", "mcp": [server]})
    for row in (fresh, edited(Agent, "tools", mcp=[server])):
        with pytest.raises(Invalid) as refusal:
            row.save()
        assert list(refusal.value.errors) == ["mcp.0.command"]
    edited(Agent, "tools", timeout=5).save()
    assert live.current().agents["tools"].mcp[0].args == ("docs",)


def test_calls_that_send_no_signal_are_refused(folder):
    for call in (
        lambda: Route.objects.update(enabled=False),
        lambda: Route.objects.bulk_create([new_route("b")]),
        lambda: Route.objects.bulk_update(Route.objects.all(), ["enabled"]),
    ):
        with pytest.raises(NotSupportedError):
            call()
    assert_untouched(folder)
    Route.objects.all().delete()
    assert folder.listing("routes.d") == []


def test_checking_an_edit_changes_nothing(folder):
    assert edits.check(edited(Route, "a", enabled=False)).text == route() + "enabled: false\n"
    assert_untouched(folder)


def test_a_file_too_large_to_load_is_not_written(folder):
    with pytest.raises(Invalid, match="1 MB"):
        new_route("b", description="x" * 2**20).save()
    assert_untouched(folder)


def test_a_read_only_workspace_refuses_with_that_reason(folder, settings):
    settings.PATCHBAY_WORKSPACE_READONLY = True
    for call in (new_route("b").save, Route.objects.get().delete):
        with pytest.raises(ReadOnly, match="PATCHBAY_WORKSPACE_READONLY"):
            call()
    assert_untouched(folder)


def test_a_missing_workspace_is_not_made_again(folder):
    shutil.rmtree(folder.root)
    with pytest.raises(DiskError, match="missing"):
        new_route("b").save()
    assert not folder.root.exists()


def test_a_disk_with_no_room_changes_neither_file_nor_row(folder):
    row, limits = edited(Route, "a", enabled=False), resource.getrlimit(resource.RLIMIT_FSIZE)
    with transaction.atomic():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
        try:
            with pytest.raises(DiskError, match=r"cannot write routes\.d/a\.yaml"):
                row.save()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_untouched(folder)


def test_a_rename_that_fails_puts_the_row_back(folder, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(DiskError, match="Read-only file system"):
        edited(Route, "a", enabled=False).save()
    assert (folder.listing("routes.d"), Route.objects.get().enabled) == (["a.yaml"], True)


def test_a_crash_between_commit_and_rename_converges_on_the_file(folder, monkeypatch):
    monkeypatch.setattr(staging, "_commit", lambda *arguments: None)
    edited(Route, "a", enabled=False).save()
    assert not Route.objects.get().enabled
    live.refresh()
    assert Route.objects.get().enabled


def test_a_restart_removes_what_a_crash_left_staged_and_nothing_else(folder, monkeypatch):
    monkeypatch.setattr(staging, "_commit", lambda *arguments: None)
    with monkeypatch.context() as crash:
        crash.setattr(staging, "_discard", lambda path: None)
        new_route("b").save()
    folder.write("routes.d/.notes.tmp", "")
    assert len(folder.listing("routes.d")) == 3
    live.reset()
    live.refresh()
    assert folder.listing("routes.d") == [".notes.tmp", "a.yaml"]


def test_a_rollback_leaves_no_file_and_frees_the_lock(folder):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        new_route("b").save()
        Route.objects.get(name="a").delete()
        raise ZeroDivisionError
    assert_untouched(folder)
    with ThreadPoolExecutor() as pool:
        pool.submit(in_a_thread, new_route("b").save).result()


def test_the_edits_of_one_transaction_land_together(folder):
    with transaction.atomic():
        edited(Route, "a", enabled=False).save()
        edited(Route, "a", description="Twice").save()
        with transaction.atomic():
            new_route("undone").save()
            transaction.set_rollback(True)
        new_route("b").save()
        assert list(live.refresh().routes) == ["a"]
    assert folder.listing("routes.d") == ["a.yaml", "b.yaml"]
    assert folder.read("routes.d/a.yaml") == "description: Twice\n" + route() + "enabled: false\n"
    assert [change.by for change in Change.objects.all()] == ["ava"] * 3


def test_editors_and_the_mirror_at_once_lose_no_update(folder):
    def count_one():
        while True:
            row = Route.objects.get()
            row.document["description"] = row.description + "x"
            try:
                return row.editing(by="ava").save()
            except Stale:
                continue

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(in_a_thread, [count_one, live.refresh] * 12))
    assert live.current().routes["a"].description == Route.objects.get().description == "x" * 12
    assert [change.by for change in Change.objects.all()] == ["ava"] * 12
