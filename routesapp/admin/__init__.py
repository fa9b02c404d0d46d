"""Django admin. Importing a module registers its pages."""

from importlib import import_module

for _pages in (
    *("routes", "agents", "sources", "changes"),
    *("events", "executions", "approvals", "replies"),
    *("keys", "people"),
):
    import_module(f"{__name__}.{_pages}")
