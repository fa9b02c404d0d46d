"""The page that shows an execution's transcript."""

import json
from datetime import datetime
from typing import Any

from routesapp.admin import markup
from routesapp.models import Execution
from routesapp.reports.transcripts.entries import transcript
from routesapp.runtime.spent import cost_in_words

MOST_OPEN = 100  # entries; a longer transcript starts with all of them closed
_CAPTIONS = {
    "model": ("Sent", "Reply"),
    "tool": ("Arguments", "Result"),
    **dict.fromkeys(["request", "instructions", "history", "tools", "answer"], ("", "")),
}


def panels(execution: Execution, offset: int) -> dict[str, Any]:
    page = transcript(execution, offset)
    return {
        "transcript": page,
        "entries": [*map(_entry, page["entries"])],
        "all_open": len(page["entries"]) <= MOST_OPEN,
    }


def _entry(entry: dict[str, Any]) -> dict[str, Any]:
    by_agent = entry["agent"] if entry["kind"] in ("request", "answer") else None
    badges = [
        entry["status"] or (entry["error"] and "failed"),
        entry["verdict"],
        entry["kept"] and "kept from an earlier try",
    ]
    return {
        **entry,
        "label": "API" if entry["kind"] == "api" else entry["kind"].capitalize(),
        "title": " · ".join(filter(None, [by_agent, entry["name"]])),
        "badges": [markup.badge(word) for word in badges if word],
        "figures": _figures(entry),
        "texts": _texts(entry),
    }


def _figures(entry: dict[str, Any]) -> str:
    times = [datetime.fromisoformat(at) for at in (entry["startedAt"], entry["finishedAt"]) if at]
    usage = entry["usage"]
    figures = [
        entry["attempts"] > 1 and f"{entry['attempts']} attempts",
        usage and _tokens(usage),
        usage and ("unknown cost" if usage["cost"] is None else cost_in_words(usage)),
        len(times) == 2 and markup.span((times[1] - times[0]).total_seconds()),
        times and f"{times[-1 if entry['kind'] == 'answer' else 0]:%H:%M:%S} UTC",
    ]
    return " · ".join(str(figure) for figure in figures if figure)


def _tokens(usage: dict[str, Any]) -> str:
    if not usage["inputTokens"]:
        return f"{usage['totalTokens']:,} tokens"
    cached = f" ({usage['cachedTokens']:,} cached)" if usage["cachedTokens"] else ""
    return f"{usage['inputTokens']:,} in{cached}, {usage['outputTokens']:,} out"


def _texts(entry: dict[str, Any]) -> list[tuple[str, str]]:
    asked, given = _CAPTIONS.get(entry["kind"], ("Input", "Output"))
    sent = entry["input"]
    if entry["kind"] == "model":
        sent = "\n\n".join(message["content"] or "(not recorded)" for message in sent)
    values = [
        (asked, sent),
        ("Reasoning", entry["reasoning"]),
        (given, entry["output"]),
        *((f"Calls {call['name']}", call["arguments"]) for call in entry["toolCalls"]),
        ("Error", entry["error"]),
    ]
    return [(caption, _as_text(value)) for caption, value in values if value not in (None, "")]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)
