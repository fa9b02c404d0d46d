"""Today's code starts on a database that format 1 left at a kill -9. See README.md."""

import json
import re
import time
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.sources.providers import from_slack, said
from tests.support.server import PASSWORD, Server
from tests.support.waiting import until
from tests.upgrade.browsing import Visitor
from tests.upgrade.case import APPROVAL_KINDS, approve, state_of
from tests.upgrade.databases import empty_database
from tests.upgrade.format1.cases import CASES, ENDED
from tests.upgrade.peers import Peers, copy_workspace, texts

DATA = Path(__file__).parent / "format1"
SLEEP_LEFT = 12  # seconds of the longest sleep, as the upgrade begins; about as long as it takes
PATIENCE = 240  # seconds for the work to end; on a busy machine, loading the model SDKs is slow

pytestmark = pytest.mark.timeout(2 * PATIENCE)

# What the migrations change on purpose. All else must come through them as it was.
RENAMED_TABLES = {"routesapp_spend": "routesapp_dailyspend"}  # the new name by the old
RENAMED_COLUMNS = {("routesapp_spend", "tokens"): "total_tokens"}  # by the old table and name
REWRITTEN_COLUMNS = {}  # a set of old column names, by the table's old name


def shifted(dump, around, by):
    """The dump with each time that is within a year of `around` made later."""

    def seconds(match):
        return str(int(match[0]) + by) if abs(int(match[0]) - around) < 366 * 86400 else match[0]

    def stamp(match):
        return str(datetime.fromisoformat(match[0]) + timedelta(seconds=by))

    dump = re.sub(r"(?<![\w.-])\d{10}\b", seconds, dump)
    return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", stamp, dump)


def in_the_shape_of(then, now):
    """JSON data without the fields that have been added since, and without times."""
    if isinstance(then, dict):
        keys = [key for key in then if key != "at" and not key.endswith("At")]
        return {key: in_the_shape_of(then[key], now[key]) for key in keys}
    if isinstance(then, list):
        return [in_the_shape_of(*pair) for pair in zip(then, now, strict=True)]
    return now


class Upgrade:
    """Loads the data, migrates it, starts a server, and answers what waits until all has ended."""

    def __init__(self, kind, database, server, peers):
        self.record = json.loads((DATA / f"{kind}.json").read_text())
        self.kind, self.database, self.server, self.peers = kind, database, server, peers
        self.asked = {}  # by case: the questions that were answered after the upgrade

    def run(self):
        self._load()
        self.stored = self.database.rows()
        migration = self.server.command("keys", "list")  # like any command, it migrates first
        assert migration.returncode == 0, migration.stderr
        self.migrated = self.database.rows()
        self.server.start()
        until(lambda: self.server.expect(agent="single", status="done"))
        self.while_paused = {name: self.show(name) for name in ("paused", "paused-child")}
        self.calls_while_paused = self.peers.calls("paused") + self.peers.calls("paused-child")
        self.server.post("/api/agents/paused/resume")
        self._finish()

    def _load(self):
        self.peers.release()
        self.peers.down.start()
        self.peers.restore_remote_tasks(self.record["remoteTasks"])
        copy_workspace(DATA / "workspace", self.server, self.peers)
        ends = self.record["longestSleepEnds"]
        self.shift = round(time.time() + SLEEP_LEFT - ends)
        dump = shifted((DATA / f"{self.kind}.sql").read_text(), ends, self.shift)
        self.database.load(self.peers.with_real_addresses(dump))

    def _finish(self):
        """Gives up quietly in the end, so that each case can say what became of it."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            rows = self.server.get("/api/executions?limit=1000")["results"]
            self.ended = {name: self._row_of(name, rows) for name in CASES}
            replies = self.server.get("/api/replies?state=queued")["results"]
            if not replies and all(row and row["finishedAt"] for row in self.ended.values()):
                break
            for name, row in self.ended.items():
                if row and row["status"] == "pending" and row["pending"]:
                    self.asked.setdefault(name, []).append(row)
                    approve(self.server, row, CASES[name])
            time.sleep(0.5)

    def _row_of(self, name, rows):
        if event := self.record["events"].get(name):
            return next((row for row in rows if row["eventId"] == event), None)
        return next((row for row in rows if row["id"] == self.record["executions"][name]), None)

    def show(self, name):
        return self.server.get(f"/api/executions/{self.record['executions'][name]}")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgrade(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with Peers() as peers, empty_database(request.param, folder) as database:
        server = Server(folder, **peers.variables(), **database.variables)
        upgrade = Upgrade(request.param, database, server, peers)
        try:
            upgrade.run()
            yield upgrade
        finally:
            server.kill()


def test_the_data_has_rows_in_every_table(upgrade):
    unused = {"axes_accesslog", "axes_accessfailurelog", "axes_accessattemptexpiration"}
    if upgrade.kind == "sqlite":
        unused.add("routesapp_member")
    else:
        unused.add("procrastinate_periodic_defers")
        assert {job["status"] for job in upgrade.stored["procrastinate_jobs"]} == {"todo", "doing"}
    assert {table for table, rows in upgrade.stored.items() if not rows} == unused


def test_the_migrations_keep_every_row(upgrade):
    for table, rows in upgrade.stored.items():
        migrated = upgrade.migrated[RENAMED_TABLES.get(table, table)]
        for row in rows:
            kept = {c: v for c, v in row.items() if c not in REWRITTEN_COLUMNS.get(table, ())}
            kept = {RENAMED_COLUMNS.get((table, c), c): v for c, v in kept.items()}
            assert any(kept.items() <= new.items() for new in migrated), f"{table} lost {kept}"


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_work_finishes_and_repeats_no_recorded_call(upgrade, case):
    execution = upgrade.ended[case.name]
    assert execution["status"] == case.ends, (execution, upgrade.server.log)
    assert case.expected_text in execution["text"]
    assert upgrade.record["calls"][case.name].split() == sorted(case.before.split())
    assert upgrade.peers.calls(case.name) == sorted(case.after.split())


def test_each_open_question_is_the_stored_one_and_none_is_asked_twice(upgrade):
    parked = {name: [case.state] for name, case in CASES.items() if case.state in APPROVAL_KINDS}
    asked = {name: list(map(state_of, rows)) for name, rows in upgrade.asked.items()}
    # A retry asks people again, and a recipe that passes a verdict on needs leave of its own.
    assert asked == parked | {"retried": ["ask"], "recipe-verdict": ["verdict", "verdict"]}
    stored = {row["id"] for row in upgrade.stored["routesapp_approval"] if row["state"] == "open"}
    assert {upgrade.asked[name][0]["pending"][0]["id"] for name in parked} == stored


def test_a_call_that_was_cut_is_made_again_under_its_first_key(upgrade):
    keys = {headers.get("Idempotency-Key") for headers in upgrade.peers.http.headers}
    assert set(upgrade.record["cutKeys"]) <= keys


def test_a_pause_holds_until_it_is_lifted(upgrade):
    assert [row["finishedAt"] for row in upgrade.while_paused.values()] == [None, None]
    assert upgrade.calls_while_paused == []


def test_a_sleep_ends_when_it_was_going_to(upgrade):
    woke = datetime.fromisoformat(upgrade.ended["longest-sleep"]["finishedAt"]).timestamp()
    assert woke >= upgrade.record["longestSleepEnds"] + upgrade.shift


def test_tokens_that_were_spent_before_count_once(upgrade):
    used = {name: row["usage"]["totalTokens"] for name, row in upgrade.ended.items()}
    # Each answer of a model or an HTTP agent is 10 tokens.
    assert (used["between-tools"], used["between-tasks"], used["recipe-skill"]) == (30, 80, 20)


def test_work_that_had_ended_reads_as_it_did(upgrade):
    for case in ENDED:
        then = dict(upgrade.record["ended"][case.name])
        del then["replies"]  # the one that was queued has been sent
        assert in_the_shape_of(then, upgrade.show(case.name)) == in_the_shape_of(then, then)


def test_a_conversation_goes_on(upgrade):
    message = said(text="say again", ts="100.2", thread_ts="100.1")
    assert upgrade.server.request("POST", "/hooks/slack", *from_slack(message)).status == 200
    until(lambda: "did From U1:\nsay again" in upgrade.peers.slack.texts)
    told = texts(upgrade.peers.model.heard[-1], "user", "assistant")
    assert told == ["say chat", "did say chat", "From U1:\nsay again"]


def test_an_event_that_was_taken_is_still_a_duplicate(upgrade):
    assert upgrade.server.publish("work.asked", id="sent-once")["duplicate"]


@pytest.mark.parametrize(
    ("key", "topic", "status"),
    [
        ("reader", None, 200),
        ("reader", "sensor.a", 403),
        ("sensor", "sensor.a", 202),
        ("sensor", "other", 403),
        ("revoked", None, 401),
    ],
)
def test_a_key_may_do_what_it_could(upgrade, key, topic, status):
    call = ("POST", "/api/events", {"topic": topic}) if topic else ("GET", "/api/events")
    assert upgrade.server.request(*call, key=upgrade.record["keys"][key]).status == status


def test_a_user_logs_in(upgrade):
    assert Visitor(upgrade.server).log_in("pat", PASSWORD)


def test_the_history_is_there(upgrade):
    changes = upgrade.server.get("/api/changes?name=brief")["results"]
    assert [change["action"] for change in changes] == ["removed", "created"]


def test_the_server_is_well_and_logs_no_traceback(upgrade):
    assert upgrade.server.request("GET", "/health").status == 200
    assert "Traceback" not in upgrade.server.log
