"""channels.yaml"""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, model_validator

from routesapp import topics
from routesapp.config.spec import Exact, Matches, Name, Spec, given


def _platform(text: str) -> str:
    if topics.build(text) != text or not text.isascii():
        raise ValueError('give the one word that follows "message.inbound.", such as discord')
    if text != text.lower():
        raise ValueError(f'topics are case-sensitive; write "{text.lower()}"')
    return text


_ITS_PLACE: dict[str, Any] = {
    "if": {"properties": {"platform": {"const": "github"}}},
    "then": {
        "required": ["repo"],
        "properties": {"repo": {"type": "string", "pattern": "^[^/]*/[^/]*$"}},
        "not": given("channelId"),
    },
    "else": {**given("channelId"), "not": given("repo")},
}


class Channel(Spec):
    model_config = ConfigDict(json_schema_extra={"allOf": [_ITS_PLACE]})

    platform: Annotated[Exact, AfterValidator(_platform), Matches("[!-~]{1,255}", "[A-Z.*#]")]
    channel_id: Exact | None = None
    repo: Exact | None = None
    agent: Name

    @model_validator(mode="after")
    def _has_its_place(self) -> Self:
        if self.platform == "github":
            if (self.repo or "").count("/") != 1 or self.channel_id:
                raise ValueError('a GitHub channel has "repo: owner/name" and no "channelId"')
        elif not self.channel_id or self.repo:
            raise ValueError('a channel has "channelId" and no "repo", unless it is on "github"')
        return self


class Channels(Spec):
    channels: tuple[Channel, ...] = ()
