"""Which price a model gets, and how tokens and money add up."""

import pytest

from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.config.prices import Price
from routesapp.runtime.spent import FREE, NOTHING, Spent, cost_in_words

LOCAL = "http://127.0.0.1:8080/v1"


@pytest.mark.parametrize(
    ("model", "base_url", "provider"),
    [
        ("openai:gpt-4.1", None, "openai"),
        ("openai-responses:gpt-4.1", None, "openai"),
        ("anthropic:claude-sonnet-4-5-20250929", None, "anthropic"),
        ("google:gemini-2.5-flash", None, "google"),
        ("azure:gpt-4.1", None, "azure"),
        ("deepseek:deepseek-chat", None, "deepseek"),
        ("openai:llama-3.3-70b-versatile", "https://api.groq.com/openai/v1", "groq"),
        ("openai:gpt-4.1", LOCAL, "openai"),
        ("anthropic:claude-sonnet-4-5-20250929", LOCAL, "anthropic"),
        ("openai:no-such-model", None, None),
        ("anthropic:claude-sonnet-4-5-distilled-7b", LOCAL, None),
        ("openai:gpt-4.1-q4", LOCAL, None),
        ("openai:gpt-oss-120b", LOCAL, None),
        ("openai:deepseek-chat", LOCAL, None),
        ("deepseek:deepseek-chat", LOCAL, None),
        ("google:gemma-3", LOCAL, None),
        ("ollama:gpt-4.1", None, None),
        ("vllm:gpt-4.1", LOCAL, None),
    ],
)
def test_the_address_says_whose_price_applies(model, base_url, provider):
    listed = LlmAgentSpec(name="ava", model=model, baseUrl=base_url).listing()
    assert (listed and listed.provider.id) == provider


@pytest.mark.parametrize(
    ("usage", "price", "cost"),
    [
        ({"inputTokens": 1000, "outputTokens": 100}, {}, 0.0045),
        ({"inputTokens": 1000, "cachedTokens": 1000}, {}, 0.003),
        ({"inputTokens": 1000, "cachedTokens": 500}, {"cached": 1}, 0.002),
        ({"inputTokens": 1000, "cost": 7}, {}, 7),
        ({"totalTokens": 1000}, {}, None),
        ({"totalTokens": 1000}, {"input": 0, "output": 0}, 0),
        ({}, {}, None),
    ],
)
def test_an_agents_own_price(usage, price, cost):
    own = Price(**{"input": 3, "output": 15} | price)
    assert own.applied_to(Spent.reported(usage)).cost == cost


@pytest.mark.parametrize("bad", [-1, True, "5", None, [], float("nan"), float("inf"), 10**400])
def test_a_figure_that_is_no_plausible_number_is_left_out(bad):
    usage = {"totalTokens": bad, "inputTokens": bad, "outputTokens": 4, "cost": bad}
    assert Spent.reported(usage) == Spent(4, output_tokens=4)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([], "unknown"),
        ([Spent(5)], "unknown"),
        ([FREE], "$0.00"),
        ([FREE, Spent(5)], "unknown"),
        ([Spent(1).costing(0.1), Spent(1).costing(0.2)], "$0.30"),
        ([Spent(1).costing(0.004215), Spent(1200)], "$0.004215 + 1,200 unpriced tokens"),
        ([Spent(1).costing(1234.5)], "$1,234.50"),
    ],
)
def test_a_sum_says_what_is_unknown_and_survives_the_journal(parts, words):
    total = sum(parts, NOTHING)
    assert cost_in_words(total.shown()) == words
    assert Spent.load(total.dump()) == total
