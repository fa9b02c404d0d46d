"""`/mcp`: exposed skills as tools for MCP clients."""
