"""Admission by bytes: how much memory the large payloads of running executions may take."""

from collections import Counter
from functools import cached_property

from routesapp.bus import sql
from routesapp.executions import lifecycle

ROOM = 24 * 1024 * 1024  # of footprints; a call holds several copies as it encodes and sends one
ONE_AGENTS_ROOM = ROOM // 2  # so that a slow agent holds up no other


class PayloadRoom:
    """The room that is left, for one round of admission."""

    def take(self, agent: str, footprint: int | None) -> bool:
        """Make room for a payload if any is left. So the largest gets its turn, and may go over."""
        if footprint is None:
            return True
        if self.taken.total() >= ROOM or self.taken[agent] >= ONE_AGENTS_ROOM:
            return False
        self.taken[agent] += footprint
        return True

    @cached_property
    def taken(self) -> Counter[str]:
        rows = sql.query(
            f"SELECT agent, SUM(footprint) FROM routesapp_execution WHERE {lifecycle.IN_A_TASK}"
            " AND footprint IS NOT NULL GROUP BY agent"
        )
        return Counter({agent: int(size) for agent, size in rows})
