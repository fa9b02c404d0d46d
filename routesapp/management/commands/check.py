"""`check`: Django's system checks and the workspace's."""

from typing import Any

from django.apps import apps
from django.core.checks.registry import registry
from django.core.management import CommandError
from django.core.management.commands import check

from routesapp.checks import TAG, check_workspace


class Command(check.Command):
    help = "Checks the workspace's files and the settings. Needs no database and no secret."

    def handle(self, *app_labels: Any, **options: Any) -> None:
        if unknown := [label for label in app_labels if label not in apps.app_configs]:
            raise CommandError(f"check takes no folder; set PATCHBAY_WORKSPACE={unknown[0]}")
        # Registered for this command alone, because a broken file must stop no other.
        registry.register(check_workspace, TAG)
        try:
            super().handle(*app_labels, **options)
        finally:
            registry.registered_checks.discard(check_workspace)
