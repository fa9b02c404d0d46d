"""What is sent to each provider, and what `agents test` learns from it."""

import json
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from pydantic_ai.messages import (
    ModelRequest,
    ModelResponse,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
)
from starlette.responses import JSONResponse, Response

from routesapp.agents.llm import history, prompts, providers
from routesapp.agents.llm.agent import LlmAgent
from routesapp.agents.protocol import AgentError
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.config.agents.providers import PROVIDERS
from tests.agents.standins.canned_model import candidate, chat, message, response

ANSWERS = {"anthropic": message(), "google": candidate(), "openai-responses": response("Fine.")}
LISTED = {"data": [{"id": "qwen3:latest"}, {"id": "claude-x-20260101"}, {"id": "team/*"}]}


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_each_provider_answers_and_gets_only_the_key_meant_for_it(
    canned, provider, monkeypatch
):
    monkeypatch.setenv(PROVIDERS[provider].key_variable, "the-usual-key")
    monkeypatch.setenv("OWN_KEY", "our-own-key")
    for keys in {}, {"apiKeyEnv": "OWN_KEY"}:
        reply = await canned.ask(ANSWERS.get(provider, chat()), f"{provider}:a/m", **keys)
        assert (reply.text, reply.dump()["tokens"]) == ("Fine.", 10)
        sent = str(canned.heard[-1])
        assert ("the-usual-key" in sent, "our-own-key" in sent) == (False, bool(keys))


@pytest.mark.parametrize(
    ("keys", "responses"),
    [
        ({"model": "openai:gpt-4.1", "baseUrl": None}, True),
        ({"model": "openai:gpt-4o-search-preview", "baseUrl": None}, False),
        ({"model": "openai:gpt-4.1"}, False),
        ({"model": "openai:gpt-5.6"}, True),
        ({"model": "azure:gpt-6"}, True),
        ({"model": "openai:gpt-5.6", "askHuman": False}, False),
        ({"model": "openai:gpt-5.4"}, False),
        ({"model": "openai:gpt-5.4", "settings": {"thinking": "high"}}, True),
    ],
)
def test_the_responses_api_is_for_openai_and_for_models_that_need_it(keys, responses):
    spec = LlmAgentSpec(**{"name": "a", "baseUrl": "http://127.0.0.1/v1", **keys})
    assert providers.needs_responses(spec) == responses


@pytest.mark.parametrize("model", ["openai:gpt-5.6", "openai:gpt-6"])
async def test_a_chat_conversation_goes_on_over_responses_and_is_not_stored(canned, model):
    thought = ThinkingPart("Hmm.", id="reasoning_content", provider_name="openai")
    steps = [
        ModelResponse([thought, ToolCallPart("f", "{}", "call_1")], provider_name="openai"),
        ModelRequest([ToolReturnPart("f", "42", "call_1")]),
    ]
    earlier = history.recall(history.remember(None, "What is it?", steps, "It is 42."))
    assert (await canned.ask(response("Fine."), model, earlier=earlier)).text == "Fine."
    [request] = canned.heard
    assert (request.target, request.body["store"]) == ("POST /v1/responses", False)
    items = request.body["input"]
    assert [item["call_id"] for item in items if "call_id" in item] == ["call_1", "call_1"]
    assert not any("id" in item for item in items), "a server that stores nothing knows no id"
    assert "It is 42." in json.dumps(items)


async def test_a_server_that_asks_for_responses_gets_them(canned):
    refusal = {"error": {"message": "This model is only supported in v1/responses."}}
    canned.answers["POST /v1/chat/completions"] = JSONResponse(refusal, 404)
    assert (await canned.ask(response("Fine."), "openai:alias")).text == "Fine."


@pytest.mark.parametrize(
    ("model", "path", "target"),
    [
        (
            "openai:m",
            "/deployments/m?api-version=1",
            "/deployments/m/chat/completions?api-version=1",
        ),
        ("openai:m", "/v1/?a=b%2F&c=/", "/v1/chat/completions?a=b%2F&c=/"),
        ("anthropic:m", "/x?a=1", "/x/v1/messages?a=1"),
        ("azure:m", "/", "/openai/v1/chat/completions"),
        ("azure:m", "?api-version=1", "/openai/deployments/m/chat/completions?api-version=1"),
        ("ollama:m", "", "/v1/chat/completions"),
    ],
)
async def test_a_base_url_keeps_its_query(canned, model, path, target):
    await canned.ask(ANSWERS.get(model.partition(":")[0], chat()), model, path=path)
    assert canned.heard[0].target == f"POST {target}"


async def test_the_address_of_an_own_server_can_come_from_a_variable(canned, monkeypatch):
    monkeypatch.delenv("AZURE_OPENAI_ENDPOINT", raising=False)
    with pytest.raises(AgentError, match="needs a baseUrl, or one in AZURE_OPENAI_ENDPOINT"):
        await canned.ask(chat(), "azure:m", path=None)
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", canned.url)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-0123456789")
    await canned.ask(chat(), "azure:m", path=None)
    assert canned.heard[0].headers["Api-Key"] == "azure-0123456789"


async def test_a_missing_package_names_its_extra(canned, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai.models.google", None)
    with pytest.raises(AgentError, match=r"pip install 'agent-patchbay\[google\]'"):
        await canned.ask(candidate(), "google:m")


async def test_settings_are_sent_in_each_providers_words(canned):
    settings = {"temperature": 0, "maxTokens": 99, "extraBody": {"top_k": 20}}
    for model in "openai:m", "ollama:m", "anthropic:m":
        await canned.ask(message() if "anthropic" in model else chat(), model, settings=settings)
        body = canned.heard[-1].body
        assert (body["temperature"], body["max_tokens"], body["top_k"]) == (0, 99, 20), model
    await canned.ask(chat(), "openai:gpt-5.5", settings={"maxTokens": 99})
    assert canned.heard[-1].body["max_completion_tokens"] == 99
    await canned.ask(chat(), "openai:qwen3", settings={"thinking": "low"})
    assert canned.heard[-1].body["reasoning_effort"] == "low"


async def test_anthropic_is_asked_to_cache_the_prompt(canned):
    await canned.ask(message(), "anthropic:m")
    body = canned.heard[0].body
    assert "cache_control" in body["system"][-1]
    assert "cache_control" in body["messages"][-1]["content"][-1]


@pytest.mark.parametrize(
    "model",
    ["openai:m", "openai-responses:m", "anthropic:m", "vllm:qwen3", "google:gemini-3.5-flash-lite"],
)
async def test_a_tools_schema_keeps_its_meaning(canned, model):
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "properties": {
            "labels": {"type": "object"},
            "title": {"type": "string"},
            "again": {"$ref": "#/properties/title"},
            "size": {"$ref": "#/definitions/size"},
        },
        "required": ["labels"],
        "definitions": {"size": {"type": "integer", "minimum": 1}},
    }
    tools = [prompts.definition("file", "", schema)]
    await canned.ask(ANSWERS.get(model.partition(":")[0], chat()), model, tools=tools)
    [tool] = canned.heard[0].body["tools"]
    tool = tool.get("function") or tool.get("functionDeclarations", [tool])[0]
    [sent] = [value for key, value in tool.items() if "param" in key or "schema" in key]
    assert (sent["type"], bool(tool.get("strict"))) == ("object", False)
    fits = Draft202012Validator(sent).is_valid
    assert fits({"labels": {"any": "key"}, "title": "a", "again": "b", "size": 1})
    assert fits({"labels": {}})
    assert not any(fits({"labels": {}} | bad) for bad in ({"size": 0}, {"again": 1}, {"title": 1}))


@pytest.mark.parametrize("model", ["openai:m", "anthropic:m"])
async def test_a_schema_that_is_refused_is_rewritten_once_and_means_the_same(canned, model):
    schema = {
        "properties": {"enum": {"type": "array", "default": {"type": "array"}}},
        "oneOf": [
            {"required": ["enum"]},
            {"required": ["file"], "properties": {"file": {"type": "string"}}},
            {"required": ["url"], "properties": {"url": {"$ref": "#/oneOf/1/properties/file"}}},
        ],
    }
    why = "input_schema does not support oneOf, allOf, or anyOf at the top level"
    refusal = JSONResponse({"error": {"message": why}}, 400)
    with pytest.raises(AgentError, match=why):
        await canned.ask(refusal, model, tools=[prompts.definition("run", "", schema)])
    tools = (heard.body["tools"][0] for heard in canned.heard)
    first, second = (tool.get("input_schema") or tool["function"]["parameters"] for tool in tools)
    assert ("oneOf" in first, "oneOf" in second) == (True, False)
    assert second["properties"]["enum"] == schema["properties"]["enum"] | {"items": {}}
    calls = {"enum": [1]}, {"url": "a"}, {"url": 1}, {}, {"file": "a", "url": "b"}
    fits = Draft202012Validator(second).is_valid
    assert [fits(call) for call in calls] == [True, True, False, False, False]


async def probe(canned, model, **keys):
    agent = LlmAgent(canned.spec(model, **keys), Path())
    try:
        return await agent.probe(thorough=True)
    finally:
        await agent.close()


@pytest.mark.parametrize("name", ["qwen3", "qwen3:latest", "claude-x", "team/any"])
async def test_a_test_finds_a_listed_model_and_gives_it_no_work(canned, name):
    canned.answers["GET /v1/models"] = LISTED
    found = await probe(canned, f"openai:{name}")
    host = f"127.0.0.1:{canned.port}"
    assert found.checked[:2] == [f"{host} lists the model {name}.", "It asked for no key."]
    assert found.checked[2].startswith("No price is known")
    assert all(request.target.startswith("GET") for request in canned.heard)


@pytest.mark.parametrize(
    ("answers", "keys", "why"),
    [
        ({}, {"model": "openai:qwen4"}, 'does not list the model "qwen4"'),
        ({}, {"model": "openai:qwen3", "path": ""}, "a baseUrl that ends in /v1"),
        (
            {"GET": Response("<html>"), "POST": Response("", 405)},
            {"model": "openai:m", "path": ""},
            "ends in /v1",
        ),
        ({}, {"model": "anthropic:m", "path": "/v1/"}, "stops before /v1"),
        ({"GET /v1/key": Response("", 401)}, {"model": "openrouter:team/a"}, "needs a key"),
        ({"GET": Response("", 401)}, {"model": "openai:qwen3"}, "needs a key"),
        ({"POST": Response("", 401)}, {"model": "openai:m", "path": "/x"}, "needs a key"),
        ({"GET": Response("API_KEY_INVALID", 400)}, {"model": "google:m"}, "needs a key"),
        ({"GET /v1/models": {"data": None}}, {"model": "ollama:m"}, "it lists: none"),
    ],
)
async def test_a_test_fails_where_work_would(canned, answers, keys, why):
    canned.answers.update({"GET /v1/models": LISTED} | answers)
    with pytest.raises(AgentError, match=why):
        await probe(canned, **keys)


async def test_a_test_says_what_it_could_not_check(canned):
    canned.answers["POST"] = Response("messages is required", 400)
    found = await probe(canned, "openai:m")
    assert found.checked[0].endswith("answers at /chat/completions.")
    assert found.unchecked[0].startswith("The model's name was not checked")
