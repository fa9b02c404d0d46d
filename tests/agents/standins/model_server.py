"""A model behind OpenAI's and Anthropic's APIs.

It follows a script of replies, each picked by how many it has already given in the conversation,
so that a request sent again gets the same one. Without a script, the prompt's first word decides.
"""

import json
from dataclasses import dataclass, field

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.agents.standins.serving import StandIn


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)  # of (tool, arguments)
    cut: bool = False
    held: bool = False


def use(tool, /, **arguments):
    return Reply(calls=[(tool, arguments)])


def text_of(message):
    """The text of a message in either API, with the results of tools."""
    content = message.get("content") or message.get("text") or ""
    return content if isinstance(content, str) else "\n".join(map(text_of, content))


class ModelServer(StandIn):
    def __init__(self):
        super().__init__()
        self.scripts = {}  # by model; "{last}" in a reply is the latest message
        self.key = None  # if set, the listing of models demands it

    def app(self):
        return Starlette(
            routes=[
                Route("/v1/chat/completions", self._openai, methods=["POST"]),
                Route("/v1/messages", self._anthropic, methods=["POST"]),
                Route("/v1/models", self._models),
            ]
        )

    def agent(self, provider="openai", name="m"):
        """The keys of an agent's file that point it here."""
        path = "/v1" if provider == "openai" else ""
        return {"model": f"{provider}:{name}", "baseUrl": self.url + path}

    async def _models(self, request):
        if self.key and not any(self.key in value for value in request.headers.values()):
            return JSONResponse({"error": "bad key"}, 401)
        return JSONResponse({"data": []})

    async def _reply(self, body):
        self.heard.append(body)
        step = sum(message["role"] == "assistant" for message in body["messages"])
        last = text_of(body["messages"][-1])
        last = last.removeprefix("<untrusted_data>\n").removesuffix("\n</untrusted_data>")
        script = self.scripts.get(body["model"])
        reply = script[min(step, len(script) - 1)] if script else _unscripted(last)
        reply = Reply(reply) if isinstance(reply, str) else reply
        if reply.held:
            await self.hold()
        calls = [(f"call_{step}_{n}", *call) for n, call in enumerate(reply.calls)]
        return reply.text.replace("{last}", last), calls, reply.cut

    async def _openai(self, request):
        body = await request.json()
        text, calls, cut = await self._reply(body)
        message = {"role": "assistant", "content": text or None}
        if calls:
            message["tool_calls"] = [
                {"id": id_, "type": "function", "function": {"name": name, "arguments": _raw(args)}}
                for id_, name, args in calls
            ]
        reason = "length" if cut else "tool_calls" if calls else "stop"
        return JSONResponse(
            {
                "id": "chat",
                "object": "chat.completion",
                "created": 1,
                "model": body["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": reason}],
                "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10},
            }
        )

    async def _anthropic(self, request):
        body = await request.json()
        text, calls, cut = await self._reply(body)
        blocks = [{"type": "text", "text": text}] if text else []
        blocks += [{"type": "tool_use", "id": i, "name": n, "input": a} for i, n, a in calls]
        message = {
            "id": "message",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": blocks,
            "stop_reason": "max_tokens" if cut else "tool_use" if calls else "end_turn",
            "usage": {"input_tokens": 7, "output_tokens": 3},
        }
        if not body.get("stream"):
            return JSONResponse(message)
        events = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(message))
        return Response("".join(events), media_type="text/event-stream")


def _unscripted(prompt):
    match prompt.split()[0]:
        case "ask":
            return use("ask_human", question="Which one?")
        case "judge":
            return use("give_verdict", text="judged", verdict="close")
        case "huge":
            return "x" * 5_000_001
    return Reply("did {last}", held=prompt.startswith("hold"))


def _raw(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": block | start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    delta = {"stop_reason": message["stop_reason"]}
    yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": 3}}
    yield {"type": "message_stop"}
