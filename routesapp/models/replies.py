"""Messages on their way out."""

from django.db import models
from django.db.models import Q

from routesapp.models.executions import owner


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
    execution = owner("outbox")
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
