"""What holds for every request that reaches Django."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse

from routesapp.bus.lean import RETRY_AFTER, UNAVAILABLE
from routesapp.bus.outages import is_outage

WRONG_HOST = (
    "Patchbay is not served under this Host header. Use the address in PATCHBAY_PUBLIC_URL,"
    " and have any proxy pass the header on."
)


class FrontDoor:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:  # a proxy that does not say must not redirect for ever
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        for_programs = request.path_info.startswith(("/api/", "/metrics"))
        if for_programs:
            request.path_info = request.path_info.removesuffix("/")
        if request.path_info == "/metrics":  # Prometheus calls each node by its own address
            request.META.update(HTTP_HOST="localhost", HTTP_X_FORWARDED_PROTO="https")
        try:
            request.get_host()
        except DisallowedHost:
            return JsonResponse({"detail": WRONG_HOST}, status=400)
        return self._call_api(request) if for_programs else self._get_response(request)

    def _call_api(self, request: HttpRequest) -> HttpResponse:
        if "HTTP_TRANSFER_ENCODING" in request.META:  # DRF reads no body that has no length
            request.META["CONTENT_LENGTH"] = str(len(request.body))
        response = self._get_response(request)
        if response.status_code == 404 and request.resolver_match is None:
            return JsonResponse({"detail": "No such address; /api/docs lists them."}, status=404)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_outage(error):
            return JsonResponse({"detail": UNAVAILABLE}, status=503, headers=RETRY_AFTER)
        return None


def client_address(request: HttpRequest) -> str | None:
    """For the login throttle. Behind a proxy, only the address that it added can be believed."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        return str(ip_address(forwarded if settings.PATCHBAY_PUBLIC_URL else ""))
    except ValueError:
        return request.META.get("REMOTE_ADDR")
