"""ACP's messages over a program's standard streams, one on each line.

The library's own transport reads a line of any length, and answers every line of stray output.
"""

import asyncio
import json
from typing import Any

from routesapp.agents.programs.process import Process
from routesapp.agents.protocol import MAX_ANSWER_BYTES

MOST_STRAY_LINES = 1000  # in a row

_UPDATES_IN_USE = ("agent_message_chunk", "tool_call", "tool_call_update", "plan", "usage_update")


class Lines:
    def __init__(self, process: Process) -> None:
        self.fault: str | None = None  # why reading stopped, if the program had not ended
        self._process = process

    async def send(self, message: dict[str, Any]) -> None:
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        await self._process.stdin.drain()

    async def receive(self) -> dict[str, Any] | None:
        """The next message, past any banner or log line. None ends the connection."""
        stray = 0
        while stray < MOST_STRAY_LINES:
            await asyncio.sleep(0)  # the last message is handled first, and others get a turn
            try:
                line = await self._process.stdout.readline()
            except ValueError:
                self.fault = f"one of its messages is over {2 * MAX_ANSWER_BYTES // 10**6} MB"
                return None
            if not line:
                return None
            if (message := _message(line)) and _is_of_use(message):
                return message
            stray = 0 if message else stray + 1
        self.fault = "its output is not the Agent Client Protocol; do its `args` turn that on?"
        return None

    async def close(self) -> None:
        """Stopping the process closes its streams."""


def _is_of_use(message: dict[str, Any]) -> bool:
    """The library logs a traceback for each notification that it does not know."""
    match message:
        case {"id": _} | {"method": "$/cancel_request"}:
            return True
        case {"method": "session/update", "params": {"update": {"sessionUpdate": name}}}:
            return name in _UPDATES_IN_USE
    return False


def _message(line: bytes) -> dict[str, Any] | None:
    try:
        data = json.loads(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) and "jsonrpc" in data else None
