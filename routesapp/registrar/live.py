"""The workspace that this process runs on.

`current()` is the snapshot. `refresh()` brings it, and the rows, up to date with the files, apart
from changes that look unfinished (see `config.settling`). `catch_up()` waits for those too.
"""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from routesapp.config import recipes, settling
from routesapp.config.agents import Skill
from routesapp.config.files import File
from routesapp.config.kinds import FileKind
from routesapp.config.snapshot import Problem, Snapshot
from routesapp.config.workspace import Cards, Loader, Reading
from routesapp.models import AgentState
from routesapp.models.wiring import WIRING
from routesapp.registrar import history, mirror, staging
from routesapp.registrar.lock import workspace_lock

logger = logging.getLogger(__name__)
_PROBLEMS_LOGGED = 50
SETTLING_POLL = 0.05  # seconds between looks at a workspace that is in mid-change

# Called with each new snapshot, in order, from any thread. They must not block or use the database.
listeners: list[Callable[[Snapshot], None]] = []
mirrors = True  # off on a cluster node that is not elected, where refresh() only reads
rescan_due = False  # a change is waiting to take effect, which no notification will bring about

_scanning = threading.RLock()  # never held while waiting for another lock
_loader: Loader | None = None
_reading: Reading | None = None
_mirrored: tuple[Reading, int | None] | None = None  # what the rows show, and the last Change
_logged: set[Problem] = set()


def current() -> Snapshot:
    """The live snapshot. Only the first call in a process reads files and uses the ORM."""
    reading = _reading
    return reading.snapshot if reading else refresh()


def files(kind: FileKind) -> Mapping[str, File]:
    """The files behind the live snapshot, by name."""
    return (_reading or rescan()).live.get(kind, {})


def catch_up() -> Snapshot:
    """Like refresh(), for a person who may just have deleted a file and expects to see that."""
    _wait_until_settled()
    return refresh()


async def wait_for_recipes() -> None:
    """Wait until a running node has taken in any edit of a recipe, so that the next run has it."""
    global rescan_due
    deadline = _settling_deadline()
    while _loader and _loader.recipes_differ() and time.monotonic() < deadline:
        rescan_due = True
        await asyncio.sleep(SETTLING_POLL)


def refresh() -> Snapshot:
    """Swap in what has changed, then mirror it. Thread-safe, synchronous, and uses the ORM.

    Returns the very same snapshot when nothing has changed.
    """
    if _reading is None:  # a first look has no earlier one to fall back on
        _wait_until_settled()
    reading = rescan()
    if not mirrors:
        _note_mirrored(None)
    # A change that no file shows is an edit whose process died between commit and rename.
    elif reading.reachable and not staging.pending() and _mirrored != (reading, history.latest()):
        with transaction.atomic(), workspace_lock():
            reading = rescan()  # an edit may have landed while this waited for the locks
            if reading.reachable:
                if _mirrored is None:
                    staging.sweep()
                mirror.mirror(reading)
                transaction.on_commit(partial(_note_mirrored, (reading, history.latest())))
    return reading.snapshot


def rescan() -> Reading:
    """The first half of refresh(): read the files and swap the snapshot. Writes nothing."""
    global _loader, _reading, rescan_due
    with _scanning:
        root = Path(settings.PATCHBAY_WORKSPACE)
        if _loader is None or _loader.root != root:
            _loader = Loader(root, mirror.recall, os.environ, settling.QUIET, _registered)
        reading = _loader.read(_cards())
        recipes.in_use[root], rescan_due = _loader.recipes, _loader.unsettled
        if reading is not _reading:
            _reading = reading
            for listener in tuple(listeners):
                listener(reading.snapshot)
        _log_new_problems(reading.snapshot)
        return reading


def reset() -> None:
    """Forget what has been read, as a restart does."""
    global _loader, _reading, _mirrored
    with _scanning:
        _loader = _reading = _mirrored = None
        _logged.clear()
        recipes.in_use.clear()


def _settling_deadline() -> float:
    return time.monotonic() + 0.5 + settling.LONGEST * settling.QUIET


def _wait_until_settled() -> None:
    if connection.in_atomic_block:  # it may hold the lock that every writer needs
        return
    deadline = _settling_deadline()
    while rescan() and rescan_due and time.monotonic() < deadline:
        time.sleep(SETTLING_POLL)


def _registered(changes: Mapping[str, str | None]) -> set[str]:
    """The changes that the rows show already, as they do once any process has made an edit."""
    found = set()
    for kind, model in WIRING.items():
        if paths := [path for path in changes if path.startswith(f"{kind.folder}/")]:
            hashes = dict(model.objects.order_by().values_list("file", "file_hash"))
            found |= {path for path in paths if hashes.get(path) == changes[path]}
    return found


def _note_mirrored(state: tuple[Reading, int | None] | None) -> None:
    global _mirrored
    _mirrored = state


def _cards() -> Cards:
    states = AgentState.objects.filter(card_skills__isnull=False)
    return {
        name: tuple(
            # What an agent calls its skills is not held to the rules for files.
            Skill.model_construct(name=skill["name"], description=skill.get("description") or "")
            for skill in skills or ()
        )
        for name, skills in states.values_list("name", "card_skills")
    }


def _log_new_problems(snapshot: Snapshot) -> None:
    """Log each problem once. Only a node logs warnings, as a command would at every run."""
    problems = [problem for problem in snapshot.problems if listeners or problem.level == "error"]
    new = [problem for problem in problems if problem not in _logged]
    _logged.clear()
    _logged.update(problems)
    for problem in new[:_PROBLEMS_LOGGED]:
        logger.log(logging.ERROR if problem.level == "error" else logging.WARNING, "%s", problem)
    if len(new) > _PROBLEMS_LOGGED:
        logger.warning("%d more problems; `check` lists them", len(new) - _PROBLEMS_LOGGED)
