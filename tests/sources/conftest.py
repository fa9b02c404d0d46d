import json

import pytest
from channels.testing import HttpCommunicator

from routesapp.sources.hooks import Hooks
from tests.sources.providers import SECRET, TOKEN, Provider


@pytest.fixture
def provider():
    provider = Provider()
    yield provider
    provider.close()


@pytest.fixture
def hook(bay, provider, sink, monkeypatch):
    """Posts to the sources `github`, `slack` and `webhook`, whose events all go to the sink."""
    monkeypatch.setenv("SECRET", SECRET)
    monkeypatch.setenv("TOKEN", TOKEN)
    for kind in ("github", "slack"):
        keys = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": provider.url}
        bay.source(kind, kind=kind, secretEnv="SECRET", **keys)
    bay.source("webhook", kind="webhook", secretEnv="SECRET")
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("all", "message.#")

    async def post(name, body, headers):
        pairs = [(key.lower().encode(), value.encode()) for key, value in headers.items()]
        request = HttpCommunicator(Hooks.as_asgi(), "POST", f"/hooks/{name}", body, pairs)
        request.scope["url_route"] = {"kwargs": {"name": name}}
        response = await request.get_response(30)
        return response["status"], json.loads(response["body"])

    return lambda *request: bay.thread.run(post(*request))
