"""The hidden line that ends each of Patchbay's comments.

It signs the reply's id together with the text above it. Nobody can make one up, and one that a
person has quoted or pasted under words of their own does not verify.
"""

import re

from django.utils.crypto import salted_hmac

from routesapp.sources.protocol import same

ROOM = 200  # characters to leave for it
_MARKER = re.compile(r"<!-- patchbay:(\S+):([0-9a-f]{32}) -->\Z")


def mark(text: str, reply_id: str) -> str:
    return f"{text}\n\n<!-- patchbay:{reply_id}:{_seal(text, reply_id)} -->"


def reply_id_in(comment: str) -> str | None:
    """The id of the reply that this comment is, if it is one."""
    comment = comment.rstrip()
    if found := _MARKER.search(comment, max(0, len(comment) - ROOM)):
        return found[1] if same(found[2], _seal(comment[: found.start()], found[1])) else None
    return None


def _seal(text: str, reply_id: str) -> str:
    words = text.split()  # GitHub may trim a comment, or change its line ends
    signed = " ".join([reply_id, *words]).encode(errors="replace")
    return salted_hmac("patchbay.github.comment", signed, algorithm="sha256").hexdigest()[:32]
