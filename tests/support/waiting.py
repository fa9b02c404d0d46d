import time

SHORTEST_PAUSE, LONGEST_PAUSE = 0.005, 0.1


def until(condition, timeout=90, what=None):
    """Poll until the condition gives something true, and return that.

    The pauses grow with the wait, so a short wait ends soon and a long one leaves the CPU to the
    work that it waits for.
    """
    started = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - started
        if waited > timeout:
            raise AssertionError(
                f"still not true after {timeout} s: {what() if what else condition}"
            )
        time.sleep(min(SHORTEST_PAUSE + waited / 5, LONGEST_PAUSE))
    return value
