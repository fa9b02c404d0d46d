"""The keys of `kind: http`."""

from typing import Literal

from routesapp.config.agents.base import AgentSpec, Auth
from routesapp.config.spec import Url


class HttpAgentSpec(AgentSpec):
    implementation = "routesapp.agents.http:HttpAgent"
    single_call = True

    kind: Literal["http"] = "http"
    url: Url
    auth: Auth | None = None
