"""ACP's messages over a program's standard streams, one on each line.

The library's own transport reads a line of any length, and answers every line of stray output.
"""

import asyncio
import json
from typing import Any

from routesapp.agents.programs.process import Process
from routesapp.agents.protocol import MAX_ANSWER_BYTES

MOST_STRAY_LINES = 1000  # in a row


class Lines:
    def __init__(self, process: Process) -> None:
        self.fault: str | None = None  # why reading stopped, if the program had not ended
        self._process = process

    async def send(self, message: dict[str, Any]) -> None:
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        await self._process.stdin.drain()

    async def receive(self) -> dict[str, Any] | None:
        """The next message, past any banner or log line. None ends the connection."""
        for _ in range(MOST_STRAY_LINES):
            await asyncio.sleep(0)  # the last message is handled first, and others get a turn
            try:
                line = await self._process.stdout.readline()
            except ValueError:
                self.fault = f"one of its messages is over {2 * MAX_ANSWER_BYTES // 10**6} MB"
                return None
            if not line:
                return None
            if message := _message(line):
                return message
        self.fault = "its output is not the Agent Client Protocol; do its `args` turn that on?"
        return None

    async def close(self) -> None:
        """Stopping the process closes its streams."""


def _message(line: bytes) -> dict[str, Any] | None:
    try:
        data = json.loads(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) and "jsonrpc" in data else None
