"""Finds an agent's card from whichever address was given, and reads it."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

import httpx2
from a2a.client.card_resolver import parse_agent_card
from a2a.types import AgentCard, AgentInterface
from google.protobuf.json_format import ParseError
from pydantic import ValidationError

from routesapp.agents import transport, wire
from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.agents import Skill

BINDINGS = ["JSONRPC", "HTTP+JSON"]
_WELL_KNOWN = ("/.well-known/agent-card.json", "/.well-known/agent.json")


async def find_card(http: httpx2.AsyncClient, url: str) -> AgentCard:
    """The card, with only the interfaces to use, each at the address to use."""
    refusal = None
    for folder, place in _places(url):
        try:
            card = await _fetch(http, place)
        except Transient as error:  # no work was sent, so it can wait as for a closed port
            raise Unreachable(f"cannot read the card at {wire.host_of(url)}: {error}") from error
        except AgentError as error:
            if error.http_status is None:
                raise
            refusal = refusal or (error if error.http_status not in (404, 405) else None)
        else:
            if card:
                return _aimed(card, url, folder)
    why = refusal or f"there is none at {_WELL_KNOWN[0]}; for a plain endpoint, set `kind: http`"
    raise AgentError(f"cannot read the card at {wire.host_of(url)}: {why}")


def skills_of(card: AgentCard) -> list[Skill]:
    """Tags do not become keywords: which messages start work is for the workspace to say."""
    skills = {}
    for skill in card.skills:
        with suppress(ValidationError):  # a name that no route could give
            name = skill.id or skill.name
            skills[name] = Skill(name=name, description=skill.description)
    return list(skills.values())


def input_modes(card: AgentCard) -> set[str]:
    return set(card.default_input_modes).union(*(skill.input_modes for skill in card.skills))


def version_of(card: AgentCard) -> str:
    """The newest version that the card offers. The library takes one left unstated for 1.0."""
    return "1.0" if "1.0" in map(_version, card.supported_interfaces) else "0.3"


def in_version(card: AgentCard, version: str) -> AgentCard:
    """A card from which the library makes a client of this version, whatever the card offers."""
    offered = [i for i in card.supported_interfaces if _version(i) == version]
    made = AgentCard(
        supported_interfaces=offered or card.supported_interfaces, capabilities=card.capabilities
    )
    for interface in made.supported_interfaces:
        interface.protocol_version = version
    return made


def _version(interface: AgentInterface) -> str:
    return "0.3" if interface.protocol_version.startswith("0.") else "1.0"


def _places(url: str) -> Iterator[tuple[str | None, str]]:
    """Where a card may be, nearest first, each with the folder that it would describe."""
    address = urlsplit(url)
    if address.path.endswith(".json"):
        yield None, url
        return
    steps = address.path.rstrip("/").split("/")
    for length in range(len(steps), 0, -1):
        folder = "/".join(steps[:length])
        for name in _WELL_KNOWN:
            yield folder, address._replace(path=folder + name).geturl()
    yield None, url


async def _fetch(http: httpx2.AsyncClient, place: str) -> AgentCard | None:
    try:
        response = await http.get(place, headers={"A2A-Version": "1.0"})
        card = parse_agent_card(response.json())
    except httpx2.HTTPError as error:
        raise transport.cause_of(error) or error from None
    except (ValueError, RecursionError, ParseError):
        return None
    return card if card.supported_interfaces else None


def _aimed(card: AgentCard, url: str, folder: str | None) -> AgentCard:
    """A card often names an address that only its own container knows. So unless `url` is the
    card itself, calls and credentials stay on the host that `url` names."""
    usable = [i for i in card.supported_interfaces if i.protocol_binding in BINDINGS]
    if not usable:
        offered = ", ".join(i.protocol_binding for i in card.supported_interfaces)
        raise AgentError(f"the card offers {wire.excerpt(offered)}, not {' or '.join(BINDINGS)}")
    if folder is not None:
        for interface in usable:
            interface.url = _on_host_of(url, folder, interface.url)
        path = urlsplit(url).path.rstrip("/")
        named = [i for i in usable if urlsplit(i.url).path.rstrip("/") == path]
        if not named and folder != path:  # an endpoint that the card above it does not list
            usable[0].url, named = url, usable[:1]
        usable = named or usable
    aimed = AgentCard(supported_interfaces=usable, capabilities=card.capabilities)
    aimed.skills.extend(card.skills)
    aimed.default_input_modes.extend(card.default_input_modes)
    return aimed


def _on_host_of(url: str, folder: str, advertised: str) -> str:
    given, said = urlsplit(url), urlsplit(advertised)
    behind_a_proxy = said.netloc != given.netloc and not said.path.startswith(folder)
    path = folder + said.path if behind_a_proxy else said.path
    return given._replace(path=path, query=given.query or said.query).geturl()
