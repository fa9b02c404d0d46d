"""What a provider's error means: whether to try again, and what to tell the operator."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic_ai.exceptions import ModelAPIError, ModelEmptyResponseError, ModelRequestRejectedError

from routesapp.agents import transport, wire
from routesapp.agents.protocol import AgentError, Transient

# For an error that has a name and no number.
_STATUS_BY_NAME = {
    429: r"rate.?limit|too.?many.?requests|resource.?exhausted|insufficient_quota",
    503: r"overload|unavailable|timeout|timed.out|server.?error|api_error|internal|upstream",
    401: r"authentication|invalid_api_key|unauthori[sz]ed",
}
_NO_CREDIT = re.compile(
    r"insufficient_quota|billing_hard_limit|spend_limit_exceeded|exceeded_current_quota"
    r"|credit.balance|insufficient.balance",
    re.IGNORECASE,
)
_WINDOW_FULL = re.compile(
    r"context.length.exceeded|maximum (context|model|prompt) length|exceed\w*.{0,40}context."
    r"(size|window|length|limit)|(prompt|input|messages) is too long|input token count",
    re.IGNORECASE,
)

# Groq and Ollama parse a model's tool call themselves, and refuse the request if it is garbled.
_GARBLED_CALL = re.compile(r"tool_use_failed|output_parse_failed|error parsing tool call")
_RETRY_DELAY = re.compile(r'"retryDelay\\*":\s*\\*"(\d+(?:\.\d+)?)s')  # Google's Retry-After
_REFUSED_SCHEMA = re.compile(r"(anyOf|oneOf).{0,60}at the top level|array schema missing items")


def error_in(body: dict[str, Any], headers: Mapping[str, str], host: str) -> AgentError | None:
    """The error inside an answer with the status 200.

    A gateway sends that status before its own provider has answered, to keep the connection open.
    """
    match body:
        case {"error": error} if error:
            pass
        case {"choices": [{"error": error}, *_]} if error:
            pass
        case {"object": "error"}:
            error = body
        case _:
            return None
    said = error if isinstance(error, str) else json.dumps(error, ensure_ascii=False)
    if status := _status_of(error):
        return wire.provider_failure(status, said, headers)
    midway = bool(body.get("choices"))  # the request was good enough for an answer to begin
    failure = (Transient if midway else AgentError)(
        f"{host} answered with an error: {wire.excerpt(said)}"
    )
    failure.http_body = said
    return failure


def _status_of(error: Any) -> int | None:
    fields = error if isinstance(error, dict) else {"message": error}
    names = [str(fields[key]) for key in ("code", "status", "status_code", "type") if key in fields]
    if number := next((name for name in names if re.fullmatch(r"[45]\d\d", name)), None):
        return int(number)
    name = " ".join(names or [str(fields.get("message"))]).lower()
    return next((status for status, sign in _STATUS_BY_NAME.items() if re.search(sign, name)), None)


def explain(error: Exception, host: str, model: str, key_variable: str | None) -> AgentError:
    """Our own error for whatever a request to a model raised."""
    if failure := transport.cause_of(error):
        return _with_meaning(failure, host, model, key_variable)
    said = wire.excerpt(str(error))
    if isinstance(error, ModelEmptyResponseError):
        return Transient(f"{host} sent no reply: {said}")
    rejected = isinstance(error, ModelRequestRejectedError)
    if isinstance(error, ModelAPIError) and error.in_stream and not rejected:
        return Transient(f"{host} broke off its answer: {said}")
    return AgentError(f"the request to the model at {host} failed: {type(error).__name__}: {said}")


def _with_meaning(failure: AgentError, host: str, model: str, variable: str | None) -> AgentError:
    status, body = failure.http_status, failure.http_body
    if status == 402 or _NO_CREDIT.search(body):
        return AgentError(f"the account at {host} is out of credit ({failure})")
    if status != 429 and _WINDOW_FULL.search(body):
        return AgentError(f'the request does not fit the context window of "{model}" ({failure})')
    if status == 400 and _GARBLED_CALL.search(body):
        return Transient(f"the model wrote a tool call that {host} could not read ({failure})")
    if isinstance(failure, Transient) and (delay := _RETRY_DELAY.search(body)):
        failure.retry_after = failure.retry_after or wire.seconds_to_wait(delay[1])
    if "API_KEY_INVALID" in body:  # Google's way, with the status 400
        failure.http_status = status = 401
    meanings = {
        401: f"refused the key in {variable}" if variable else "needs a key; set apiKeyEnv",
        404: f'does not know the model "{model}", or baseUrl has the wrong path',
        429: "is limiting the rate of requests",
    }
    if status in meanings:
        failure.args = (f"{host} {meanings[status]} ({failure})",)
    return failure


def asks_for_responses(failure: AgentError) -> bool:
    """The server says that this model takes the request only through the Responses API."""
    return failure.http_status in (400, 404) and "v1/responses" in failure.http_body


def refuses_a_schema(failure: AgentError) -> bool:
    """The server refuses a valid schema of a tool, in a way that `schemas.py` can get round."""
    return failure.http_status == 400 and bool(_REFUSED_SCHEMA.search(failure.http_body))
