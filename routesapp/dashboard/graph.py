"""The workspace and its traffic, as the canvas draws them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from routesapp import topics
from routesapp.config.agents import AGENT_KINDS, AgentSpec
from routesapp.config.cycles import find_cycles
from routesapp.config.snapshot import Snapshot
from routesapp.config.sources import SOURCE_KINDS, SourceSpec
from routesapp.models import Agent, Event, Member, Route, Source
from routesapp.models.wiring import Wiring
from routesapp.reports.roster import roster
from routesapp.routing import matching

RECENT_EVENTS = 5000  # that are looked at, however many are stored
MOST_TOPICS = 100

Json = dict[str, Any]


def describe(snapshot: Snapshot) -> Json:
    """The rows must mirror this snapshot, as they do after `live.refresh()`."""
    return {
        "routes": list(_routes(snapshot)),
        "implicit": [*_channels(snapshot), *_listeners(snapshot)],
        "agents": list(_agents(snapshot)),
        "agentKinds": [_kind(kind, schema) for kind, schema in AGENT_KINDS.items()],
        "sourceKinds": [
            {**_kind(kind, schema), "topic": f"{schema.topic_prefix()}.#"}
            for kind, schema in SOURCE_KINDS.items()
        ],
        "sources": list(_sources(snapshot)),
        "seen": _seen(snapshot),
        "problems": [asdict(problem) for problem in (*Member.problems(), *snapshot.problems)],
    }


def _kind(kind: str, schema: type[AgentSpec] | type[SourceSpec]) -> Json:
    return {"kind": kind, "title": schema.title, "summary": schema.summary, "icon": schema.icon}


def _routes(snapshot: Snapshot) -> Iterator[Json]:
    loops = {name: str(cycle) for cycle in find_cycles(snapshot) for name in cycle.routes}
    for row in Route.objects.defer("text"):
        target = snapshot.target(row.skill, row.agent)
        yield {
            "name": row.name,
            "description": row.description,
            "topic": row.topic,
            "skill": row.skill,
            "agent": row.agent or None,
            "target": target and target.name,
            "reply": row.document["then"].get("reply", True),
            "enabled": row.enabled,
            "loop": loops.get(row.name),
            **_file(row),
        }


def _agents(snapshot: Snapshot) -> Iterator[Json]:
    rows = {row.name: row for row in Agent.objects.defer("text", "document")}
    for agent in roster(snapshot):
        if row := rows.get(agent["name"]):
            outcome = f"{topics.build('agent', 'outcome', row.name)}.*.done"
            yield {**agent, **_file(row), "id": row.pk, "outcomeTopic": outcome}


def _sources(snapshot: Snapshot) -> Iterator[Json]:
    for row in Source.objects.defer("text", "document"):
        if spec := snapshot.sources.get(row.name):
            shown = spec.model_dump(include={"name", "kind", "enabled"})
            yield {**shown, "topic": spec.topic_pattern, **_file(row)}


def _file(row: Wiring) -> Json:
    return {
        "file": row.file,
        "fileHash": row.file_hash,
        "broken": row.broken,
        "problems": row.problem.splitlines(),
    }


def _channels(snapshot: Snapshot) -> Iterator[Json]:
    for channel in snapshot.channels:
        place = channel.repo.split("/") if channel.repo else [channel.channel_id]
        topic = topics.build("message", "inbound", channel.platform, *place)
        why = f"channels.yaml gives it new messages in {channel.repo or channel.channel_id}"
        yield _path(
            snapshot, "channel", f"{topic}.#" if channel.repo else topic, channel.agent, why
        )


def _listeners(snapshot: Snapshot) -> Iterator[Json]:
    for name, agent in snapshot.agents.items():
        for pattern in agent.subscribes_to:
            yield _path(snapshot, "subscription", pattern, name, "Its subscribesTo lists this")
        for skill in agent.skills:
            if skill.keywords:
                why = f"A new message that says {' or '.join(skill.keywords)}"
                path = _path(snapshot, "keyword", f"{matching.INBOUND}#", name, why)
                yield {**path, "skill": skill.name}


def _path(snapshot: Snapshot, routed_by: str, topic: str, agent: str, why: str) -> Json:
    skill = next(iter(snapshot.skills.get(agent, ())), matching.DEFAULT_SKILL)
    return {"routedBy": routed_by, "topic": topic, "agent": agent, "skill": skill, "why": why}


def _seen(snapshot: Snapshot) -> list[Json]:
    """Topics from outside, among the latest events. By name, so that nodes keep their places."""
    recent = Event.objects.order_by("-seq").values_list("topic", flat=True)[:RECENT_EVENTS]
    counts = Counter(topic for topic in recent if not topic.startswith(topics.RESERVED))
    return [
        {
            "topic": topic,
            "count": count,
            "routed": bool(matching.choose(snapshot, topic, lambda: None)),
        }
        for topic, count in sorted(list(counts.items())[:MOST_TOPICS])
    ]
