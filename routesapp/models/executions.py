"""Executions, and what is stored about one while it runs."""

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


def _owner(related_name: str) -> "models.ForeignKey[Execution, Execution]":
    return models.ForeignKey(Execution, models.CASCADE, related_name, db_index=False)


class JournalEntry(models.Model):
    """One thing that an execution learnt from outside. Replay gives these back in order."""

    execution = _owner("journal")
    key = models.TextField()
    entry_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="journal_once")]


class Checkpoint(models.Model):
    """Remote work that a turn has under way, to re-attach to after a crash or to cancel."""

    execution = _owner("checkpoints")
    turn = models.TextField()
    agent = models.TextField()
    call = models.TextField()
    value_json = models.TextField()
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["execution", "turn"], name="checkpoint_once")
        ]


class Wait(models.Model):
    """One thing that an unfinished execution waits for. The row goes when the wait is over."""

    class Kind(models.TextChoices):
        PERSON = "person"  # the Approval with the same key says what is asked
        EVENT = "event"
        TIME = "time"

    execution = _owner("waits")
    key = models.TextField()
    kind = models.TextField(choices=Kind.choices)
    stored_at = models.FloatField()
    due_at = models.FloatField(db_index=True)  # when it is over at the latest

    # Of a wait for an event. executions/event_waits.py explains the last two.
    pattern = models.TextField(null=True)
    subject = models.TextField(null=True)
    form = models.TextField(null=True)
    lookup = models.TextField(null=True)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="wait_once")]
        indexes = [
            models.Index(fields=["form"], name="wait_form"),
            models.Index(fields=["lookup"], name="wait_lookup"),
        ]


class GivenEvent(models.Model):
    """The event that ended one of an execution's waits. It ends no other wait of that execution."""

    execution = _owner("given_events")
    key = models.TextField()
    pattern = models.TextField()
    event_id = models.TextField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="given_once")]
        indexes = [models.Index(fields=["event_id"], name="given_event")]


class ConversationPlace(models.Model):
    """A recipe's place in the line for an agent's conversation. The lowest id has the turn."""

    execution = _owner("conversation_places")
    key = models.TextField()
    agent = models.TextField()
    subject = models.TextField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="place_once")]
        indexes = [models.Index(fields=["agent", "subject", "id"], name="place_order")]


class Approval(models.Model):
    """Something that waits for a person: a question, or leave to do something destructive."""

    class Kind(models.TextChoices):
        QUESTION = "question"  # an agent's; the next message in its conversation may answer it
        ASK = "ask"  # a recipe's ctx.ask
        SKILL = "skill"
        VERDICT = "verdict"
        TOOL = "tool"

    class State(models.TextChoices):
        OPEN = "open"
        APPROVED = "approved"
        REJECTED = "rejected"
        EXPIRED = "expired"
        WITHDRAWN = "withdrawn"

    id = models.TextField(primary_key=True)
    execution = _owner("approvals")
    key = models.TextField()
    kind = models.TextField(choices=Kind.choices)
    agent = models.TextField()
    skill = models.TextField()
    prompt = models.TextField()
    input = models.TextField(default="")  # exactly what is being approved
    created_at = models.FloatField()
    expires_at = models.FloatField()
    approvers = models.JSONField(null=True)  # the list of who may answer; null if anyone may
    starters = models.JSONField(null=True)  # with approvers: who started the work, and so may not
    ask_in = models.TextField(null=True)  # source/channel, where it is posted with buttons

    state = models.TextField(choices=State.choices, default=State.OPEN)
    text = models.TextField(default="")
    answered_by = models.TextField(null=True)
    answered_at = models.FloatField(null=True)

    class Meta:
        permissions = [("answer_approval", "Can answer approvals")]
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="approval_once")]
        indexes = [models.Index(fields=["state", "expires_at"], name="approval_state")]

    def __str__(self) -> str:
        return self.prompt[:80]


class Reply(models.Model):
    """A message on its way out through a source."""

    class Kind(models.TextChoices):
        ANSWER = "answer"
        QUESTION = "question"
        APPROVAL = "approval"
        MESSAGE = "message"  # ctx.send
        ASK = "ask"  # an approval, posted where its askIn says
        DECISION = "decision"  # the edit that makes that message show how the approval ended
        REFUSAL = "refusal"  # tells someone that their answer decided nothing

    class State(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        FAILED = "failed"
        CANCELLED = "cancelled"

    id = models.TextField(primary_key=True)
    execution = _owner("outbox")
    key = models.TextField()
    kind = models.TextField(choices=Kind.choices)
    source = models.TextField()
    to = models.TextField()  # owner/repo#number, or channel[/threadTs]
    text = models.TextField()
    approval_id = models.TextField(null=True)  # what an ask or a decision is about
    created_at = models.FloatField()

    state = models.TextField(choices=State.choices, default=State.QUEUED)
    run_at = models.FloatField()
    attempts = models.IntegerField(default=0)
    detail = models.TextField(default="")
    url = models.TextField(default="")  # where it landed
    posted_as = models.TextField(null=True)  # in Slack: channel/ts of its first message
    finished_at = models.FloatField(null=True)

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="reply_once")]
        indexes = [
            models.Index(fields=["state", "id"], name="reply_state"),
            models.Index(
                fields=["source", "run_at", "id"],
                condition=Q(finished_at__isnull=True),
                name="reply_due",
            ),
            models.Index(
                fields=["source", "to", "id"],
                condition=Q(finished_at__isnull=True),
                name="reply_order",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} to {self.to}"
