"""allowedAuthors: who may start an agent by writing in a repository."""

from collections.abc import Sequence

from routesapp.sources.bodies import text_at
from routesapp.sources.github.events import Happening

ASSOCIATIONS = frozenset({
    "OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER",
    "MANNEQUIN", "NONE",
})  # fmt: skip
_WRITINGS = ("comment", "review", "issue", "pull_request", "discussion")  # the most direct first


def refusal(allowed: Sequence[str] | None, happening: Happening) -> str | None:
    # A deployment's review has a "comment" too, which is only text.
    if allowed is None or not any(isinstance(happening.raw.get(p), dict) for p in _WRITINGS):
        return None
    sender = happening.sender or ""
    # An entry is one or the other, or anyone could get in by taking the login "member".
    entries = {entry.removeprefix("@").upper() for entry in allowed}
    association = _association(happening)
    if sender.upper() in entries - ASSOCIATIONS or association in entries & ASSOCIATIONS:
        return None
    if association:
        return f"{sender} ({association}) is not one of the source's allowedAuthors."
    why = "GitHub gives an association only for an author, so list this sender by login."
    return f"{sender or 'The sender'} is not one of the source's allowedAuthors. {why}"


def _association(happening: Happening) -> str | None:
    """The sender's own, and not that of the person whose issue they labelled."""
    raw, sender = happening.raw, happening.sender
    for part in _WRITINGS:
        if sender and text_at(raw, part, "user", "login") == sender:
            return text_at(raw, part, "author_association")
    return "OWNER" if sender and sender == happening.owner else None
