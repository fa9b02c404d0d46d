"""What depends on a source's name."""

from routesapp.config.kinds import AGENT
from routesapp.config.snapshot import Snapshot
from routesapp.config.sources import SignedSourceSpec, SourceSpec
from routesapp.models import Reply
from routesapp.rewiring.plans import NameInTopics, Plan, add_recipes, counted


def plan(snapshot: Snapshot, old: SourceSpec, new: SourceSpec | None) -> Plan:
    """`new` is the source as it will be, or None if it is deleted."""
    found = Plan()
    if new and new.name == old.name:
        return found
    if isinstance(old, SignedSourceSpec):
        advice = f"; give the sender /hooks/{new.name}" if new else ""
        found.breaks.append(f"Deliveries to /hooks/{old.name} will be refused{advice}.")
    names_its_topics = old.topic_pattern != f"{old.topic_prefix()}.#"
    before = (old.topic_prefix(),) if names_its_topics else ()
    in_topics = NameInTopics(before, old.name, new.name if new else None)
    in_topics.add_listeners(found, snapshot)
    _add_approvals(found, snapshot, old.name, new)

    def names_it(text: str) -> bool:
        return text.partition("/")[0] == old.name or in_topics.place_in(text) is not None

    add_recipes(found, snapshot, old.name, names_it)
    if queued := Reply.objects.filter(source=old.name, finished_at=None).count():
        replies = counted(queued, "queued reply", "queued replies")
        if new:
            found.follows.append(f"{replies} will be sent through {new.name}.")
        else:
            found.breaks.append(f"{replies} will not be sent.")
    return found


def _add_approvals(found: Plan, snapshot: Snapshot, old: str, new: SourceSpec | None) -> None:
    for agent in snapshot.agents.values():
        source, _, channel = (agent.ask_in or "").partition("/")
        if source == old and new:
            place = f"{new.name}/{channel}"
            found.edit(AGENT, agent, f"the approvals of {agent.name} go to {place}")["askIn"] = (
                place
            )
        elif source == old:
            found.breaks.append(f"The approvals of {agent.name} will not reach {agent.ask_in}.")
