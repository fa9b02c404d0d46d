"""What waits to be exported to OpenTelemetry. With tracing off, this table stays empty."""

from django.db import models


class Unexported(models.Model):
    """An event, an execution or a reply whose spans the collector has not yet taken."""

    class Kind(models.TextChoices):
        EVENT = "event"
        EXECUTION = "execution"
        REPLY = "reply"

    kind = models.TextField(choices=Kind.choices)
    row_id = models.TextField()  # in the table of its kind
    queued_at = models.FloatField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["kind", "row_id"], name="unexported_once")]
