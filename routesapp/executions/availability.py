"""Which agents are down, faulty, stuck or paused."""

import logging
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q

from routesapp.bus import sql
from routesapp.config.agents import Skill
from routesapp.models import AgentState, moments

log = logging.getLogger(__name__)

STUCK_REPORT_LASTS = 15.0  # seconds, so that the report of a node that has died lapses


def held() -> set[str]:
    """The agents whose work must wait."""
    select = "SELECT name FROM routesapp_agentstate"
    return {n for (n,) in sql.query(f"{select} WHERE COALESCE(paused_at, down_since) IS NOT NULL")}


def are_held(agents: Sequence[str]) -> list[bool]:
    """Whether each agent is paused or down. Calls that start together share one query."""
    found = held()
    return [agent in found for agent in agents]


def mark_down(agent: str, why: str) -> None:
    AgentState.objects.bulk_create([AgentState(name=agent)], ignore_conflicts=True)
    up = AgentState.objects.filter(name=agent, down_since=None)
    if up.update(down_since=moments.now(), down_reason=sql.storable(why)):
        log.warning("%s is unreachable, so its work waits: %s", agent, why)


def mark_up(agent: str) -> None:
    down = AgentState.objects.filter(~Q(down_since=None), name=agent)
    if down.update(down_since=None, down_reason=""):
        log.info("%s is no longer held as unreachable", agent)


def mark_faulty(agent: str, why: str) -> None:
    """It was reached, and failed its test. That is a reason with no `down_since`: no work waits."""
    AgentState.objects.bulk_create([AgentState(name=agent)], ignore_conflicts=True)
    fault = {"down_since": None, "down_reason": sql.storable(why)}
    if AgentState.objects.filter(name=agent).exclude(**fault).update(**fault):
        log.warning("%s cannot be used: %r", agent, why)


def clear_fault(agent: str) -> None:
    AgentState.objects.filter(name=agent, down_since=None).update(down_reason="")


def report_stuck(reports: Mapping[str, tuple[float, str]], cleared: Collection[str]) -> None:
    """Store since when, and why, each of these agents has a stuck thread."""
    AgentState.objects.filter(name__in=cleared).update(stuck_until=None)
    until = moments.now() + STUCK_REPORT_LASTS
    for agent, (since, cause) in reports.items():
        report = {"stuck_since": since, "stuck_cause": sql.storable(cause), "stuck_until": until}
        AgentState.objects.update_or_create(name=agent, defaults=report)


def store_card(agent: str, skills: Sequence[Skill]) -> None:
    card = [
        {"name": sql.storable(skill.name), "description": sql.storable(skill.description)}
        for skill in skills
    ]
    AgentState.objects.update_or_create(name=agent, defaults={"card_skills": card})
