"""Holds the tables against what the clients and the stand-ins saw, once all work has ended."""

import bisect
import json
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from routesapp.runtime.context import EFFECT_UNKNOWN
from tests.soak.witness import ANSWER
from tests.soak.work import KINDS, PROGRAMS, kind_of


class Execution(NamedTuple):
    id: str
    event_id: str
    status: str
    reason: str | None
    text: str
    detail: str
    batch: str | None
    started_at: float | None
    finished_at: float | None


class Audit:
    """`faults` says which promises were broken. The counters say how much work was done."""

    def __init__(self, soak):
        self._witness, self._traffic, self._standins = soak.witness, soak.traffic, soak.standins
        self._query, self._kills, self._kinds = soak.target.query, soak.kills, soak.kinds
        self.faults = [*soak.faults, *soak.traffic.faults]
        self.sent = Counter(map(kind_of, self._traffic.jobs))
        self.finished, self.unknown = Counter(), Counter()  # by kind, as is `sent`
        self.cut_jobs, self.cutting_kills = set(), set()

        rows = self._query(f"SELECT {', '.join(Execution._fields)} FROM routesapp_execution")
        self._executions = {row[0]: Execution(*row) for row in rows}
        self._of_job = {}
        for (entry,) in self._query("SELECT entry_json FROM routesapp_journalentry"):
            self._witness.note_recorded(entry)
        for execution in self._executions.values():
            self._witness.note_recorded(execution.text)

        self._check_events()
        self._check_outcomes()
        for job, execution in self._of_job.items():
            self._check_result(job, execution)
        self._check_calls()
        self._check_approvals()
        self._check_programs()
        self._check_replies()
        self._check_edits()
        self.faults += [f"no {kind} finished" for kind in self._kinds if not self.finished[kind]]

    def report(self):
        cut = Counter(map(kind_of, self.cut_jobs))
        columns = {"sent": self.sent, "finished": self.finished, "cut": cut}
        columns["effect unknown"] = self.unknown
        lines = [f"{'':8}" + "".join(f"{title:>16}" for title in columns)]
        for kind in self._kinds:
            lines.append(f"{kind:8}" + "".join(f"{each[kind]:16}" for each in columns.values()))
        lines.append(f"{'all':8}" + "".join(f"{each.total():16}" for each in columns.values()))
        calls = sum(map(len, self._witness.calls.values()))
        lines.append(
            f"{len(self._kills)} kills, of which {len(self.cutting_kills)} cut a call or a program"
            f" in flight. {len(self._executions)} executions, {calls} calls."
        )
        return "\n".join(lines)

    def _check_events(self):
        """Each acknowledged or emitted event is stored once, and has one execution."""
        events = self._query("SELECT id, topic, subject FROM routesapp_event")
        stored = {id_ for id_, _, _ in events}
        caused = defaultdict(list)
        for execution in self._executions.values():
            caused[execution.event_id].append(execution)
        for job, id_ in self._traffic.events.items():
            if id_ not in stored:
                self.faults.append(f"an acknowledged event is lost: {job}")
            elif len(found := caused.pop(id_, [])) == 1:
                self._of_job[job] = found[0]
            elif not job.endswith(" signal"):
                self.faults.append(f"an event has {len(found)} executions: {job}")
        emitted = set()
        for id_, topic, job in events:
            if topic == "emitted" and job not in emitted and len(caused[id_]) == 1:
                emitted.add(job)
                del caused[id_]
        self.faults += [f"an execution too many: {found}" for found in caused.values() if found]

    def _check_outcomes(self):
        outcomes = defaultdict(list)
        for id_, topic, payload in self._query(
            "SELECT parent_id, topic, payload_json FROM routesapp_event"
            " WHERE topic LIKE 'agent.outcome.%'"
        ):
            outcomes[id_].append((topic.rpartition(".")[2], json.loads(payload)["content"]))
        for x in self._executions.values():
            if outcomes[x.id] != ([] if x.reason == "batched" else [(x.status, x.text)]):
                self.faults.append(f"other than one result: {x} has the outcomes {outcomes[x.id]}")

    def _check_result(self, job, execution):
        name = kind_of(job)
        kind, x = KINDS[name], self._executions[execution.batch or execution.id]
        words = [word for word in x.text.split() if name != "batch" or word.startswith(f"{job}/")]
        steps = re.sub(rf"{job}/(\w+)/\d+", r"\1", " ".join(words))
        if x.status == "done" and re.fullmatch(kind.result, steps):
            self.finished[name] += 1
        elif (kind.guarded or name in PROGRAMS) and EFFECT_UNKNOWN in x.text and self._was_hit(x):
            self.unknown[name] += 1
        else:
            self.faults.append(f"a wrong result: {job} ended as {x}")

    def _was_hit(self, execution):
        """Whether a kill came between its start and its end."""
        return any(execution.started_at < at < execution.finished_at for at in self._kills)

    def _check_calls(self):
        """Only the last call of a step may have a recorded answer. Kills cut those before it."""
        for (job, step), calls in self._witness.calls.items():
            if len(calls) > 1 and step == KINDS[kind_of(job)].guarded:
                self.faults.append(f"a destructive call was sent twice: {calls}")
            elif any(call.answer in self._witness.recorded for call in calls[:-1]):
                self.faults.append(f"a recorded call was repeated: {calls}")
            for call in calls[:-1] if kind_of(job) == "race" else calls:  # a loser has no answer
                if call.answer not in self._witness.recorded:
                    self._note_cut(job, call.at)

    def _note_cut(self, job, began):
        self.cut_jobs.add(job)
        if (kill := bisect.bisect(self._kills, began)) < len(self._kills):
            self.cutting_kills.add(kill)

    def _check_approvals(self):
        """A person is asked once, and nothing destructive is sent before the answer."""
        asked = Counter(
            id_ for (id_,) in self._query("SELECT execution_id FROM routesapp_approval")
        )
        for job, x in self._of_job.items():
            kind = KINDS[kind_of(job)]
            if asked[x.id] != kind.approvals:
                self.faults.append(f"{job} asked for {asked[x.id]} approvals")
            approved_at = self._traffic.approving.get(x.id, float("inf"))
            if any(c.at < approved_at for c in self._witness.calls.get((job, kind.guarded), ())):
                self.faults.append(f"a destructive call was sent with no approval: {job}")

    def _check_programs(self):
        heard = [run["prompt"] for program in self._standins.programs for run in program.heard]
        for job, runs in Counter(prompt.split()[0] for prompt in heard).items():
            if runs > 1:
                self.faults.append(f"a program was run {runs} times: {job}")
            if (x := self._of_job.get(job)) and x.status != "done":
                self._note_cut(job, x.started_at)

    def _check_replies(self):
        posted = defaultdict(list)
        for text in self._standins.github.texts:
            posted[ANSWER.search(text)[1]].append(text)
        tries = dict(self._query("SELECT execution_id, attempts FROM routesapp_reply"))
        for job, x in self._of_job.items():
            if posted[job] != ([x.text] if kind_of(job) == "reply" else []):
                self.faults.append(f"other than one reply: {job} has {posted[job]}")
            if tries.get(x.id, 0) > 1:
                self.cut_jobs.add(job)

    def _check_edits(self):
        diffs = "".join(diff for (diff,) in self._query("SELECT diff FROM routesapp_change"))
        in_history = set(re.findall(r"^\+description: (edit-\d+)$", diffs, re.MULTILINE))
        for job in (job for jobs in self._traffic.edits.values() for job in jobs):
            if job in in_history:
                self.finished["edit"] += 1
            else:
                self.faults.append(f"an acknowledged edit is not in the history: {job}")
        if self._traffic.unsent:
            self.faults.append(f"{self._traffic.unsent} jobs were never acknowledged")
