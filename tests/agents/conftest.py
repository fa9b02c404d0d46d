import os
from contextlib import ExitStack

import pytest

from routesapp.executions import approvals
from tests.agents.standins.canned_model import CannedModel
from tests.agents.standins.model_server import ModelServer
from tests.agents.standins.tool_server import ToolServer

# a2a-sdk's tracing slows its server, and announces its own deprecation.
os.environ["OTEL_INSTRUMENTATION_A2A_SDK_ENABLED"] = "false"


@pytest.fixture
def serve():
    """Starts a stand-in, which lasts as long as the test."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def model(serve):
    return serve(ModelServer())


@pytest.fixture(scope="module")
def canned_server():
    with CannedModel() as server:
        yield server


@pytest.fixture
def canned(canned_server):
    canned_server.answers.clear()
    canned_server.heard.clear()
    return canned_server


@pytest.fixture
def tools(serve):
    return serve(ToolServer())


@pytest.fixture
def answer(bay):
    """Waits until the execution has parked on a question, answers that, and gives it."""

    def answer(text="", approved=True):
        question = bay.question()
        bay.expect(id=question.execution_id, status="pending", run_at__isnull=False)
        approvals.answer(question.execution_id, question.id, approved=approved, text=text, by="me")
        return question

    return answer
