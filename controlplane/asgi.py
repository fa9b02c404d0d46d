"""The ASGI application that `serve` hosts: lean consumers first, and Django for all else."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

django: Any = get_asgi_application()  # sets Django up, which the imports below need

from routesapp.api.health import Health, NotOnAWorker  # noqa: E402
from routesapp.api.intake import Intake  # noqa: E402
from routesapp.api.mcp.endpoint import endpoint as mcp  # noqa: E402
from routesapp.api.subscription import NoSuchSocket, Subscription  # noqa: E402
from routesapp.api.waiting import WaitForExecution  # noqa: E402
from routesapp.sources.hooks import Hooks  # noqa: E402

if settings.PATCHBAY_CLUSTER:
    from routesapp.server.cluster.request_limit import RequestLimit

    django = RequestLimit(django)

intake = Intake.as_asgi()


async def events(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await (intake if scope["method"] == "POST" else django)(scope, receive, send)


http: list[tuple[str, Any]] = [
    (r"^api/events/?$", events),
    (r"^hooks/(?P<name>[^/]+)/?$", Hooks.as_asgi()),
    (r"^health/?$", Health.as_asgi()),
    (r"^api/executions/?$", WaitForExecution(django)),
    (r"^mcp/?$", mcp),
    (r"", django),
]
websocket: list[tuple[str, Any]] = [
    (r"^api/bus/subscribe/?$", Subscription.as_asgi()),
    (r"", NoSuchSocket.as_asgi()),
]
monitoring: list[tuple[str, Any]] = [
    (r"^health/?$", Health.as_asgi()),
    (r"^metrics$", django),
    (r"", NotOnAWorker.as_asgi()),
]


def _application(http: list[tuple[str, Any]], websocket: list[tuple[str, Any]]) -> Any:
    return ProtocolTypeRouter(
        {
            "http": URLRouter([re_path(*entry) for entry in http]),
            "websocket": URLRouter([re_path(*entry) for entry in websocket]),
        }
    )


application = _application(http, websocket)
worker_application = _application(monitoring, websocket[-1:])  # what `worker --port` hosts
