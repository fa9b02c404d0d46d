"""One run of the soak: give work, kill, look at what is left, start again."""

import itertools
import random
import time
from contextlib import ExitStack, suppress

import yaml

from routesapp.executions.recovery import TRIAL_AFTER
from tests.soak import work
from tests.soak.audit import Audit
from tests.soak.orphans import LINGERING, Orphans
from tests.soak.standins import StandIns
from tests.soak.targets import Lone, Several
from tests.soak.traffic import Traffic
from tests.soak.witness import Witness
from tests.sources.providers import SECRET, TOKEN
from tests.support.waiting import until

OPEN = 16  # jobs that are kept under way for each node
MOST_CALLS = 24  # a kill comes after up to so many more calls, whatever the machine's speed
WHILE_STARTING = 0.1  # the share of kills that come as a node starts and recovers
PATIENCE = 120.0  # seconds for work that must finish


class Soak(ExitStack):
    def __init__(self, folder, seed, *, cluster=False, kinds=tuple(work.KINDS)):
        super().__init__()
        self.kills = []  # the time of each
        self.faults = []
        self.witness = Witness(seed)
        self._folder, self._seed, self._cluster, self.kinds = folder, seed, cluster, kinds
        self._random = random.Random(seed)
        self._orphans = Orphans()

    def __enter__(self):
        with ExitStack() as stack:
            self.standins = StandIns(self.witness, self._folder, stack)
            self.target = (Several if self._cluster else Lone)(self._folder, stack)
            work.write_workspace(self.target.files, self.standins)
            variables = {"SECRET": SECRET, "TOKEN": TOKEN, "HELPER_URL": self.standins.agent.url}
            for node in self.target.nodes:
                node.env |= variables
                self._start(node)
            self.traffic = stack.enter_context(Traffic(self.target, self._seed, self.kinds))
            self.push(stack.pop_all())
        return self

    def kill_at_random(self):
        """Let work go on, kill a node at a random moment, and start it again."""
        node, chance = self._random.choice(self.target.nodes), self._random
        self._work_until(self.witness.heard + chance.randint(1, MOST_CALLS))
        time.sleep(chance.uniform(0, 0.1))
        self.kill(node)
        if chance.random() < WHILE_STARTING:
            node.launch()
            time.sleep(chance.uniform(0.5, 1.1) * self._start_took)
            self.kill(node)
        self._start(node)

    def finish(self):
        """Let the work end, and give the Audit of it."""
        with suppress(AssertionError):  # the audit names what has not ended
            until(lambda: not self._unfinished() and not self._unsent_replies(), PATIENCE)
        with suppress(AssertionError):
            until(lambda: not self._processes(), LINGERING)
        self.faults += [f"a process is left: {pid}" for pid in self._processes()]
        self._check_files()
        for node in self.target.nodes:
            self._check_log(node)
        return Audit(self)

    def _work_until(self, calls):
        """Keep adding jobs until the stand-ins have had so many calls."""
        deadline = time.monotonic() + PATIENCE
        for tick in itertools.count():
            if self.witness.heard >= calls:
                return
            assert time.monotonic() < deadline, "the work has stalled"
            if tick % 25 == 0:
                for _ in range(OPEN * len(self.target.nodes) - self._unfinished()):
                    self.traffic.add()
            time.sleep(0.02)

    def _start(self, node):
        began = time.monotonic()
        node.start()
        self._start_took = time.monotonic() - began

    def kill(self, node):
        """Kill a node, and check what must be true at once."""
        # A fifth crash in a row, with no step forward in between, rightly ends a recipe.
        on_trial = f"finished_at IS NULL AND crashes >= {TRIAL_AFTER}"
        until(lambda: not self._count(f"execution WHERE {on_trial}"), PATIENCE, lambda: node.log)
        assert node.process.poll() is None, f"a node ended by itself:\n{node.log}"
        self._orphans.adopt_from(node.process.pid)
        node.kill()
        self.kills.append(time.time())
        self.faults += [f"a process is left: {pid}" for pid in self._orphans.overdue()]
        self._check_files()
        self._check_log(node)
        for (entry,) in self.target.query(
            "SELECT entry_json FROM routesapp_journalentry WHERE execution_id IN"
            " (SELECT id FROM routesapp_execution WHERE finished_at IS NULL)"
        ):
            self.witness.note_recorded(entry)

    def _processes(self):
        programs = {pid for program in self.standins.programs for pid in program.alive}
        return programs.union(self._orphans.alive())

    def _check_files(self):
        """Each edited file is whole, and no older than its last acknowledged edit."""
        for path, jobs in self.traffic.edits.items():
            if jobs:
                since = len(jobs) - 1
                file = self.target.files.root / f"{path.replace('/', '.d/')}.yaml"
                found = yaml.safe_load(file.read_text()).get("description")
                if found not in [self.traffic.editing, *jobs[since:]]:
                    self.faults.append(f"an acknowledged edit is lost: {jobs[since]} of {path}")

    def _check_log(self, node):
        if "Traceback" in node.log:
            self.faults.append(f"a node logged an exception:\n{node.log}")

    def _unfinished(self):
        return self.traffic.unsent + self._count("execution WHERE finished_at IS NULL")

    def _unsent_replies(self):
        return self._count("reply WHERE finished_at IS NULL")

    def _count(self, rows):
        return self.target.query(f"SELECT COUNT(*) FROM routesapp_{rows}")[0][0]
