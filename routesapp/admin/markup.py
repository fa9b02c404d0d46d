"""The small pieces that admin's pages are made of. Whatever they are given stays text."""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from django.contrib.admin.utils import quote as quote_key
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from routesapp.models import moments

_TONES = {
    "good": ("done", "approved", "sent", "enabled", "ok", "created", "active", "accepted"),
    "busy": ("running", "queued", "updated"),
    "wary": ("pending", "open", "paused", "incomplete", "dropped", "warning", "unmatched"),
    "bad": (
        "error",
        "timeout",
        "failed",
        "rejected",
        "unreachable",
        "faulty",
        "failing",
        "stuck",
        "broken",
        "refused",
        "removed",
    ),
}
_UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))


def badge(word: str, text: str = "") -> SafeString:
    tone = next((tone for tone, words in _TONES.items() if word in words), "plain")
    return format_html('<span class="pb-badge pb-{}">{}</span>', tone, text or word)


def code(text: object) -> SafeString | None:
    template = '<code class="pb-code" title="{0}"><bdi>{0}</bdi></code>'
    return format_html(template, text) if text else None


def link(url: str, text: object) -> SafeString:
    return format_html('<a class="pb-link" href="{}">{}</a>', url, text)


def stacked(first: object, second: object) -> SafeString:
    """A cell of two lines, the second one quieter."""
    return format_html('<div>{}<div class="pb-quiet">{}</div></div>', first or "", second or "")


def brief(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def span(seconds: float) -> str:
    for unit, size in _UNITS:
        if seconds >= size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds * 1000:.0f} ms"


def relative(moment: float | None) -> SafeString | None:
    if moment is None:
        return None
    ahead = moment - moments.now()
    words = f"in {span(ahead)}" if ahead >= 1 else f"{span(-ahead)} ago" if ahead <= -1 else "now"
    return _time(moment, words)


def exact(moment: float | None) -> SafeString | None:
    if moment is None:
        return None
    return _time(moment, f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M:%S} UTC")


def on_the_clock(moment: float, zone: str) -> SafeString:
    """As a schedule's author thinks of it: with the weekday, in its own time zone."""
    return _time(moment, f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%a %Y-%m-%d %H:%M %Z}")


def _time(moment: float, words: str) -> SafeString:
    return format_html('<time datetime="{0}" title="{0}">{1}</time>', moments.iso(moment), words)


def list_url(model: type[Model], **filters: Any) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode(filters)}" if filters else url


def page_url(model: type[Model], key: int | str) -> str:
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
    return reverse(name, args=[quote_key(key)])


def named(model: type[Model], name: str | None) -> SafeString | None:
    """A link to a route, agent or source. It takes no query, and the name may be gone."""
    if not name:
        return None
    return link(f"{list_url(model)}named/?{urlencode({'name': name})}", name)


def canvas_url(view: str, key: str = "", **query: str) -> str:
    place = f"{view}/{quote(key, safe='')}" if key else view
    return f"/system/#/{place}?{urlencode(query, quote_via=quote)}".removesuffix("?")
