"""The keys of `kind: webhook`."""

from typing import Annotated, Literal

from routesapp import topics
from routesapp.config.guards import PROOF
from routesapp.config.labels import Label
from routesapp.config.sources.base import SignedSourceSpec
from routesapp.config.spec import Exact

# Each has its row in sources/signatures.py.
Signature = Literal["gitlab", "linear", "pagerduty", "sentry", "stripe", "svix"]


class WebhookSourceSpec(SignedSourceSpec):
    title = "Webhook"
    summary = "Anything that can POST."
    implementation = "routesapp.sources.webhook:KIND"

    kind: Literal["webhook"] = "webhook"
    signature: Annotated[
        Signature | None,
        PROOF,
        Label(
            "Signature",
            "How the sender proves that it knows the secret.",
            choices={"": "A bearer token, or Standard Webhooks"},
        ),
    ] = None
    type_field: Annotated[
        Exact | None,
        Label("Type field", "The body's field whose value ends the topic.", example="status"),
    ] = None
    subject_field: Annotated[
        Exact | None, Label("Subject field", "The body's field that says what it is about.")
    ] = None

    @property
    def topic_pattern(self) -> str:
        return f"{self.topic_prefix()}.{topics.build(self.name)}.#"

    @property
    def accepted_status(self) -> int:
        """Linear counts any status but 200 as a failure, and in the end disables the webhook."""
        return 200 if self.signature == "linear" else 202
