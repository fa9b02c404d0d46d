"""The `patchbay` command."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "controlplane.settings")
    try:
        import controlplane.settings  # noqa: F401  # so that a bad variable is one line
    except ImproperlyConfigured as error:
        sys.exit(f"patchbay: {error}")
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(_overview())
        case ["version" | "--version"]:
            print(version("agent-patchbay"))
        case ["runserver", *_]:
            sys.exit("patchbay: `runserver` would route no events; use `serve`")
        case [command, *arguments]:
            if not {"-h", "--help"} & set(arguments):
                _prepare(command)
            execute_from_command_line()


def _prepare(command: str) -> None:
    django.setup()
    from routesapp.management import django_commands  # imports models

    try:
        django_commands.prepare(command)
    except CommandError as error:
        sys.exit(f"CommandError: {error}")


def _overview() -> str:
    """Patchbay's own commands, which Django's help would bury among fifty others."""
    django.setup()
    ours = sorted(name for name, app in get_commands().items() if app == "routesapp")
    lines = [f"  {name:<12}{load_command_class('routesapp', name).help}" for name in ours]
    more = "`patchbay help COMMAND` gives its options. `patchbay help --commands` adds Django's."
    return "\n".join(["usage: patchbay COMMAND ...", "", *lines, "", more])
