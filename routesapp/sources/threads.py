"""Replies to the thread of a message that had not been posted when they were queued."""

from routesapp.models import Reply, moments
from routesapp.runtime.addresses import OPENED_BY
from routesapp.sources import replies

RECHECK = 1.0  # seconds, at least, between looks at a message that is still queued


def settle(reply: Reply) -> None:
    """Give this reply, and all that wait with it, their thread's real address, or have them wait.

    If the first message failed or was cancelled there is no thread, and they go to the channel.
    """
    channel, _, rest = reply.to.partition(OPENED_BY)
    opener_id = rest.partition("/")[0]
    opener = Reply.objects.filter(id=opener_id, source=reply.source).defer("text").first()
    if opener and opener.finished_at is None:
        run_at = max(opener.run_at, moments.now()) + RECHECK
        replies.postpone(reply, run_at, "The message that starts its thread goes first.")
        return
    named, real = f"{channel}{OPENED_BY}{opener_id}", (opener and opener.posted_as) or channel
    waiting = Reply.objects.filter(source=reply.source, to=reply.to, finished_at=None)
    waiting.update(to=reply.to.replace(named, real, 1))
