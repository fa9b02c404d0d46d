"""The keys of `kind: slack`."""

from typing import Literal

from routesapp.config.sources.base import ChatSourceSpec
from routesapp.config.spec import Url


class SlackSourceSpec(ChatSourceSpec):
    title = "Slack"
    summary = "Messages and mentions."
    icon = "slack"
    has_buttons = True
    implementation = "routesapp.sources.slack.kind:KIND"

    kind: Literal["slack"] = "slack"
    api_url: Url = "https://slack.com/api"

    @property
    def accepted_status(self) -> int:
        return 200
