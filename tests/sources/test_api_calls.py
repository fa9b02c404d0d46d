"""`ctx.api` on a real node, against GitHub's and Slack's stand-in."""

import asyncio
import json

import pytest
from aiohttp import web

from routesapp.executions import approvals, controls
from routesapp.running import api_calls
from tests.sources.providers import TOKEN, Provider
from tests.support.recipes import recipe
from tests.support.waiting import until

CALL = """
import json
from routesapp.runtime import StepError
try:
    return json.dumps(await ctx.api(*ctx.request.payload["call"]))
except StepError as error:
    return f"{error.status} {error}"
"""
READ = ("github", "GET", "/repos/a/b/issues")
WRITE = ("github", "POST", "/repos/a/b/issues", {"body": "hi"})


@pytest.fixture
def call(bay, hook, monkeypatch):
    monkeypatch.setattr(api_calls, "backoff", lambda failures, asked: 0.01)
    recipe(bay, CALL)
    return lambda *arguments: bay.run("lead", {"call": arguments}).text


class Elsewhere(Provider):
    """Another server, which keeps the credential of each request."""

    async def _handle(self, request):
        self.requests.append(request.headers.get("Authorization"))
        return self.before.pop(0) if self.before else web.Response(text="the log")


@pytest.fixture
def elsewhere():
    yield (server := Elsewhere())
    server.close()


def redirect(status, to):
    return web.Response(status=status, headers={"Location": to})


def test_an_answer_is_json_or_text_and_a_refusal_names_the_call(call, provider):
    raw = "application/vnd.github.raw+json"
    for arguments, answer, given in [
        (READ, web.json_response([1]), "[1]"),
        (READ, web.Response(text="[1]"), '"[1]"'),
        (READ, web.Response(text="[1]", content_type=raw), '"[1]"'),
        (WRITE, web.Response(status=204), "null"),
        (READ, web.Response(status=404, text=f"no {TOKEN}"), "404 GET /repos/a/b/issues through"),
        (READ, web.Response(body=b"x" * 5_000_001), "over 5 MB"),
        (("slack", "GET", "x"), web.json_response({"ok": False, "error": "no"}), "Slack says no"),
    ]:
        provider.before.append(answer)
        said = call(*arguments)
        assert said == given or (given in said and "failed" in said), said
        assert TOKEN not in said
    assert len(provider.requests) == 7
    assert "no GitHub or Slack source 'webhook'" in call("webhook", "GET", "/")
    assert "leave out the scheme" in call("github", "GET", f"{provider.url}/a")


def test_a_failure_is_retried_only_where_that_is_safe(call, provider):
    provider.before += [web.Response(status=502), web.Response(status=503)]
    assert call(*READ) == "[]"
    provider.before.append(web.Response(status=429, headers={"Retry-After": "0"}))
    assert json.loads(call(*WRITE))["body"] == "hi"
    provider.after.append(lambda: web.Response(status=502))
    assert "may have been carried out" in call(*WRITE)
    assert len(provider.posts) == 2
    provider.before += [web.Response(status=500) for _ in range(6)]
    assert "after 6 attempts" in call(*READ)
    provider.before.append(web.Response(status=429, headers={"Retry-After": "7200"}))
    assert "over an hour" in call(*READ)
    assert "rate limit" in call(*WRITE)  # which the whole source now keeps to
    assert len(provider.posts) == 2


def test_no_redirect_takes_the_token_or_a_write_out_of_the_api(bay, call, provider, elsewhere):
    provider.before.append(redirect(307, "/repositories/1/issues"))
    assert json.loads(call(*WRITE))["path"] == "/repositories/1/issues"
    provider.before.append(redirect(301, "/repositories/1/issues"))
    assert "has moved to /repositories/1/issues" in call(*WRITE)
    provider.before.append(redirect(307, elsewhere.url))
    assert "outside apiUrl" in call(*WRITE)
    provider.before.append(redirect(302, elsewhere.url))
    assert (call(*READ), elsewhere.requests) == ('"the log"', [None])

    bay.source(
        "own", kind="github", secretEnv="SECRET", tokenEnv="TOKEN", apiUrl=f"{elsewhere.url}/v3"
    )
    elsewhere.before += [redirect(302, "/v3/b"), redirect(302, "/v33"), redirect(302, "/v3/c")]
    call("own", "GET", "/a")
    assert elsewhere.requests[1:] == [f"Bearer {TOKEN}", f"Bearer {TOKEN}", None, None]


def test_a_finished_call_is_made_once_through_a_wait_and_a_retry(bay, hook, provider):
    recipe(bay, f"made = await ctx.api{WRITE}\nawait ctx.sleep(100)\nreturn made['html_url']")
    bay.publish("lead")
    bay.expect(parked_for="time")
    bay.restart()
    bay.advance(101)
    controls.retry(bay.expect(status="done")[0])
    bay.expect(parked_for="time", finished_at=None)
    bay.advance(101)
    assert {row.text for row in bay.expect(2, status="done")} == {provider.posts[0]["html_url"]}
    assert len(provider.posts) == 1


def test_a_destructive_skills_call_is_never_sent_twice(bay, hook, provider):
    recipe(bay, CALL, skills=[{"name": "work", "destructive": True}])
    provider.before.append(web.Response(status=429, headers={"Retry-After": "0"}))
    provider.after.append(lambda: asyncio.Future())
    bay.publish("lead", {"call": WRITE})
    asked = bay.question()
    approvals.answer(asked.execution_id, asked.id, approved=True, by="pat")
    until(lambda: provider.posts)
    bay.restart()
    assert "its effect is unknown" in bay.expect(status="done")[0].text
    assert len(provider.posts) == 1
