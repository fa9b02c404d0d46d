"""Takes all the past turns again, a few at a time."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from routesapp.agents import wire
from routesapp.agents.llm.agent import LlmAgent
from routesapp.agents.llm.toolbox import Toolbox
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.reports.transcripts.past_turns import PastTurn
from routesapp.trials.allowance import Allowance
from routesapp.trials.results import Case, Trial
from routesapp.trials.retake import Retake

AT_ONCE = 4  # few enough to leave a provider's rate limit to the live agent


async def run_trial(
    spec: LlmAgentSpec,
    workspace: Path,
    turns: Sequence[PastTurn],
    max_cost: float,
    progress: Callable[[Case, Trial], None],
) -> Trial:
    """Raises AgentError if no request could be made. Cancelled, it gives what has finished."""
    agent, allowance = LlmAgent(spec, workspace), Allowance(max_cost)
    box = Toolbox(spec, workspace)  # for its names: it is never asked to connect
    trial, waiting = Trial(spec.name, spec.model, len(turns)), iter(turns)

    async def work() -> None:
        while not allowance.stopped and (past := next(waiting, None)):
            if case := await Retake(agent, box, past, allowance).case():
                trial.cases.append(case)
                trial.spent = allowance.spent
                progress(case, trial)

    try:
        await agent.model.path()
        if variable := agent.model.endpoint.key_variable:
            wire.credential(variable)
        await asyncio.gather(*(work() for _ in range(min(AT_ONCE, spec.concurrency))))
    except asyncio.CancelledError:
        allowance.stopped = allowance.broke_off = "it was interrupted"
    finally:
        await agent.close()
    trial.spent, trial.stopped = allowance.spent, allowance.stopped
    trial.broke_off = allowance.broke_off or _no_reply(trial)
    return trial


def _no_reply(trial: Trial) -> str | None:
    """A wrong key or model fails every case, and that must not pass for a finished trial."""
    if trial.cases and not trial.spent and trial.failures("after") == len(trial.cases):
        return f"the model answered no request: {trial.cases[0].after.text}"
    return None
