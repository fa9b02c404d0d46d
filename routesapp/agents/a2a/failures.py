"""What each failure of an A2A request means, in either version and either binding."""

import json
from contextlib import suppress

from a2a.utils import errors
from google.protobuf.json_format import ParseError
from pydantic import ValidationError

from routesapp.agents import transport, wire
from routesapp.agents.protocol import AgentError, Transient

UNREADABLE = "the agent's answer is not in the version of A2A that it was asked in"
_BY_CODE = {code: kind for kind, code in errors.JSON_RPC_ERROR_CODE_MAP.items()}
_BY_NAME = {kind.__name__: kind for kind in errors.JSON_RPC_ERROR_CODE_MAP}


class OtherVersion(AgentError):
    """The agent refused a request unread, as it does not know its version or its method."""


class PayloadRefused(AgentError):
    """The agent does not take one of the message's parts."""


class TaskGone(AgentError):
    """The agent knows no task with this id."""


class TaskOver(AgentError):
    """The task has ended, and so cannot be cancelled."""


class Raised(Transient):
    """The agent itself reported an error, as opposed to the connection or a proxy."""


def explain(error: Exception) -> AgentError:
    if failure := transport.cause_of(error):
        reported = _reported_in(failure)
        return failure if reported is None else explain(reported)
    why = f"{type(error).__name__}: {wire.excerpt(str(error))}"
    match error:
        case errors.VersionNotSupportedError() | errors.MethodNotFoundError():
            return OtherVersion(why)
        case errors.ContentTypeNotSupportedError():
            return PayloadRefused(f"the agent refused the message: {why}")
        case errors.TaskNotFoundError():
            return TaskGone(
                "the agent no longer knows the task, which is not started a second time"
            )
        case errors.TaskNotCancelableError():
            return TaskOver(why)
        case errors.InternalError():
            return Raised(f"the agent failed: {why}")
        case errors.InvalidParamsError():
            advice = "if the agent takes only text, set `sendPayload: false`"
            return AgentError(f"the A2A call failed: {why}; {advice}")
        case ParseError() | ValidationError():
            return AgentError(f"{UNREADABLE}: {why}")
    return AgentError(f"the A2A call failed: {why}")


def _reported_in(failure: AgentError) -> errors.A2AError | None:
    """The A2A error in the body of a 4xx, where the HTTP+JSON binding and some others put it."""
    if failure.http_status not in (400, 404, 409, 415, 422):
        return None
    kind = None
    with suppress(ValueError, RecursionError):
        match json.loads(failure.http_body):
            case {"jsonrpc": _, "error": {"code": int(code)}} | {"code": int(code)}:
                kind = _BY_CODE.get(code)
            case {"error": {"details": [{"reason": str(reason)}, *_]}}:
                kind = errors.A2A_REASON_TO_ERROR.get(reason)
            case {"type": str(name)}:
                kind = _BY_NAME.get(name)
    if failure.http_status == 415:
        kind = kind or errors.ContentTypeNotSupportedError
    return kind(str(failure)) if kind else None
