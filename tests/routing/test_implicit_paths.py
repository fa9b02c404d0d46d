import pytest

SLACK = "message.inbound.slack.C1"
GITHUB = "message.inbound.github.Acme.site"


@pytest.fixture(autouse=True)
def wired(bay, sink):
    review = {"name": "review", "keywords": ["pr", "c++"]}
    triage = {"name": "triage", "keywords": ["bug", "not working", "cass\u00e9", "de\u0301faut"]}
    bay.agent(
        "quinn", kind="http", url=sink.url, skills=[triage, review], subscribesTo=["alerts.#"]
    )
    bay.agent("ava", kind="http", url=sink.url, skills=["chat"])
    channels = [
        {"platform": "slack", "channelId": "C1", "agent": "ava"},
        {"platform": "github", "repo": "acme/site", "agent": "quinn"},
        {"platform": "discord", "channelId": 812345678901234567, "agent": "ava"},
    ]
    bay.write("channels.yaml", {"channels": channels})


def chosen(bay, topic, content):
    receipt = bay.publish(topic, {"content": content})
    bay.quiet()
    return [(x.agent, x.skill, x.routed_by) for x in bay.executions(event_id=receipt.id)]


CASES = [
    (SLACK, "hello", [("ava", "chat", "channel")]),
    (SLACK, "a BUG!", [("ava", "triage", "channel")]),
    ("message.inbound.slack.C2", "see my PR", [("quinn", "review", "keyword")]),
    ("message.inbound.slack.C2", "it is Not\n working", [("quinn", "triage", "keyword")]),
    ("message.inbound.slack.C2", "in C++, then", [("quinn", "review", "keyword")]),
    ("message.inbound.slack.C2", "casse\u0301", [("quinn", "triage", "keyword")]),
    ("message.inbound.slack.C2", "d\u00e9faut", [("quinn", "triage", "keyword")]),
    ("message.inbound.slack.C2", "approve the debugger", []),
    ("message.inbound.slack.C2", {"not": "a bug"}, []),
    ("message.inbound.discord.812345678901234567", "hi", [("ava", "chat", "channel")]),
    ("message.inbound.discord.C1", "hi", []),
    ("other.topic", "a bug", []),
    (f"{GITHUB}.issues.opened", "hello", [("quinn", "triage", "channel")]),
    (f"{GITHUB}.pull_request.opened", "a pr", [("quinn", "review", "channel")]),
    (f"{GITHUB}.issue_comment.created", "hello", [("quinn", "triage", "channel")]),
    (f"{GITHUB}.issue_comment.edited", "a bug", []),
    (f"{GITHUB}.push.main", "a bug", []),
    ("alerts.disk", "full", [("quinn", "triage", "subscription")]),
    ("alerts.ci", "that pr", [("quinn", "review", "subscription")]),
]


def test_each_path_picks_its_agent_and_skill(bay):
    assert [(topic, text, chosen(bay, topic, text)) for topic, text, _ in CASES] == CASES


def test_routes_add_to_a_path_which_stands_back_for_the_same_agent_and_skill(bay):
    bay.route("also", SLACK, "review")
    assert chosen(bay, SLACK, "hi") == [("quinn", "review", "route"), ("ava", "chat", "channel")]
    bay.route("also", SLACK, "chat")
    assert chosen(bay, SLACK, "hi") == [("ava", "chat", "route")]


def test_paths_reload_and_pass_the_guards(bay):
    bay.write(
        "channels.yaml", {"channels": [{"platform": "slack", "channelId": "C1", "agent": "x"}]}
    )
    assert bay.run(SLACK, {"content": "hi"}).reason == "target_unresolved"
