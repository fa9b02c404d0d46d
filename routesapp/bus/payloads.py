"""What a large payload costs in memory, and how executions share one copy of it."""

from weakref import WeakValueDictionary

from routesapp.bus import sql

LARGE = 64 * 1024  # bytes from which a payload counts against the room for large ones
_PER_VALUE = 16  # what parsing adds for each item, so that `[{},{},…]` is not taken for small


class _Text(str):
    """A payload's text that can be referred to weakly, which a plain `str` cannot."""


_in_use: WeakValueDictionary[str, _Text] = WeakValueDictionary()


def footprint(payload_json: str) -> int | None:
    """About how many bytes one copy of a payload takes. None unless it is large."""
    if len(payload_json) < LARGE:
        return None
    return len(payload_json) + _PER_VALUE * sum(map(payload_json.count, ",{["))


def shared(event_id: str) -> str:
    """An event's payload as JSON text: the very same object for as long as anything holds it."""
    if (text := _in_use.get(event_id)) is None:
        [(stored,)] = sql.query(
            "SELECT payload_json FROM routesapp_event WHERE id = %s", [event_id]
        )
        _in_use[event_id] = text = _Text(stored)
    return text
