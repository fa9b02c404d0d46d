from django.apps import AppConfig


class RoutesApp(AppConfig):
    name = "routesapp"
    verbose_name = "Patchbay"
