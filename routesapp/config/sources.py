"""sources.d/*.yaml"""

from datetime import UTC, datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, model_validator

from routesapp.config.spec import Exact, FreeForm, Name, Spec, Url, Variable


def _schedule(text: str) -> str:
    try:
        next(CronSim(text, datetime.now(UTC)))
    except CronSimError as error:
        raise ValueError(
            f'{str(error).lower()}; give minute, hour, day, month and weekday, as in "0 9 * * 1-5"'
        ) from None
    except StopIteration:
        raise ValueError("no date fits this schedule") from None
    return text


def _timezone(text: str) -> str:
    try:
        ZoneInfo(text)
    except (KeyError, OSError, ValueError):
        raise ValueError('unknown time zone; give one such as "Europe/Paris" or "UTC"') from None
    return text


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
    allowed_authors: tuple[Exact, ...] | None = None

    @model_validator(mode="after")
    def _one_way_to_sign_in(self) -> Self:
        if bool(self.app_id) != bool(self.private_key_env):
            raise ValueError("a GitHub App needs both appId and privateKeyEnv")
        if self.app_id and self.token_env:
            raise ValueError("give tokenEnv, or appId and privateKeyEnv, but not both")
        return self


class SlackSourceSpec(ChatSourceSpec):
    kind: Literal["slack"] = "slack"
    api_url: Url = "https://slack.com/api"


class WebhookSourceSpec(SignedSourceSpec):
    kind: Literal["webhook"] = "webhook"
    subject_field: Exact | None = None


class CronSourceSpec(SourceSpec):
    kind: Literal["cron"] = "cron"
    schedule: Annotated[str, AfterValidator(_schedule)]
    timezone: Annotated[str, AfterValidator(_timezone)] = "UTC"
    payload: FreeForm = None


SOURCE_KINDS: dict[str, type[SourceSpec]] = {
    "github": GithubSourceSpec,
    "slack": SlackSourceSpec,
    "webhook": WebhookSourceSpec,
    "cron": CronSourceSpec,
}
