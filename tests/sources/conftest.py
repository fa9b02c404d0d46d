from functools import partial

import pytest

from tests.sources.providers import SECRET, TOKEN, Provider, deliver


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

    return partial(deliver, bay)
