"""The tests' stand-ins, made to answer through a Witness."""

import json

from aiohttp import web
from mcp.server.mcpserver import MCPServer

from tests.agents.standins.model_server import ModelServer
from tests.agents.standins.programs import Program
from tests.agents.standins.serving import StandIn
from tests.soak.witness import ANSWER, QUESTION
from tests.sources.providers import Provider
from tests.support.loopback import Sink


class StandIns:
    """All that is on the far side of Patchbay. `stack` is the ExitStack that closes them."""

    def __init__(self, witness, folder, stack):
        async def answer(body):
            return {"text": await witness.answer(body["content"])}

        self.agent, self.github = Sink(), GitHub(witness)
        self.agent.answer = answer
        stack.callback(self.agent.close)
        stack.callback(self.github.close)
        self.model = stack.enter_context(Model(witness))
        self.tools = stack.enter_context(Tools(witness))
        self.programs = [Program(kind, folder / kind) for kind in ("command", "acp")]


class Model(ModelServer):
    """Calls the tool that its prompt names, and then repeats every answer that it has seen."""

    def __init__(self, witness):
        super().__init__()
        self._witness = witness

    async def _reply(self, body):
        told = json.dumps(body["messages"]).replace("\\n", " ")
        job, tool = QUESTION.search(told).groups()
        seen = " ".join(found[0] for found in ANSWER.finditer(told))
        if not seen:
            plan = await self._witness.answer(f"{job}/plan?")
            return "", [("call", tool, {"text": f"{job}/{tool}? {plan}"})], False
        return f"{seen} {await self._witness.answer(f'{job}/sum? {seen}')}", [], False


class Tools(StandIn):
    def __init__(self, witness):
        super().__init__()
        self._witness = witness

    def app(self):
        async def tool(text: str) -> str:
            return await self._witness.answer(text)

        server = MCPServer("tools", log_level="CRITICAL")
        for name in "look", "erase":
            server.tool(name=name, structured_output=False)(tool)
        return server.streamable_http_app()


class GitHub(Provider):
    """Is slow to confirm a comment that has landed, and lists one issue's comments at a time."""

    def __init__(self, witness):
        self._witness = witness
        super().__init__()

    async def _post(self, request):
        landed = await super()._post(request)
        await self._witness.pause()
        return landed

    def _list(self, request):
        return web.json_response([post for post in self.posts if post["path"] == request.path])
