"""Where a model's requests go, with which key, and what is done to the answers on their way in."""

import json
import os
from functools import partial
from typing import Any, cast
from urllib.parse import urlsplit

import httpx2

from routesapp.agents import transport, wire
from routesapp.agents.llm import completions, failures, streams
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.config.agents.providers import PROVIDERS

NO_KEY = "none"  # providers' clients insist on a key; the real one is added as each request leaves
ANTHROPIC_VERSION = {"anthropic-version": "2023-06-01"}  # the one that every gateway knows


class Endpoint:
    """An agent's model server. Every request to it is made with `http`."""

    def __init__(self, spec: LlmAgentSpec) -> None:
        self.spec = spec
        self._usual = usual = PROVIDERS[spec.provider]
        address = spec.base_url or os.environ.get(usual.url_variable or "") or usual.url or ""
        self._url, _, query = address.strip().partition("?")
        self.host = wire.host_of(self._url)
        self.is_azure = spec.provider == "azure" or "api-version=" in query
        self._has_query = bool(query)
        kind = partial(_Client, query=query, provider=spec.provider, host=self.host)
        self.http = transport.client(
            self._headers, classify=wire.provider_failure, kind=cast(Any, kind)
        )

    @property
    def url(self) -> str:
        """What the API's paths are added to. It has no query: `http` adds that to each request."""
        if not self._url:
            raise AgentError(f"this model needs a baseUrl, or one in {self._usual.url_variable}")
        url = self._url.rstrip("/")
        match self.spec.provider, urlsplit(url).path:
            case "azure", "" if self._has_query:
                return f"{url}/openai/deployments/{self.spec.model_name}"
            case "azure", "":
                return f"{url}/openai/v1"
            case "ollama" | "vllm", "":
                return f"{url}/v1"
        return url

    @property
    def key_variable(self) -> str | None:
        """The variable whose value is sent as the key, if any is."""
        variable = self.spec.key_variable
        optional = not (self.spec.api_key_env or self._usual.needs_key)
        return None if optional and not os.environ.get(variable or "") else variable

    def explain(self, error: Exception) -> AgentError:
        """What a failed request means, in words that say what to change."""
        return failures.explain(error, self.host, self.spec.model_name, self.key_variable)

    def _headers(self) -> dict[str, str]:
        key = wire.credential(self.key_variable) if self.key_variable else NO_KEY
        if self.spec.provider == "google":
            return {"X-Goog-Api-Key": key}
        # Gateways differ in which header they read, so the key goes in each that may be.
        headers = {"Authorization": f"Bearer {key}"}
        if self.spec.provider == "anthropic":
            headers |= {"X-API-Key": key, **ANTHROPIC_VERSION}
        if self.is_azure:
            headers["Api-Key"] = key
        return headers


class _Client(httpx2.AsyncClient):
    """Adds baseUrl's query to a request, and reads an answer before the provider's client does."""

    def __init__(self, *, query: str, provider: str, host: str, **options: Any) -> None:
        super().__init__(**options)
        self._query = query.encode()
        self._provider = provider
        self._host = host

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if self._query:
            query = b"&".join(filter(None, [request.url.query, self._query]))
            request.url = request.url.copy_with(query=query)
        response = await super().send(request, **options)
        streamed = response.headers.get("Content-Type", "").startswith("text/event-stream")
        if request.method != "POST" or (streamed and options.get("stream")):
            return response
        try:
            body = self._checked(await response.aread(), response.headers)
            if request.url.path.endswith("/chat/completions"):
                body = completions.mended(body, self._provider)
            elif request.url.path.endswith("/responses"):
                _add_annotations(body)
            elif body.get("type") == "message":  # Anthropic's, and whole, as it was no stream
                body["stop_reason"] = body.get("stop_reason") or "end_turn"
                body["usage"] = body.get("usage") or {"input_tokens": 0, "output_tokens": 0}
        except AgentError as error:
            raise httpx2.TransportError(str(error)) from error
        headers = {"Content-Type": "application/json"}
        return httpx2.Response(200, headers=headers, content=_encoded(body), request=request)

    def _checked(self, content: bytes, headers: httpx2.Headers) -> dict[str, Any]:
        """The JSON of an answer with a good status, or the error that it holds all the same."""
        text = content.decode("utf-8-sig", errors="replace")
        streamed = streams.is_stream(text)
        try:
            body = streams.joined(text) if streamed else json.loads(text, strict=False)
        except ValueError:
            if streamed or text.lstrip()[:1] in ("", "{"):
                raise Transient(f"{self._host} broke off its answer") from None
            body = None
        match body:  # Google puts an error in a list, and some gateways wrap the whole answer
            case [{"error": _} as inner] | {"data": {"choices": _} as inner}:
                body = inner
        if not isinstance(body, dict):
            raise AgentError(
                f"the request to the model at {self._host} failed: the answer is no JSON object, "
                f"so baseUrl may have the wrong path: {wire.excerpt(text)}"
            )
        if error := failures.error_in(body, headers, self._host):
            raise error
        return body


def _add_annotations(body: dict[str, Any]) -> None:
    """The library needs this list on each text of a Responses answer. Some servers leave it out."""
    for item in body.get("output") or ():
        for part in item.get("content") or ():
            if part.get("type") == "output_text":
                part["annotations"] = part.get("annotations") or []


def _encoded(body: dict[str, Any]) -> bytes:
    """A server that cuts text between tokens can leave half of an emoji, which is replaced."""
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")
