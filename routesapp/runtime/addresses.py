"""The address that `ctx.send` gives, which leads to the thread of the message that it queued.

A message to a Slack channel starts a thread whose timestamp is not known until it is posted. So
its address names the queued reply, as in C0123/reply:ID, and the sender fills in the rest.
"""

OPENED_BY = "/reply:"


def thread_of(to: str, reply_id: str) -> str:
    """The address of the thread that a message is in. One to a channel (no slash) opens its own."""
    return to if "/" in to else f"{to}{OPENED_BY}{reply_id}"
