"""`executions`: list, show, answer, interrupt and retry."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from routesapp.bus.sql import storable
from routesapp.executions import approvals, controls
from routesapp.management.operating import VerbCommand
from routesapp.management.terminal import table
from routesapp.models import Execution, Status, moments
from routesapp.reports import retries, shapes, traces
from routesapp.reports.bulk import Selection
from routesapp.reports.filters import ExecutionFilter
from routesapp.reports.legible import visible
from routesapp.runtime.spent import cost_in_words, tokens_in_words

Rows = QuerySet[Execution]

_COLUMNS = ("id", "created", "status", "reason", "agent", "skill", "route", "topic", "summary")
_FACTS = (
    "id", "status", "reason", "detail", "agent", "skill", "route", "topic", "subject", "eventId",
    "correlationId", "retryOf", "attempts", "verdict", "createdAt", "finishedAt", "heldBy",
)  # fmt: skip


class Command(VerbCommand):
    help = "Lists, shows, answers, interrupts and retries executions."

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        listing = _with_filters(self.verb(verbs, self.list, json=True))
        listing.add_argument("--limit", type=int, default=50, help="default: 50")
        self.verb(verbs, self.show, json=True).add_argument("id")
        answer = self.verb(verbs, self.answer)
        answer.add_argument("id")
        answer.add_argument("--pending", metavar="ID", help="which question, if several wait")
        answer.add_argument("--text", default="")
        decision = answer.add_mutually_exclusive_group(required=True)
        decision.add_argument("--approve", action="store_true")
        decision.add_argument("--reject", action="store_true")
        for method in (self.interrupt, self.retry):
            bulk = _with_filters(self.verb(verbs, method))
            bulk.add_argument("ids", nargs="*", metavar="ID")
            bulk.add_argument("--dry-run", action="store_true", help="only count")

    def list(self, limit: int, as_json: bool, **options: Any) -> None:
        """list executions, newest first"""
        if not 1 <= limit <= 10_000:
            raise CommandError("--limit is from 1 to 10000")
        found = shapes.executions(_filter(options).rows().defer("tree_json")[:limit])
        if as_json:
            return self.say_json(found)
        rows = [{**row, "created": row["createdAt"]} for row in found]
        return self.say_rows(rows, _COLUMNS, "No executions.")

    def show(self, id: str, as_json: bool, **_: Any) -> None:
        """show one execution in full"""
        [execution] = traces.in_full([_execution(id)])
        if as_json:
            return self.say_json(execution)
        first, *rest = [(key, execution[key]) for key in _FACTS if execution[key] not in (None, "")]
        used = execution["usage"]
        rest += [("tokens", tokens_in_words(used)), ("cost", cost_in_words(used))]
        parts = [table(first, rest)]
        if execution["tree"] and execution["tree"]["children"]:
            parts.append("\n".join(_branches(execution["tree"])))
        if retry := execution["retry"]:
            parts.append(f"Retried as {retry['id']}, which is {retry['status']}.")
        if kept := execution["keptSteps"]:
            parts.append(f"Kept from an earlier try: {', '.join(kept)}")
        for question in execution["pending"]:
            parts += [f"Waiting for an answer ({question['id']}): {visible(question['prompt'])}"]
            parts += [visible(question["input"])]
            if question["approvers"]:
                parts += [f"Approvers: {', '.join(question['approvers'])}"]
        return self.say("\n\n".join(filter(None, [*parts, execution["text"]])))

    def answer(self, id: str, pending: str | None, approve: bool, text: str, **_: Any) -> None:
        """approve or reject what an execution waits for"""
        [execution] = shapes.executions([_execution(id)])
        waiting = [question["id"] for question in execution["pending"]]
        if not pending and not waiting:
            raise CommandError(f"it is {execution['status']}, and waits for no answer")
        if not pending and len(waiting) > 1:
            raise CommandError(f"say which question with --pending: {', '.join(waiting)}")
        approvals.answer(id, pending or waiting[0], approved=approve, text=text, by=self.by)
        self.say("Approved." if approve else "Rejected.")

    def interrupt(self, ids: Sequence[str], dry_run: bool, **options: Any) -> None:
        """end unfinished executions, by id or by filter"""
        rows = _chosen(ids, options)
        if ids and not dry_run:
            for execution in rows:
                controls.interrupt(execution, by=self.by)
                self.say(f"Interrupted {execution.id}.")
        else:
            act = partial(controls.interrupt_all, by=self.by)
            self._in_bulk(controls.interruptible(rows), act, "interrupted", dry_run)

    def retry(self, ids: Sequence[str], dry_run: bool, **options: Any) -> None:
        """run finished executions again, by id or by filter"""
        rows = _chosen(ids, options)
        if ids and not dry_run:
            for execution in rows:
                asked_at, again = moments.now(), controls.retry(execution, by=self.by)
                self.say(f"Retrying {execution.id} as {again.id}.")
                if (outcome := retries.outcome(again, asked_at)) != retries.PLAIN:
                    self.say(outcome)
        else:
            successes = bool(ids) or _filter(options).names_an_ending
            rows = Selection.to_retry(rows, None, successes=successes).rows
            self._in_bulk(rows, partial(controls.retry_all, by=self.by), "retried", dry_run)

    def _in_bulk(
        self, rows: Rows, act: Callable[[Rows], Iterable[int]], done: str, dry_run: bool
    ) -> None:
        total, count = rows.count(), 0
        if dry_run:
            return self.say(f"{_counted(total)} would be {done}.")
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
            bar = progress.add_task(done.capitalize(), total=total)
            for step in act(rows):
                count += step
                progress.advance(bar, step)
        return self.say(f"{_counted(count)} {done}.")


def _with_filters(parser: CommandParser) -> CommandParser:
    parser.add_argument("--status", choices=Status.values)
    for name in ("--reason", "--agent", "--route", "--correlation-id", "--event-id"):
        parser.add_argument(name)
    for name in ("--since", "--until"):
        parser.add_argument(name, metavar="WHEN", help="a time, or an age such as 2h or 7d")
    parser.add_argument("--unmended", action="store_true", help="not done, and not yet retried")
    parser.add_argument(
        "--hide-skipped", action="store_true", help="leave out what recipes skipped"
    )
    return parser


def _filter(options: dict[str, Any]) -> ExecutionFilter:
    fields = ExecutionFilter.model_fields.items()
    return ExecutionFilter.read({field.alias: options[name] for name, field in fields})


def _chosen(ids: Sequence[str], options: dict[str, Any]) -> Rows:
    wanted = _filter(options)
    if bool(ids) != wanted.is_empty:
        raise CommandError("give either ids, or filters such as --status error --since 2h")
    if ids:
        return Execution.objects.filter(id__in=[_execution(id_).id for id_ in ids]).order_by("id")
    return wanted.rows()


def _execution(id_: str) -> Execution:
    if execution := Execution.objects.filter(id=storable(id_)).first():
        return execution
    raise CommandError(f'no execution has the id "{id_}"')


def _branches(handle: dict[str, Any], depth: int = 0) -> Iterator[str]:
    used = handle["usage"]
    usage = f"{_counted(used['turns'], 'turn')}, {_counted(used['totalTokens'], 'token')}"
    if handle["turns"] and all(turn.get("kept") for turn in handle["turns"]):
        usage += ", kept from an earlier try"
    elif used["cost"] is not None or used["totalTokens"]:
        usage += f", cost {cost_in_words(used)}"
    yield f"{'  ' * depth}{handle['id'].rpartition('/')[2]}: {handle['state']}, {usage}"
    for child in handle["children"]:
        yield from _branches(child, depth + 1)


def _counted(count: int, noun: str = "execution") -> str:
    return f"{count} {noun}{pluralize(count)}"
