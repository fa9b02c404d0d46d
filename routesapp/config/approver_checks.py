"""Warnings about an agent's `approvers` and `askIn`."""

from collections.abc import Iterator

from routesapp.config.agents.base import AgentSpec
from routesapp.config.errors import KeyPath
from routesapp.config.snapshot import Snapshot
from routesapp.runtime.approvers import SLACK, SLACK_MEMBER


def warnings(agent: AgentSpec, snapshot: Snapshot) -> Iterator[tuple[KeyPath, str]]:
    yield from _approvers(agent)
    yield from _ask_in(agent, snapshot)


def _approvers(agent: AgentSpec) -> Iterator[tuple[KeyPath, str]]:
    if not agent.approvers and "approvers" in agent.model_fields_set:
        yield ("approvers",), "this lists nobody, so anyone whose role allows it may answer"
    for index, name in enumerate(agent.approvers):
        if SLACK_MEMBER.fullmatch(name) and not name.isalpha():
            yield ("approvers", index), f'"{name}" names a user; did you mean "{SLACK}{name}"?'
    only_in_slack = agent.approvers and all(name.startswith(SLACK) for name in agent.approvers)
    if only_in_slack and not (agent.ask_in or agent.is_recipe):
        yield ("approvers",), 'all of these are in Slack, so give "askIn" for them to be asked'


def _ask_in(agent: AgentSpec, snapshot: Snapshot) -> Iterator[tuple[KeyPath, str]]:
    if not (name := (agent.ask_in or "").partition("/")[0]):
        return
    if not (source := snapshot.source_with_buttons(name)):
        yield ("askIn",), f'there is no Slack source named "{name}"'
    elif not source.can_sign_in:
        yield ("askIn",), f'the source "{name}" needs a "tokenEnv" to post with'
    elif not source.enabled:
        yield ("askIn",), f'the source "{name}" is disabled, so nobody is asked there'
