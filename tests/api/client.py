"""Clients of a real server: a logged-in browser's requests, and a WebSocket."""

import re
from contextlib import asynccontextmanager

import aiohttp
import httpx

from tests.support.server import KEY, PASSWORD


def log_in(client, password=PASSWORD):
    page = client.get("/admin/login/")
    token = re.search(r'name="csrfmiddlewaretoken" value="([^"]+)"', page.text)[1]
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
    return client.post("/admin/login/", data=form)


def session(server):
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    assert log_in(client).status_code == 302
    return client


@asynccontextmanager
async def subscribed(server, query="", headers=None):
    url, headers = f"{server.url}/api/bus/subscribe{query}", headers or {"X-API-Key": KEY}
    async with aiohttp.ClientSession() as http, http.ws_connect(url, headers=headers) as socket:
        yield socket
