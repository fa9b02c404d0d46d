import shutil

from django.db import transaction

from routesapp.models import Agent, AgentState, Change, Event, Route
from routesapp.registrar import live
from tests.config.folder import route


def restart():
    live.reset()
    return live.current()


def changes():
    return [str(change) for change in Change.objects.order_by("id")]


def test_the_first_import_fills_rows_and_is_no_change(folder):
    row = Route.objects.get()
    assert (row.name, row.file, row.topic, row.skill) == ("a", "routes.d/a.yaml", "a.b", "work")
    assert row.document == {"name": "a", "when": {"topic": "a.b"}, "then": {"skill": "work"}}
    assert (row.text, row.spec) == (route(), live.current().routes["a"])
    assert Agent.objects.get().address == "http://127.0.0.1:9/run"
    restart()
    assert (changes(), Event.objects.count()) == ([], 0)


def test_with_nothing_changed_a_refresh_only_reads(folder, django_assert_num_queries):
    before = live.current()
    with django_assert_num_queries(2):
        assert live.refresh() is before


def test_files_added_edited_renamed_and_removed_reach_rows_history_and_the_bus(folder):
    first_id = Route.objects.get().id
    folder.write("routes.d/a.yaml", route("a.c"))
    live.refresh()
    assert Route.objects.values_list("id", "topic").get() == (first_id, "a.c")
    assert "-  topic: a.b\n+  topic: a.c\n" in Change.objects.get().diff
    (folder.root / "routes.d/a.yaml").rename(folder.root / "routes.d/b.yml")
    assert list(live.refresh().routes) == ["b"]
    shutil.rmtree(folder.root / "routes.d")
    assert not live.refresh().routes
    assert not Route.objects.exists()
    assert changes() == [
        "route a updated by file",
        "route a removed by file",
        "route b created by file",
        "route b removed by file",
    ]
    topics = [event.topic.removeprefix("command.route.") for event in Event.objects.order_by("seq")]
    assert topics == ["upsert", "remove", "upsert", "remove"]


def test_listeners_hear_of_a_swap_before_rows_are_written(folder, monkeypatch):
    heard = []
    listener = lambda new: heard.append((new is live.current(), Route.objects.count()))  # noqa: E731
    monkeypatch.setattr(live, "listeners", [listener])
    folder.write("routes.d/b.yaml", route())
    live.refresh()
    live.refresh()
    assert heard == [(True, 1)]


def test_a_broken_file_keeps_its_last_good_version_across_a_restart(folder):
    folder.write("policy.yaml", "maxHops: 3\n")
    folder.write("channels.yaml", "channels: [{platform: slack, channelId: C1, agent: quinn}]")
    live.refresh()
    for file in ("routes.d/a.yaml", "policy.yaml", "channels.yaml"):
        folder.write(file, "\noops: [\n")
    folder.write("routes.d/b.yaml", route("c.d"))
    for snapshot in (live.refresh(), restart()):
        assert list(snapshot.routes) == ["a", "b"]
        assert (snapshot.policy.max_hops, len(snapshot.channels)) == (3, 1)
        assert [problem.line for problem in snapshot.problems] == [2, 2, 2]
    row = Route.objects.get(name="a")
    assert (row.broken, row.text) == (True, route())
    assert row.problem.startswith("routes.d/a.yaml:2: not valid YAML")
    folder.write("routes.d/a.yaml", route())
    live.refresh()
    assert Route.objects.values_list("broken", "problem").get(name="a") == (False, "")
    assert changes() == ["route b created by file"]


def test_a_removed_policy_is_not_the_last_good_one(folder):
    path = folder.write("policy.yaml", "maxHops: 3\n")
    live.refresh()
    path.unlink()
    assert live.refresh().policy.max_hops == 12
    folder.write("policy.yaml", "maxHops: many\n")
    assert restart().policy is None


def test_a_vanished_folder_keeps_the_snapshot_and_the_rows(folder, tmp_path):
    folder.root.rename(tmp_path / "away")
    snapshot = live.refresh()
    assert list(snapshot.routes) == ["a"]
    assert "stays live" in snapshot.problems[0].message
    assert live.refresh() is snapshot
    assert restart().policy is None
    assert Route.objects.count() == 1
    (tmp_path / "away").rename(folder.root)
    assert (live.refresh().problems, changes()) == ((), [])


def test_a_problem_is_logged_once_when_it_appears(folder, caplog, monkeypatch):
    monkeypatch.setattr(live, "listeners", [lambda snapshot: None])
    folder.write("routes.d/b.yaml", "")
    live.refresh()
    folder.write("routes.d/c.yaml", route(agent="nobody"))
    live.refresh()
    live.refresh()
    assert [(record.levelname, record.message) for record in caplog.records] == [
        ("ERROR", "routes.d/b.yaml:1: the file is empty"),
        ("WARNING", 'routes.d/c.yaml:5: there is no agent named "nobody"'),
    ]


def test_a_card_gives_its_agent_skills(folder):
    AgentState.objects.create(name="quinn", card_skills=[{"name": "sing", "description": "Sings"}])
    assert live.refresh().target("sing", None).name == "quinn"


def test_a_node_that_does_not_mirror_only_reads_until_it_does(folder, monkeypatch):
    monkeypatch.setattr(live, "mirrors", False)
    folder.write("routes.d/b.yaml", route())
    assert (len(live.refresh().routes), Route.objects.count()) == (2, 1)
    monkeypatch.setattr(live, "mirrors", True)
    live.refresh()
    assert Route.objects.count() == 2


def test_a_mirror_that_is_rolled_back_is_done_again(folder):
    folder.write("routes.d/b.yaml", route())
    with transaction.atomic():
        live.refresh()
        transaction.set_rollback(True)
    live.refresh()
    assert Route.objects.count() == 2
