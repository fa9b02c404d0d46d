from django.apps import AppConfig


class RoutesApp(AppConfig):
    name = "routesapp"
    verbose_name = "Patchbay"

    def ready(self) -> None:
        from routesapp.registrar import edits

        edits.connect()
