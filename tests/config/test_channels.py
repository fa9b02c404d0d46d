import pytest
from pydantic import ValidationError

from routesapp.config.channels import Channel


@pytest.mark.parametrize(
    ("platform", "cause"),
    [
        ("Discord", 'write "discord"'),
        ("discord.", "the one word"),
        ("\uff44iscord", "the one word"),
    ],
)
def test_a_platform_that_would_never_match_is_refused(platform, cause):
    with pytest.raises(ValidationError, match=cause):
        Channel(platform=platform, channelId="1", agent="ava")
