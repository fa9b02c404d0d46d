import re

import httpx
import pytest

from tests.api.client import subscribed
from tests.support.server import KEY, PASSWORD

PUBLIC = "https://patchbay.example.com"
FORWARDED = {"Host": "patchbay.example.com", "X-Forwarded-Proto": "https", "Origin": PUBLIC}


@pytest.fixture(scope="module")
def api(module_server):
    module_server.env["PATCHBAY_PUBLIC_URL"] = PUBLIC
    return module_server.start()


def call(api, method, path, headers, **options):
    url = api.url + path
    return httpx.request(method, url, headers=headers, trust_env=False, timeout=60, **options)


async def test_a_person_logs_in_publishes_and_subscribes_through_a_tls_proxy(api):
    page = call(api, "GET", "/admin/login/", FORWARDED)
    token = re.search(r"csrftoken=(\w+)", page.headers["Set-Cookie"])[1]
    headers = {**FORWARDED, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    form = {"username": "admin", "password": PASSWORD}
    cookies = call(api, "POST", "/admin/login/", headers, data=form).headers["Set-Cookie"]
    assert cookies.count("Secure") == 2
    headers["Cookie"] += "; " + re.search(r"sessionid=\w+", cookies)[0]
    async with subscribed(api, "?topic=a", headers) as socket:
        receipt = call(api, "POST", "/api/events", headers, json={"topic": "a"}).json()
        assert (await socket.receive_json(timeout=30))["id"] == receipt["id"]


@pytest.mark.parametrize("extra", [{}, {"X-Forwarded-Proto": "http"}])
@pytest.mark.parametrize("host", ["192.0.2.7:8000", "[2001:db8::7]:8000", "node_1.svc"])
def test_prometheus_scrapes_a_node_by_its_own_address_and_nothing_else_is_served(api, host, extra):
    headers = {"Host": host, "Authorization": f"Bearer {KEY}", **extra}
    assert "patchbay_healthy" in call(api, "GET", "/metrics", headers).text
    assert call(api, "GET", "/metrics", {"Host": host}).status_code == 401
    assert (
        call(api, "GET", "/api/events", {**headers, "X-Forwarded-Proto": "https"}).status_code
        == 400
    )


@pytest.mark.parametrize("path", ["/admin/login/", "/api/events"])
def test_a_wrong_host_is_told_why_and_leaves_no_traceback(api, path):
    answer = call(api, "GET", path, {**FORWARDED, "Host": "other.example.com"})
    assert (answer.status_code, "PATCHBAY_PUBLIC_URL" in answer.json()["detail"]) == (400, True)
    assert "Traceback" not in api.log


def test_plain_http_is_sent_to_the_public_url_and_local_calls_still_work(api):
    plain = call(api, "GET", "/admin/", {**FORWARDED, "X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == f"{PUBLIC}/admin/"
    api.post("/api/events", [{"topic": "b"}] * 2)
    local = call(api, "GET", "/api/events?limit=1", {"X-API-Key": KEY})
    assert local.json()["next"].startswith(f"{PUBLIC}/api/events?")
    assert call(api, "GET", "/health", {"Host": "node-1:8000"}).status_code == 200


def test_prometheus_scrapes_by_address_under_a_plain_http_public_url_too(server):
    server.env["PATCHBAY_PUBLIC_URL"] = "http://patchbay.example.com"
    headers = {"Host": "192.0.2.7:8000", "Authorization": f"Bearer {KEY}"}
    assert "patchbay_healthy" in call(server.start(), "GET", "/metrics", headers).text
