"""The `patchbay` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "controlplane.settings")
    try:
        import controlplane.settings  # noqa: F401  # so that a bad variable is one line
    except ImproperlyConfigured as error:
        sys.exit(f"patchbay: {error}")
    execute_from_command_line()
