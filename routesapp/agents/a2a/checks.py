"""What `agents test` can learn of an A2A agent without giving it work.

A card is usually public, and so says nothing of the credential. Asking the endpoint for a task
that does not exist tries the address, the version and the credential together.
"""

import uuid

from a2a.types import AgentCard

from routesapp.agents import credentials
from routesapp.agents.a2a.card import input_modes, skills_of, version_of
from routesapp.agents.a2a.failures import OtherVersion, TaskGone
from routesapp.agents.a2a.peer import Peer
from routesapp.agents.protocol import AgentError, Findings, Unreachable
from routesapp.config.agents.a2a import A2aAgentSpec


async def check_endpoint(spec: A2aAgentSpec, peer: Peer, card: AgentCard) -> Findings:
    checked, unchecked, advice = ["Its card was read."], [], []
    refusal = await _ask_for_no_task(peer)
    if refusal is None:
        checked.append(f"Its endpoint answers in A2A {peer.version}.")
        if peer.version != version_of(card):
            advice.append(f"Its card says {version_of(card)}, so {peer.version} is used instead.")
    elif refusal.http_status in (401, 403):
        raise credentials.refused(spec.auth, refusal)
    elif _bars_work(refusal, card):
        raise refusal
    else:
        unchecked.append(f"Its endpoint was not checked, as a request for a task gave: {refusal}.")
    if spec.auth:
        demanded = await _demands_a_credential(spec, card)
        (checked if demanded else unchecked).append(credentials.finding(spec.auth, demanded))
    modes = input_modes(card)
    if spec.send_payload and modes and all(mode.startswith("text") for mode in modes):
        advice.append(
            "Its card lists only text as input, so consider `sendPayload: false`, "
            "which leaves out the event's payload."
        )
    return Findings(checked, unchecked, advice, skills_of(card))


async def _ask_for_no_task(peer: Peer) -> AgentError | None:
    """What went wrong, other than that there is no such task."""
    try:
        await peer.task(str(uuid.uuid4()))
    except AgentError as error:
        return None if isinstance(error, TaskGone) else error
    return None


def _bars_work(error: AgentError, card: AgentCard) -> bool:
    """Whether a message would fail too. Some agents keep no tasks, and only answer messages."""
    if isinstance(error, OtherVersion):
        return "VersionNotSupported" in str(error)
    if error.http_status in (404, 405):  # with JSON-RPC, every request has the same address
        return all(i.protocol_binding == "JSONRPC" for i in card.supported_interfaces)
    status = error.http_status or 0
    return isinstance(error, Unreachable) or 300 <= status < 400 or status in (407, 502, 503, 504)


async def _demands_a_credential(spec: A2aAgentSpec, card: AgentCard) -> bool:
    stranger = Peer(spec.url, dict, spec.timeout, card)
    try:
        refusal = await _ask_for_no_task(stranger)
    finally:
        await stranger.close()
    return refusal is not None and refusal.http_status in (401, 403)
