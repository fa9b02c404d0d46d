import shutil

from routesapp.models import Route
from routesapp.registrar import live
from tests.support.waiting import until

ROUTE = "when: {{topic: {}}}\nthen: {{skill: work}}\n"


def topics():
    rows = dict(Route.objects.values_list("name", "topic"))
    loaded = {name: route.when.topic for name, route in live.current().routes.items()}
    return rows if rows == loaded else None


def test_a_file_that_is_added_edited_renamed_or_removed_by_hand_is_live(bay):
    (folder := bay.root / "routes.d").mkdir()
    (folder / "a.yaml").write_text(ROUTE.format("one"))
    until(lambda: topics() == {"a": "one"})
    (folder / "a.yaml").write_text(ROUTE.format("two"))
    until(lambda: topics() == {"a": "two"})
    (folder / "a.yaml").rename(folder / "b.yml")
    until(lambda: topics() == {"b": "two"})
    (folder / "b.yml").unlink()
    until(lambda: topics() == {})


def test_a_vanished_workspace_keeps_routing_and_its_replacement_is_watched(bay, sink, tmp_path):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("a", "one")
    bay.root.rename(tmp_path / "away")
    until(lambda: live.current().problems)
    assert bay.run("one").status == "done"

    shutil.copytree(tmp_path / "away", tmp_path / "copy")
    (tmp_path / "copy").rename(bay.root)
    until(lambda: not live.current().problems)
    (bay.root / "routes.d/a.yaml").write_text(ROUTE.format("two"))
    until(lambda: topics() == {"a": "two"})
