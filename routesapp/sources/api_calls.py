"""One try of a recipe's `ctx.api`. A node hands `call_api` to its runner, which does the rest."""

import json
from contextlib import suppress
from typing import Any

from routesapp.config.sources import ChatSourceSpec
from routesapp.runtime.api_calls import ApiCall
from routesapp.sources.outbound import Answered
from routesapp.sources.registry import kind_of


async def call_api(spec: ChatSourceSpec, call: ApiCall) -> Any:
    """Gives the JSON or the text, or None for a write with no answer. Raises AgentError."""
    make_courier = kind_of(spec).courier
    assert make_courier, "every kind of chat source has a courier"
    answered = await make_courier(spec).api.request(
        call.method,
        call.path,
        json=call.json,
        headers={"Accept": call.accept} if call.accept else {},
        bounded=True,
    )
    if _is_json(answered):
        with suppress(ValueError, RecursionError):
            return json.loads(answered.text) if answered.text else None
    return answered.text if answered.text or call.method == "GET" else None


def _is_json(answered: Answered) -> bool:
    """GitHub labels a file's own bytes application/vnd.github.raw+json, whatever they are."""
    media_type = answered.response.content_type
    return media_type.endswith(("/json", "+json")) and ".raw" not in media_type
