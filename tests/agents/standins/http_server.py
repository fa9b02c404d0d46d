"""An `http` agent that follows the same first words as the other stand-ins."""

import json

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.agents.standins.serving import StandIn


class HttpServer(StandIn):
    def app(self):
        return Starlette(routes=[Route("/", self._run, methods=["POST"])])

    async def _run(self, request):
        body = await request.json()
        self.heard.append(body)
        text = body["answer"]["text"] if "answer" in body else body["content"]
        match text.split()[0]:
            case "ask":
                return JSONResponse({"pending": {"prompt": "Which one?"}})
            case "judge":
                return JSONResponse({"text": "judged", "verdict": "close"})
            case "hold":
                await self.hold()
            case "huge":
                text = "x" * 5_000_001
        return Response(json.dumps({"text": f"did {text}", "usage": {"totalTokens": 10}}))
