"""The kinds of job that the soak mixes, and the workspace that serves them."""

from pathlib import Path
from typing import NamedTuple

RECIPES = Path(__file__).with_name("recipes.py").read_text()


class Kind(NamedTuple):
    agent: str | None
    prompt: str = ""  # `{}` is the job's name, such as gather-7
    result: str = ""  # a pattern for its result, with each answer reduced to its step
    guarded: str | None = None  # the step that needs approval, and is never sent twice
    approvals: int = 0


KINDS = {
    "call": Kind("helper", "{}/call?", "call"),
    "batch": Kind("batcher", "{}/call?", "call"),
    "gather": Kind("recipe", result="first a b c last"),
    "race": Kind("recipe", result="first [ab] last"),
    "sleep": Kind("recipe", result="first last"),
    "emit": Kind("recipe", result="first echo last"),
    "wait": Kind("recipe", result="first signalled last"),
    "ask": Kind("recipe", result="first approved last", approvals=1),
    "deploy": Kind("recipe", result="first act last", guarded="act", approvals=1),
    "destroy": Kind("deployer", "{}/act?", "act", guarded="act", approvals=1),
    "tool": Kind("model", "{}/look?", "plan look sum"),
    "erase": Kind("model", "{}/erase?", "plan erase sum", guarded="erase", approvals=1),
    "command": Kind("command", "{}", r"did command-\d+( breed)?"),
    "acp": Kind("acp", "{}", r"did acp-\d+"),
    "reply": Kind("helper", "{}/call?", "call"),  # a GitHub issue, answered in a comment
    "edit": Kind(None),  # of a route or an agent through the API, and of the recipes on disk
}
PROGRAMS = ("command", "acp")
EDITED = ("routes/call", "agents/helper", "agents/recipe")


def kind_of(job):
    return job.partition("-")[0]


def write_workspace(files, standins):
    """`files` is a Server or a Cluster."""
    http = {"kind": "http", "url": standins.agent.url}
    files.agent("helper", **http)
    files.agent("batcher", **http, skills=["digest"])
    files.agent("deployer", **http, skills=[{"name": "deploy", "destructive": True}])
    tools = {"mcp": [{"url": f"{standins.tools.url}/mcp"}], "approveTools": ["erase"]}
    files.agent("model", **standins.model.agent(), **tools, quota={})
    for program in standins.programs:
        files.agent(program.kind, **program.agent(), quota={})
    files.recipe("recipe", RECIPES)
    files.policy(batch={"digest": {"quiet": 1, "max": 3}})

    skills = {"batcher": "digest", "deployer": "deploy"}
    topics = {"reply": "message.inbound.github.#"}
    for name, kind in KINDS.items():
        if kind.agent:
            files.route(name, topics.get(name, name), skills.get(kind.agent, "work"), kind.agent)
    files.route("emitted", "emitted", agent="helper")
    replies = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": standins.github.url}
    files.source("hub", kind="github", secretEnv="SECRET", **replies)
