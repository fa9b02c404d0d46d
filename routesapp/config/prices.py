"""What tokens cost: an agent's own `price`, or the table that genai-prices ships with."""

import re
from functools import cache
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from routesapp.config.labels import Label
from routesapp.config.spec import Spec
from routesapp.runtime.spent import Spent

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, Provider

Rate = Annotated[float, Field(ge=0, le=10**6)]
Dollars = Annotated[float, Field(gt=0, le=10**9)]

# By prefix: who makes the models that nobody else can run, and which a gateway only passes on.
_MAKERS = {
    "openai": "openai",
    "openai-responses": "openai",
    "anthropic": "anthropic",
    "google": "google",
}
_OPEN_WEIGHTS = ("gpt-oss", "gemma", "llama")
_RELEASE = re.compile(r"-(latest|\d{8}|\d{4}-\d\d-\d\d)$")


class Price(Spec):
    """US dollars for a million tokens."""

    input: Annotated[Rate, Label("Input", "US dollars for a million tokens.")]
    output: Annotated[Rate, Label("Output", "US dollars for a million tokens.")]
    cached: Annotated[Rate | None, Label("Cached input", example="As input")] = None

    def applied_to(self, spent: Spent) -> Spent:
        """A reported cost stands. A total that is not split in input and output has no price."""
        unsplit = spent.total_tokens - spent.input_tokens - spent.output_tokens
        if spent.cost is not None or not spent.total_tokens:
            return spent
        if unsplit and self.input != self.output:
            return spent
        cached = self.input if self.cached is None else self.cached
        millionths = (
            (spent.input_tokens - spent.cached_tokens + unsplit) * self.input
            + spent.cached_tokens * cached
            + spent.output_tokens * self.output
        )
        return spent.costing(millionths / 10**6)


class Listing(NamedTuple):
    """A model's row in the table."""

    provider: "Provider"
    model: "ModelInfo"


@cache
def listing(prefix: str, url: str | None, name: str) -> Listing | None:
    """The row for the model `prefix:name` at an address. None if its price is not known.

    The address says who bills, so a server that the table does not know has no price. The one
    exception is a closed model under its exact name, where the server can only be a gateway.
    """
    if prefix in ("ollama", "vllm"):
        return None
    if url is None:  # Azure's is in the environment
        return _look_up(name, prefix, None)
    if at_its_provider := _look_up(name, None, url):
        return at_its_provider
    if prefix not in _MAKERS or name.startswith(_OPEN_WEIGHTS):
        return None
    found = _look_up(name, _MAKERS[prefix], None)
    exact = found and _RELEASE.sub("", name) == _RELEASE.sub("", found.model.id)
    return found if exact else None


def _look_up(name: str, provider: str | None, url: str | None) -> Listing | None:
    from genai_prices.data_snapshot import get_snapshot  # 25 MB, which most commands do not need

    try:
        return Listing(*get_snapshot().find_provider_model(name, None, provider, url))
    except LookupError:
        return None
