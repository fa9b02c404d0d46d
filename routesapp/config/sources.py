"""sources.d/*.yaml"""

from typing import Literal

from pydantic import JsonValue

from routesapp.config.spec import Name, Spec, Url, Variable


class SourceSpec(Spec):
    """What sources of every kind have."""

    name: Name
    kind: str
    description: str = ""
    enabled: bool = True


class SignedSourceSpec(SourceSpec):
    """A source that is served at /hooks/<name>."""

    secret_env: Variable


class ChatSourceSpec(SignedSourceSpec):
    """A source that can be answered."""

    reply: bool = False
    token_env: Variable | None = None


class GithubSourceSpec(ChatSourceSpec):
    kind: Literal["github"] = "github"
    api_url: Url = "https://api.github.com"
    app_id: str | None = None
    private_key_env: Variable | None = None
    allowed_authors: tuple[str, ...] | None = None


class SlackSourceSpec(ChatSourceSpec):
    kind: Literal["slack"] = "slack"
    api_url: Url = "https://slack.com/api"


class WebhookSourceSpec(SignedSourceSpec):
    kind: Literal["webhook"] = "webhook"
    subject_field: str | None = None


class CronSourceSpec(SourceSpec):
    kind: Literal["cron"] = "cron"
    schedule: str
    timezone: str = "UTC"
    payload: JsonValue = None


SOURCE_KINDS: dict[str, type[SourceSpec]] = {
    "github": GithubSourceSpec,
    "slack": SlackSourceSpec,
    "webhook": WebhookSourceSpec,
    "cron": CronSourceSpec,
}
