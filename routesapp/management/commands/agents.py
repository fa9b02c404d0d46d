"""`agents`: their state, a test of one, pause, resume, rename and remove."""

from typing import Any

from django.core.management import CommandError, CommandParser

from routesapp.api.workspace import outcome_of_test
from routesapp.config.agents import AgentSpec
from routesapp.config.wording import nearest
from routesapp.executions import controls
from routesapp.management.operating import VerbCommand
from routesapp.models import Agent
from routesapp.registrar import live
from routesapp.reports import roster
from routesapp.rewiring import actions
from routesapp.rewiring.plans import Plan


class Command(VerbCommand):
    help = "Lists, tests, pauses, resumes, renames and removes agents."
    needs_workspace = True

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        self.verb(verbs, self.list, json=True)
        self.verb(verbs, self.test, json=True).add_argument("name")
        self.verb(verbs, self.pause).add_argument("name")
        self.verb(verbs, self.resume).add_argument("name")
        for verb, names in (self.rename, ["name", "new_name"]), (self.remove, ["name"]):
            edit = self.verb(verbs, verb)
            for name in names:
                edit.add_argument(name)
            edit.add_argument("--yes", action="store_true", help="even if something depends on it")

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

    def rename(self, name: str, new_name: str, yes: bool, **_: Any) -> None:
        """rename an agent, with its routes, queue and history"""
        row = Agent.objects.get(name=_agent(name).name)
        row.document["name"] = new_name
        self._warn(actions.plan_save(row), yes)
        self.say("\n".join([f"Renamed {name} to {new_name}.", *actions.save(row, self.by).follows]))

    def remove(self, name: str, yes: bool, **_: Any) -> None:
        """delete an agent's file, and drop its waiting work"""
        row = Agent.objects.get(name=_agent(name).name)
        self._warn(actions.plan_delete(row), yes)
        actions.delete(row, self.by)
        self.say(f"Removed {name} and {row.file}.")

    def _warn(self, plan: Plan, yes: bool) -> None:
        for sentence in plan.breaks:
            self.say(sentence)
        if plan.breaks and not yes:
            raise CommandError("nothing was changed; add --yes to go ahead")


def _agent(name: str) -> AgentSpec:
    agents = live.refresh().agents
    if name not in agents:
        hint = f'; did you mean "{close}"?' if (close := nearest(name, agents)) else ""
        raise CommandError(f'no agent is named "{name}"{hint}')
    return agents[name]


def _skills(agent: dict[str, Any]) -> str:
    return ", ".join(skill["name"] for skill in agent["skills"])
