"""The same MCP server, over HTTP."""

from tests.agents.standins.serving import StandIn
from tests.agents.standins.tool_program import tool_server


class ToolServer(StandIn):
    def app(self):
        server = tool_server(lambda call: self.heard.append(call))

        @server.tool()
        async def slow() -> str:
            self.heard.append("slow")
            await self.hold()
            return "at last"

        return server.streamable_http_app()
