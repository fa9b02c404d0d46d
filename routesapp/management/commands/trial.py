"""`trial`: what a changed LLM agent would have answered to its past requests."""

import asyncio
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from pydantic import ValidationError

from routesapp.agents.protocol import AgentError
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.config.errors import Invalid
from routesapp.config.snapshot import Snapshot
from routesapp.config.workspace import Loader
from routesapp.management.remote import ask_server
from routesapp.management.stored import open_database
from routesapp.management.terminal import printable
from routesapp.management.trial_text import as_markdown
from routesapp.reports.transcripts.past_turns import PastTurn, PastTurns, TurnFilter, past_turns
from routesapp.runtime.spent import cost_in_words
from routesapp.trials.page import page
from routesapp.trials.results import Case, Trial, verdict_in_words


class Command(BaseCommand):
    help = "Runs a changed LLM agent on its past requests. Calls only its model."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dir", type=Path, help="the changed workspace")
        parser.add_argument("--agent", required=True, metavar="NAME")
        parser.add_argument("--since", default="7d", help="a time or an age; default: 7d")
        parser.add_argument("--limit", type=int, default=50, help="the newest runs; default: 50")
        parser.add_argument("--max-cost", type=float, default=5, help="US dollars; default: 5")
        parser.add_argument("--url", help="a running server to read from, with PATCHBAY_API_KEY")
        parser.add_argument("--report", type=Path, metavar="FILE.html", help="write a page too")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, max_cost: float, report: Path | None, **options: Any) -> None:
        if not 0 < max_cost < math.inf:
            raise CommandError("--max-cost is a number of US dollars above 0")
        with _refusing():
            spec = _changed_agent(options["dir"], options["agent"])
            wanted = TurnFilter.read({key: options[key] for key in ("agent", "since", "limit")})
            turns = _past_turns(wanted, options["url"])
            if report:
                _check_writable(report)
            trial = self._run(spec, options["dir"], turns, max_cost)
            as_json = options["json"] and json.dumps(trial.as_json(), indent=2)
            self.stdout.write(as_json or printable(as_markdown(trial)))
            if report:
                report.write_text(page(trial), "utf-8")
        if trial.broke_off:
            raise CommandError(printable(f"the trial did not finish: {trial.broke_off}"))

    def _run(self, spec: LlmAgentSpec, folder: Path, turns: list[PastTurn], most: float) -> Trial:
        from routesapp.trials.run import run_trial  # seconds of imports, which `help` does not need

        self._tell(f"Trying {spec.name} with {spec.model}. Past runs: {len(turns):,}.")
        if not (spec.price or spec.listing()):
            self._tell("The model has no known price, so --max-cost cannot hold; set its `price`.")
        return asyncio.run(run_trial(spec, folder, turns, most, self._progress))

    def _progress(self, case: Case, trial: Trial) -> None:
        spent = cost_in_words(trial.spent.shown())
        before, after = verdict_in_words(case.before), verdict_in_words(case.after)
        done = f"{len(trial.cases)}/{trial.found}"
        self._tell(f"[{done}] {case.name}  {before} -> {after}; spent: {spent}")

    def _tell(self, text: str) -> None:
        self.stderr.write(printable(text), style_func=str)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        flaws = (f"--{flaw.path[0]}: {flaw.message}" for flaw in error.flaws)
        raise CommandError(printable("; ".join(flaws))) from None
    except (AgentError, CommandError) as error:
        raise CommandError(printable(str(error))) from None
    except OSError as error:
        raise CommandError(printable(f"cannot use {error.filename}: {error.strerror}")) from None


def _read(folder: Path) -> Snapshot:
    """Unlike the live snapshot, this mirrors nothing to the database."""
    return Loader(folder).read({}).snapshot


def _changed_agent(folder: Path, name: str) -> LlmAgentSpec:
    if not (folder / "agents.d").is_dir():
        raise CommandError(f"{folder} is not a workspace: it has no agents.d")
    snapshot = _read(folder)
    for problem in snapshot.problems:
        if problem.level == "error" and Path(problem.file).with_suffix("") == Path(
            "agents.d", name
        ):
            raise CommandError(str(problem))
    if (spec := snapshot.agents.get(name)) is None:
        known = ", ".join(n for n, s in snapshot.agents.items() if isinstance(s, LlmAgentSpec))
        raise CommandError(f'{folder} has no agent "{name}"; its llm agents are: {known or "none"}')
    if not isinstance(spec, LlmAgentSpec):
        raise CommandError(
            f"{name} is of the kind {spec.kind}, and only an llm agent can be tried: "
            "Patchbay cannot keep any other kind from having effects"
        )
    return spec


def _past_turns(wanted: TurnFilter, url: str | None) -> list[PastTurn]:
    if url:
        found = ask_server(url, "GET", "/api/turns", params=wanted.model_dump(exclude_none=True))
    elif settings.PATCHBAY_CLUSTER or settings.PATCHBAY_DATA.exists():
        open_database()
        workspace = settings.PATCHBAY_WORKSPACE
        live = _read(workspace) if workspace.is_dir() else Snapshot(workspace)
        found = {"results": past_turns(wanted, live)}
    else:
        raise CommandError(
            f"there is no database at {settings.PATCHBAY_DATA}, and so no past runs; "
            "give a server's --url, or set PATCHBAY_DATA"
        )
    try:
        turns = PastTurns.model_validate(found).results
    except ValidationError:
        raise CommandError("the server's answer is not that of this version of Patchbay") from None
    if not turns:
        raise CommandError(
            f"{wanted.agent} has no past runs since {wanted.since}; try an earlier --since"
        )
    return turns


def _check_writable(report: Path) -> None:
    """Before any money is spent."""
    is_new = not report.exists()
    report.open("a").close()
    if is_new:
        report.unlink()
