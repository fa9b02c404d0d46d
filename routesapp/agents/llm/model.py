"""The one place where a model is asked, and where its reply and its usage are read."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters

from routesapp.agents import wire
from routesapp.agents.llm import (
    catalogue,
    endings,
    failures,
    history,
    providers,
    reasoning,
    schemas,
)
from routesapp.agents.llm.endings import Ending
from routesapp.agents.llm.endpoint import Endpoint
from routesapp.agents.llm.pricing import price_request
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.runtime.spent import Spent

SMALLEST_WINDOW = 512  # tokens; no model has less
_WINDOW_SLACK = 8  # tokens; a server stops just short of the end


@dataclass(frozen=True)
class Reply:
    """What a model said to one request."""

    response: ModelResponse  # as it came, to be sent back; its `usage` has the counts of tokens
    text: str  # without reasoning
    ending: Ending
    lacks_answer: bool  # `text` cannot be given to a reader
    spent: Spent

    def dump(self) -> dict[str, Any]:
        """As the journal keeps it. How it was read is kept too, so that a replay reads the same."""
        return {
            "messages": history.dump([self.response]),
            **self.spent.dump(),
            "text": self.text,
            "ending": self.ending,
            "lacksAnswer": self.lacks_answer,
        }

    @classmethod
    def load(cls, said: dict[str, Any]) -> "Reply":
        response = cast(ModelResponse, history.load(said["messages"])[0])
        if "ending" in said:
            return cls(
                response, said["text"], said["ending"], said["lacksAnswer"], Spent.load(said)
            )
        # A format 1 journal: later entries depend on the reading that it was given then.
        cuts: dict[Any, Ending] = {"length": "maxOutputTokens", "content_filter": "blocked"}
        ending, text = cuts.get(response.finish_reason, "whole"), response.text or ""
        return cls(
            response,
            text.lstrip("\n") if ending == "whole" else text,
            ending,
            False,
            Spent.load(said),
        )


class ModelClient:
    def __init__(self, spec: LlmAgentSpec) -> None:
        self.endpoint = Endpoint(spec)
        self._spec = spec
        self._responses = providers.needs_responses(spec)
        self._models: dict[bool, Model] = {}  # by whether it speaks the Responses API
        self._refuses_schemas = False
        self._window: int | None = None  # in tokens, once looked up; 0 if it is not known
        spec.listing()  # loads the table of prices here, in a thread, and not at the first reply
        with suppress(AgentError):  # such as a missing extra, which each request then reports
            self._make(self._responses)

    async def request(
        self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters
    ) -> Reply:
        """One try. A reply that the provider broke off raises Transient."""
        response = await self._send(messages, parameters, self._responses)
        spent = price_request(self._spec, response)
        try:
            return await self._read(response, spent, parameters)
        except AgentError as error:
            error.spent = spent
            raise

    async def _read(
        self, response: ModelResponse, spent: Spent, parameters: ModelRequestParameters
    ) -> Reply:
        if (ending := await self._ending(response)) == "broken":
            why = wire.excerpt(endings.word_for(response) or "the stream ended early")
            raise Transient(f"{self.endpoint.host} broke off its answer: {why}")
        text = wire.within_limit(reasoning.answer_in(response))
        tools = [tool.name for tool in parameters.function_tools]
        lacks_answer = not text.strip() or reasoning.holds_tool_call(text, tools)
        return Reply(response, text, ending, lacks_answer, spent)

    async def path(self) -> str:
        """Where requests go, below the endpoint's address. Raises if none can be made."""
        await self._model(self._responses)
        own = {
            "anthropic": "/v1/messages",
            "google": f"/v1beta/models/{self._spec.model_name}:generateContent",
        }
        usual = "/responses" if self._responses else "/chat/completions"
        return own.get(self._spec.provider, usual)

    async def close(self) -> None:
        await self.endpoint.http.aclose()

    async def _model(self, responses: bool) -> Model:
        return self._models.get(responses) or await asyncio.to_thread(self._make, responses)

    def _make(self, responses: bool) -> Model:
        self._models[responses] = providers.make_model(self.endpoint, responses=responses)
        return self._models[responses]

    async def _send(
        self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters, responses: bool
    ) -> ModelResponse:
        """A request that is refused for its form is sent again in another, which is then kept."""
        rewritten = self._refuses_schemas
        sent = schemas.made_acceptable(parameters) if rewritten else parameters
        try:
            return await model_request(
                await self._model(responses),
                messages,
                model_settings=providers.settings(self._spec, responses=responses),
                model_request_parameters=sent,
                instrument=False,
            )
        except Exception as error:
            failure = self.endpoint.explain(error)
        switchable = self._spec.provider in ("openai", "azure") and not responses
        if switchable and failures.asks_for_responses(failure):
            self._responses = True
        elif not rewritten and failures.refuses_a_schema(failure):
            self._refuses_schemas = True
        else:
            raise failure
        return await self._send(messages, parameters, self._responses)

    async def _ending(self, response: ModelResponse) -> Ending:
        if self._spec.provider == "anthropic" and not endings.word_for(response):
            return "broken"  # its stream ended before the event that says why
        ending, most = endings.of(response), self._spec.settings.max_tokens
        at_most = most is not None and response.usage.output_tokens >= most
        if ending == "whole" and response.tool_calls:  # vLLM reports a cut call as a whole one
            if at_most:
                return "maxOutputTokens"
            return "contextWindow" if await self._fills_window(response) else "whole"
        if ending == "whole" and response.usage.output_tokens == most:
            return "maxOutputTokens"  # LiteLLM says `stop` for an answer that Ollama cut
        if ending == "maxOutputTokens" and not at_most and await self._cut_by_window(response):
            return "contextWindow"
        return ending

    async def _fills_window(self, response: ModelResponse) -> bool:
        """Whether a reply ends on the window's very last token. This is asked of each tool call."""
        if not self._spec.base_url and self._spec.provider != "vllm":
            return False  # the hosted providers say so themselves
        if response.usage.total_tokens < SMALLEST_WINDOW:
            return False
        if self._window is None:
            self._window = await catalogue.context_window(self.endpoint) or 0
        return response.usage.total_tokens == self._window

    async def _cut_by_window(self, response: ModelResponse) -> bool:
        """Chat Completions has the one word `length` for a full window and for a long answer."""
        used = response.usage.total_tokens + _WINDOW_SLACK
        if used < SMALLEST_WINDOW:
            return False
        window = await catalogue.context_window(self.endpoint)
        window = window or (await self._model(self._responses)).profile.get("context_window")
        return used >= window if window else self._spec.settings.max_tokens is not None
