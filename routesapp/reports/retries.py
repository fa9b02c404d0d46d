"""What people are told about a retry: the steps that it keeps, and what became of it."""

import re
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from routesapp import topics
from routesapp.executions import quotas, retries
from routesapp.models import Execution, Status, moments
from routesapp.registrar import live
from routesapp.reports import summaries
from routesapp.running import past
from routesapp.runtime.entries import Entry

PLAIN = "Retried."  # the outcome when there is nothing more to say
PATIENCE = 1.0  # seconds to wait for the guards, which see a retry only while a server is running

# In a journal's keys: "root#1:step:save#1", or under a child, "root#1:spawn:quinn#1#1:call#1".
_CHILD = re.compile(r":spawn:([^#]+)#")
_SHORTENED = re.compile(r"(.*)~[0-9a-f]{20}")
_EFFECT = re.compile(r".*?#\d+:(?:step:(?P<step>.*)|(?P<verb>[^#(]*))#\d+")


def preview(execution: Execution) -> dict[str, Any]:
    """What retrying this execution would do."""
    latest = retries.latest_of([execution]).get(execution.id)
    standing = latest if latest and retries.stands(latest) else None
    return {
        "keeps": [] if standing else _names(_successes(execution, (latest or execution).id)),
        "standing": standing and standing.id,
        "replayable": execution.event.topic != topics.REQUEST,
    }


def kept_steps(execution: Execution) -> list[str]:
    """The steps of earlier tries that a retry took over or, while it runs, may yet take over."""
    earlier = _successes(execution, execution.retry_of)
    if not earlier:
        return []
    own = {entry.key: entry.digest for entry in past.journal_of(execution.id)}
    ahead = execution.finished_at is None
    return _names(e for e in earlier if own.get(e.key, ahead and e.digest) == e.digest)


def _successes(execution: Execution, last_try: str | None) -> list[Entry]:
    agent = live.current().agents.get(execution.agent or "")
    entries = past.earlier_tries(last_try) if last_try and agent and agent.is_recipe else []
    return list({entry.key: entry for entry in entries if entry.kind == "success"}.values())


def _names(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(_name(entry.key) for entry in entries))


def _name(key: str) -> str:
    """A step's own name, or words for any other effect, such as "emit ci.done"."""
    effect, children = _EFFECT.fullmatch(key), _CHILD.findall(key)
    if effect and (step := effect["step"]):
        # In a key, a name with spaces has underscores in their place, and a digest after it.
        return shortened[1].replace("_", " ") if (shortened := _SHORTENED.fullmatch(step)) else step
    if children:
        return f"the call to {children[-1]}"
    return effect["verb"].replace(":", " ", 1) if effect else key


def outcome(retry: Execution, asked_at: float) -> str:
    """What came of asking for a retry, in words. It waits for the guards, and rereads the row."""
    if retry.created_at < asked_at:
        return f"It was already retried, and that retry is {retry.status}. Nothing new was started."
    deadline = time.monotonic() + PATIENCE
    while retry.run_at is None and retry.finished_at is None and time.monotonic() < deadline:
        time.sleep(0.02)
        retry.refresh_from_db()
    if retry.status == Status.DROPPED:
        return f"The retry was dropped at once. {retry.detail}{_when_quota_frees(retry)}"
    hold = summaries.holds([retry]).get(retry.id)
    kept = ", ".join(kept_steps(retry))
    return " ".join(filter(None, [PLAIN, kept and f"It keeps these steps: {kept}.", hold]))


def _when_quota_frees(retry: Execution) -> str:
    snapshot = live.current()
    agent = snapshot.agents.get(retry.agent or "") if retry.reason == "quota" else None
    holding = quotas.allowances(agent, snapshot.policy) if agent else []
    if not (frees := max((each.frees_at(moments.now()) or 0 for each in holding), default=0)):
        return ""
    return f" It frees at {datetime.fromtimestamp(frees, UTC):%Y-%m-%d %H:%M:%S} UTC."
