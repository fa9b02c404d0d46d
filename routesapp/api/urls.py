"""Everything under /api/ that DRF serves. Write no final slash: the middleware takes it off.

`defaults` says how a view names the permission that it needs.
"""

from django.urls import path
from rest_framework.routers import SimpleRouter

from routesapp.api import (
    backtest,
    events,
    executions,
    explain,
    graph,
    manual,
    past_turns,
    replies,
    workspace,
)

router = SimpleRouter(trailing_slash=False)
router.register("routes", workspace.Routes, "routes")
router.register("agents", workspace.Agents, "agents")
router.register("sources", workspace.Sources, "sources")
router.register("roster", workspace.Roster, "roster")
router.register("changes", workspace.Changes, "changes")
router.register("events", events.Events, "events")
router.register("executions", executions.Executions, "executions")
router.register("approvals", executions.Approvals, "approvals")
router.register("replies", replies.Replies, "replies")
router.register("traces", executions.Traces, "traces")
router.register("graph/routes", graph.RouteFiles, "route-files")

app_name = "api"
urlpatterns = [
    path("schema", manual.Schema.as_view()),
    path("docs", manual.Docs.as_view()),
    path("workspace", workspace.Workspace.as_view()),
    path("explain", explain.Explain.as_view()),
    path("backtest", backtest.Backtest.as_view()),
    path("turns", past_turns.Turns.as_view()),
    path("graph", graph.Graph.as_view()),
    path("graph/unmatched", graph.Unmatched.as_view()),
    path("spending", graph.Spending.as_view()),
    *router.urls,
]
