"""Asks the model, runs the tools that it calls, and asks again, until it answers."""

import hashlib
import json
from pathlib import Path
from typing import Any, cast

from pydantic_ai.messages import (
    InstructionPart,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters

from routesapp.agents import wire
from routesapp.agents.llm import history, prompts
from routesapp.agents.llm.model import ModelClient
from routesapp.agents.llm.tools import Toolbox, Tools
from routesapp.agents.protocol import AgentError, Attempt, Call, Findings
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.runtime import Result

REMINDERS = 2  # for a model that owes a verdict and gives none


class LlmAgent:
    def __init__(self, spec: LlmAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self.model = ModelClient(spec)
        self._toolbox = Toolbox(spec, workspace)

    async def run(self, call: Call) -> Result:
        return await _Dialogue(self, call, await Tools.open(self._toolbox, call)).finish()

    async def probe(self, *, thorough: bool) -> Findings:
        await self.model.probe()
        await self._toolbox.listing()
        return Findings(["The model's server answers."])

    async def abandon(self, saved: Any) -> None:
        """A request ends with its connection."""

    async def close(self) -> None:
        await self.model.close()
        await self._toolbox.close()


class _Dialogue:
    """One turn. The handle remembers it only once it has an answer."""

    def __init__(self, agent: LlmAgent, call: Call, tools: Tools) -> None:
        self._agent = agent
        self._call = call
        self._tools = tools
        self._handle = call.turn.handle
        self._prompt = wire.sendable(call.request.content)
        self._verdicts = call.skill.verdicts
        self._earlier = [*history.recall(self._handle.memory), history.opening(self._prompt)]
        self._steps: list[ModelMessage] = []
        self._reminders = 0
        # Of all that the model was told in this turn, and of nothing that an edit may change.
        self._told = hashlib.sha256(json.dumps([call.request.skill, self._prompt]).encode())

    async def finish(self) -> Result:
        while True:
            response, guarded = await self._ask_model()
            self._handle.partial = response.text or self._handle.partial
            if result := self._result(response):
                memory = self._handle.memory
                self._handle.memory = history.remember(
                    memory, self._prompt, self._steps, result.text
                )
                return result
            self._steps += [response, await self._reply(response, guarded)]
            self._call.turn.again()

    async def _ask_model(self) -> tuple[ModelResponse, list[str]]:
        async def perform(attempt: Attempt) -> dict[str, Any]:
            messages = [*self._earlier, *self._steps]
            response = await self._agent.model.request(messages, self._parameters())
            cut = response.finish_reason in ("content_filter", "length")
            return {
                "messages": history.dump([response]),
                "tokens": response.usage.total_tokens,
                # So that a replay asks for the approvals that it first did.
                "guarded": list(self._agent.spec.approve_tools),
                "keep": not cut and self._reminders < REMINDERS,
            }

        said = await self._call.outbound("model", self._told.hexdigest(), perform, effect="none")
        return cast(ModelResponse, history.load(said["messages"])[0]), said["guarded"]

    def _parameters(self) -> ModelRequestParameters:
        instructions = prompts.instructions(self._agent.spec.system_prompt, self._call.skill)
        return ModelRequestParameters(
            instruction_parts=[InstructionPart(content=instructions)],
            function_tools=self._tools.definitions,
            output_mode="tool" if self._verdicts else "text",
            output_tools=[prompts.give_verdict(self._verdicts)] if self._verdicts else [],
            allow_text_output=not self._verdicts,
        )

    def _result(self, response: ModelResponse) -> Result | None:
        """How the turn ends, if this response ends it."""
        wishes = response.tool_calls
        if response.finish_reason == "content_filter":
            why = wire.excerpt(response.text or str(response.provider_details or ""))
            raise AgentError(f"the model refused to answer: {why}".removesuffix(": "))
        if response.finish_reason == "length":
            return Result("incomplete", self._handle.partial, limit="maxOutputTokens")
        if not self._verdicts:
            # Blank lines are left where a <think> block was taken out.
            return None if wishes else Result(text=(response.text or "").lstrip("\n"))
        if any(wish.tool_name != prompts.GIVE_VERDICT for wish in wishes):
            return None
        match [wish.args_as_dict() for wish in wishes]:
            case [{"verdict": str(verdict), "text": str(text)}] if verdict in self._verdicts:
                return Result(text=text, verdict=verdict)
        self._reminders += 1
        if self._reminders > REMINDERS:
            wanted, said = ", ".join(self._verdicts), wire.excerpt(response.text or "")
            raise AgentError(f"the model gave none of the verdicts {wanted}. {said}".strip())
        return None

    async def _reply(self, response: ModelResponse, guarded: list[str]) -> ModelRequest:
        if not response.tool_calls:
            return ModelRequest([UserPromptPart(prompts.verdict_wanted(self._verdicts))])
        return ModelRequest([await self._serve(wish, guarded) for wish in response.tool_calls])

    async def _serve(self, wish: ToolCallPart, guarded: list[str]) -> ToolReturnPart:
        if self._verdicts and wish.tool_name == prompts.GIVE_VERDICT:
            text = prompts.verdict_wanted(self._verdicts)
        else:
            text = wire.sendable(await self._tools.use(wish, guarded))
            self._told.update(json.dumps([wish.tool_call_id, text]).encode())
        return ToolReturnPart(wish.tool_name, text, wish.tool_call_id)
