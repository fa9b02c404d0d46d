"""A trial as Markdown that also reads well in a terminal.

Whatever a user or a model wrote is inside a code fence, and never at the start of a line. So it
cannot end the fence, mention a person, load a picture, or be a command to a CI runner.
"""

from collections.abc import Iterable, Sequence

from routesapp.management.terminal import table
from routesapp.trials.results import HEADINGS, Case, Trial, verdict_in_words

MOST_ROWS = 50  # in each table, so that the whole fits in a pull request's comment
WIDEST = 100  # characters in a cell


def as_markdown(trial: Trial) -> str:
    parts = [f"### Trial of `{trial.agent}`: {trial.headline()}", *trial.cautions()]
    if changed := trial.having("verdict"):
        rows = [[*_verdicts(case), _request(case)] for case in changed]
        parts += [f"{HEADINGS['verdict']}:", _fenced(["RUN", "BEFORE", "AFTER", "REQUEST"], rows)]
    if failed := trial.having("fails", "still fails", "mended"):
        rows = [[*_verdicts(case), _failure(case)] for case in failed]
        parts += ["Failures:", _fenced(["RUN", "BEFORE", "AFTER", "WHY"], rows)]
    parts.append(_fenced(["", "BEFORE", "AFTER"], trial.figures()))
    if reworded := trial.having("text"):
        parts.append(f"{HEADINGS['text']} in {len(reworded):,} of the runs.")
    if marks := [[case.name, mark] for case in trial.having(*HEADINGS) for mark in case.marks]:
        parts += ["Marks:", _fenced(["RUN", "MARK"], marks)]
    return "\n\n".join(parts)


def _verdicts(case: Case) -> list[str]:
    name = f"{case.name} (marked)" if case.marks else case.name
    return [name, verdict_in_words(case.before), verdict_in_words(case.after)]


def _request(case: Case) -> str:
    return ": ".join(filter(None, [case.past.subject, case.past.input]))


def _failure(case: Case) -> str:
    return (case.before if case.change == "mended" else case.after).text


def _fenced(headings: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    shown = table(headings, [[*map(_cell, row)] for row in rows[:MOST_ROWS]])
    more = f"\n… and {len(rows) - MOST_ROWS:,} more" if len(rows) > MOST_ROWS else ""
    return f"```\n{shown}{more}\n```"


def _cell(text: str) -> str:
    """GitHub's runner obeys its older form of command, `##[name]`, anywhere in a line."""
    line = " ".join(text[: 10 * WIDEST].split()).replace("##[", "## [").replace("```", "'''")
    return line if len(line) <= WIDEST else f"{line[: WIDEST - 1]}…"
