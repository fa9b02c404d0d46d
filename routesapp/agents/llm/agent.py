"""Asks the model, runs the tools that it calls, and asks again, until it answers."""

import hashlib
import json
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic_ai.messages import (
    InstructionPart,
    ModelMessage,
    ModelRequest,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters

from routesapp.agents import wire
from routesapp.agents.llm import checks, history, prompts
from routesapp.agents.llm.model import ModelClient, Reply
from routesapp.agents.llm.pricing import price_in_words
from routesapp.agents.llm.toolbox import Toolbox
from routesapp.agents.llm.tools import Rules, Tools
from routesapp.agents.protocol import AgentError, Attempt, Call, Findings
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.runtime import Result

REMINDERS = 2  # for a model that owes an answer or a verdict, and gives none


class LlmAgent:
    def __init__(self, spec: LlmAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self.model = ModelClient(spec)
        self._toolbox = Toolbox(spec, workspace)

    async def run(self, call: Call) -> Result:
        return await Dialogue(self, call, await Tools.open(self._toolbox, call)).finish()

    async def probe(self, *, thorough: bool) -> Findings:
        found = await checks.check(self.model.endpoint, await self.model.path(), thorough=thorough)
        tools = await self._toolbox.listing()
        if thorough:
            found = replace(found, checked=[*found.checked, price_in_words(self.spec)])
        if not self.spec.mcp:
            return found
        offered = f"Its MCP tools are: {', '.join(tools) or 'none'}."
        return replace(found, checked=[*found.checked, offered])

    async def abandon(self, saved: Any) -> None:
        """Nothing to cancel: a request to a model ends with its connection."""

    async def close(self) -> None:
        await self.model.close()
        await self._toolbox.close()


class Dialogue:
    """One turn. The handle remembers it only once it has an answer."""

    def __init__(self, agent: LlmAgent, call: Call, tools: Tools) -> None:
        self._agent = agent
        self._call = call
        self._tools = tools
        self._handle = call.turn.handle
        self._verdicts = call.skill.verdicts
        self._names_speakers = self._handle.in_conversation
        content = wire.sendable(call.request.content)
        self._prompt = self._spoken(content, call.request.actor)
        self._earlier = [*history.recall(self._handle.memory), history.opening(self._prompt)]
        self._steps: list[ModelMessage] = []
        self._reminders = 0
        self._instructions = prompts.instructions(agent.spec.system_prompt, call.skill)
        # What the next request adds, less all that the journal holds elsewhere.
        self._news: dict[str, Any] = {
            "history": history.sources(self._handle.memory),
            "speaker": call.request.actor if self._names_speakers else None,
        }
        # A replay checks this digest of the turn's input. It leaves out what editing the agent or
        # upgrading Patchbay may change, such as the instructions and how a result is shortened.
        self._told = hashlib.sha256(json.dumps([call.request.skill, content]).encode())

    async def finish(self) -> Result:
        while True:
            reply, rules = await self._ask_model()
            self._handle.partial = reply.text or self._handle.partial
            if result := self._result(reply):
                source = [self._call.request.execution_id, self._call.turn.id]
                self._handle.memory = history.remember(
                    self._handle.memory, self._prompt, self._steps, result.text, source
                )
                return result
            self._steps += await self._follow_up(reply, rules)
            self._call.turn.again()

    async def _ask_model(self) -> tuple[Reply, Rules]:
        async def perform(attempt: Attempt) -> dict[str, Any]:
            messages, began = [*self._earlier, *self._steps], time.monotonic()
            reply = await self._agent.model.request(messages, self._parameters())
            return reply.dump() | {
                "seconds": round(time.monotonic() - began, 3),  # without waits for a slot or a try
                # So that a replay serves this reply's tool calls as they first were.
                "guarded": list(self._agent.spec.approve_tools),
                "overlap": True,
                "keep": reply.ending == "whole" and self._reminders < REMINDERS,
            }

        about = self._news | {
            "model": self._agent.spec.model,
            "instructions": self._call.turn.tree.journal.stored_once(self._instructions),
        }
        asked = self._told.hexdigest()
        said = await self._call.outbound("model", asked, perform, effect="none", about=about)
        return Reply.load(said), Rules(said["guarded"], said.get("overlap", False))

    def _parameters(self) -> ModelRequestParameters:
        """No tool is ever forced, not even the verdict: models that reason refuse that."""
        return ModelRequestParameters(
            instruction_parts=[InstructionPart(content=self._instructions)],
            function_tools=self._tools.definitions,
        )

    def _result(self, reply: Reply) -> Result | None:
        """How the turn ends, if this reply ends it."""
        calls = reply.response.tool_calls
        if reply.ending == "blocked":
            details = reply.response.provider_details or {}
            why = wire.excerpt(reply.text or str(details.get("refusal") or details or ""))
            raise AgentError(f"the model refused to answer: {why}".removesuffix(": "))
        if reply.ending != "whole":
            return Result("incomplete", self._handle.partial, limit=reply.ending)
        if any(not self._verdicts or call.tool_name != prompts.GIVE_VERDICT for call in calls):
            return None
        if not (self._verdicts or reply.lacks_answer):
            return Result(text=reply.text)
        match [call.args_as_dict() for call in calls]:
            case [{"verdict": str(verdict), "text": str(text)}] if verdict in self._verdicts:
                return Result(text=text, verdict=verdict)
        self._reminders += 1
        if self._reminders > REMINDERS:
            raise AgentError(f"{self._what_is_missing(reply)} {wire.excerpt(reply.text)}".strip())
        return None

    def _what_is_missing(self, reply: Reply) -> str:
        if reply.lacks_answer and reply.text.strip():
            return "the model wrote a tool call as text; its server may need a tool parser."
        if self._verdicts:
            return f"the model gave none of the verdicts {', '.join(self._verdicts)}."
        return f"the model gave no answer, though asked {REMINDERS + 1} times."

    async def _follow_up(self, reply: Reply, rules: Rules) -> list[ModelMessage]:
        """The reply and what the model is told next: its tools' results, or a reminder."""
        if not (calls := reply.response.tool_calls):
            said = reply.response if reply.text.strip() else history.closing("")
            self._news = {"reminder": prompts.reminder(self._verdicts)}
            return [said, ModelRequest([UserPromptPart(self._news["reminder"])])]
        results, told = [], []
        for call, outcome in zip(calls, await self._tools.use(calls, rules), strict=True):
            text = wire.sendable(outcome.text)
            if not (self._verdicts and call.tool_name == prompts.GIVE_VERDICT):
                self._told.update(json.dumps([call.tool_call_id, text]).encode())
            text = self._spoken(prompts.shortened(text), outcome.speaker)
            results.append(ToolReturnPart(call.tool_name, text, call.tool_call_id))
            told.append(None if outcome.journalled else text)
        self._news = {"told": told}
        return [reply.response, ModelRequest(results)]

    def _spoken(self, text: str, speaker: str | None) -> str:
        """In a conversation, several people may speak, so the model is told who does."""
        if not (speaker and self._names_speakers):
            return text
        return prompts.spoken_by(wire.sendable(speaker), text)
