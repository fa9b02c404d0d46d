"""A model server that gives whatever answers a test has put in it, and a client to ask it with."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic_ai.messages import InstructionPart
from pydantic_ai.models import ModelRequestParameters
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from routesapp.agents.llm import history, prompts
from routesapp.agents.llm.model import ModelClient
from routesapp.config.agents.llm import LlmAgentSpec
from tests.agents.standins.serving import StandIn

USAGE = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}


def chat(content="Fine.", reason="stop", *, choice=None, body=None, **message):
    """A Chat Completions answer."""
    message = {"role": "assistant", "content": content, **message}
    choices = [{"index": 0, "message": message, "finish_reason": reason, **(choice or {})}]
    usual = {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "usage": USAGE}
    return usual | {"choices": choices} | (body or {})


def response(*output, **body):
    """A Responses answer. A string in `output` is a message."""
    usage = {"input_tokens": 7, "output_tokens": 3, "total_tokens": 10}
    output = [said(item) if isinstance(item, str) else item for item in output]
    usual = {"id": "resp_1", "object": "response", "created_at": 1, "model": "m", "usage": usage}
    return usual | {"status": "completed", "output": output} | body


def said(text, **more):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {"type": "message", "id": "msg_1", "role": "assistant", "content": content, **more}


def message(text="Fine.", reason="end_turn", **usage):
    """An answer from Anthropic."""
    usual = {"id": "m", "type": "message", "role": "assistant", "model": "m", "stop_reason": reason}
    usage = {"input_tokens": 7, "output_tokens": 3, **usage}
    return usual | {"content": [{"type": "text", "text": text}], "usage": usage}


def candidate(*parts, reason="STOP"):
    """An answer from Google."""
    content = {"role": "model", "parts": list(parts) or [{"text": "Fine."}]}
    usage = {"promptTokenCount": 7, "candidatesTokenCount": 3, "totalTokenCount": 10}
    return {"candidates": [{"content": content, "finishReason": reason}], "usageMetadata": usage}


@dataclass
class Heard:
    target: str  # the method, path and query
    headers: Any
    body: Any


class CannedModel(StandIn):
    def __init__(self):
        super().__init__()
        self.answers = {}  # by method and path; "POST" answers any other POST

    def app(self):
        return Starlette(routes=[Route("/{path:path}", self._answer, methods=["GET", "POST"])])

    async def _answer(self, request):
        route = f"{request.method} {request.url.path}"
        target = f"{route}?{request.url.query}".removesuffix("?")
        self.heard.append(Heard(target, request.headers, json.loads(await request.body() or "0")))
        answer = self.answers.get(route, self.answers.get(request.method, Response("", 404)))
        return answer if isinstance(answer, Response) else JSONResponse(answer)

    def spec(self, model="openai:m", path="/v1", **keys):
        path = "" if model.startswith(("anthropic", "google")) and path == "/v1" else path
        base_url = None if path is None else self.url + path
        return LlmAgentSpec(name="ava", model=model, baseUrl=base_url, **keys)

    async def ask(self, answer, model="openai:m", *, tools=None, earlier=(), **keys):
        """The Reply that an agent with these keys reads from this answer."""
        self.answers["POST"] = answer
        parameters = ModelRequestParameters(
            instruction_parts=[InstructionPart(content="Be brief.")],
            function_tools=tools or [prompts.ask_human()],
        )
        client = ModelClient(self.spec(model, **keys))
        try:
            return await client.request([*earlier, history.opening("Hello.")], parameters)
        finally:
            await client.close()
