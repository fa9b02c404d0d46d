import sys

import pytest

from tests.support import processes
from tests.support.loopback import free_port
from tests.support.server import MANAGE, PROJECT, environment

WHOLE = {
    "PATCHBAY_DATABASE_URL": f"postgres://ada:hunter2@127.0.0.1:{free_port()}/patchbay",
    "PATCHBAY_REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}",
    "PATCHBAY_SECRET_KEY": "$tarts-like-a-variable",
}


def refusal(folder, command=(*MANAGE, "worker"), fresh=False, **variables):
    env = environment(PATCHBAY_WORKSPACE=folder, PATCHBAY_DATA=folder / "data", **variables)
    run = processes.run(command, env=env, cwd=PROJECT, fresh=fresh)
    assert run.returncode == 1
    assert "hunter2" not in run.stderr
    [line] = run.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("variable", "value", "reason"),
    [
        ("REDIS_URL", "", "also needs PATCHBAY_REDIS_URL; set all three"),
        ("DATABASE_URL", "mysql://ada:hunter2@db/patchbay", "must be a PostgreSQL URL"),
        ("DATABASE_URL", "sqlite:///patchbay.db", "must be a PostgreSQL URL"),
        ("DATABASE_URL", "postgres://ada:hunter2@db", "names no database"),
        ("DATABASE_URL", "postgres://ada:hunter2#1@db/patchbay", "percent-encoded"),
        ("REDIS_URL", "cache:6379", "must be a Redis URL"),
    ],
)
def test_a_wrong_variable_is_refused_in_one_line(tmp_path, variable, value, reason):
    assert reason in refusal(tmp_path, **WHOLE | {f"PATCHBAY_{variable}": value})


def test_a_database_that_is_not_there_is_named(tmp_path):
    assert "cannot open the database: connection failed" in refusal(tmp_path, **WHOLE)


def test_the_missing_extra_is_named(tmp_path):
    without = "import sys; sys.modules['procrastinate'] = None; from controlplane.cli import main"
    command = [sys.executable, "-c", f"{without}; main()", "worker"]
    line = refusal(tmp_path, command, fresh=True, **WHOLE)
    assert "pip install '.[cluster]'" in line


def test_a_worker_needs_a_cluster(tmp_path):
    assert "a worker joins a cluster" in refusal(tmp_path)


def test_a_single_process_loads_no_cluster_code(server):
    server.env["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = {line.rpartition("|")[2].strip() for line in server.start().log.splitlines()}
    assert "routesapp.running.engines.embedded" in loaded
    assert not loaded & {"procrastinate", "redis", "channels_redis", "routesapp.server.cluster"}
