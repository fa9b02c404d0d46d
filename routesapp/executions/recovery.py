"""Takes back the executions that were running in a process which is gone."""

from routesapp.bus import sql
from routesapp.executions import endings, lifecycle
from routesapp.models import Status
from routesapp.registrar import live

MOST_CRASHES = 5
SUSPECT = (
    f"Patchbay went down {MOST_CRASHES} times while this ran, and it got no further in between. Its"
    " recipe may be the cause, as by running out of memory, so it is not started again."
)


def requeue_running() -> list[str]:
    """Put back what was running, when it is known that nothing runs it any more."""
    rows = sql.query(f"SELECT id FROM routesapp_execution WHERE {lifecycle.IN_A_TASK}")
    return lifecycle.requeue([id_ for (id_,) in rows])


def recover() -> None:
    """At the start of the only process: whatever still counts as running was cut by a crash."""
    count_crash(requeue_running())


def count_crash(ids: list[str]) -> None:
    """End a recipe that takes its process down at each start. A mere call cannot, so it goes on."""
    rows = sql.query_in(
        "UPDATE routesapp_execution SET crashes = crashes + 1 WHERE id IN ({})"
        " RETURNING id, agent, crashes",
        ids,
    )
    snapshot = live.current()
    if suspects := [
        id_
        for id_, agent, crashes in rows
        if crashes >= MOST_CRASHES and snapshot.runs_python(agent)
    ]:
        endings.cut(suspects, Status.ERROR, SUSPECT)
