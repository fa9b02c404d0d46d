"""All that the stored work calls, on loopback, with one record of the calls."""

import asyncio
import hashlib
import json
import re
from contextlib import ExitStack

from a2a.server.context import ServerCallContext
from a2a.types import Task, TaskState
from google.protobuf.json_format import MessageToDict, ParseDict
from mcp.server.mcpserver import MCPServer

from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.http_server import HttpServer
from tests.agents.standins.model_server import ModelServer, Reply, text_of
from tests.agents.standins.serving import StandIn
from tests.sources.providers import SECRET, TOKEN, Provider


def texts(request, *roles):
    """The text of a model request's messages from these roles, without Patchbay's tags."""
    messages = [message for message in request["messages"] if message["role"] in roles]
    return [re.sub(r"</?untrusted_data>", "", text_of(message)).strip() for message in messages]


class Model(ModelServer):
    """The model named `scripted` takes its script from the prompt: "note=a,plain=b/note=c NAME"."""

    async def _reply(self, body):
        if body["model"] == "scripted":
            script, name = texts(body, "user")[0].split()
            replies = [
                Reply(calls=[_tool_call(*wish.split("="), name) for wish in reply.split(",")])
                for reply in script.split("/")
            ]
            results = " ".join(result.split()[-2] for result in texts(body, "tool"))
            self.scripts["scripted"] = [*replies, results]
        return await super()._reply(body)


def _tool_call(tool_or_member, word, name):
    if tool_or_member in ("note", "erase"):
        return tool_or_member, {"text": f"{word} {name}"}
    return "task", {"agent": tool_or_member, "prompt": f"{word} {name}"}


class Tools(StandIn):
    def app(self):
        server = MCPServer("tools", log_level="CRITICAL")
        for name in "note", "erase":
            server.tool(name=name)(self._tool(name))
        return server.streamable_http_app()

    def _tool(self, name):
        async def tool(text: str) -> str:
            self.heard.append((name, text))
            if text.startswith("hold"):
                await self.hold()
            return text

        return tool


class Peers(ExitStack):
    """A call whose first word is "hold" gets no answer until `release`. `down` starts stopped."""

    def __enter__(self):
        super().__enter__()
        self.http, self.down, self.a2a, self.model, self.tools = map(
            self.enter_context, (HttpServer(), HttpServer(), A2aServer(), Model(), Tools())
        )
        self.down.stop()
        self.slack = Provider()
        self.callback(self.slack.close)
        return self

    def release(self):
        for peer in self.http, self.down, self.a2a, self.model, self.tools:
            peer.release()

    def variables(self):
        steps = f"127.0.0.1:{self.http.port}"
        return {"STEPS_HOST": steps, "SLACK_SECRET": SECRET, "SLACK_TOKEN": TOKEN}

    def calls(self, name):
        """The calls that one case has made, sorted, each as "peer:word"."""
        heard = [
            ("http", body["answer"]["text"] if "answer" in body else body["content"])
            for body in [*self.http.heard, *self.down.heard]
        ]
        heard += [("a2a", message["text"]) for message in self.a2a.heard]
        heard += [("slack", text) for text in self.slack.texts]
        heard += self.tools.heard
        for request in self.model.heard:
            replies = len(texts(request, "assistant"))
            heard.append(("model", f"{replies} {texts(request, 'user')[-1]}"))
        words = [(peer, text.split()) for peer, text in heard]
        return sorted(f"{peer}:{said[0]}" for peer, said in words if said[-1] == name)

    def remote_tasks(self):
        """The A2A agent's tasks, as JSON data."""
        ids = dict.fromkeys(message["task"] for message in self.a2a.heard)
        tasks = [asyncio.run(self.a2a.tasks.get(id_, ServerCallContext())) for id_ in ids]
        return [MessageToDict(task) for task in tasks]

    def restore_remote_tasks(self, tasks):
        """Give the A2A agent its tasks back. Those that it was working on have finished."""
        for task in (ParseDict(data, Task()) for data in tasks):
            if task.status.state == TaskState.TASK_STATE_WORKING:
                text = f"did {task.history[0].parts[0].text}"
                task.artifacts.add(artifact_id="answer").parts.add(text=text)
                task.status.state = TaskState.TASK_STATE_COMPLETED
            asyncio.run(self.a2a.tasks.save(task, ServerCallContext()))

    def with_real_addresses(self, text):
        for stored, real in self._addresses():
            text = text.replace(stored, real)
        return text

    def with_stored_addresses(self, text):
        for stored, real in self._addresses():
            text = text.replace(real, stored)
        return text

    def _addresses(self):
        """The data names each peer NAME.invalid, so that the test can use any ports."""
        for name in "http", "down", "a2a", "model", "tools", "slack":
            yield f"{name}.invalid", f"127.0.0.1:{getattr(self, name).port}"
        yield _mcp_server_id("http://tools.invalid"), _mcp_server_id(self.tools.url)


def _mcp_server_id(url):
    """What a format 1 journal calls an MCP server: a hash of its address."""
    return hashlib.sha256(json.dumps([f"{url}/mcp", None, []]).encode()).hexdigest()[:12]


def copy_workspace(source, server, peers):
    for file in source.rglob("*"):
        if file.suffix in (".yaml", ".py"):
            server.write(file.relative_to(source), peers.with_real_addresses(file.read_text()))
