"""Every address that Django serves."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("routesapp.dashboard.urls")),
    path("api/", include("routesapp.api.urls")),
    path("admin/", admin.site.urls),
]
