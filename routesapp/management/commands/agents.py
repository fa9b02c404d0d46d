"""`agents`: their state, a test of one, pause and resume."""

from typing import Any

from django.core.management import CommandError, CommandParser

from routesapp.api.workspace import outcome_of_test
from routesapp.config.agents import AgentSpec
from routesapp.config.wording import nearest
from routesapp.executions import controls
from routesapp.management.operating import VerbCommand
from routesapp.registrar import live
from routesapp.reports import roster


class Command(VerbCommand):
    help = "Lists, tests, pauses and resumes agents."
    needs_workspace = True

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        self.verb(verbs, self.list, json=True)
        self.verb(verbs, self.test, json=True).add_argument("name")
        self.verb(verbs, self.pause).add_argument("name")
        self.verb(verbs, self.resume).add_argument("name")

    def list(self, as_json: bool, **_: Any) -> None:
        """list the agents, with their health and queues"""
        agents = roster.roster(live.refresh())
        if as_json:
            return self.say_json(agents)
        rows = [{**agent, "skills": _skills(agent)} for agent in agents]
        columns = ("name", "kind", "health", "queued", "running", "pending", "host", "skills")
        return self.say_rows(rows, columns, "No agents; add a file to agents.d.")

    def test(self, name: str, as_json: bool, **_: Any) -> None:
        """check what can be checked without giving the agent work"""
        outcome = outcome_of_test(_agent(name))
        if as_json:
            self.say_json(outcome)
        elif outcome["ok"]:
            self.say(f"{name} can be reached. Skills: {_skills(outcome) or 'none'}")
            for key in "checked", "unchecked", "advice":
                for finding in outcome[key]:
                    self.say(f"  {key:<9}  {finding}")
        if not outcome["ok"]:
            raise CommandError(f"{name}: {outcome['detail']}")

    def pause(self, name: str, **_: Any) -> None:
        """hold an agent's work in its queue"""
        controls.pause(_agent(name).name, by=self.by)
        self.say(f"Paused {name}. Calls in flight finish, and other work waits.")

    def resume(self, name: str, **_: Any) -> None:
        """let a paused agent work again"""
        controls.resume(_agent(name).name)
        self.say(f"Resumed {name}.")


def _agent(name: str) -> AgentSpec:
    agents = live.refresh().agents
    if name not in agents:
        hint = f'; did you mean "{close}"?' if (close := nearest(name, agents)) else ""
        raise CommandError(f'no agent is named "{name}"{hint}')
    return agents[name]


def _skills(agent: dict[str, Any]) -> str:
    return ", ".join(skill["name"] for skill in agent["skills"])
