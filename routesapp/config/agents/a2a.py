"""The keys of `kind: a2a`."""

from typing import Literal

from routesapp.config.agents.base import AgentSpec, Auth, Quota
from routesapp.config.spec import Url


class A2aAgentSpec(AgentSpec):
    implementation = "routesapp.agents.a2a.agent:A2aAgent"
    single_call = True
    has_card = True

    kind: Literal["a2a"] = "a2a"
    url: Url
    auth: Auth | None = None
    quota: Quota | None = Quota(executions=1000)
