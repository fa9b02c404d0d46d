"""The tools at /mcp: one for each exposed skill, and one that fetches a result."""

import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import Field, StrictStr

from routesapp.api import callers, waiting
from routesapp.api.identities import Identity
from routesapp.api.mcp import results
from routesapp.bus import span_queue
from routesapp.bus.background import in_thread
from routesapp.bus.inputs import Input, Label
from routesapp.bus.lean import UNAVAILABLE, headers_of
from routesapp.bus.limits import BODY_LIMIT, SMALL
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.agents import AgentSpec, Skill
from routesapp.config.errors import Invalid
from routesapp.executions import controls
from routesapp.registrar import live
from routesapp.reports import shapes

PATIENCE = 45.0  # seconds that a call waits. Many clients give up on one after 60
LARGE_PATIENCE = 5.0  # the SDK keeps a call's body while it waits, and large bodies take turns
_VERSION = version("agent-patchbay")


class Call(Input):
    content: StrictStr = Field(description="What the agent is asked to do.")
    subject: Label | None = Field(
        None, description="What this is about. An agent with memory keeps it by subject."
    )


class Fetch(Input):
    execution_id: Label = Field(description="The id that an earlier call gave.")


async def serve(caller: Identity, scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Answer one request. Each has a server of its own, as nothing is kept between them."""

    async def call_tool(_: Any, asked: types.CallToolRequestParams) -> types.CallToolResult:
        in_meta = span_queue.trace_json(asked.meta or {})
        trace_json = in_meta or span_queue.trace_json(headers_of(scope))
        return await _call(caller, asked.name, asked.arguments or {}, trace_json)

    server = Server("patchbay", version=_VERSION, on_list_tools=_list, on_call_tool=call_tool)
    manager = StreamableHTTPSessionManager(
        server,
        stateless=True,
        json_response=True,
        json_cancel_on_disconnect=True,  # which ends the wait, and not the execution
        max_request_body_size=BODY_LIMIT,
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def _list(*_: Any) -> types.ListToolsResult:
    fetch = types.Tool(
        name=results.FETCH,
        description="Fetch the result of an earlier call that had not finished. "
        f"It waits up to {PATIENCE:g} seconds for the work to end.",
        input_schema=Fetch.model_json_schema(),
        annotations=types.ToolAnnotations(read_only_hint=True),
    )
    exposed = live.current().exposed
    return types.ListToolsResult(tools=[*(_tool(name, *exposed[name]) for name in exposed), fetch])


def _tool(name: str, agent: AgentSpec, skill: Skill) -> types.Tool:
    about = skill.description or agent.description or f"Have {agent.name} run {skill.name}."
    return types.Tool(
        name=name,
        description=f"{about}\n\nA person approves each call." if skill.destructive else about,
        input_schema=Call.model_json_schema(),
        # A skill that is not marked may still change things, so nothing is claimed of it.
        annotations=types.ToolAnnotations(destructive_hint=True) if skill.destructive else None,
    )


async def _call(
    caller: Identity, tool: str, arguments: dict[str, Any], trace_json: str | None
) -> types.CallToolResult:
    try:
        if tool == results.FETCH:
            execution = await in_thread(_find, caller, Fetch.read(arguments).execution_id)
        elif exposed := live.current().exposed.get(tool):
            execution = await writer.run(_start, caller, *exposed, Call.read(arguments), trace_json)
        else:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {tool!r:.200}.")
    except Invalid as error:
        return results.failure(f"The arguments are wrong: {error}")
    except Unavailable:
        return results.failure(UNAVAILABLE)
    if execution is None:
        return results.failure("This key started no execution with that id.")
    patience = PATIENCE if len(json.dumps(arguments)) < SMALL else LARGE_PATIENCE
    await waiting.until_it_ends(execution["id"], patience, or_a_person=True)
    return results.of(await waiting.as_it_stands(execution))


def _start(
    caller: Identity, agent: AgentSpec, skill: Skill, call: Call, trace_json: str | None
) -> dict[str, Any]:
    payload = {"content": call.content}
    row = controls.request(
        skill.name, agent.name, payload, by=caller.name, subject=call.subject, trace_json=trace_json
    )
    return shapes.executions([row])[0]


def _find(caller: Identity, execution_id: str) -> dict[str, Any] | None:
    rows = callers.readable(caller).filter(id=execution_id).defer("tree_json")
    return next(iter(shapes.executions(rows)), None)
