"""Prices one request to a model, at the time when it is made."""

from pydantic_ai.messages import ModelResponse

from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.runtime.spent import Spent


def price_in_words(spec: LlmAgentSpec) -> str:
    """Which price applies, for `agents test`."""
    if spec.price:
        return "Its cost goes by the price in its file."
    if listed := spec.listing():
        unless = ' If this server runs another model, give it a "price".' if spec.base_url else ""
        return f"Its cost goes by {listed.provider.name}'s price for {listed.model.id}.{unless}"
    return 'No price is known for this model at this address. To see its cost, give it a "price".'


def price_request(spec: LlmAgentSpec, response: ModelResponse) -> Spent:
    """By the agent's `price`, or else by the table. With no counts of tokens, it has no cost."""
    usage = response.usage
    spent = Spent.reported(
        {
            "inputTokens": usage.input_tokens,
            "outputTokens": usage.output_tokens,
            "cachedTokens": usage.cache_read_tokens,
        }
    )
    if spec.price:
        return spec.price.applied_to(spent)
    # On Azure the file names a deployment, and only the response names the model.
    served = response.model_name if spec.provider == "azure" else None
    listed = (served and spec.listing(served)) or spec.listing()
    if not (listed and spent):
        return spent
    try:
        return spent.costing(float(listed.model.calc_price(usage, listed.provider).total_price))
    except ValueError:  # the counts contradict each other, such as more cached than input
        return spent
