import os
import shutil

import pytest

from routesapp.config.agents import Skill
from routesapp.config.cycles import Cycle, find_cycles
from routesapp.config.workspace import Loader, load
from tests.config.folder import AGENT, route


def problems(snapshot):
    return [str(problem) for problem in snapshot.problems]


def test_only_yaml_files_that_are_meant_are_read(folder):
    skipped = [".a.yaml", "#b.yaml", "c.yaml~", "d.yaml.bak", "e.yaml.example", "f.example.yaml"]
    for number, name in enumerate(["z.yaml", "y.yml", "X.YAML", *skipped]):
        folder.write(f"routes.d/{name}", route(f"a.{number}"))
    snapshot = load(folder.root)
    assert (list(snapshot.routes), snapshot.problems) == (["X", "y", "z"], ())


def test_of_two_files_with_one_name_the_one_named_after_it_wins(folder):
    folder.write("routes.d/a.yaml", route("loser") + "name: b\n")
    folder.write("routes.d/b.yaml", route("winner"))
    snapshot = load(folder.root)
    assert snapshot.routes["b"].when.topic == "winner"
    assert problems(snapshot) == [
        'routes.d/a.yaml:5: "b" is already defined by routes.d/b.yaml, so this file is ignored'
    ]


def test_what_is_not_a_file_is_reported_and_does_not_block(folder):
    routes = folder.write("routes.d/good.yaml", route()).parent
    os.mkfifo(routes / "pipe.yaml")
    (routes / "link.yaml").symlink_to("nowhere")
    (routes / "loop.yaml").symlink_to("loop.yaml")
    folder.write("routes.d/team/a.yaml", route())
    snapshot = load(folder.root)
    assert list(snapshot.routes) == ["good"]
    reported = [problem.file.removeprefix("routes.d/") for problem in snapshot.problems]
    assert reported == ["link.yaml", "loop.yaml", "pipe.yaml", "team"]


def test_the_hash_depends_on_content_alone(folder, tmp_path):
    folder.write("routes.d/a.yaml", route())
    copy = shutil.copytree(folder.root, tmp_path / "copy", copy_function=shutil.copy)
    assert load(copy).hash == load(folder.root).hash
    folder.write("routes.d/a.yaml", route("a.c"))
    assert load(copy).hash != load(folder.root).hash


def test_a_rescan_parses_only_what_changed(folder):
    folder.write("routes.d/a.yaml", route())
    folder.write("routes.d/b.yaml", route())
    loader = Loader(folder.root)
    before = loader.read({})
    folder.write("routes.d/a.yaml", route())
    assert loader.read({}) is before
    folder.write("routes.d/b.yaml", route("a.c"))
    assert loader.read({}).snapshot.routes["a"] is before.snapshot.routes["a"]


def test_an_edit_that_keeps_size_and_time_is_seen(folder):
    loader = Loader(folder.root)
    for number in range(10):
        os.utime(folder.write("routes.d/a.yaml", route(f"a.{number}")), (1, 1))
        assert loader.read({}).snapshot.routes["a"].when.topic == f"a.{number}"


def test_a_configmap_swap_is_seen(folder):
    routes = folder.root / "routes.d"
    for version in ("one", "two"):
        folder.write(f"routes.d/..{version}/a.yaml", route(version))
    (routes / "..data").symlink_to("..one")
    (routes / "a.yaml").symlink_to("..data/a.yaml")
    loader = Loader(folder.root)
    assert loader.read({}).snapshot.routes["a"].when.topic == "one"
    (routes / "..next").symlink_to("..two")
    os.replace(routes / "..next", routes / "..data")
    snapshot = loader.read({}).snapshot
    assert (snapshot.routes["a"].when.topic, snapshot.problems) == ("two", ())


def test_a_broken_policy_with_no_good_version_is_no_policy(folder):
    assert load(folder.root).policy.max_hops == 12
    folder.write("policy.yml", "maxHops: many\n")
    assert load(folder.root).policy is None


def test_names_that_lead_nowhere_are_warnings(folder):
    folder.write("routes.d/a.yaml", route(agent="nobody"))
    folder.write("routes.d/b.yaml", route(skill="play", agent="quinn"))
    folder.write("routes.d/c.yaml", route(skill="play"))
    folder.write("agents.d/lead.yaml", "model: openai:m\nteam:\n  - quinn\n  - ghost\n")
    folder.write("agents.d/review.yaml", "entry: review:run\n")
    folder.write("channels.yaml", "channels:\n  - {platform: slack, channelId: C1, agent: ava}\n")
    snapshot = load(folder.root)
    assert {problem.level for problem in snapshot.problems} == {"warning"}
    assert problems(snapshot) == [
        'agents.d/lead.yaml:4: there is no agent named "ghost"',
        "agents.d/review.yaml:1: there is no file recipes/review.py",
        'channels.yaml:2: there is no agent named "ava"',
        'routes.d/a.yaml:5: there is no agent named "nobody"',
        'routes.d/b.yaml:4: the agent "quinn" does not list the skill "play"',
        'routes.d/c.yaml:4: no agent offers the skill "play"',
    ]


def test_two_routes_that_do_the_same_are_both_warned_of(folder):
    folder.write("routes.d/a.yaml", route(agent="quinn"))
    folder.write("routes.d/by-skill.yaml", route())
    folder.write("routes.d/off.yaml", route() + "enabled: false\n")
    folder.write("routes.d/other.yaml", route("c.d"))
    assert problems(load(folder.root)) == [
        'routes.d/a.yaml:2: the route "by-skill" does the same, so quinn runs twice',
        'routes.d/by-skill.yaml:2: the route "a" does the same, so quinn runs twice',
    ]


def test_a_limit_on_cost_that_covers_an_agent_with_no_price_is_a_warning(folder):
    local = "model: ollama:qwen3\nquota: {cost: 1}\n"
    folder.write("agents.d/local.yaml", local)
    folder.write("agents.d/priced.yaml", local + "price: {input: 0, output: 0}\n")
    boss = "model: openai:gpt-4.1\nquota: {cost: 1}\nbudget: {maxCost: 1}\nteam: [boss, local]\n"
    folder.write("agents.d/boss.yaml", boss)
    folder.write("agents.d/quinn.yaml", AGENT + "quota: {cost: 1}\n")
    folder.write("policy.yaml", "quota: {cost: 50}\n")
    why = 'no price is known for ollama:qwen3; give the agent a "price"'
    assert problems(load(folder.root)) == [
        f"agents.d/boss.yaml:3: this limit leaves out local: {why}",
        f"agents.d/local.yaml:2: this limit is never reached: {why}",
        f"policy.yaml:1: this limit leaves out local: {why}",
    ]


def test_settings_that_can_have_no_effect_are_warnings(folder):
    folder.write("routes.d/a.yaml", route("flow.item.completed"))
    folder.write("agents.d/quinn.yaml", AGENT + "quota: {window: 60}\n")
    replying = "kind: github\nsecretEnv: HUB\nreply: true\n"
    folder.write("sources.d/mute.yaml", replying)
    folder.write("sources.d/token.yaml", replying + "tokenEnv: TOKEN\n")
    folder.write("sources.d/app.yaml", replying + "appId: 1\nprivateKeyEnv: KEY\n")
    folder.write("policy.yaml", "cooldowns: {work: 1, planned: 1}\ndebounce:\n  Work: 5\n")
    assert problems(load(folder.root)) == [
        'agents.d/quinn.yaml:4: a "window" alone is no limit; add "executions", "tokens" or "cost"',
        'policy.yaml:3: no skill is named "Work"; did you mean "work"?',
        'routes.d/a.yaml:2: "flow." topics are only on the live feed; route "agent.outcome.#" '
        "instead",
        'sources.d/mute.yaml:3: every reply will fail without a "tokenEnv"',
    ]


def test_a_misnamed_file_or_folder_is_pointed_out_until_the_right_one_exists(folder):
    for file in ("policies.yaml", "routes/a.yaml", "channels.yaml.example", "deploy.yaml"):
        folder.write(file, "")
    assert problems(load(folder.root)) == [
        'policies.yaml:1: this is not read; did you mean "policy.yaml"?',
        'routes:1: this is not read; did you mean "routes.d"?',
    ]
    folder.write("policy.yml", "")
    folder.write("routes.d/a.yaml", route())
    assert problems(load(folder.root)) == []


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("routes.d/a.yaml", route("\u201ca.#\u201d"), "2: when.topic: these quotes are curly"),
        ("routes.d/a.yaml", route("a.b\u200b"), "2: when.topic: this holds an invisible"),
        (
            "policy.yaml",
            "destructiveVerdicts: [\u2018close\u2019]",
            "1: destructiveVerdicts.0: these",
        ),
    ],
)
def test_a_pasted_value_that_could_never_match_is_an_error(folder, file, text, cause):
    folder.write(file, text)
    [problem] = load(folder.root).problems
    assert (problem.level, str(problem).startswith(f"{file}:{cause}")) == ("error", True)


def test_a_recipe_that_appears_ends_its_warning(folder):
    folder.write("agents.d/review.yaml", "entry: review:run\n")
    loader = Loader(folder.root)
    assert loader.read({}).snapshot.problems
    folder.write("recipes/review.py", "async def run(ctx): ...\n")
    assert not loader.read({}).snapshot.problems


def test_an_a2a_agents_skills_are_in_doubt_until_its_card_is_known(folder):
    folder.write("agents.d/far.yaml", "url: http://127.0.0.1:9\n")
    folder.write("routes.d/a.yaml", route(skill="play", agent="far"))
    loader = Loader(folder.root)
    assert not loader.read({}).snapshot.problems
    assert loader.read({"far": (Skill(name="other"),)}).snapshot.problems
    assert not loader.read({"far": (Skill(name="play"),)}).snapshot.problems


def test_an_unset_variable_is_a_problem_only_where_there_is_an_environment(folder):
    folder.write("sources.d/hub.yaml", "kind: github\nsecretEnv: HUB\n")
    folder.write("agents.d/quinn.yaml", AGENT + "auth:\n  credentialsEnv: TOKEN\n")
    assert problems(load(folder.root)) == []
    assert problems(Loader(folder.root, environ={"HUB": ""}).read({}).snapshot) == [
        "agents.d/quinn.yaml:5: the variable TOKEN is not set",
        "sources.d/hub.yaml:2: the variable HUB is not set, so every delivery is refused",
    ]
    assert not Loader(folder.root, environ={"HUB": "s", "TOKEN": "t"}).read({}).snapshot.problems


def test_a_cycle_names_its_routes_and_agents_and_no_others(folder):
    folder.write("agents.d/ava.yaml", AGENT)
    folder.write("agents.d/log.yaml", AGENT)
    folder.write("routes.d/start.yaml", route(agent="quinn"))
    folder.write("routes.d/ping.yaml", route("agent.outcome.quinn.#", agent="ava"))
    folder.write("routes.d/pong.yaml", route("agent.outcome.ava.work.error", agent="quinn"))
    folder.write("routes.d/tap.yaml", route("agent.outcome.quinn.#", agent="log"))
    snapshot = load(folder.root)
    assert find_cycles(snapshot) == [Cycle(("ping", "pong"), ("ava", "quinn"))]
    assert problems(snapshot)[0].startswith("routes.d/ping.yaml:2: loop: outcomes of ava, quinn")
    folder.write("routes.d/pong.yaml", folder.read("routes.d/pong.yaml") + "enabled: no\n")
    assert find_cycles(load(folder.root)) == []


def test_another_skill_of_the_same_agent_is_no_cycle(folder):
    folder.write("routes.d/a.yaml", route("agent.outcome.quinn.draft.done"))
    assert find_cycles(load(folder.root)) == []


def test_a_subscription_can_close_a_cycle(folder):
    folder.write("agents.d/quinn.yaml", AGENT + "subscribesTo: [agent.outcome.#]\n")
    snapshot = load(folder.root)
    assert find_cycles(snapshot) == [Cycle((), ("quinn",))]
    assert problems(snapshot)[0].startswith("agents.d/quinn.yaml:4: loop")


def test_a_cycle_longer_than_the_call_stack_is_found(folder):
    for n in range(1200):
        text = route(f"agent.outcome.quinn.s{n}.done", f"s{(n + 1) % 1200}", "quinn")
        folder.write(f"routes.d/r{n}.yaml", text)
    [cycle] = find_cycles(load(folder.root))
    assert len(cycle.routes) == 1200
    assert "and 1192 more" in str(cycle)
