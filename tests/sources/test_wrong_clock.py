import pytest

from routesapp.sources.outbound import Api
from tests.sources.test_sender import THREAD, expect, failure, send  # noqa: F401


@pytest.mark.parametrize("restart", [False, True])
def test_a_reply_that_waits_by_a_wrong_clock_goes_once_that_is_corrected(
    bay,
    send,  # noqa: F811
    provider,
    restart,
):
    provider.before = [lambda: failure(429, **{"Retry-After": "5"})]
    bay.advance(3600)
    send(("github", THREAD, "a"))
    expect(detail__contains="Attempt 1 failed")
    if restart:
        bay.stop()
    bay.advance(-3600)
    if restart:
        Api.forget_all()  # as a new process has
        bay.start()
    expect(state="sent")
    assert provider.texts == ["a"]
