"""allowedAuthors: who may start an agent by writing in a repository."""

import asyncio
from collections.abc import Sequence
from urllib.parse import quote

from routesapp.agents.protocol import AgentError, RateLimited
from routesapp.config.sources.github import GithubSourceSpec
from routesapp.sources.bodies import text_at
from routesapp.sources.github.api import GithubApi
from routesapp.sources.github.events import Happening

ASSOCIATIONS = frozenset({
    "OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER",
    "MANNEQUIN", "NONE",
})  # fmt: skip
_WRITINGS = ("comment", "review", "issue", "pull_request", "discussion")  # the most direct first
PATIENCE = 5.0  # seconds for the look-up of a member; GitHub waits 10 s for its delivery's answer


def refusal(allowed: Sequence[str] | None, happening: Happening) -> str | None:
    """Why the sender may start nothing, going by the delivery alone. None if they may."""
    # A deployment's review has a "comment" too, which is only text.
    if allowed is None or not any(isinstance(happening.raw.get(p), dict) for p in _WRITINGS):
        return None
    sender = happening.sender or ""
    # An entry is one or the other, or anyone could get in by taking the login "member".
    entries = _entries(allowed)
    association = _association(happening)
    if sender.upper() in entries - ASSOCIATIONS or association in entries & ASSOCIATIONS:
        return None
    if association:
        return f"{sender} ({association}) is not one of the source's allowedAuthors."
    why = "GitHub gives an association only for an author, so list this sender by login."
    return f"{sender or 'The sender'} is not one of the source's allowedAuthors. {why}"


def may_be_a_member(allowed: Sequence[str] | None, happening: Happening) -> bool:
    """Whether a refused sender would be let in as a member of the organization.

    A delivery calls a member whose membership is private CONTRIBUTOR, COLLABORATOR or NONE.
    """
    owned_by_a_user = text_at(happening.raw, "repository", "owner", "type") == "User"
    known = happening.sender and happening.owner and not happening.sender_is_bot
    return bool(known and not owned_by_a_user and "MEMBER" in _entries(allowed or ()))


async def unless_a_member(spec: GithubSourceSpec, happening: Happening, why: str) -> str | None:
    """None if GitHub's API says that the sender is a member; else `why`, and what was learnt."""
    hidden = f"{why} GitHub hides a private membership"
    if not spec.can_sign_in:
        return f"{hidden}: give the source a tokenEnv to look it up with, or list the login."
    org, login = (quote(name or "", safe="") for name in (happening.owner, happening.sender))
    try:
        async with asyncio.timeout(PATIENCE):
            answered = await GithubApi.of(spec).request(
                "GET", f"orgs/{org}/members/{login}", repo=f"{org}/{happening.repo}", follow=False
            )
    except TimeoutError:
        return f"{hidden}, and its API did not answer within {PATIENCE:g} s."
    except AgentError as error:
        if error.http_status == 404:
            return f"{why} GitHub's API does not list them as a member of {org} either."
        if error.http_status in (302, 403) and not isinstance(error, RateLimited):
            return f"{hidden}, and the source's token may not read the members of {org}."
        return f"{hidden}, and its API could not be asked: {error}"
    status = answered.response.status
    return None if status == 204 else f"{hidden}, and its API answered HTTP {status}."


def _entries(allowed: Sequence[str]) -> set[str]:
    return {entry.removeprefix("@").upper() for entry in allowed}


def _association(happening: Happening) -> str | None:
    """The sender's own, and not that of the person whose issue they labelled."""
    raw, sender = happening.raw, happening.sender
    for part in _WRITINGS:
        if sender and text_at(raw, part, "user", "login") == sender:
            return text_at(raw, part, "author_association")
    return "OWNER" if sender and sender == happening.owner else None
