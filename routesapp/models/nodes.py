"""The nodes of a cluster. A single process leaves this table empty."""

from typing import Any

from django.conf import settings
from django.db import models

from routesapp.config.snapshot import Problem
from routesapp.models import moments

PRESENT = 10.0  # seconds for which a node is listed after its last report
CATCHING_UP = 5.0  # seconds that a node gets to see an edit


class Member(models.Model):
    """What one `serve` or `worker` says of itself, every second."""

    name = models.TextField(primary_key=True)  # host:pid
    url = models.TextField()  # empty for a worker
    elected = models.BooleanField()
    workspace_hash = models.TextField()
    loaded_at = models.FloatField()
    started_at = models.FloatField()
    seen_at = models.FloatField()

    def __str__(self) -> str:
        return self.name

    def report(self) -> None:
        self.seen_at = moments.now()
        self.save()
        if self.elected:
            others = Member.objects.exclude(name=self.name)
            others.filter(elected=True).update(elected=False)
            others.filter(seen_at__lt=self.seen_at - PRESENT).delete()

    def shape(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "url": self.url or None,
            "elected": self.elected,
            "hash": self.workspace_hash,
            "startedAt": moments.iso(self.started_at),
            "seenAt": moments.iso(self.seen_at),
        }

    @classmethod
    def present(cls) -> list["Member"]:
        if not settings.PATCHBAY_CLUSTER:
            return []
        return list(cls.objects.filter(seen_at__gte=moments.now() - PRESENT).order_by("name"))

    @classmethod
    def any_url(cls) -> str:
        return next((member.url for member in cls.present() if member.url), "")

    @classmethod
    def problems(cls) -> list[Problem]:
        """One for each node whose workspace is not the elected node's."""
        members, settled = cls.present(), moments.now() - CATCHING_UP
        return [
            Problem(
                ".",
                None,
                f"node {member} has the workspace {member.workspace_hash}, and the elected node"
                f" {elected} has {elected.workspace_hash}; it runs no work until they are the same",
            )
            for elected in members
            for member in members
            if elected.elected
            and member.workspace_hash != elected.workspace_hash
            and max(member.loaded_at, elected.loaded_at) < settled
        ]
