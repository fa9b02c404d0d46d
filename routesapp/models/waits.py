"""What executions wait for: people, events and times."""

from django.db import models

from routesapp.models.executions import owner


class Wait(models.Model):
    """One thing that an unfinished execution waits for. The row goes when the wait is over."""

    class Kind(models.TextChoices):
        PERSON = "person"  # the Approval with the same key says what is asked
        EVENT = "event"
        TIME = "time"

    execution = owner("waits")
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

    execution = owner("given_events")
    key = models.TextField()
    pattern = models.TextField()
    event_id = models.TextField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="given_once")]
        indexes = [models.Index(fields=["event_id"], name="given_event")]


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
    execution = owner("approvals")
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
