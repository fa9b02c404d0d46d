"""What the soak kills: one `serve` on SQLite, or the nodes of a cluster."""

import sqlite3
from contextlib import closing

from tests.support.cluster import Cluster, Node, Services
from tests.support.processes import APPLICATION

# Waits that the soak would only sit out.
CONSTANTS = {
    "routesapp.runtime.journal.LONG_SLEEP": 1,
    "routesapp.sources.replies.LANDING": 1,
    "routesapp.sources.github.api.GithubApi.hourly": 100_000,
}
TAKEOVER = {
    "routesapp.running.engines.cluster.engine.SILENCE": 3,
    "routesapp.running.engines.cluster.engine.SETTLE": 0.5,
}
# What each start would import again, at more CPU than all the work between two kills.
IMPORTS = """
    anyio._backends._asyncio controlplane.urls genai_prices.data openai.resources.chat.completions
    routesapp.agents.llm.mcp routesapp.management.commands.serve routesapp.sources.github.comments
    routesapp.sources.github.kind
"""


class Lone:
    def __init__(self, folder, stack):
        self.files = server = Node(folder, serves=True)
        self.nodes = self.fronts = [server]
        _prepare(server, CONSTANTS)
        self.database = server.data / "patchbay.sqlite3"
        stack.callback(server.kill)

    def query(self, statement):
        """Read-only, and closed at once, so that it is the server that recovers from a kill."""
        with closing(
            sqlite3.connect(f"file:{self.database}?mode=ro", timeout=30, uri=True)
        ) as database:
            return database.execute(statement).fetchall()


class Several:
    def __init__(self, folder, stack):
        services = stack.enter_context(Services(durable=True))
        self.files = cluster = stack.enter_context(Cluster(services, folder))
        self.fronts = [cluster.serve(), cluster.serve()]
        self.nodes = [*self.fronts, cluster.worker()]
        for node in self.nodes:
            _prepare(node, CONSTANTS | TAKEOVER)
            node.preload.append("routesapp.server.cluster.node")
        self.query = cluster.query


def _prepare(node, constants):
    node.constants = constants
    node.env["DJANGO_SETTINGS_MODULE"] = "controlplane.settings"
    node.preload += [APPLICATION, *IMPORTS.split()]
