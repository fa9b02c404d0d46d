"""Executions."""

from django.db import models
from django.db.models import Q

from routesapp.models.events import Event
from routesapp.models.spending import SpentColumns


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    PENDING = "pending"
    DONE = "done"
    ERROR = "error"
    TIMEOUT = "timeout"
    INCOMPLETE = "incomplete"
    INTERRUPTED = "interrupted"
    DROPPED = "dropped"


UNFINISHED = (Status.QUEUED, Status.RUNNING, Status.PENDING)
SUSPECT_AFTER = 2  # crashes in a row after which a recipe is suspected of causing them
SKIPPED = "skipped"  # the `reason` of one that is `done` because its recipe returned ctx.skip()
DROP_REASONS = (
    "synthetic_actor", "hop_limit", "loop_limit", "target_unresolved", "cooldown", "superseded",
    "quota", "backlog", "rejected", "expired", "author_not_allowed", "batched",
)  # fmt: skip


class Execution(SpentColumns):
    """One `agent.skill.request`, from the guards to its result.

    Only `routesapp.executions.lifecycle` creates one or changes its status.
    """

    id = models.TextField(primary_key=True)  # sorts by creation
    event = models.ForeignKey(
        Event, models.DO_NOTHING, "executions", to_field="id", db_constraint=False, db_index=False
    )
    correlation_id = models.TextField()
    subject = models.TextField(null=True)
    hop = models.IntegerField(default=0)
    quiet = models.BooleanField(default=False)

    skill = models.TextField()
    agent = models.TextField(null=True)
    route = models.TextField(null=True)
    routed_by = models.TextField()  # route, channel, keyword, subscription, direct or retry
    retry_of = models.TextField(null=True)
    started_by = models.TextField(null=True)  # the key or person behind a direct request or a retry
    replies = models.BooleanField(default=False)  # its answer goes back to the event's source

    status = models.TextField(choices=Status.choices, default=Status.QUEUED)
    reason = models.TextField(null=True)  # a drop's reason or a limit's name
    detail = models.TextField(default="")  # in words: why it was dropped, failed or waits
    text = models.TextField(default="")
    verdict = models.TextField(null=True)
    attempts = models.IntegerField(default=0)
    tool_calls = models.IntegerField(default=0)
    turns = models.IntegerField(default=0)
    tree_json = models.TextField(null=True)  # the handle tree; null when the row says it all

    created_at = models.FloatField()
    started_at = models.FloatField(null=True)
    finished_at = models.FloatField(null=True)

    # Its place in its agent's queue: it starts no earlier. Null until the guards have seen it.
    run_at = models.FloatField(null=True)
    queued_at = models.FloatField(null=True)  # when `run_at` was set, to undo a jump of the clock
    # The kind of Wait that it is parked on, with no task running it. Empty when it is not parked.
    parked_for = models.TextField(db_default="", default="")
    burst_at = models.FloatField(
        null=True
    )  # while it waits for quiet: when its burst or batch began
    batch = models.TextField(null=True)  # the id of the execution that first carried its batch
    batch_size = models.IntegerField(null=True)  # how many events it carries
    claim = models.IntegerField(default=0)  # grows as it starts or stops, to fence stale writers
    crashes = models.IntegerField(db_default=0)  # of its process, since it last got further
    footprint = models.BigIntegerField(null=True)  # its event's or its batch's, for admission
    unannounced = models.BooleanField(default=False)  # changed where there is no live feed

    class Meta:
        permissions = [
            ("control_execution", "Can start, answer, interrupt and retry executions"),
            ("call_skill", "Can start exposed skills, and read those executions"),
        ]
        indexes = [
            models.Index(fields=["event"], name="execution_event"),
            models.Index(fields=["correlation_id"], name="execution_correlation"),
            models.Index(fields=["status", "id"], name="execution_status"),
            models.Index(fields=["agent", "id"], name="execution_agent"),
            models.Index(fields=["route", "id"], name="execution_route"),
            models.Index(
                fields=["reason", "id"], condition=Q(reason__isnull=False), name="execution_reason"
            ),
            models.Index(
                fields=["status", "agent", "parked_for", "run_at", "id"],
                condition=Q(finished_at__isnull=True),
                name="execution_open",
            ),
            models.Index(
                fields=["agent", "subject", "id"],
                condition=Q(finished_at__isnull=True, subject__isnull=False),
                name="execution_thread",
            ),
            models.Index(
                fields=["id"],
                condition=Q(finished_at__isnull=True, run_at__isnull=True),
                name="execution_unscreened",
            ),
            models.Index(
                fields=["id"], condition=Q(unannounced=True), name="execution_unannounced"
            ),
            models.Index(
                fields=["status", "crashes", "run_at"],
                condition=Q(finished_at__isnull=True, crashes__gte=SUSPECT_AFTER),
                name="execution_suspect",
            ),
            models.Index(
                fields=["started_by", "id"],
                condition=Q(started_by__isnull=False),
                name="execution_starter",
            ),
            models.Index(
                fields=["batch"], condition=Q(batch__isnull=False), name="execution_batch"
            ),
            models.Index(
                fields=["agent", "skill", "subject"],
                condition=Q(finished_at__isnull=True, burst_at__isnull=False),
                name="execution_gathering",
            ),
            models.Index(
                fields=["retry_of"], condition=Q(retry_of__isnull=False), name="execution_retry"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.agent or '?'} · {self.skill}"


def owner(related_name: str) -> "models.ForeignKey[Execution, Execution]":
    """The column that ties a row to the execution that it is part of."""
    return models.ForeignKey(Execution, models.CASCADE, related_name, db_index=False)
