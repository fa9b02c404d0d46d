"""Takes back the executions that were running in a process which is gone.

A recipe can take its process down, as by running out of memory, and would do so at every start.
So each crash is counted against the recipes that it cut, until one gets further. Admission runs
suspects apart from each other, and at last puts one on trial: it runs while no other recipe starts.
Only one that was the only recipe in a crash is given up.
"""

from routesapp.bus import feed, sql
from routesapp.executions import endings, lifecycle
from routesapp.models import Execution, Status, moments
from routesapp.registrar import live

MOST_CRASHES = 5
TRIAL_AFTER = MOST_CRASHES - 1
GIVEN_UP = (
    f"Patchbay went down {MOST_CRASHES} times while this ran, and it got no further in between. Its"
    " recipe may be the cause, as by running out of memory, so it is not started again."
)


def requeue_running() -> list[str]:
    """Put back what was running, when it is known that nothing runs it any more."""
    rows = sql.query(f"SELECT id FROM routesapp_execution WHERE {lifecycle.IN_A_TASK}")
    return lifecycle.requeue([id_ for (id_,) in rows])


def hand_back(claims: dict[str, int]) -> None:
    """Put back what a cluster's node has cut as it was told to stop, which is no crash."""
    rows = Execution.objects.select_for_update().filter(id__in=claims).values_list("id", "claim")
    feed.note("updated", lifecycle.requeue([id_ for id_, claim in rows if claims[id_] == claim]))


def recover() -> None:
    """Requeue what a crash has cut, and count the crash. For the start of a lone process."""
    count_crash(requeue_running())


def count_crash(ids: list[str]) -> None:
    """Count one crash against the recipes among these executions. A mere call cannot cause one."""
    snapshot = live.current()
    cut = sql.query_in("SELECT id, agent FROM routesapp_execution WHERE id IN ({})", ids)
    counts = sql.query_in(
        "UPDATE routesapp_execution SET crashes = crashes + 1,"
        " queued_at = CASE WHEN crashes + 1 >= %s THEN %s ELSE queued_at END"
        " WHERE id IN ({}) RETURNING id, crashes",
        [id_ for id_, agent in cut if snapshot.runs_python(agent)],
        TRIAL_AFTER,
        moments.now(),
    )
    match counts:
        case [(culprit, crashes)] if crashes >= MOST_CRASHES:
            endings.cut([culprit], Status.ERROR, GIVEN_UP)
