"""`agents test` says what it checked, and health agrees with it."""

import pytest

from routesapp.api.workspace import outcome_of_test
from routesapp.registrar import live
from routesapp.reports import roster
from tests.agents.standins.raw_server import RawServer, reply
from tests.support.loopback import free_port
from tests.support.waiting import until

either = pytest.mark.parametrize("kind", ["http", "a2a"])
CARD = {
    "supportedInterfaces": [{"url": "/", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
    "defaultInputModes": ["text/plain"],
}


class Guarded(RawServer):
    """An agent of either kind, whose card is public and whose endpoint may want a token."""

    def __init__(self):
        super().__init__(self._answer)
        self.token, self.card, self.status = "right", CARD, 200

    def _answer(self, request):
        if request.command == "GET":
            return reply(self.card)
        if self.token and request.headers["Authorization"] != f"Bearer {self.token}":
            return reply(b"", status=401)
        if request.command == "HEAD" or self.status != 200:
            return reply(b"", status=self.status)
        return reply({"jsonrpc": "2.0", "error": {"code": -32001, "message": "Task not found"}})


@pytest.fixture
def far(bay, serve, kind, monkeypatch):
    far = serve(Guarded())
    monkeypatch.setenv("TOKEN", "right")
    bay.agent("quinn", kind=kind, url=far.url, auth={"credentialsEnv": "TOKEN"})
    bay.route("r", "t", agent="quinn")
    return far


def outcome():
    return outcome_of_test(live.current().agents["quinn"])


def health():
    [agent] = roster.roster(live.current())
    return agent["health"], agent["downReason"]


@either
def test_a_token_is_said_to_be_right_only_where_one_is_demanded(far):
    checked = outcome()["checked"]
    assert "It accepts the credential in TOKEN, and refuses a request without one." in checked
    far.token = None
    lax = outcome()
    assert (lax["ok"], lax["checked"]) == (True, checked[:-1])
    assert "The credential in TOKEN was not checked" in lax["unchecked"][-1]
    assert "The credential in TOKEN was not checked" in lax["detail"]
    assert {request.body["method"] for request in far.requests if request.body} <= {"GetTask"}


@either
def test_a_wrong_token_fails_it_and_health_says_so_until_that_is_mended(bay, far):
    far.token = "another"
    why = "it refused the credential in TOKEN (HTTP 401)"
    failed = outcome()
    assert (failed["ok"], failed["detail"], health()) == (False, why, ("faulty", why))
    bay.restart()
    far.requests.clear()
    until(lambda: bay.advance(61) or len(far.requests) > 1)
    assert health() == ("faulty", why)
    far.token = "right"
    until(lambda: bay.advance(61) or health() == ("ok", None))


@either
def test_a_missing_token_is_asked_for_and_a_test_that_passes_clears_the_fault(bay, far, kind):
    bay.agent("quinn", kind=kind, url=far.url)
    assert "set `auth.credentialsEnv`" in outcome()["detail"]
    far.token = None
    assert (outcome()["ok"], health()) == (True, ("ok", None))


@either
def test_a_gateway_with_nothing_behind_it_fails_it(far):
    far.status = 502
    assert "HTTP 502" in outcome()["detail"]
    assert health()[0] == "faulty"


@either
def test_a_closed_port_makes_it_unreachable(bay, kind):
    bay.agent("quinn", kind=kind, url=f"http://127.0.0.1:{free_port()}")
    assert (outcome()["ok"], health()[0]) == (False, "unreachable")


@pytest.mark.parametrize("kind", ["http"])
def test_a_faulty_agent_still_gets_work_and_doing_it_clears_the_fault(bay, far):
    far.answer = lambda request: reply(b"", status=401 if request.command == "HEAD" else 200)
    assert not outcome()["ok"]
    until(lambda: bay.advance(61) or len(far.requests) > 1)
    assert bay.run("t").status == "done"
    until(lambda: bay.advance(61) or health()[0] == "ok")


@pytest.mark.parametrize("kind", ["http"])
def test_a_token_that_only_work_finds_wrong_shows_in_health_and_in_the_test(bay, far):
    far.answer = lambda request: reply(b"", status=405 if request.command == "HEAD" else 401)
    assert (outcome()["advice"], health()[0]) == ([], "ok")
    assert bay.run("t").status == "error"
    assert "HTTP 401" in outcome()["advice"][0]
    assert health()[0] == "failing"
    far.answer = lambda request: reply(b"")
    assert bay.run("t").status == "done"
    assert (outcome()["advice"], health()[0]) == ([], "ok")


@pytest.mark.parametrize("kind", ["a2a"])
def test_a_card_that_names_a_wrong_endpoint_fails_it(far):
    far.status = 404
    assert outcome()["detail"] == "HTTP 404"


@pytest.mark.parametrize("kind", ["a2a"])
def test_leaving_out_the_payload_is_suggested_for_a_card_that_lists_only_text(bay, far):
    assert "`sendPayload: false`" in outcome()["advice"][0]
    far.card = CARD | {"skills": [{"id": "a", "inputModes": ["application/json"]}]}
    assert outcome()["advice"] == []
    far.card = CARD
    bay.agent("quinn", url=far.url, auth={"credentialsEnv": "TOKEN"}, sendPayload=False)
    assert (outcome()["ok"], outcome()["advice"]) == (True, [])
