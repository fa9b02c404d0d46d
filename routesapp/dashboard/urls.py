"""The canvas, and the way to it from the root."""

from django.urls import path
from django.views.generic import RedirectView

from routesapp.dashboard import views

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="canvas")),
    path("system/", views.canvas, name="canvas"),
]
