"""Against a real Google ADK agent, streamed and polled."""

import subprocess
from pathlib import Path

import pytest

from routesapp.executions import approvals
from routesapp.registrar import live
from routesapp.running import probes

pytestmark = pytest.mark.parametrize("way", ["streamed", "polled"])


@pytest.fixture(scope="module")
def urls(peers):
    command = [peers / "adk/bin/python", "-W", "ignore", Path(__file__).with_name("adk_agent.py")]
    quiet = {"OTEL_SDK_DISABLED": "true"}
    with subprocess.Popen(command, env=quiet, stdout=subprocess.PIPE, text=True) as agent:
        yield {way: agent.stdout.readline().strip() for way in ("streamed", "polled")}
        agent.kill()


@pytest.fixture(autouse=True)
def wired(bay, urls, way):
    bay.agent("adk", url=urls[way], conversation="subject")
    bay.route("r", "t", agent="adk", skill="helper")


def test_its_answer_has_no_thought_and_no_tool_call(bay):
    texts = [bay.run("t", {"content": word}).text for word in ("hi", "weather", "report")]
    assert texts == ["Hello, message 1.", "So: Rain in Oslo.", "# Report"]


def test_it_remembers_a_conversation(bay):
    texts = [bay.run("t", {"content": "hi"}, subject="s").text for _ in range(2)]
    assert texts == ["Hello, message 1.", "Hello, message 3."]


def test_its_failure_has_its_words(bay):
    failed = bay.run("t", {"content": "raise"})
    assert (failed.status, failed.attempts) == ("error", 1)
    assert failed.text.startswith("the task failed: Agent execution failed.")


@pytest.mark.parametrize(
    ("word", "prompt", "approved", "text"),
    [
        ("refund", 'May the agent call refund with {"amount": 5}?', True, "So: Refunded 5."),
        ("refund", 'May the agent call refund with {"amount": 5}?', False, "rejected"),
        ("choose", 'choose with {"question": "Which?"}', True, "So: blue"),
    ],
)
def test_a_person_answers_its_open_tool_call(bay, word, prompt, approved, text):
    bay.publish("t", {"content": word})
    asked = bay.question()
    assert asked.prompt == prompt
    approvals.answer(asked.execution_id, asked.id, approved=approved, text="blue", by="me")
    assert text in bay.expect(status="done")[0].text


def test_it_passes_the_test():
    findings = probes.try_agent(live.current().agents["adk"])
    assert "Its endpoint answers in A2A 1.0." in findings.checked
