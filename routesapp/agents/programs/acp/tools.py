"""An ACP agent's tool calls, put into words for the trace and for the person who approves one."""

import difflib
import json
from dataclasses import dataclass, field
from typing import Any

from acp import schema

MOST_LINES_COMPARED = 5000  # past that a diff can take minutes, so both texts are shown whole

_DOES = {
    "read": "read a file",
    "search": "search",
    "fetch": "fetch from outside",
    "edit": "edit a file",
    "move": "move a file",
    "delete": "delete a file",
    "execute": "run a command",
    "switch_mode": "switch its mode",
}

Update = schema.ToolCallStart | schema.ToolCallProgress | schema.ToolCallUpdate


@dataclass
class ToolCall:
    """All that the agent has said of one call. Any of its messages may leave any part out."""

    kind: str = "other"
    title: str = ""
    status: str = "pending"
    input: Any = None
    content: list[Any] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)

    def learn(self, update: Update) -> None:
        self.kind = update.kind or self.kind
        self.title = update.title or self.title
        self.status = update.status or self.status
        self.input = update.raw_input or self.input
        self.content = update.content or self.content
        self.paths = [place.path for place in update.locations or ()] or self.paths
        if self.status in ("completed", "failed"):  # nobody will be asked, and these can be large
            self.input, self.content = None, []

    def __str__(self) -> str:
        return f"{self.kind}: {_one_line(self.title)} ({self.status.replace('_', ' ')})"

    def question(self, agent: str) -> str:
        """It holds none of the agent's own words, which could pose as Patchbay's."""
        return f"Let {agent} {_DOES.get(self.kind, 'use a tool')}?"

    @property
    def is_described(self) -> bool:
        return bool(self.input or self.content)

    def exactly(self) -> str:
        """What is being approved: the command or the diffs first, then its input and its title."""
        diffs = [_diff(item) for item in self.content if item.type == "diff"]
        texts = [
            item.content.text
            for item in self.content
            if item.type == "content" and item.content.type == "text"
        ]
        parts = [*diffs, *_input(self.input), *texts]
        if not parts:
            parts = [
                "The agent gave no input for this call, only its title:",
                self.title,
                *self.paths,
            ]
        elif not any(self.title in part for part in parts):
            parts.append(f"The agent's title for it: {_one_line(self.title)}")
        return "\n\n".join(parts)


def _one_line(text: str) -> str:
    words = " ".join(text[:1000].split())
    return words if len(words) <= 200 else f"{words[:200]}…"


def _input(given: Any) -> list[str]:
    if isinstance(given, dict) and isinstance(command := given.get("command"), str):
        return [command, *_input({key: v for key, v in given.items() if key != "command"})]
    return [json.dumps(given, indent=2, ensure_ascii=False)] if given else []


def _diff(edit: schema.FileEditToolCallContent) -> str:
    old, new = (text.split("\n") if text else [] for text in (edit.old_text, edit.new_text))
    if not any(old[-1:] + new[-1:]):  # each ends in a line break, so that is no difference
        old, new = old[:-1], new[:-1]
    if len(old) + len(new) > MOST_LINES_COMPARED:
        lines = [*(f"-{line}" for line in old), *(f"+{line}" for line in new)]
    else:
        lines = list(difflib.unified_diff(old, new, lineterm=""))[2:]
    return "\n".join([f"--- {edit.path}", f"+++ {edit.path}", *lines])
