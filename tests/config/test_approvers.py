"""What `check` says about `approvers`, `askIn` and `expose`."""

import pytest

from routesapp.config import workspace
from tests.config.folder import AGENT

SLACK = "kind: slack\nsecretEnv: SECRET\n"


@pytest.mark.parametrize(
    ("line", "level", "words"),
    [
        ("approvers: ['@alice']", "error", "'@alice' is not an approver"),
        ("approvers: ['team:ops']", "error", "'team:ops' is not an approver"),
        ("approvers: ['group:']", "error", "'group:' is not an approver"),
        ("approvers: [group: release]", "error", 'write "group:release" with no space'),
        ("approvers: ['slack:alice']", "error", '"slack:alice" needs a member id'),
        ("approvers: []", "warning", "anyone whose role allows it may answer"),
        ("approvers: [U012AB]", "warning", 'did you mean "slack:U012AB"?'),
        ("approvers: ['slack:U012AB']", "warning", 'give "askIn"'),
        ("askIn: C0123", "error", "'C0123' is not a place to ask in"),
        ("askIn: slack/#deploys", "error", "the id of a channel"),
        ("askIn: slak/C0123", "warning", 'there is no Slack source named "slak"'),
        ("askIn: hub/C0123", "warning", 'there is no Slack source named "hub"'),
        ("askIn: mute/C0123", "warning", 'needs a "tokenEnv"'),
        ("askIn: unused/C0123", "warning", "is disabled"),
        ("approvers: [alice, 'group:on call', 'key:ci', 'slack:W1']\naskIn: slack/C1", None, ""),
    ],
)
def test_a_bad_approver_or_place_is_named(folder, line, level, words):
    folder.write("sources.d/slack.yaml", f"{SLACK}tokenEnv: TOKEN\n")
    folder.write("sources.d/unused.yaml", f"{SLACK}tokenEnv: TOKEN\nenabled: false\n")
    folder.write("sources.d/mute.yaml", SLACK)
    folder.write("sources.d/hub.yaml", "kind: github\nsecretEnv: SECRET\ntokenEnv: TOKEN\n")
    folder.write("agents.d/quinn.yaml", f"{AGENT}{line}\n")
    problems = [p for p in workspace.load(folder.root).problems if "quinn.yaml:4" in str(p)]
    assert [problem.level for problem in problems] == ([level] if level else [])
    assert all(words in str(problem) for problem in problems)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("code review", "is exposed, so its name takes only"),
        ("a__b", "single underscores"),
        ("_a", "does not start with an underscore"),
        ("a" * 58, "over 64 characters"),
    ],
)
def test_an_exposed_skill_needs_a_name_that_fits_a_tool(folder, name, words):
    listed = AGENT.replace("[work]", f"[{{name: {name}, expose: true}}]")
    folder.write("agents.d/quinn.yaml", listed)
    [problem] = workspace.load(folder.root).problems
    assert words in str(problem)
