from pathlib import Path
from typing import get_args

import pytest

from routesapp.config import comparing, documents, json_schemas
from routesapp.config.guards import Guard
from routesapp.config.kinds import AGENT, POLICY, ROUTE, SOURCE
from routesapp.config.labels import note_of
from routesapp.config.snapshot import Snapshot
from routesapp.config.spec import Spec

HTTP = "kind: http, url: 'http://127.0.0.1:9'"
LLM, ACP, RECIPE = "model: 'openai:x'", "kind: acp, command: x", "entry: 'a:run'"
GITHUB, HOOK = "kind: github, secretEnv: S", "kind: webhook, secretEnv: S"
WIPE = "skills: [{name: wipe, destructive: true}]"


def snapshot(kind, *parts, name="a", **more):
    spec, _ = documents.read(kind, "{" + ", ".join(filter(None, parts)) + "}", name)
    held = {"policy": spec} if kind is POLICY else {f"{kind.noun}s": {name: spec}}
    return Snapshot(Path(), **held, **more)


def weakened(old, new):
    return [found["key"] for found in comparing.weakened_guards(old, new)]


@pytest.mark.parametrize(
    ("kind", "base", "strong", "weak", "key"),
    [
        (AGENT, HTTP, WIPE, "skills: [wipe]", "skills.wipe.destructive"),
        (AGENT, HTTP, WIPE, "", "skills.wipe.destructive"),
        (AGENT, HTTP, "", "skills: [{name: s, expose: true}]", "skills.s.expose"),
        (AGENT, HTTP, "approvers: [a]", "approvers: [a, b]", "approvers"),
        (AGENT, HTTP, "approvers: [a]", "", "approvers"),
        (AGENT, HTTP, "", "askIn: slack/C1", "askIn"),
        (AGENT, HTTP, "quota: {tokens: 5}", "", "quota"),
        (AGENT, HTTP, "quota: {tokens: 5}", "quota: {tokens: 6}", "quota.tokens"),
        (AGENT, HTTP, "quota: {tokens: 5}", "quota: {tokens: 5, window: 9}", "quota.window"),
        (AGENT, HTTP, "budget: {maxToolCalls: 0}", "", "budget.maxToolCalls"),
        (AGENT, HTTP, "quota: {cost: 5}", "quota: {cost: 6}", "quota.cost"),
        (AGENT, HTTP, "budget: {maxCost: 0.5}", "", "budget.maxCost"),
        (AGENT, LLM, "price: {input: 3, output: 9}", "price: {input: 0, output: 9}", "price.input"),
        (POLICY, "", "quota: {cost: 50}", "", "quota"),
        (AGENT, RECIPE, "", "budget: {maxEmits: 20000}", "budget.maxEmits"),
        (AGENT, LLM, "", "quota: {}", "quota.executions"),
        (AGENT, LLM, "", "budget: {maxTurns: 500}", "budget.maxTurns"),
        (AGENT, LLM, "approveTools: [a, b]", "approveTools: [b]", "approveTools"),
        (AGENT, LLM, "mcp: [{command: x, tools: [a]}]", "mcp: [{command: x}]", "mcp.x.tools"),
        (
            AGENT,
            LLM,
            "mcp: [{command: x, tools: [a]}]",
            "mcp: [{command: x, prefix: p}]",
            "mcp.x.tools",
        ),
        (AGENT, LLM, "", "mcp: [{command: x}]", "mcp.x.tools"),
        (AGENT, LLM, "team: [b]", "team: [b, c]", "team"),
        (AGENT, ACP, "", "allow: [read, search, think, execute]", "allow"),
        (AGENT, ACP, "", "env: [TOKEN]", "env"),
        (AGENT, ACP, "", "concurrency: 3", "concurrency"),
        (SOURCE, GITHUB, "allowedAuthors: []", "", "allowedAuthors"),
        (SOURCE, GITHUB, "allowedAuthors: [a]", "allowedAuthors: [a, NONE]", "allowedAuthors"),
        (SOURCE, GITHUB, "", "allowMentions: true", "allowMentions"),
        (POLICY, "", "cooldowns: {a: 30}", "", "cooldowns.a"),
        (POLICY, "", "debounce: {a: 30}", "debounce: {a: 3}", "debounce.a"),
        (POLICY, "", "batch: {a: {quiet: 30}}", "", "batch.a"),
        (POLICY, "", "batch: {a: {quiet: 30}}", "batch: {a: {quiet: 3}}", "batch.a.quiet"),
        (POLICY, "", "destructiveVerdicts: [a]", "", "destructiveVerdicts"),
        (POLICY, "", "syntheticActors: [a]", "", "syntheticActors"),
        (POLICY, "", "", "maxHops: 13", "maxHops"),
        (POLICY, "", "loopLimit: {events: 5}", "", "loopLimit.events"),
    ],
)
def test_a_weakened_guard_is_found_and_a_strengthened_one_is_not(kind, base, strong, weak, key):
    strong, weak = snapshot(kind, base, strong), snapshot(kind, base, weak)
    assert (weakened(strong, weak), weakened(weak, strong)) == ([key], [])


def test_any_change_of_a_signature_is_listed():
    assert weakened(snapshot(SOURCE, HOOK, "signature: svix"), snapshot(SOURCE, HOOK)) == [
        "signature"
    ]


def test_neither_a_rename_nor_a_new_file_hides_one():
    renamed = snapshot(AGENT, HTTP, "skills: [wipe]", name="b")
    assert weakened(snapshot(AGENT, HTTP, WIPE), renamed) == ["skills.wipe.destructive"]
    new = snapshot(AGENT, ACP, "allow: [edit], timeout: 9999, skills: [{name: s, expose: true}]")
    assert weakened(Snapshot(Path()), new) == ["skills.s.expose", "allow"]


def test_a_route_that_is_led_round_an_approval_is_listed():
    agents = {**snapshot(AGENT, HTTP, WIPE).agents, **snapshot(AGENT, LLM, name="b").agents}
    old, new = (
        snapshot(ROUTE, f"when: {{topic: x}}, then: {{skill: wipe, agent: {a}}}", agents=agents)
        for a in "ab"
    )
    assert weakened(old, new) == ["destructive"]


def wired(keys, agent="a", skill="wipe", route="r", policy=""):
    """An agent, a route to it, and a policy."""
    parts = {"agents": snapshot(AGENT, keys, name=agent).agents}
    parts["policy"] = snapshot(POLICY, policy).policy
    then = f"when: {{topic: x}}, then: {{skill: {skill}, agent: {agent}}}"
    return snapshot(ROUTE, then, name=route, **parts)


def test_a_guard_that_goes_by_a_name_is_missed_when_the_name_changes():
    rules = "cooldowns: {wipe: 60, both: 60}, batch: {wipe: {quiet: 5}, both: {quiet: 5}}"
    old = wired(HTTP, policy=rules)
    assert weakened(old, wired(HTTP, skill="erase", policy=rules)) == ["cooldowns", "batch"]
    assert weakened(old, wired(HTTP, skill="both", policy=rules)) == []

    def judge(*verdicts):
        skills = f"skills: [{{name: wipe, verdicts: {list(verdicts)}}}]"
        return wired(f"{LLM}, {skills}", policy="destructiveVerdicts: [Close, ban]")

    assert weakened(judge("keep", "close"), judge("keep", "shut")) == ["skills.wipe.verdicts"]
    assert weakened(judge("keep", "close"), judge("hold", "close")) == []
    assert weakened(judge("keep", "close"), judge("keep", "ban")) == []


def test_an_agent_and_its_route_are_followed_through_new_names_and_a_new_model():
    old = wired(f"{LLM}, {WIPE}, quota: {{cost: 1}}")
    new = wired("model: 'openai:y'", agent="b", route="other")
    assert weakened(old, new) == ["skills.wipe.destructive", "quota.cost", "destructive"]


def test_a_copy_of_an_agent_without_its_approval_is_listed():
    old = snapshot(AGENT, HTTP, WIPE)
    for skills, keys in (WIPE, []), ("skills: [wipe]", ["skills.wipe.destructive"]):
        copy = snapshot(AGENT, HTTP, skills, name="b")
        assert weakened(old, Snapshot(Path(), agents={**old.agents, **copy.agents})) == keys


def test_changed_keys_are_named_and_a_default_written_out_is_no_change():
    old = snapshot(AGENT, LLM, "skills: [a, b]")
    assert comparing.changed_files(old, snapshot(AGENT, LLM, "skills: [a, b], retries: 5")) == []
    [file] = comparing.changed_files(old, snapshot(AGENT, LLM, "skills: [b, a], systemPrompt: Hi"))
    assert (file["change"], file["keys"]) == ("changed", ["skills", "systemPrompt"])


def unguarded(annotation, key=None):
    """The keys that hold a number or a switch, and say nothing of being a guard."""
    if isinstance(annotation, type) and issubclass(annotation, Spec):
        for name, field in annotation.model_fields.items():
            if not note_of(annotation, name, Guard):
                yield from unguarded(field.annotation, name)
    elif annotation in (int, float, bool):
        yield key
    for argument in get_args(annotation):
        yield from unguarded(argument, key)


def test_each_number_and_switch_is_a_guard_or_is_known_not_to_be():
    specs = [spec for kind in (AGENT, SOURCE, POLICY) for spec in json_schemas.specs_of(kind)]
    found = {key for spec in specs for key in unguarded(spec)}
    assert found == {"enabled", "send_payload", "ask_human", "temperature", "thinking"}
