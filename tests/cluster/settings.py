"""`pytest --ds tests.cluster.settings` runs the in-process tests on the cluster engine."""

import atexit
import os

from tests.support.cluster import Services

_services = Services().__enter__()
atexit.register(_services.__exit__)
os.environ.update(_services.variables("postgres"))

from tests.settings import *  # noqa: E402, F403
