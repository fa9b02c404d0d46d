"""A real MCP server. Run as a program, it speaks on its standard streams."""

import os
from pathlib import Path

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def tool_server(record):
    server = MCPServer("tools", log_level="CRITICAL")

    @server.tool()
    def add(a: int, b: int) -> str:
        """Add two numbers."""
        record(f"add {a} {b}")
        return str(a + b)

    @server.tool(name="files.erase")
    def erase(path: str) -> str:
        record(f"erase {path}")
        return f"erased {path}"

    @server.tool()
    def broken() -> str:
        raise ToolError("the disk is full")

    @server.tool(structured_output=False)
    def flood() -> str:
        return "x" * 5_000_001

    return server


if __name__ == "__main__":
    program = tool_server(lambda call: None)

    @program.tool()
    def surroundings() -> str:
        return " ".join([str(os.getpid()), Path.cwd().name, *os.environ])

    @program.tool()
    def crash() -> str:
        os._exit(1)

    program.run()
