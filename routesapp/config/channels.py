"""channels.yaml"""

from typing import Literal

from pydantic import model_validator

from routesapp.config.spec import Exact, Name, Spec


class Channel(Spec):
    platform: Literal["slack", "github"]
    channel_id: Exact | None = None
    repo: Exact | None = None
    agent: Name

    @model_validator(mode="after")
    def _has_its_place(self) -> "Channel":
        if self.platform == "slack" and (not self.channel_id or self.repo):
            raise ValueError('a Slack channel has "channelId" and no "repo"')
        if self.platform == "github" and ((self.repo or "").count("/") != 1 or self.channel_id):
            raise ValueError('a GitHub channel has "repo: owner/name" and no "channelId"')
        return self


class Channels(Spec):
    channels: tuple[Channel, ...] = ()
