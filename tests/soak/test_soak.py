"""A few of the soak's kills, and the proof that its audit notices a broken promise."""

import sqlite3
from contextlib import closing

from tests.soak.soak import Soak
from tests.support.waiting import until

# The database drops the mark that says that a destructive call has been sent.
FORGET_SENT_MARKS = """
    CREATE TRIGGER forget BEFORE INSERT ON routesapp_journalentry WHEN NEW.key LIKE '%:sent'
    BEGIN SELECT RAISE(IGNORE); END
"""


def test_kills_under_mixed_work_break_no_promise_until_a_fence_is_broken(tmp_path):
    with Soak(tmp_path, seed=1) as soak:
        for _ in range(3):
            soak.kill_at_random()
        audit = soak.finish()
        for kind in soak.kinds:
            if not audit.finished[kind]:  # so few kills may have cut its only job
                soak.traffic.add(kind)
        assert soak.finish().faults == []

        with closing(sqlite3.connect(soak.target.database, timeout=30)) as database:
            database.execute(FORGET_SENT_MARKS)
        soak.witness.held = True
        job = soak.traffic.add("destroy")
        until(lambda: soak.witness.calls.get((job, "act")))
        [server] = soak.target.nodes
        soak.kill(server)
        soak.witness.held = False
        server.start()
        [fault] = soak.finish().faults
        assert fault.startswith("a destructive call was sent twice")
