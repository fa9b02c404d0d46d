"""/api/schema and /api/docs."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from drf_spectacular import renderers, views
from rest_framework.exceptions import NotAuthenticated

from routesapp.api import schema  # noqa: F401  # importing it registers the security schemes


class Schema(views.SpectacularAPIView):
    renderer_classes = [renderers.OpenApiJsonRenderer2, renderers.OpenApiJsonRenderer]


class Docs(views.SpectacularSwaggerView):
    url = "/api/schema"

    def handle_exception(self, exc: Exception) -> Any:
        in_a_browser = "text/html" in self.request.headers.get("Accept", "")
        if isinstance(exc, NotAuthenticated) and in_a_browser:
            return redirect_to_login(self.request.path)
        return super().handle_exception(exc)
