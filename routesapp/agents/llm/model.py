"""One request to a model, and what its failures mean."""

from collections.abc import Sequence

import httpx2
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import ModelAPIError, ModelInvalidResponseError
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters

from routesapp.agents import transport, wire
from routesapp.agents.llm.providers import NO_KEY, PROVIDERS
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.agents.llm import LlmAgentSpec


class ModelClient:
    def __init__(self, spec: LlmAgentSpec) -> None:
        self._spec = spec
        self._name = spec.model.partition(":")[2]
        self._provider = PROVIDERS[spec.provider]
        self._url = (spec.base_url or self._provider.base_url).rstrip("/")
        self._http = transport.client(self._headers)
        self._model = self._provider.model(self._name, self._url, self._http)

    async def request(
        self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters
    ) -> ModelResponse:
        try:
            response = await model_request(
                self._model, messages, model_request_parameters=parameters, instrument=False
            )
        except Exception as error:
            raise self._explain(error) from None
        wire.within_limit(response.text or "")
        return response

    async def probe(self) -> None:
        try:
            await self._http.get(self._url + self._provider.models_path)
        except httpx2.HTTPError as error:
            failure = self._explain(error)
            # Not every server lists its models, and not every key may read the list.
            if failure.http_status not in (400, 403, 404, 405, 501):
                raise failure from None

    async def close(self) -> None:
        await self._http.aclose()

    def _headers(self) -> dict[str, str]:
        variable = self._spec.key_variable
        return self._provider.headers(wire.credential(variable) if variable else NO_KEY)

    def _explain(self, error: Exception) -> AgentError:
        host = wire.host_of(self._url)
        if failure := transport.cause_of(error):
            if failure.http_status == 429 and "insufficient_quota" in str(failure):
                return AgentError(f"the account at {host} is out of credit ({failure})")
            if meaning := self._meaning(failure.http_status):
                failure.args = (f"{host} {meaning} ({failure})",)
            return failure
        if isinstance(error, ModelAPIError) and error.in_stream:
            return Transient(f"{host} broke off its answer: {wire.excerpt(str(error))}")
        if isinstance(error, ModelInvalidResponseError) and (said := _error_in(error.body)):
            return AgentError(f"{host} answered with an error: {wire.excerpt(str(said))}")
        why = f"{type(error).__name__}: {wire.excerpt(str(error))}"
        return AgentError(f"the request to the model at {host} failed: {why}")

    def _meaning(self, status: int | None) -> str | None:
        variable = self._spec.key_variable
        return {
            401: f"refused the key in {variable}" if variable else "needs a key; set apiKeyEnv",
            404: f'does not know the model "{self._name}", or baseUrl has the wrong path',
            429: "is limiting the rate of requests",
        }.get(status or 0)


def _error_in(body: object) -> object:
    """Some gateways send a provider's error with the status 200."""
    return body.get("error") if isinstance(body, dict) else None
