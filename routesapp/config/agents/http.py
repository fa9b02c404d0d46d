"""The keys of `kind: http`."""

from typing import Literal

from routesapp.config.agents.remote import RemoteAgentSpec


class HttpAgentSpec(RemoteAgentSpec):
    title = "HTTP agent"
    summary = "Any service that takes a POST of JSON."
    icon = "globe"
    implementation = "routesapp.agents.http:HttpAgent"
    opens_with_request = True

    kind: Literal["http"] = "http"
