"""Makes this folder's data: python -m tests.upgrade.format1.make CHECKOUT_OF_0c2e838"""

# ruff: noqa: E402

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path

import django
import psycopg

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()  # the Slack stand-in imports the models

from tests.sources.providers import from_slack, said
from tests.support.server import PASSWORD, Server
from tests.support.waiting import until
from tests.upgrade.browsing import Visitor
from tests.upgrade.case import approve, state_of
from tests.upgrade.databases import empty_database
from tests.upgrade.format1.cases import CASES, CUT, ENDED, LONGEST_SLEEP, PARKED, SLEEPING
from tests.upgrade.peers import Peers, copy_workspace

HERE = Path(__file__).parent
STORE_A_REQUEST = """
from routesapp.dispatch import controls
print(controls.request("work", "plain", {"content": "say unscreened"}, by="pat").id)
"""
MAKE_AN_OPERATOR = """
from django.contrib.auth.models import Group, Permission, User
User.objects.filter(username="pat").update(is_staff=True)
pat = User.objects.get(username="pat")
pat.groups.add(Group.objects.get(name="operator"))
pat.user_permissions.add(Permission.objects.get(codename="view_apikey"))
"""


class Release(Server):
    """`patchbay` from another checkout."""

    def __init__(self, checkout, folder, **variables):
        super().__init__(folder, **variables, PYTHONPATH=checkout)
        self._manage = [sys.executable, checkout / "manage.py"]

    def start(self):
        with self.log_file.open("w") as log:
            command = [*self._manage, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        until(lambda: "Patchbay is at" in self.log, 120, lambda: self.log)

    def output_of(self, *arguments):
        command = [*self._manage, *arguments]
        return subprocess.check_output(command, env=self.env, text=True).strip()


class Scene:
    """Brings each case to its state, and then kills the server."""

    def __init__(self, server, peers, database):
        self.server, self.peers, self.database = server, peers, database
        self.executions = {}  # ids by case
        self.events = {}  # ids by case, for those that have no execution yet
        self.keys = {}  # secrets by name

    def play(self):
        broken = (self.server.root / "routes.d/broken.yaml").read_text()
        self.server.route("broken", "mended.asked", agent="plain")
        self.server.start()
        self.server.write("routes.d/broken.yaml", broken)
        self.add_people_and_keys()
        self.server.post("/api/agents/paused/pause")
        self.end_some()
        for case in PARKED:
            self.begin(case.name)
        self.queue_a_reply()
        self.queue_some()
        for case in [*CUT, *SLEEPING]:
            self.begin(case.name)
        time.sleep(2)  # for checkpoints, deadlines and trees, which are stored beside the calls
        self.kill()
        self.store_with_no_server()

    def add_people_and_keys(self):
        assert not Visitor(self.server).log_in("admin", "a wrong password")
        assert not Visitor(self.server).log_in("nobody", "a wrong password")
        admin = Visitor(self.server)
        assert admin.log_in("admin", PASSWORD)
        passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
        admin.submit("/admin/auth/user/add/", username="pat", **passwords)
        self.server.output_of("shell", "-c", MAKE_AN_OPERATOR)
        for name, *options in (
            ("reader", "--role", "viewer"),
            ("sensor", "--role", "publisher", "--topic", "sensor.#"),
            ("revoked", "--role", "admin"),
        ):
            printed = self.server.output_of("keys", "create", name, *options).split()
            self.keys[name] = next(word for word in printed if word.startswith("pb_"))
        self.server.output_of("keys", "revoke", "revoked")
        route = {"name": "brief", "when": {"topic": "brief"}, "then": {"skill": "work"}}
        self.server.post("/api/routes", route)
        self.server.request("DELETE", "/api/routes/brief")

    def end_some(self):
        self.publish("done", "work.asked", id="sent-once")
        self.peers.http.fail(400, "as scripted")
        self.begin("failed")
        self.begin("dropped")
        for name in "interrupted", "retried":
            self.server.post(f"/api/executions/{self.begin(name, 'ask')}/interrupt")

    def queue_a_reply(self):
        self.peers.slack.stop()
        body, headers = from_slack(said(text=CASES["chat"].prompt))
        assert self.server.request("POST", "/hooks/slack", body, headers).status == 200
        self.executions["chat"] = self.server.expect(agent="helpdesk", status="done")[0]["id"]

    def queue_some(self):
        for name in "slot-taken", "no-slot", "paused", "down", "paused-child":
            self.begin(name)
        self.begin("answered", "ask")
        self.peers.http.fail(503, headers={"Retry-After": "600"})
        id_ = self.begin("backoff")
        until(lambda: "Attempt 1 failed" in self.show(id_)["detail"])
        self.publish("superseded", "review.asked", "queued", subject="pull-7")
        self.publish("debounced", "review.asked", subject="pull-7")

    def kill(self):
        jobs = "procrastinate_jobs" in self.database.tables()
        with self.no_job_is_fetched() if jobs else nullcontext():
            if jobs:
                self.events["waiting-job"] = self.server.publish(
                    "work.asked", {"content": CASES["waiting-job"].prompt}
                )["id"]
                waiting = "SELECT 1 FROM procrastinate_jobs WHERE status = 'todo'"
                until(lambda: self.database.query(waiting))
            self.shown = {name: self.show(id_) for name, id_ in self.executions.items()}
            self.server.kill()

    @contextmanager
    def no_job_is_fetched(self):
        """Fetching a job needs its worker's row. What waits for that row dies with the server."""
        with psycopg.connect(self.database.url) as holder:
            holder.execute("SELECT * FROM procrastinate_workers FOR UPDATE")
            yield
            holder.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE application_name = 'patchbay'"
            )

    def store_with_no_server(self):
        run, ids = self.server.output_of, self.executions
        ids["unscreened"] = run("shell", "-v0", "-c", STORE_A_REQUEST)
        run("executions", "answer", ids["answered"], "--approve", "--text", "yes answered")
        run("executions", "retry", ids["retried"])
        retries = "SELECT id FROM routesapp_execution WHERE retry_of IS NOT NULL"
        [(ids["retried"],)] = self.database.query(retries)
        for name, topic in ("unrouted", "mended.asked"), ("waiting-job", "work.asked"):
            if name not in self.events:
                payload = json.dumps({"content": CASES[name].prompt})
                self.events[name] = run("publish", topic, "--payload", payload)

    def publish(self, name, topic, state=None, **fields):
        event = self.server.publish(topic, {"content": CASES[name].prompt}, **fields)
        self.reach(name, self.server.expect(eventId=event["id"])[0]["id"], state)

    def begin(self, name, state=None):
        case = CASES[name]
        id_ = self.server.post("/api/executions", case.request())["id"]
        if case.approved:
            until(lambda: self.show(id_)["status"] == "pending", 60, lambda: self.show(id_))
            approve(self.server, self.show(id_), case)
        return self.reach(name, id_, state)

    def reach(self, name, id_, state):
        """Wait until the execution is in this state, or else its case's, with its calls made."""
        wanted = state or CASES[name].state, sorted(CASES[name].before.split())

        def seen():
            return state_of(self.show(id_)), self.peers.calls(name)

        until(lambda: seen() == wanted, 60, lambda: (name, seen(), self.show(id_)))
        self.executions[name] = id_
        return id_

    def show(self, id_):
        return self.server.get(f"/api/executions/{id_}")

    def keys_of_cut_calls(self):
        """The last Idempotency-Key of each execution whose cut HTTP call is to be made again."""
        keys = [headers.get("Idempotency-Key", "") for headers in self.peers.http.headers]
        cut = [self.executions[name] for name in ("http-cut", "child-cut", "between-tasks")]
        return [next(key for key in reversed(keys) if key.startswith(id_)) for id_ in cut]

    def record(self):
        """What the test needs beside the database."""
        asleep = datetime.fromisoformat(self.shown["longest-sleep"]["startedAt"]).timestamp()
        return {
            "longestSleepEnds": asleep + LONGEST_SLEEP,
            "executions": self.executions,
            "events": self.events,
            "keys": self.keys,
            "calls": {name: " ".join(self.peers.calls(name)) for name in CASES},
            "cutKeys": self.keys_of_cut_calls(),
            "ended": {name: row for name, row in self.shown.items() if CASES[name] in ENDED},
            "remoteTasks": self.peers.remote_tasks(),
        }


def make(checkout, kind, folder):
    with Peers() as peers, empty_database(kind, folder) as database:
        server = Release(checkout, folder, **peers.variables(), **database.variables)
        copy_workspace(HERE / "workspace", server, peers)
        scene = Scene(server, peers, database)
        try:
            scene.play()
        finally:
            server.kill()
        record = json.dumps(scene.record(), indent=1) + "\n"
        for suffix, text in ("sql", database.dump()), ("json", record):
            text = text.replace(str(folder), "/srv").replace(str(checkout), "/opt/patchbay")
            text = text.replace(f"'{socket.gethostname()}:", "'node:")
            (HERE / f"{kind}.{suffix}").write_text(peers.with_stored_addresses(text))


if __name__ == "__main__":
    for kind in sys.argv[2:] or ("sqlite", "postgresql"):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(sys.argv[1]).resolve(), kind, Path(folder))
