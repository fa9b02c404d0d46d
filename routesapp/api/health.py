"""`/health`. It needs no login, database or thread, so it answers when those are in trouble."""

from typing import Any

from routesapp.bus.lean import LeanConsumer
from routesapp.reports import health


class Health(LeanConsumer):
    methods = ("GET", "HEAD")

    async def respond(self, body: bytes) -> tuple[int, Any]:
        problems, warnings = health.problems(), health.warnings()
        word = "failing" if problems else "degraded" if warnings else "ok"
        return 503 if problems else 200, {"status": word, "problems": problems + warnings}


class NotOnAWorker(LeanConsumer):
    methods = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")

    async def respond(self, body: bytes) -> tuple[int, Any]:
        return 404, {"detail": "This is a worker, which serves only /health and /metrics."}
