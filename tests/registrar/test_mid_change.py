import subprocess
import sys
import threading

import pytest

from routesapp.config import settling
from routesapp.models import Agent, Change, Execution, Route
from routesapp.registrar import live
from tests.support.waiting import until

RECIPE = "from . import shared\n\nasync def run(ctx):\n    return shared.WORD\n"


@pytest.fixture
def wired(bay, monkeypatch):
    """Gives the node its usual patience, or as much as the test asks for."""
    bay.write("recipes/shared.py", "WORD = 'whole'\n")
    bay.recipe("r", RECIPE)
    bay.route("r", "t", agent="r")
    bay.policy(maxHops=3)

    def wired(quiet):
        bay.stop()
        with monkeypatch.context() as patch:
            patch.setattr("routesapp.config.workspace.Loader._age", lambda *_: quiet)
            monkeypatch.setattr(settling, "QUIET", quiet)
            bay.start()

    return wired


def test_git_checkout_under_traffic_loses_nothing(bay, wired):
    def git(*arguments):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", "-C", bay.root, *who, *arguments], check=True, capture_output=True)

    git("init")
    git("add", ".")
    git("commit", "-m", "one")
    for file in bay.root.glob("[!.]*/*"):
        file.write_text(f"# A comment\n{file.read_text()}")
    git("commit", "-am", "two")
    git("checkout", "HEAD~")
    wired(1.0)
    changes = Change.objects.count()
    checkouts = threading.Thread(target=lambda: [git("checkout", "-") for _ in range(60)])
    checkouts.start()
    sent = 0
    while checkouts.is_alive():
        bay.publish("t")
        sent += 1
        assert live.refresh().policy.max_hops == 3
    bay.quiet()
    assert list(Execution.objects.values_list("status", "text")) == [("done", "whole")] * sent
    assert {c.action for c in Change.objects.order_by("id")[changes:]} <= {"updated"}


def test_a_run_that_starts_while_its_recipe_is_empty_waits_for_the_rest(bay, wired):
    wired(60)
    (bay.root / "recipes/shared.py").write_text("")
    (bay.root / "agents.d/r.yaml").unlink()
    live.refresh()
    bay.publish("t")
    bay.expect(status="running")
    bay.agent("r", entry="r:run")
    (bay.root / "recipes/shared.py").write_text("WORD = 'edited'\n")
    assert bay.expect(status="done")[0].text == "edited"


def test_a_deletion_takes_effect_with_no_further_notification(bay, wired):
    wired(0.2)
    (bay.root / "routes.d/r.yaml").unlink()
    until(lambda: not Route.objects.exists())


def test_the_registrar_s_edit_takes_effect_at_once_while_another_change_waits(bay, wired):
    wired(60)
    (bay.root / "agents.d/r.yaml").unlink()
    route = Route.objects.get()
    route.edited_by = "ada"
    route.delete()
    assert (list(live.current().routes), list(live.current().agents)) == ([], ["r"])
    assert Agent.objects.exists()


def test_an_edited_recipe_s_old_modules_go_once_no_run_uses_them(bay):
    def versions():
        return [
            module.VERSION
            for name, module in sys.modules.copy().items()
            if name.startswith("patchbay_recipes_") and module.__spec__
            if module.__spec__.origin.startswith(str(bay.root)) and name.endswith(".r")
        ]

    source = """
        import asyncio, pathlib
        VERSION = {}
        async def run(ctx):
            while ctx.request.content == "wait" and not pathlib.Path({!r}).exists():
                await asyncio.sleep(0.01)
            from . import late
            return late.WORD
    """
    bay.route("r", "t", agent="r")
    for number in range(4):
        bay.write("recipes/late.py", f"WORD = 'late {number}'\n")
        bay.recipe("r", source.format(number, str(bay.root / ".go")))
        if number == 1:
            waiting = bay.publish("t", {"content": "wait"})
            until(lambda: 1 in versions())
        assert bay.run("t").text == f"late {number}"
    assert versions() == [1, 3]
    (bay.root / ".go").touch()
    assert bay.expect(event_id=waiting.id, status="done")[0].text == "late 1"
    assert versions() == [3]


@pytest.mark.parametrize("target", [".", "..", "link"])
def test_a_link_that_leads_round_in_a_circle_breaks_no_recipe(bay, target):
    bay.write("recipes/shared.py", "WORD = 'whole'\n")
    (bay.root / "recipes/link").symlink_to(target)
    (bay.root / "recipes/plain").mkdir()
    bay.write("recipes/plain/deep.py", "from ..shared import WORD\n")
    bay.recipe("r", RECIPE.replace("from . import shared", "from .plain import deep as shared"))
    bay.route("r", "t", agent="r")
    assert bay.run("t").text == "whole"
