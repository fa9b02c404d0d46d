"""Which agent runs which skill for an event. Routing, `explain` and `backtest` all ask here."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple
from unicodedata import normalize

from routesapp import topics
from routesapp.config.snapshot import Snapshot

INBOUND = "message.inbound."
GITHUB = "message.inbound.github."
RECENT_TOPICS = 128  # whose matches are kept
DEFAULT_SKILL = "default"  # for an agent that lists none

Content = Callable[[], str | None]


class Choice(NamedTuple):
    skill: str
    agent: str | None  # None leaves it to the dispatcher: the first agent that offers the skill
    routed_by: str  # route, channel, keyword or subscription
    route: str | None = None
    reply: bool = True


def choose(snapshot: Snapshot, topic: str, content: Content) -> list[Choice]:
    """`content` gives the payload's, and is called only if a keyword needs it."""
    if topic == topics.REQUEST:
        return []
    paths = _paths(snapshot)
    choices = list(paths.routes(topic))
    for implicit in paths.implicit(topic, content):
        if _target(snapshot, implicit) not in [_target(snapshot, taken) for taken in choices]:
            choices.append(implicit)
    return choices


def is_new_message(topic: str) -> bool:
    if not topic.startswith(GITHUB):
        return topic.startswith(INBOUND)
    match topic.split(".")[5:]:
        case ["issues" | "pull_request", "opened"]:
            return True
        case [event, "created"]:
            return event.endswith("_comment")
    return False


def _target(snapshot: Snapshot, choice: Choice) -> tuple[str | None, str]:
    agent = snapshot.target(choice.skill, choice.agent)
    return agent.name if agent else choice.agent, choice.skill


class _Paths:
    """One snapshot's routes, and the channels, keywords and subscriptions that they add to."""

    def __init__(self, snapshot: Snapshot) -> None:
        agents = snapshot.agents.values()
        self._skills, self._triggers = snapshot.skills, snapshot.triggers
        subscriptions = topics.Trie((p, a.name) for a in agents for p in a.subscribes_to)
        self._subscribers = lru_cache(RECENT_TOPICS)(subscriptions.match)
        self.routes = lru_cache(RECENT_TOPICS)(self._routes)
        self._keywords = [
            (agent.name, skill.name, _whole_words(skill.keywords))
            for agent in agents
            for skill in agent.skills
            if any(keyword.strip() for keyword in skill.keywords)
        ]
        self._channels: dict[str, str] = {}
        for channel in snapshot.channels:
            place = channel.repo.casefold().split("/") if channel.repo else [channel.channel_id]
            self._channels.setdefault(topics.build(channel.platform, *place), channel.agent)

    def _routes(self, topic: str) -> tuple[Choice, ...]:
        return tuple(
            Choice(route.then.skill, route.then.agent, "route", route.name, route.then.reply)
            for route in self._triggers.match(topic)
        )

    def implicit(self, topic: str, content: Content) -> list[Choice]:
        subscribers = dict.fromkeys(self._subscribers(topic))
        if not subscribers and not is_new_message(topic):
            return []
        content = cache(partial(_in_nfc, content))
        choices = self._for_message(topic, content) if is_new_message(topic) else []
        for agent in subscribers:
            found = self._keyword(content, agent)
            choices.append(Choice(found[1] if found else self._first(agent), agent, "subscription"))
        return choices

    def _for_message(self, topic: str, content: Content) -> list[Choice]:
        words = topic.split(".")
        place = ".".join(words[2:5]).casefold() if words[2] == "github" else ".".join(words[2:4])
        agent = self._channels.get(place)
        found = (agent and self._keyword(content, agent)) or self._keyword(content, None)
        if agent:
            return [Choice(found[1] if found else self._first(agent), agent, "channel")]
        return [Choice(found[1], found[0], "keyword")] if found else []

    def _keyword(self, content: Content, of_agent: str | None) -> tuple[str, str] | None:
        for agent, skill, pattern in self._keywords:
            if of_agent in (None, agent) and pattern.search(content() or ""):
                return agent, skill
        return None

    def _first(self, agent: str) -> str:
        return next(iter(self._skills.get(agent, ())), DEFAULT_SKILL)


_paths = lru_cache(maxsize=2)(_Paths)  # two, for a backtest


def _in_nfc(content: Content) -> str:
    return normalize("NFC", content() or "")


def _whole_words(keywords: Iterable[str]) -> re.Pattern[str]:
    """Matches text in NFC, since some systems write an accent as a character of its own."""
    composed = (normalize("NFC", keyword) for keyword in keywords)
    phrases = (r"\s+".join(map(re.escape, words)) for k in composed if (words := k.split()))
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)
