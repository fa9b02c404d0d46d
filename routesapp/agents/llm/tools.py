"""The tools of one turn, and what happens when the model calls them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic_ai.messages import ToolCallPart

from routesapp.agents.llm import prompts
from routesapp.agents.llm.toolbox import Listing, Toolbox, full_name, names_of
from routesapp.agents.protocol import Attempt, Call, in_words
from routesapp.runtime import VerbError
from routesapp.runtime.handle import Handle
from routesapp.runtime.renames import name_now
from routesapp.runtime.values import NewApproval


@dataclass(frozen=True)
class Rules:
    """How the tool calls of one reply are served. The journal keeps these with the reply."""

    guarded: Sequence[str]  # the tools that need a person's approval
    overlap: bool  # `task` calls run side by side; in a format 1 journal they did not


@dataclass
class Outcome:
    """What the model is told of one call."""

    text: str = ""
    speaker: str | None = None  # the person who said it
    journalled: bool = False  # the text is in a tool's entry or a delegate's answer


class Tools:
    def __init__(self, box: Toolbox, call: Call, listed: Listing) -> None:
        self._box = box
        self._call = call
        self._turn = call.turn
        self._listed = listed
        self._tasks: dict[Handle, Outcome] = {}  # under way, each with the outcome to fill in
        self._offered = box.built_in + [
            prompts.definition(name, tool["about"], tool["schema"]) for name, tool in listed.items()
        ]
        verdicts = call.skill.verdicts
        self.definitions = self._offered + ([prompts.give_verdict(verdicts)] if verdicts else [])

    @classmethod
    async def open(cls, box: Toolbox, call: Call) -> "Tools":
        async def list_tools(attempt: Attempt) -> dict[str, Any]:
            return {"tools": list((await box.listing()).items())}  # pairs keep their order

        if not box.spec.mcp:
            box.check_approvals({})
            return cls(box, call, {})
        said = await call.outbound("tools", None, list_tools, effect="none")
        return cls(box, call, dict(said["tools"]))

    async def use(self, calls: Sequence[ToolCallPart], rules: Rules) -> list[Outcome]:
        """Serve the calls in order. A `task` is only started, and all are awaited at the end."""
        outcomes = []
        for call in calls:
            outcomes.append(await self._use(call, rules.guarded))
            if not rules.overlap:
                await self._finish_tasks()
        await self._finish_tasks()
        return outcomes

    async def _use(self, call: ToolCallPart, guarded: Sequence[str]) -> Outcome:
        """The model's own mistakes are outcomes too, so that it can correct them."""
        if call.tool_name == prompts.GIVE_VERDICT and (verdicts := self._call.skill.verdicts):
            return Outcome(prompts.reminder(verdicts))
        self._turn.use_tool()
        names = [definition.name for definition in self._offered]
        if call.tool_name not in names:
            return Outcome(f"There is no such tool. There are: {', '.join(names) or 'none'}.")
        try:
            arguments = call.args_as_dict(raise_if_invalid=True)
        except (ValueError, AssertionError):
            return Outcome("The arguments must be one JSON object.")
        return await self._serve(call, arguments, guarded)

    async def _serve(
        self, call: ToolCallPart, arguments: dict[str, Any], guarded: Sequence[str]
    ) -> Outcome:
        """Carry out a well-formed call of a tool that is on offer."""
        tool = self._listed.get(call.tool_name, {"name": call.tool_name})
        name = full_name(tool)
        is_guarded = not names_of(call.tool_name, tool).isdisjoint(guarded)
        if is_guarded and (refusal := await self._refusal(name, arguments)):
            return Outcome(refusal)
        if call.tool_name not in self._listed:
            return await self._built_in(name, arguments)
        said = await self._call.outbound(
            f"tool:{name}",
            [call.tool_call_id, json.dumps(arguments, sort_keys=True)],
            partial(self._box.call, tool, arguments),
            effect="destructive" if is_guarded else "skill",
        )
        return Outcome(str(said["text"]), journalled=True)

    async def _refusal(self, name: str, arguments: dict[str, Any]) -> str | None:
        agent, shown = self._turn.handle.agent, json.dumps(arguments, ensure_ascii=False, indent=2)
        prompt = f"May {agent} call the tool {name} with these arguments?\n{shown}"
        answer = await self._turn.ask(NewApproval("tool", prompt, agent, self._turn.skill, shown))
        if answer.approved:
            return None
        return f"The tool did not run, as it needs a person's approval. {in_words(answer)}"

    async def _built_in(self, name: str, arguments: dict[str, Any]) -> Outcome:
        match name, arguments:
            case prompts.ASK_HUMAN, {"question": str(question)} if question.strip():
                answer = await self._turn.suspend(question)
                return Outcome(in_words(answer), None if answer.expired else answer.by)
            case prompts.TASK, {"agent": str(agent), "prompt": str(prompt)}:
                return self._start_task(agent, prompt)
        return Outcome("An argument is missing, or is not text.")

    def _start_task(self, agent: str, prompt: str) -> Outcome:
        runtime, team = self._turn.runtime, self._box.spec.team
        if name_now(self._turn.tree.journal, agent) not in team:
            return Outcome(f"That is not one of your team: {', '.join(team)}.")
        try:
            child = runtime.spawn(runtime.root, agent)
            runtime.wake(child, prompt)
        except VerbError as error:
            return Outcome(f"The task could not be done: {error}")
        self._tasks[child] = Outcome(journalled=True)
        return self._tasks[child]

    async def _finish_tasks(self) -> None:
        """Wait for every task under way, and pass their questions up, one at a time."""
        runtime = self._turn.runtime
        while self._tasks:
            child, result = await runtime.wait_any(self._tasks)
            assert child, "only a timeout gives no handle"
            if not result.pending:
                self._tasks.pop(child).text = prompts.task_report(result)
                await runtime.close(child)
                continue
            answer = await self._turn.suspend(result.pending.prompt)
            if child.state == "suspended":  # else a limit ended it while the person thought
                runtime.resume(replace(answer, id=result.pending.id))
