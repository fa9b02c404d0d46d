"""The keys of `kind: github`."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, model_validator

from routesapp.config.guards import ONLY_THESE, PERMISSION
from routesapp.config.labels import VARIABLE, Label
from routesapp.config.sources.base import REPLIES, ChatSourceSpec
from routesapp.config.spec import Exact, Matches, Url, Variable, given

_LOGIN = r"@?([A-Za-z0-9_-]+(?:/[A-Za-z0-9_-]+)?)(?:\[bot\])?"
_ONE_WAY_TO_SIGN_IN: dict[str, Any] = {
    "if": given("appId"),
    "then": {**given("privateKeyEnv"), "not": given("tokenEnv")},
    "else": {"not": given("privateKeyEnv")},
}


def _login(text: str) -> str:
    """A login as it is typed in a mention: without the "@", and without an App's "[bot]"."""
    if not (found := re.fullmatch(_LOGIN, text.strip())):
        raise ValueError("give one GitHub login, such as acme-bot")
    return found[1]


class GithubSourceSpec(ChatSourceSpec):
    model_config = ConfigDict(json_schema_extra=_ONE_WAY_TO_SIGN_IN)

    title = "GitHub"
    summary = "Issues, pull requests and checks."
    icon = "github"
    implementation = "routesapp.sources.github.kind:KIND"

    kind: Literal["github"] = "github"
    api_url: Url = "https://api.github.com"
    allowed_authors: Annotated[
        tuple[Exact, ...] | None,
        ONLY_THESE,
        Label(
            "Allowed authors",
            "Logins or associations, such as MEMBER, with commas between. Empty: everyone.",
        ),
    ] = None
    mention: Annotated[
        Annotated[str, AfterValidator(_login), Matches(rf"\s*{_LOGIN}\s*")] | None,
        Label("Bot's login", "A text that mentions it sets github.mentioned.", example="acme-bot"),
    ] = None
    app_id: Annotated[
        str | None, Label("App id", "For a GitHub App, in place of a token.", section=REPLIES)
    ] = None
    private_key_env: Annotated[
        Variable | None, Label("App key variable", VARIABLE, section=REPLIES)
    ] = None
    allow_mentions: Annotated[
        bool,
        Label("Allow mentions", "An answer may notify people and teams.", section=REPLIES),
        PERMISSION,
    ] = False

    @model_validator(mode="after")
    def _one_way_to_sign_in(self) -> Self:
        if bool(self.app_id) != bool(self.private_key_env):
            raise ValueError("a GitHub App needs both appId and privateKeyEnv")
        if self.app_id and self.token_env:
            raise ValueError("give tokenEnv, or appId and privateKeyEnv, but not both")
        return self

    @property
    def can_sign_in(self) -> bool:
        return bool(self.token_env or self.app_id)
