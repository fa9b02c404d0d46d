"""Django admin. Importing a module registers its pages."""

from routesapp.admin import (  # noqa: F401
    agents,
    approvals,
    changes,
    events,
    executions,
    keys,
    people,
    replies,
    routes,
    sources,
)
