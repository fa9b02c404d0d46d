"""Stands in for Django's `runserver`, which would show the pages and route nothing."""

from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver


class Command(runserver.Command):
    help = "Use `serve`."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("`runserver` would route no events; use `serve [--host H] [--port P]`")
