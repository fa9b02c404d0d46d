"""What a person does at Slack to set the source up."""

import json

from routesapp.config.sources.slack import SlackSourceSpec

# The history scopes let a retry see whether its message landed, in public and private channels.
_SCOPES = ["app_mentions:read", "chat:write", "channels:history", "groups:history"]


def steps(spec: SlackSourceSpec, address: str) -> list[str]:
    variable = spec.token_env or "a variable that you name in tokenEnv"
    return [
        "At https://api.slack.com/apps, create an app from the manifest below, and install it.",
        f"Put its Signing Secret in the variable {spec.secret_env}, and its Bot User OAuth Token "
        f"in {variable}. Restart Patchbay.",
        f"Under Event Subscriptions, have Slack verify {address} again. Invite the app to a "
        "channel, and mention it there.",
    ]


def manifest(address: str) -> str:
    """An app manifest, as JSON, for an app that sends its events and presses to this address."""
    app = {
        "display_information": {"name": "Patchbay"},
        "features": {"bot_user": {"display_name": "patchbay"}},
        "oauth_config": {"scopes": {"bot": _SCOPES}},
        "settings": {
            "event_subscriptions": {
                "request_url": address,
                "bot_events": ["app_mention", "message.channels", "message.groups"],
            },
            "interactivity": {"is_enabled": True, "request_url": address},
        },
    }
    return json.dumps(app, indent=2)
