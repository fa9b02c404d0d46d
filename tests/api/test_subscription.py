import asyncio

import aiohttp
import pytest

from tests.api.client import session, subscribed


@pytest.fixture(scope="module")
def api(module_server):
    module_server.recipe("echo", "async def run(ctx):\n    return 'ok'\n")
    module_server.route("echo", "job.#")
    return module_server.start()


async def closing(socket):
    while (message := await socket.receive(30)).type == aiohttp.WSMsgType.TEXT:
        pass
    return message.data, message.extra


async def refusal(api, query="", headers=None):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        async with subscribed(api, query, headers):
            pass
    return refused.value.status


async def test_each_matching_event_is_one_frame(api):
    async with subscribed(api, "?topic=job.%23&topic=job.a&topic=flow.item.completed") as socket:
        await socket.send_json({"topic": "job.ignored"})
        api.publish("other")
        receipt = api.publish("job.a", {"n": 1})
        event, ended = [await socket.receive_json(timeout=30) for _ in range(2)]
    assert (event["id"], event["topic"], event["payload"]) == (receipt["id"], "job.a", {"n": 1})
    assert (ended["topic"], ended["payload"]["text"]) == ("flow.item.completed", "ok")


async def test_a_large_event_arrives_whole(api):
    async with subscribed(api, "?topic=large") as socket:
        api.publish("large", "x" * 3_000_000)
        assert len((await socket.receive_json(timeout=30))["payload"]) == 3_000_000


async def test_a_refused_handshake_has_its_status(api):
    assert await refusal(api, headers={"Accept": "*/*"}) == 401
    assert await refusal(api, "?topic=issue*%0D%0A") == 400
    assert await refusal(api, "?topic=é*") == 400
    assert await refusal(api, "/more") == 404


async def test_revoking_a_key_closes_its_socket_and_stops_its_requests(api):
    key = api.command("keys", "create", "brief", "--role", "operator").stdout.strip()
    async with subscribed(api, headers={"X-API-Key": key}) as socket:
        assert api.request("POST", "/api/events", {"topic": "a"}, key=key).status == 202
        api.command("keys", "revoke", "brief")
        assert await closing(socket) == (4401, "This API key is unknown or revoked.")
    assert api.request("POST", "/api/events", {"topic": "a"}, key=key).status == 401


async def test_a_session_subscribes_from_its_own_origin_until_it_logs_out(api):
    browser = session(api)
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    assert await refusal(api, headers={**cookie, "Origin": "http://elsewhere.example"}) == 403
    async with subscribed(api, headers={**cookie, "Origin": api.url}) as socket:
        browser.post("/admin/logout/", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        assert (await closing(socket))[0] == 4401


async def test_a_reader_that_lags_is_closed_with_the_reason(api):
    async with subscribed(api, "?topic=big") as stalled, subscribed(api, "?topic=end") as other:
        for _ in range(20):  # blocking, so that this loop reads nothing meanwhile
            api.publish("big", "x" * 2_000_000)
        api.publish("end")
        closed, frame = await asyncio.gather(closing(stalled), other.receive_json(timeout=30))
    assert closed == (4429, "This reader fell over 16 MB behind.")
    assert frame["topic"] == "end"


async def flood_frames(api, socket, count):
    """The topics that the socket is sent for so many executions, until a marker after them."""
    done = len(api.get("/api/executions?status=done&limit=1000")["results"])
    api.post("/api/events", [{"topic": "job.flood"}] * count)
    api.expect(done + count, status="done")
    api.publish("marker")
    topics = []
    while (topic := (await socket.receive_json(timeout=30))["topic"]) != "marker":
        topics.append(topic)
    return topics


async def test_a_flood_is_thinned_only_while_every_reader_allows_it(server):
    server.constants = {f"routesapp.reports.thinning.{name}": 6 for name in ("BURST", "RATE")}
    server.recipe("echo", "async def run(ctx):\n    return 'ok'\n")
    server.route("echo", "job.#")
    async with subscribed(server.start(), "?topic=flow.%23&topic=marker&thin=true") as thin:
        async with subscribed(server, "?topic=flow.item.completed&topic=marker") as whole:
            assert await flood_frames(server, whole, 60) == ["flow.item.completed"] * 60
        assert "flow.feed.thinned" not in await flood_frames(server, thin, 0)
        topics = await flood_frames(server, thin, 60)
        while "flow.feed.thinned" not in topics:
            topics.append((await thin.receive_json(timeout=30))["topic"])
        assert 0 < topics.count("flow.item.created") < 60
    assert await refusal(server, "?thin=yes") == 400
