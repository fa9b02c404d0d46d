"""Times as people give them, in the API, the commands and recipes alike."""

import re
from datetime import UTC, datetime

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}


def read_time(text: str, now: float) -> float:
    """An age such as `2h`, or ISO 8601, as seconds since the epoch. Raises ValueError."""
    if ago := re.fullmatch(r"([0-9]{1,9})([smhdw])", text):
        return now - int(ago[1]) * _SECONDS[ago[2]]
    try:  # in a query string, an unescaped + arrives as a space
        time = datetime.fromisoformat(re.sub(r"(T\S+) ", r"\1+", text))
    except ValueError:
        raise ValueError("give a time such as 2026-01-31T09:00:00Z, or an age such as 2h") from None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
