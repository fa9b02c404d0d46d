import time


def until(condition, timeout=30, what=None):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(
                f"still not true after {timeout} s: {what() if what else condition}"
            )
        time.sleep(0.02)
    return value
