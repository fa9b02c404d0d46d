"""How many requests a provider lets one source make, and how long it has to wait for the next."""

from collections import deque

from routesapp.models import moments

BURST = 10  # messages that a quiet lane may send at once, before it drops to one a second
HOUR = 3600


class Allowance:
    """Counts what one source creates, by lane. A lane is a Slack channel, or all of GitHub."""

    def __init__(self, hourly: int | None = None) -> None:
        self.hourly = hourly  # for all lanes together
        self.paused_until = 0.0  # the provider has asked for no request at all before this
        self._spent_until: dict[str, float] = {}  # by lane
        self._latest: deque[float] = deque(maxlen=hourly or 0)  # when the last ones were made

    def wait(self, lane: str) -> float:
        """Seconds until something may be created in this lane; 0 if it may be now."""
        now = moments.now()
        paced = self._spent_until.get(lane, now) + 1 - BURST
        return max(max(paced, self.paused_until) - now, self.hourly_wait())

    def hourly_wait(self) -> float:
        """Seconds until the last hour holds fewer than `hourly` requests."""
        if len(self._latest) != self.hourly:
            return 0
        return max(self._latest[0] + HOUR - moments.now(), 0)

    def spend(self, lane: str) -> None:
        now = moments.now()
        self._spent_until = {key: at for key, at in self._spent_until.items() if at > now}
        self._spent_until[lane] = self._spent_until.get(lane, now) + 1
        self._latest.append(now)

    def is_busy(self, lane: str) -> bool:
        """Whether this lane is creating things at its full pace, or faster."""
        return self._spent_until.get(lane, 0) > moments.now()

    def pause_lane(self, lane: str, seconds: float) -> None:
        """It then goes on at one a second, with no burst."""
        self._spent_until[lane] = moments.now() + seconds + BURST - 1

    def recall(self, times: list[float]) -> None:
        """Count what was created before this process started, or before its source was edited."""
        first = self._latest[0] if self._latest else moments.now() + 1
        earlier = sorted(time for time in times if time < first)
        self._latest = deque([*earlier, *self._latest], self._latest.maxlen)
