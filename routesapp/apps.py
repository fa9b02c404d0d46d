from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate


class RoutesApp(AppConfig):
    name = "routesapp"
    verbose_name = "Patchbay"

    def ready(self) -> None:
        from routesapp.models import access
        from routesapp.registrar import edits

        edits.connect()
        post_migrate.connect(access.grant_roles, sender=self)
        if settings.PATCHBAY_CLUSTER:
            from routesapp.running.engines.cluster import vacuum

            post_migrate.connect(vacuum.tend_often, sender=self)
