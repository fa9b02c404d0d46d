"""The keys of `kind: a2a`."""

from typing import Annotated, Literal

from routesapp.config.agents.base import Quota
from routesapp.config.agents.remote import RemoteAgentSpec
from routesapp.config.labels import Label


class A2aAgentSpec(RemoteAgentSpec):
    title = "A2A agent"
    summary = "A service that speaks Agent2Agent."
    icon = "exchange"
    implementation = "routesapp.agents.a2a.agent:A2aAgent"
    has_card = True

    kind: Literal["a2a"] = "a2a"
    send_payload: Annotated[
        bool, Label("Send the payload", "Turn this off for an agent that takes only text.")
    ] = True
    quota: Quota | None = Quota(executions=1000)
