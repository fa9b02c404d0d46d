"""The keys that sources of every kind share, and the traits that each kind declares."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from routesapp import topics
from routesapp.config.errors import KeyPath
from routesapp.config.guards import PERMISSION, PROOF
from routesapp.config.labels import DESCRIPTION, NAME, VARIABLE, Label
from routesapp.config.spec import Name, Spec, Url, Variable

REPLIES = "Replies"  # a section of the form


class SourceSpec(Spec):
    """What sources of every kind have.

    A kind's subclass adds its keys, sets the traits below and overrides the methods that it needs.
    Other code asks a trait, and never compares `kind` with a name.
    """

    title: ClassVar[str]  # what the faces call the kind, such as "Schedule"
    summary: ClassVar[str]  # one short sentence, for someone who is choosing a kind
    icon: ClassVar[str] = "webhook"  # one of the pictures in static/canvas/parts/icons.js
    implementation: ClassVar[str]  # "module:NAME" of its Kind, imported when first used
    has_buttons: ClassVar[bool] = False  # an agent's askIn may name it

    name: Annotated[Name, NAME]
    kind: str
    description: Annotated[str, DESCRIPTION] = ""
    enabled: Annotated[bool, Label("Enabled")] = True

    @classmethod
    def topic_prefix(cls) -> str:
        """The words that start the topic of every event from a source of this kind."""
        return topics.build("message", "inbound", cls.model_fields["kind"].default)

    @property
    def topic_pattern(self) -> str:
        """A pattern that matches all that this source publishes."""
        return f"{self.topic_prefix()}.#"

    @property
    def address(self) -> str:
        """What a list of sources shows for one that takes no deliveries, such as its schedule."""
        return ""

    def warnings(self) -> Iterator[tuple[KeyPath, str]]:
        """What is valid in this file but will not work, and the key that each is about."""
        return iter(())


class SignedSourceSpec(SourceSpec):
    """A source that is served at /hooks/<name>."""

    secret_env: Annotated[
        Variable, Label("Signing secret variable", VARIABLE, example="WEBHOOK_SECRET"), PROOF
    ]

    @property
    def accepted_status(self) -> int:
        """The HTTP status that tells the sender that its event is stored."""
        return 202


class ChatSourceSpec(SignedSourceSpec):
    """A source whose provider has an API, through which it can be answered."""

    reply: Annotated[bool, Label("Post answers back", section=REPLIES), PERMISSION] = False
    token_env: Annotated[Variable | None, Label("Token variable", VARIABLE, section=REPLIES)] = None
    api_url: Annotated[Url, Label("API address", section=REPLIES)]

    @property
    def can_sign_in(self) -> bool:
        """Whether its file names a credential for the provider's API."""
        return self.token_env is not None

    def warnings(self) -> Iterator[tuple[KeyPath, str]]:
        if self.enabled and self.reply and not self.can_sign_in:
            yield ("reply",), 'every reply will fail without a "tokenEnv"'
