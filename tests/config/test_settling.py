"""A workspace in mid-change, on a clock that the test moves."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from routesapp.config import settling
from routesapp.config.workspace import Loader
from tests.config.folder import AGENT, route

FILES = {
    "routes.d/a.yaml": route(agent="quinn"),
    "agents.d/quinn.yaml": AGENT + "quota: {executions: 5}\n",
    "agents.d/review.yaml": "entry: review:run\n",
    "sources.d/hook.yaml": "kind: webhook\nsecretEnv: HOOK\nsubjectField: id\n",
    "policy.yaml": "maxHops: 3\ndestructiveVerdicts: [merge]\n",
    "recipes/review.py": "async def run(ctx):\n    await ctx.sleep(1)\n    return 'whole'\n",
}


@pytest.fixture
def look(folder, monkeypatch):
    """Reads the workspace after so many seconds, and gives all that is in use."""
    clock = SimpleNamespace(seconds=0.0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(settling, "time", clock)
    for path, text in FILES.items():
        folder.write(path, text)
    loader = Loader(folder.root, quiet=1)

    def look(after=0.0):
        clock.seconds += after
        return SimpleNamespace(snapshot=loader.read({}).snapshot, recipes=loader.recipes)

    look.loader = loader
    return look


@pytest.fixture
def before(look):
    look()
    return look(10)


@pytest.mark.parametrize("path", FILES)
def test_no_stage_of_rewriting_a_file_takes_effect(folder, look, before, path):
    (folder.root / path).unlink()
    assert look(0.5) == before
    for length in range(len(FILES[path]) + 1):
        folder.write(path, FILES[path][:length])
        assert look(0.5) == before, length
    assert not look.loader.unsettled


def test_a_real_deletion_takes_effect_after_the_quiet_period(folder, look, before):
    shutil.rmtree(folder.root / "routes.d")
    (folder.root / "recipes/review.py").unlink()
    assert look() == look(0.9) == before
    assert look.loader.unsettled
    after = look(0.2)
    assert not (after.snapshot.routes or after.recipes or look.loader.unsettled)


def test_a_change_that_looks_whole_takes_effect_at_once(folder, look, before):
    folder.write("routes.d/a.yaml", route("c", agent="quinn"))
    folder.write("routes.d/b.yaml", route("d", agent="quinn"))
    assert [spec.when.topic for spec in look().snapshot.routes.values()] == ["c", "d"]


def test_files_that_depend_on_each_other_take_effect_together(folder, look, before):
    folder.write("routes.d/a.yaml", route(agent="ava"))
    assert look(0.1) == before
    (folder.root / "agents.d/quinn.yaml").unlink()
    folder.write("agents.d/ava.yaml", AGENT)
    assert look(0.1) == before
    after = look(1.1).snapshot
    assert (list(after.agents), after.problems) == (["ava", "review"], ())


def test_a_file_that_never_rests_holds_up_no_other_for_long(folder, look, before):
    (folder.root / "routes.d/a.yaml").unlink()
    for number in range(8):
        folder.write("policy.yaml", f"maxHops: {number + 20}")
        last = look(0.5).snapshot
    assert (list(last.routes), last.policy) == ([], before.snapshot.policy)


def test_a_half_written_file_is_never_the_last_good_version(folder, look, before):
    folder.write("policy.yaml", "maxHops: 3\n")
    look()
    folder.write("policy.yaml", "maxHops: 3\ndestructiveVerdicts: [mer\n")
    look()
    after = look(2).snapshot
    assert after.problems and after.policy == before.snapshot.policy


def test_nothing_takes_effect_while_git_writes_unless_it_has_died(folder, look, before):
    subprocess.run(["git", "init", "-q", folder.root.parent], check=True)
    (folder.root.parent / ".git/index.lock").touch()
    folder.write("routes.d/a.yaml", route("c", agent="quinn"))
    assert look() == look(2) == before
    assert look(2).snapshot.routes["a"].when.topic == "c"


def test_a_first_look_at_a_folder_in_mid_change_is_not_the_last_word(folder, look):
    (folder.root / "routes.d/a.yaml").unlink()
    assert not look().snapshot.routes and look.loader.unsettled
    folder.write("routes.d/a.yaml", route(agent="quinn"))
    assert look(0.1).snapshot.routes
