"""Events."""

import json
from typing import Any

from django.db import models


class Event(models.Model):
    """Something that happened, stored before it is acknowledged."""

    seq = models.BigAutoField(primary_key=True)
    id = models.TextField(unique=True)
    topic = models.TextField()
    # ASCII JSON in a text column: PostgreSQL's JSON types refuse NUL and lone surrogates.
    payload_json = models.TextField()
    correlation_id = models.TextField()
    subject = models.TextField(null=True)
    actor = models.TextField(null=True)
    publisher = models.TextField(null=True)  # the key or person that published it, if one did
    received_at = models.FloatField()
    dedup_key = models.TextField(null=True)

    parent_id = models.TextField(null=True)  # the execution that caused it
    origin_id = models.TextField(null=True)  # the chain's first event, unless this is it
    replay_of = models.TextField(null=True)  # the event that it is a copy of
    hop = models.IntegerField(default=0)
    quiet = models.BooleanField(default=False)  # descends from a drop notice, so causes none

    source = models.TextField(null=True)  # the verified source that took it in
    reply_to = models.TextField(null=True)  # that source's address for answers
    own = models.BooleanField(default=False)  # Patchbay's own reply, coming back
    refusal = models.TextField(null=True)  # why its source lets it start nothing
    cloud_event_json = models.TextField(null=True)  # a CloudEvent's attributes, as ASCII JSON
    trace_json = models.TextField(null=True)  # the W3C trace headers that it came with, if traced

    routed_with = models.TextField(null=True)  # the snapshot's hash; null until it is routed
    matched = models.IntegerField(default=0)  # how many requests it caused
    routing_error = models.TextField(null=True)  # what went wrong inside Patchbay as it was routed
    footprint = models.BigIntegerField(null=True)  # about how many bytes a large payload takes

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["dedup_key"], condition=models.Q(dedup_key__isnull=False), name="event_once"
            )
        ]
        indexes = [
            models.Index(fields=["correlation_id"], name="event_correlation"),
            models.Index(
                fields=["subject", "seq"],
                condition=models.Q(subject__isnull=False),
                name="event_subject",
            ),
            models.Index(
                fields=["replay_of"],
                condition=models.Q(replay_of__isnull=False),
                name="event_copies",
            ),
            models.Index(fields=["topic", "received_at"], name="event_topic"),
            models.Index(
                fields=["seq"], condition=models.Q(routed_with__isnull=True), name="event_unrouted"
            ),
        ]

    def __str__(self) -> str:
        return self.topic

    @property
    def payload(self) -> Any:
        return json.loads(self.payload_json)

    @property
    def cloud_event(self) -> dict[str, Any] | None:
        """Its `source`, `id`, `time` and other attributes, if it arrived as a CloudEvent."""
        return json.loads(self.cloud_event_json) if self.cloud_event_json else None
