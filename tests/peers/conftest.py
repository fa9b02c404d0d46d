"""Tests against programs that others wrote. `make peers` installs those, and runs these."""

import os
from pathlib import Path

import pytest

# PEERS names the folder of installed programs. Without it, as in `make test`, nothing here runs.
collect_ignore_glob = [] if "PEERS" in os.environ else ["*"]


@pytest.fixture(scope="session")
def peers():
    """The folder that has each installed program in a folder of its own."""
    return Path(os.environ["PEERS"]).resolve()
