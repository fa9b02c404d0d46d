"""Sets aside an item that raises, so that it cannot stop the items behind it."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db import transaction

from routesapp.bus.outages import is_outage

log = logging.getLogger(__name__)

T = TypeVar("T")


def handle_each(
    items: Sequence[T], handle: Callable[[Sequence[T]], None], set_aside: Callable[[T, str], None]
) -> None:
    """Handle the items together. If that raises, undo it and handle each half, down to the culprit.

    `set_aside` is given the culprit, and a sentence that names the error.
    """
    if not items:
        return None
    try:
        with transaction.atomic():
            return handle(items)
    except Exception as error:
        if is_outage(error):
            raise
        if len(items) == 1:
            log.exception("this could not be routed, and is set aside: %.300r", items[0])
            return set_aside(items[0], f"Patchbay could not route this: {error!r:.300}")
    handle_each(items[: len(items) // 2], handle, set_aside)
    return handle_each(items[len(items) // 2 :], handle, set_aside)
