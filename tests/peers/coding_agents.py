"""opencode and Qwen Code, set up to talk only to a scripted model on loopback."""

import json
import re

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.agents.standins.serving import StandIn

COMMAND = "echo mended >> app.txt"
USAGE = {"prompt_tokens": 70, "completion_tokens": 30, "total_tokens": 100}


class ScriptedModel(StandIn):
    """Runs COMMAND for an issue, or writes the file that it is told to, and recalls what it ran."""

    def app(self):
        return Starlette(routes=[Route("/v1/chat/completions", self.complete, methods=["POST"])])

    async def complete(self, request):
        body = await request.json()
        self.heard.append(body)
        message = self.reply(body)
        reason = "tool_calls" if "tool_calls" in message else "stop"
        head = {"id": "c", "created": 1, "model": body["model"], "usage": USAGE}
        if not body.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": reason}
            return JSONResponse({**head, "object": "chat.completion", "choices": [choice]})
        head["object"] = "chat.completion.chunk"
        chunks = [
            {**head, "usage": None, "choices": [{"index": 0, "delta": message}]},
            {**head, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]},
        ]
        events = "".join(f"data: {text}\n\n" for text in [*map(json.dumps, chunks), "[DONE]"])
        return Response(events, media_type="text/event-stream")

    def reply(self, body):
        tools = {tool["function"]["name"] for tool in body.get("tools", ())}
        shell = next(iter(tools & {"bash", "run_shell_command"}), None)
        told = json.dumps(body["messages"])
        if shell is None:  # such as for the session's title
            return {"role": "assistant", "content": "A title"}
        if "What did you run?" in told:
            return {
                "role": "assistant",
                "content": f"I ran {COMMAND if COMMAND in told else 'nothing'}.",
            }
        if "Nothing yet." in told and "note.txt" not in told:
            return {"role": "assistant", "content": "Ready."}
        if any(message["role"] == "tool" for message in body["messages"]):
            return {"role": "assistant", "content": "It is mended."}
        name, given = shell, {"command": COMMAND, "description": "Mend the app"}
        if path := re.search(r"Write (/\S+\.txt)", told):
            name, key = ("write", "filePath") if "write" in tools else ("write_file", "file_path")
            given = {key: path[1], "content": "a note\n"}
        arguments = json.dumps(given)
        call = {
            "index": 0,
            "id": "call_1",
            "type": "function",
            "function": {"name": name, "arguments": arguments},
        }
        return {
            "role": "assistant",
            "content": "Let me see.",
            "reasoning_content": "Hm.",
            "tool_calls": [call],
        }


def opencode(modules, home, url):
    """Gives the agent's keys, and the variables that the server needs for it."""
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "none"},
        "models": {"scripted": {"cost": {"input": 1000, "output": 1000}}},
    }
    config = {
        "provider": {"local": provider},
        "enabled_providers": ["local"],
        "model": "local/scripted",
        "permission": {"bash": "ask", "edit": "ask"},
        "share": "disabled",
    }
    off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    variables = {f"OPENCODE_DISABLE_{name}": "1" for name in off}
    variables |= {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "npm_config_registry": url}
    program = min(modules.glob("opencode-*-*/bin/opencode"), key=lambda path: len(str(path)))
    return {"command": str(program), "args": ["acp"]}, variables


def qwen(modules, home, url):
    settings = {
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "security": {"auth": {"selectedType": "openai"}},
        "tools": {"approvalMode": "default"},
    }
    (home / ".qwen").mkdir()
    (home / ".qwen/settings.json").write_text(json.dumps(settings))
    variables = {
        "OPENAI_BASE_URL": f"{url}/v1",
        "OPENAI_API_KEY": "none",
        "OPENAI_MODEL": "scripted",
    }
    node = modules.parent.parent / "node/bin/node"
    return {"command": str(node), "args": [str(modules / ".bin/qwen"), "--acp"]}, variables
