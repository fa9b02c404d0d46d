"""`routes`: list and edit routes from a terminal."""

from typing import Any

from django.core.management import CommandError, CommandParser

from routesapp.config.wording import nearest, quoted
from routesapp.management.operating import OperatorCommand
from routesapp.management.terminal import printable, table
from routesapp.models import Route
from routesapp.registrar import live
from routesapp.rewiring import actions


class Command(OperatorCommand):
    help = "Lists, adds, enables, disables and removes routes. Each edit writes the route's file."
    needs_workspace = True

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        listing = actions.add_parser("list", help="every route, with its problems")
        listing.add_argument("--json", action="store_true")
        add = actions.add_parser("add", help="write a new route")
        add.add_argument("name")
        add.add_argument("--topic", required=True, help="a pattern; quote it if it holds * or #")
        add.add_argument("--skill", required=True)
        add.add_argument("--agent", help="default: the first by name that offers the skill")
        add.add_argument("--description")
        add.add_argument("--no-reply", action="store_true", help="do not answer the source")
        for action in ("enable", "disable", "remove"):
            actions.add_parser(action, help=f"{action} a route").add_argument("name")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        for problem in live.refresh().problems:
            if problem.file == ".":
                raise CommandError(problem.message)
        if action == "list":
            self._list(options["json"])
        elif action == "add":
            self._add(options)
        elif action == "remove":
            self._remove(_find(options["name"]))
        else:
            self._switch(_find(options["name"]), action)

    def _list(self, as_json: bool) -> None:
        routes = Route.objects.all()
        if as_json:
            listed = [
                {**r.document, "enabled": r.enabled, "file": r.file, "problem": r.problem or None}
                for r in routes
            ]
            self.say_json(listed)
        elif routes:
            rows = [(r.name, r.topic, r.skill, r.agent or "(any)", _state(r)) for r in routes]
            self.stdout.write(table(("NAME", "TOPIC", "SKILL", "AGENT", "STATE"), rows))
            for route in routes:
                self._warn(route)
        else:
            self.stdout.write("No routes yet. Add one: routes add NAME --topic TOPIC --skill SKILL")

    def _add(self, options: dict[str, Any]) -> None:
        then = {"skill": options["skill"], "agent": options["agent"]}
        document = {
            "name": options["name"],
            "description": options["description"],
            "when": {"topic": options["topic"]},
            "then": {**then, "reply": not options["no_reply"]},
        }
        self._save(Route(document=document), "Added")

    def _switch(self, route: Route, action: str) -> None:
        route.document["enabled"] = action == "enable"
        self._save(route, f"{action.capitalize()}d")

    def _save(self, route: Route, done: str) -> None:
        actions.save(route, self.by)
        self.stdout.write(f"{done} {route.name} in {printable(route.file)}")
        route.refresh_from_db()
        self._warn(route)

    def _remove(self, route: Route) -> None:
        actions.delete(route, self.by)
        self.stdout.write(f"Removed {route.name} and {printable(route.file)}")

    def _warn(self, route: Route) -> None:
        if route.problem and not route.broken:  # errors have been logged by now
            self.stderr.write(printable(route.problem), self.style.WARNING)


def _find(name: str) -> Route:
    routes = live.current().routes
    if name in routes:
        return Route.objects.get(name=name)
    close = nearest(name, routes)
    hint = f'; did you mean "{close}"?' if close else ""
    raise CommandError(f"there is no route named {quoted(name)}{hint}")


def _state(route: Route) -> str:
    state = "enabled" if route.enabled else "disabled"
    return f"{state}, last good version" if route.broken else state
