"""Which kind of node this process is."""

from django.conf import settings

from routesapp.server.node import DRAIN, Node


def make_node(drain: float = DRAIN) -> Node:
    if settings.PATCHBAY_CLUSTER:
        from routesapp.server.cluster.node import ClusterNode  # needs the `cluster` extra

        return ClusterNode(drain)
    return Node(drain)
