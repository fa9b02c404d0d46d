"""How `approvers` and `askIn` are written, in an agent's file and in `ctx.ask`."""

import re

from routesapp.runtime.addresses import OPENED_BY
from routesapp.runtime.values import VerbError

GROUP, KEY, SLACK = "group:", "key:", "slack:"
SLACK_MEMBER = re.compile(r"[UW][A-Z0-9]{1,30}")
MOST_APPROVERS = 50  # so that one Slack message can mention them all

_USER = re.compile(r"[\w.+-][\w.@+-]{0,149}")
_GROUP_OR_KEY = re.compile(rf"({GROUP}|{KEY})\S(.{{0,148}}\S)?")
_THREAD = rf"/[0-9]{{1,12}}\.[0-9]{{1,9}}|{OPENED_BY}\w{{1,64}}"
PLACE = re.compile(rf"\w[\w.-]{{0,99}}/[CDG][A-Z0-9]{{1,30}}({_THREAD})?", re.ASCII)
# What `check_approver` accepts, for a JSON Schema, where \w would be ASCII only.
APPROVER = "|".join(
    [
        _USER.pattern.replace(r"\w", r"\w\u00c0-\u1fff\u3040-\ud7ff"),
        _GROUP_OR_KEY.pattern,
        SLACK + SLACK_MEMBER.pattern,
    ]
)


def check_approver(entry: object) -> str:
    """Gives the entry, or raises a ValueError that names it."""
    if isinstance(entry, dict) and len(entry) == 1:
        [(kind, name)] = entry.items()
        raise ValueError(f'write "{kind}:{name}" with no space after the colon')
    if type(entry) in (int, float):  # a user's name may be a number
        entry = str(entry)
    if isinstance(entry, str) and entry.isprintable():
        if _USER.fullmatch(entry) or _GROUP_OR_KEY.fullmatch(entry):
            return entry
        if entry.startswith(SLACK):
            if SLACK_MEMBER.fullmatch(entry.removeprefix(SLACK)):
                return entry
            raise ValueError(
                f'"{entry}" needs a member id, as in "slack:U012AB"; '
                'in Slack, open the profile and choose "Copy member ID"'
            )
    raise ValueError(
        f"{entry!r:.100} is not an approver; "
        'give the name of a user, "group:NAME", "key:NAME" or "slack:MEMBER_ID"'
    )


def check_ask_in(place: object) -> str:
    """Gives the place, or raises a ValueError that names it."""
    if isinstance(place, str) and PLACE.fullmatch(place):
        return place
    raise ValueError(
        f"{place!r:.100} is not a place to ask in; "
        'give the name of a Slack source and the id of a channel, as in "slack/C0123"'
    )


def check_arguments(approvers: object, ask_in: object) -> tuple[tuple[str, ...], str | None]:
    """`ctx.ask`'s two arguments, as a NewApproval holds them. Raises VerbError."""
    try:
        place = None if ask_in is None else check_ask_in(ask_in)
        if approvers is None:
            return (), place
        # An empty list is refused, since one that was computed would let anyone answer.
        if not isinstance(approvers, list | tuple) or not 0 < len(approvers) <= MOST_APPROVERS:
            most = f"1 to {MOST_APPROVERS}"
            raise ValueError(f"approvers is a list of {most} names, not {approvers!r:.100}")
        return tuple(map(check_approver, approvers)), place
    except ValueError as error:
        raise VerbError(f"cannot ask: {error}") from None
