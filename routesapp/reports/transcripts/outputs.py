"""The transcript's shape, for the OpenAPI schema."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from routesapp.bus.inputs import Input
from routesapp.reports.outputs import Output


class TranscriptPage(Input):
    offset: int = Field(0, ge=0, le=10**9, description="The `nextOffset` of the page before.")


class TranscriptEntry(Output):
    kind: Literal[
        "request", "instructions", "history", "tools", "model", "tool", "call", "step", "api",
        "emit", "send", "wait", "answer",
    ]  # fmt: skip
    name: str
    agent: str
    handle: str
    turn: str
    depth: int = Field(description="0 for the execution's own agent, 1 for its children.")
    started_at: datetime | None
    finished_at: datetime | None
    status: str | None
    verdict: str | None
    input: Any
    output: Any
    error: str | None
    reasoning: str | None
    tool_calls: list[dict[str, Any]]
    usage: dict[str, float | None] | None
    attempts: int
    kept: bool = Field(description="A retry took it from an earlier try, and did not run it.")
    cut: bool = Field(description="Only the start of its text was stored.")


class Transcript(Output):
    execution_id: str
    status: str
    usage: dict[str, float | None]
    notice: str | None = Field(description="Why it is empty or incomplete.")
    entries: list[TranscriptEntry]
    next_offset: int | None
