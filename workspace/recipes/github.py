"""GitHub's REST API, for the recipes beside this file."""

import os
from typing import Any

import aiohttp


async def call(method: str, path: str) -> Any:
    url = os.environ.get("GITHUB_API_URL", "https://api.github.com") + path
    headers = {"Accept": "application/vnd.github+json"}
    if token := os.environ.get("GITHUB_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    async with aiohttp.request(method, url, headers=headers, raise_for_status=True) as response:
        return await response.json(content_type=None)
