"""What the sources remember."""

from django.db import models


class Delivery(models.Model):
    """One recent request to a source's address, or one firing of a schedule.

    Only the newest few of each source and outcome are kept, so refusals push out nothing else.
    """

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted"
        DUPLICATE = "duplicate"
        IGNORED = "ignored"  # genuine, but nothing to act on
        BARRED = "barred"  # stored as an event that may start nothing
        REFUSED = "refused"

    source = models.TextField()  # its name
    at = models.FloatField()
    outcome = models.TextField(choices=Outcome.choices)
    reason = models.TextField(default="")
    topic = models.TextField(default="")
    event_id = models.TextField(null=True)

    class Meta:
        verbose_name_plural = "deliveries"
        ordering = ["-at", "-id"]
        default_permissions = ["view"]
        indexes = [models.Index(fields=["source", "outcome"], name="delivery_source")]

    def __str__(self) -> str:
        return f"{self.outcome} by {self.source}"


class Alarm(models.Model):
    """When a cron source is next due. One that lies in the past is a firing still owed."""

    source = models.TextField(primary_key=True)
    due_at = models.FloatField()

    class Meta:
        default_permissions = []
