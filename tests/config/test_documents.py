import pytest

from routesapp.config import documents, workspace
from routesapp.config.errors import Invalid
from routesapp.config.kinds import AGENT, POLICY, ROUTE, SOURCE
from tests.config.folder import route

HTTP = "kind: http\nurl: http://h/\n"
CRON = "kind: cron\nschedule: 0 9 * * *\n"
THEN = "then: {skill: work}\n"


def read(kind, text):
    return documents.read(kind, text, "x")[0]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + route(),
        route().replace("\n", "\r\n"),
        route().replace("\n", "\r"),
        route().rstrip(),
        f"---\n{route()}...\n",
        f"---\n{route()}---\n",
        "{when: {topic: a.b}, then: {skill: work}}",
        '{"when":{"topic":"a.b"},"then":{"skill":"work"},"enabled":true}',
        route() + "  agent:\ndescription:\nname: ~\nenabled: Yes\n",
    ],
)
def test_files_as_people_save_them_mean_the_same(text):
    assert read(ROUTE, text) == read(ROUTE, route())


def test_the_schema_types_the_scalars():
    spec = read(ROUTE, "name: 2024\nenabled: no\n" + route("1.10", "no", "010"))
    assert (spec.name, spec.enabled, spec.when.topic) == ("2024", False, "1.10")
    assert (spec.then.skill, spec.then.agent) == ("no", "010")


def test_a_payload_types_only_what_json_would():
    spec = read(
        SOURCE, CRON + "payload: {a: [1, -2.5, True, null, no, 010, 12:30, '7', 2026-01-02]}"
    )
    assert (
        repr(spec.payload)
        == "{'a': [1, -2.5, True, None, 'no', '010', '12:30', '7', '2026-01-02']}"
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [("model: openai:m", "llm"), ("entry: a:b", "python"), ("url: http://h", "a2a")],
)
def test_an_agents_kind_follows_from_its_keys(text, kind):
    assert documents.dump(read(AGENT, text))["kind"] == kind


def test_a_quota_left_blank_keeps_its_default():
    assert read(AGENT, "model: openai:m\nquota:\n").quota.executions == 1000
    assert read(AGENT, "model: openai:m\nquota: {}\n").quota.executions is None


def test_a_policy_of_comments_is_the_default():
    assert read(POLICY, "# maxHops: 3\n").max_hops == 12


@pytest.mark.parametrize(
    ("file", "content", "line", "says"),
    [
        (
            "routes.d/x",
            "when:\n  topics: a\n" + THEN,
            2,
            'unknown key "topics"; did you mean "topic"?',
        ),
        ("routes.d/x", "topic: a\n" + THEN, 1, 'it goes under "when"'),
        ("routes.d/x", route() + "  enabled: no\n", 5, "it goes at the top"),
        ("routes.d/x", route() + "if: x\n", 5, "logic goes in a recipe"),
        ("routes.d/x", route() + "  template: x\n", 5, "logic goes in a recipe"),
        ("routes.d/x", route("#"), 2, 'needs quotes: write "#"'),
        ("routes.d/x", route("#.x"), 2, 'needs quotes: write "#.x"'),
        ("routes.d/x", route("*.x"), 2, 'needs quotes: write "*.x"'),
        ("routes.d/x", route("*"), 2, 'needs quotes: write "*"'),
        ("routes.d/x", "when: {topic: #.x}\n" + THEN, 1, 'needs quotes: write "#.x"'),
        ("routes.d/x", route("'#'"), 2, "would loop"),
        ("routes.d/x", route("'*.skill.*'"), 2, "would loop"),
        ("routes.d/x", route("issue*"), 2, '"issue.*"'),
        ("routes.d/x", route() + "enabled: maybe  #\n", 5, "enabled: expected true or false"),
        ("routes.d/x", route() + "when: {topic: c}\n", 5, "already set on line 1"),
        ("routes.d/x", route() + "name: ../up\n", 5, "a name is"),
        ("routes.d/x", route() + "description: a: b\n", 5, "in quotes"),
        ("routes.d/x", route() + 'description: "a\\0"\n', 5, "NUL"),
        ("routes.d/x", route() + "description: a\0\n", 5, "control character"),
        ("routes.d/x", route() + "---\n" + route(), 5, "one document"),
        ("routes.d/x", route().replace("  ", "\t"), 2, "not tabs"),
        ("routes.d/x", route() + "<<<<<<< HEAD\na: 1\n=======\n", 5, "merge conflict"),
        ("routes.d/x", f"```yaml\n{route()}```\n", 1, "code fence"),
        ("routes.d/x", route().replace("topic: ", "topic:\xa0"), 2, "no-break space"),
        ("routes.d/x", "a: &a [1]\nb: [*a, *a]\n", 2, "aliases"),
        ("routes.d/x", "a: !!python/name:os.getcwd\n", 1, "tags"),
        ("routes.d/x", "a: " + "[" * 200, 1, "100 deep"),
        ("routes.d/x", "- a\n", 1, "expected keys"),
        ("routes.d/x", "", 1, "empty"),
        ("routes.d/x", route().encode("utf-16"), 1, "UTF-8"),
        ("routes.d/x", (route() + "# é").encode("cp1252"), 5, "UTF-8"),
        pytest.param("routes.d/x", route() + "#" * 2**20, 1, "1 MB", id="oversized"),
        ("routes.d/x copy", route(), 1, "rename the file"),
        ("agents.d/x", HTTP + "maxTokens: 5\n", 3, 'it goes under "budget"'),
        ("agents.d/x", HTTP + "budget:\n  max_tokens: 5\n", 4, 'did you mean "maxTokens"'),
        ("agents.d/x", HTTP + "systemPrompt: hi\n", 3, "it is for kind llm"),
        ("agents.d/x", HTTP + "timeout: 5m\n", 3, "without a unit"),
        ("agents.d/x", HTTP + "timeout: nan\n", 3, "timeout"),
        ("agents.d/x", HTTP + "skills: work\n", 3, "expected a list"),
        ("agents.d/x", HTTP + "skills: [a, {name: a, destructive: true}]\n", 3, "twice"),
        ("agents.d/x", HTTP + "subscribesTo:\n  - a\n  - #\n", 5, "needs quotes"),
        ("agents.d/x", HTTP + "auth: {credentialsEnv: PATCHBAY_API_KEY}\n", 3, "Patchbay's own"),
        ("agents.d/x", "kind: grpc\n", 1, "must be one of http, a2a"),
        ("agents.d/x", "url: http://h:99999\n", 1, "port"),
        ("agents.d/x", "entry: ../x:run\n", 1, "recipes/"),
        ("sources.d/x", "kind: github\n", 1, "secretEnv: is required"),
        ("sources.d/x", "kind: cron\nschedule: 61 * * * *\n", 2, "bad minute"),
        ("sources.d/x", "kind: cron\nschedule: */5 * * * *\n", 2, 'write "*/5 * * * *"'),
        ("sources.d/x", CRON + "timezone: Mars/Base\n", 3, "unknown time zone"),
        ("sources.d/x", CRON + "timezone: Europe\n", 3, "unknown time zone"),
        ("sources.d/x", CRON + "payload: [1e999]\n", 3, "finite"),
        ("channels", "channels:\n  - {platform: slack, agent: quinn}\n", 2, "channelId"),
        ("policy", "cooldowns:\n  work: -1\n", 2, "cooldowns.work"),
    ],
)
def test_one_mistake_is_one_problem_with_its_line(folder, file, content, line, says):
    folder.write(f"{file}.yaml", content)
    [problem] = workspace.load(folder.root).problems
    assert (problem.file, problem.line, problem.level) == (f"{file}.yaml", line, "error")
    assert says in problem.message


@pytest.mark.parametrize(
    "line",
    [
        "secretEnv: {}",
        "secretEnv: {}-x",
        "secret: {}",
        "secretEnv: '{}",
        "secretEnv: *{}",
        "apiUrl: http://u:{}@h",
    ],
)
def test_a_pasted_secret_is_not_repeated(line):
    secret = "ghp_abcdefghij0123456789"
    with pytest.raises(Invalid) as refusal:
        read(SOURCE, "kind: github\n" + line.format(secret))
    assert secret not in str(refusal.value)


def test_errors_are_keyed_by_field_path():
    with pytest.raises(Invalid) as refusal:
        documents.validate(ROUTE, {"name": "a", "when": {"topic": ["a"]}, "then": {}})
    assert refusal.value.errors == {"when.topic": ["expected text"], "then.skill": ["is required"]}
