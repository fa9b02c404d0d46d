from collections import Counter
from typing import Any

from django.core.management import CommandError

from routesapp.bus import folder_retention, retention
from routesapp.management.operating import OperatorCommand
from routesapp.registrar import live


class Command(OperatorCommand):
    help = "Deletes finished work older than the policy's retentionDays. `serve` does this too."
    needs_workspace = True

    def handle(self, *args: Any, **options: Any) -> None:
        snapshot = live.current()
        if snapshot.policy is None:
            raise CommandError("policy.yaml is broken, so retentionDays is unknown; run `check`")
        deleted = sum(retention.prune(snapshot), Counter[str]())
        folder_retention.prune()
        self.stdout.write(
            f"Deleted {deleted['events']:,} events and {deleted['executions']:,} executions "
            f"older than {snapshot.policy.retention_days:g} days."
        )
