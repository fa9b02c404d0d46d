"""What `agents test` can learn of a model without giving it work: address, key and name."""

import httpx2

from routesapp.agents import wire
from routesapp.agents.llm import catalogue
from routesapp.agents.llm.endpoint import Endpoint
from routesapp.agents.protocol import AgentError, Findings, Transient, Unreachable
from routesapp.config.wording import nearest

_NO_LIST = (400, 403, 404, 405, 501)  # not every server has a list, or lets every key read it


async def check(endpoint: Endpoint, path: str, *, thorough: bool) -> Findings:
    """`path` is where requests for an answer go, below the endpoint's address."""
    try:
        models = await catalogue.fetch(endpoint)
    except httpx2.HTTPError as error:
        if (failure := endpoint.explain(error)).http_status not in _NO_LIST:
            raise failure from None
        models = None
    if not thorough:
        return Findings([f"{endpoint.host} answers."])
    if models is None:
        await _check_path(endpoint, path)
        found = Findings(
            [f"{endpoint.host} answers at {path}."],
            ["The model's name was not checked: the server gives no list of models."],
        )
    else:
        await _check_key(endpoint, path)
        found = _check_name(endpoint, models)
    variable = endpoint.key_variable
    key = f"It did not refuse the key in {variable}." if variable else "It asked for no key."
    return Findings([*found.checked, key], found.unchecked)


async def _check_path(endpoint: Endpoint, path: str) -> None:
    """Post a request with no messages. A model server refuses it, but knows the path."""
    try:
        await endpoint.http.post(endpoint.url + path, json={"model": endpoint.spec.model_name})
    except httpx2.HTTPError as error:
        failure = endpoint.explain(error)
        status = failure.http_status
        if status in (400, 422, 500):
            return
        if status in (None, 404, 405) and not isinstance(failure, Unreachable | Transient):
            raise AgentError(f"{failure}. {_path_advice(endpoint)}".strip()) from None
        raise failure from None


def _path_advice(endpoint: Endpoint) -> str:
    if endpoint.spec.provider in ("anthropic", "google"):
        return "This provider's baseUrl stops before /v1." if "/v1" in endpoint.url else ""
    if endpoint.is_azure or endpoint.url.endswith("/v1"):
        return ""
    return "Most servers need a baseUrl that ends in /v1."


async def _check_key(endpoint: Endpoint, path: str) -> None:
    """OpenRouter and llama.cpp show their list to anybody, so try the key where they do not."""
    guarded = "/key" if endpoint.spec.provider == "openrouter" else path
    try:
        await endpoint.http.get(endpoint.url + guarded)
    except httpx2.HTTPError as error:
        if (failure := endpoint.explain(error)).http_status == 401:
            raise failure from None


def _check_name(endpoint: Endpoint, models: dict[str, catalogue.Entry]) -> Findings:
    host, name = endpoint.host, endpoint.spec.model_name
    if endpoint.is_azure:
        why = "The deployment's name was not checked: Azure does not list deployments."
        return Findings([f"{host} answers."], [why])
    if catalogue.find(models, name) is not None:
        return Findings([f"{host} lists the model {name}."])
    if catalogue.sole_model(models):
        return Findings([f"{host} runs {wire.excerpt(*models)}, and answers to any name."])
    if not models and endpoint.spec.provider != "ollama":
        return Findings([f"{host} answers."], ["The model's name was not checked: none is listed."])
    close = nearest(name, models)
    hint = f'did you mean "{close}"?' if close else f"it lists: {', '.join(models) or 'none'}"
    raise AgentError(f'{host} does not list the model "{name}"; {wire.excerpt(hint)}')
