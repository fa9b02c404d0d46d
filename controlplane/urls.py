"""Every address that Django serves."""

from django.contrib import admin
from django.urls import include, path

from routesapp.api.metrics import Metrics

urlpatterns = [
    path("", include("routesapp.dashboard.urls")),
    path("api/", include("routesapp.api.urls")),
    path("metrics", Metrics.as_view()),
    path("admin/", admin.site.urls),
]
