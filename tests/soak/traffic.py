"""Patchbay's clients: they send jobs, edit files and approve, and note what was acknowledged."""

import itertools
import random
import threading
import time
from http.client import HTTPException
from queue import SimpleQueue

from tests.soak.work import EDITED, KINDS, RECIPES, kind_of
from tests.sources.providers import from_github, issue

LONGEST_GAP = 0.06  # seconds between two events


class Stopped(Exception):
    """The soak is over."""


class Traffic:
    def __init__(self, target, seed, kinds):
        self.jobs = []
        self.events = {}  # the ids that were acknowledged, by job; a signal is under "job signal"
        self.edits = {path: [] for path in EDITED}  # the jobs that were acknowledged, in order
        self.editing = None  # the latest edit that was sent
        self.approving = {}  # when the first answer was sent, by execution
        self.approved = set()  # the approvals whose answer was acknowledged
        self.faults = []
        self._target, self._random = target, random.Random(seed)
        self._kinds = _dealt(kinds, random.Random(seed))
        self._numbers = itertools.count(1)
        self._events, self._edits = SimpleQueue(), SimpleQueue()
        self._stopping = threading.Event()
        chores = self._send_event, self._send_edit, self._approve
        self._threads = [threading.Thread(target=self._repeat, args=[chore]) for chore in chores]
        self._sent = []

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self._stopping.set()
        self._events.put(None)
        self._edits.put(None)
        for thread in self._threads:
            thread.join()

    @property
    def unsent(self):
        return len(self.jobs) - len(self._sent)

    def add(self, kind=None):
        """Queue one more job, which is sent again and again until it is acknowledged."""
        job = f"{kind or next(self._kinds)}-{next(self._numbers)}"
        self.jobs.append(job)
        (self._edits if kind_of(job) == "edit" else self._events).put(job)
        return job

    def _repeat(self, chore):
        while not self._stopping.is_set():
            try:
                chore()
            except Stopped:
                return
            except Exception as error:
                self.faults.append(f"a client failed: {error!r}")

    def _send_event(self):
        if (job := self._events.get()) is None:
            return
        kind, _, number = job.partition("-")
        prompt = KINDS[kind].prompt.format(job)
        if kind == "command" and int(number) % 2:
            prompt += " breed"  # it leaves children that are deaf to SIGTERM
        time.sleep(self._random.uniform(0, LONGEST_GAP))
        if kind == "reply":
            opened = issue(number=int(number))
            opened["issue"]["body"] = prompt
            receipt = self._request("POST", "/hooks/hub", *from_github("issues", opened, job))
            self.events[job] = receipt.json["id"]
        else:
            self.events[job] = self._publish(kind, job, prompt)
        if kind == "wait":
            time.sleep(self._random.uniform(0, 5 * LONGEST_GAP))  # before or after it has parked
            self.events[f"{job} signal"] = self._publish("signal", job, "signalled")
        self._sent.append(job)

    def _publish(self, topic, job, content):
        event = {"topic": topic, "id": f"{topic}.{job}", "subject": job}
        event["payload"] = {"content": content}
        return self._request("POST", "/api/events", event).json["id"]

    def _send_edit(self):
        if (job := self._edits.get()) is None:
            return
        path, self.editing = self._random.choice(EDITED), job
        self._request("PATCH", f"/api/{path}", {"description": job})
        self.edits[path].append(job)
        self._target.files.write("recipes/recipe.py", f"{RECIPES}# {job}\n")
        self._sent.append(job)

    def _approve(self):
        time.sleep(0.2)
        for approval in self._request("GET", "/api/approvals").json["results"]:
            id_, execution = approval["id"], approval["executionId"]
            if id_ in self.approved:
                self.faults.append(f"an acknowledged answer is lost: {id_} is open again")
            self.approving.setdefault(execution, time.time())
            answer = {"pendingId": id_, "approved": True, "text": "approved"}
            # 409 means that an earlier try was stored, and a kill cut its acknowledgement.
            self._request("POST", f"/api/executions/{execution}/answer", answer, also=409)
            self.approved.add(id_)

    def _request(self, *request, also=None):
        while not self._stopping.is_set():
            try:
                response = self._random.choice(self._target.fronts).request(*request)
            except (OSError, HTTPException):  # the server is down, or was killed in mid-request
                time.sleep(0.05)
                continue
            if response.status < 300 or response.status == also:
                return response
            self.faults.append(f"{request[:2]} got {response.status}: {response.body[:300]}")
            time.sleep(1)
        raise Stopped


def _dealt(kinds, chance):
    """Every kind once, in a random order, again and again."""
    while True:
        yield from chance.sample(kinds, len(kinds))
