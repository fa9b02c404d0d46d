"""`/health`. It needs no login, database or thread, so it answers when those are in trouble."""

from typing import Any

from routesapp.bus.lean import LeanConsumer
from routesapp.reports import health


class Health(LeanConsumer):
    methods = ("GET", "HEAD")

    async def respond(self, body: bytes) -> tuple[int, Any]:
        problems = health.problems()
        status, word = (503, "failing") if problems else (200, "ok")
        return status, {"status": word, "problems": problems}
