"""Django admin. Importing a module registers its pages."""

from importlib import import_module

from django.apps import apps
from django.conf import settings
from django.contrib import admin

for _pages in (
    *("routes", "agents", "sources", "changes"),
    *("events", "executions", "approvals", "replies"),
    *("keys", "people"),
):
    import_module(f"{__name__}.{_pages}")

if settings.PATCHBAY_CLUSTER:  # Procrastinate's page could rerun a job behind the dispatcher
    import_module("procrastinate.contrib.django.admin")
    admin.site.unregister(apps.get_model("procrastinate.ProcrastinateJob"))
