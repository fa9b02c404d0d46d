"""The keys of the kinds that are a service at an address."""

from typing import Annotated
from urllib.parse import urlsplit

from routesapp.config.agents.base import AgentSpec, Auth
from routesapp.config.labels import Label
from routesapp.config.spec import Url


class RemoteAgentSpec(AgentSpec):
    single_call = True

    url: Annotated[Url, Label("Address", example="http://127.0.0.1:9000/run")]
    auth: Auth | None = None

    @property
    def address(self) -> str:
        return self.url

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc
