import subprocess
import sys

import pytest

from tests.support.cluster import require_programs
from tests.support.server import PROJECT, environment

SUITE = [
    "tests/dispatch",
    "tests/routing",
    "tests/bus",
    "tests/cluster/engine",
    "tests/admin/test_records.py::test_a_list_takes_few_queries_and_never_counts_a_table",
]


@pytest.mark.timeout(2400)
def test_the_engine_suite_passes_on_postgresql_and_procrastinate(tmp_path):
    require_programs()
    options = ["--ds=tests.cluster.settings", "--reuse-db", "-q", f"--basetemp={tmp_path}"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options, *SUITE],
        cwd=PROJECT,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
