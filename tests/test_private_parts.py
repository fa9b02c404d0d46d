"""The parts of libraries that Patchbay uses although they are not public API.

pyproject.toml caps these libraries. Raise a cap only when these tests pass on the new version.
"""

import ast
import asyncio
import inspect
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from channels_redis.pubsub import RedisPubSubLoopLayer
from packaging.requirements import Requirement
from procrastinate.manager import JobManager

from tests.support.processes import PROJECT

# "module:Class", or "module:" for its top level, and the names that it must define.
PARTS = {
    "aiohttp.client_proto:ResponseHandler": (
        "_skip_payload abort force_close data_received set_response_params"
    ),
    "aiohttp.connector:BaseConnector": "_factory _loop",
    "twisted.web.http:HTTPChannel": "_path persistent requestFactory",
    "twisted.web.http:Request": (
        "gotLength handleContentChunk requestReceived parsePOSTFormSubmission startedWriting"
    ),
    "twisted.internet.abstract:FileDescriptor": "_tempDataLen dataBuffer offset connected",
    "autobahn.websocket.protocol:WebSocketProtocol": "state STATE_OPEN STATE_CONNECTING",
    "autobahn.websocket.protocol:WebSocketServerFactory": (
        "maxMessagePayloadSize closeHandshakeTimeout"
    ),
    "daphne.server:": "twisted_loop",
    "daphne.server:Server": (
        "connections endpoints http_factory create_application handle_reply protocol_disconnected"
    ),
    "daphne.http_protocol:WebRequest": "application_queue request_start",
    "daphne.http_protocol:HTTPFactory": "buildProtocol",
    "daphne.ws_protocol:WebSocketProtocol": "handshake_deferred server serverSend serverClose",
    "channels_redis.utils:": "create_pool",
    "procrastinate.contrib.django.utils:": "connector_params",
    "procrastinate.app:App": "job_manager",
}

# What the cluster's worker overrides in Procrastinate's JobManager, with the parameters of each.
OVERRIDDEN = {
    "fetch_job": "queues worker_id",
    "finish_job": "job status delete_job",
    "update_heartbeat": "worker_id",
    "unregister_worker": "worker_id",
    "listen_for_jobs": "on_notification queues",
}

# What the cluster engine's own SQL names.
COLUMNS = {
    "procrastinate_jobs": "id queue_name status args worker_id",
    "procrastinate_workers": "id last_heartbeat",
}


def source_of(module):
    """Read and not imported, as importing Daphne's server installs a reactor."""
    return Path(find_spec(module).origin).read_text("utf-8")


def names_defined(tree):
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.arg(arg=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                yield name


@pytest.mark.parametrize("place", PARTS)
def test_a_private_name_is_where_the_code_looks_for_it(place):
    module, _, owner = place.partition(":")
    tree = ast.parse(source_of(module))
    if owner:
        [tree] = [node for node in tree.body if getattr(node, "name", None) == owner]
    assert set(PARTS[place].split()) - set(names_defined(tree)) == set()


@pytest.mark.parametrize("method", OVERRIDDEN)
def test_procrastinates_worker_calls_each_method_that_is_overridden(method):
    parameters = list(inspect.signature(getattr(JobManager, method)).parameters)
    assert parameters == ["self", *OVERRIDDEN[method].split()]
    assert f"job_manager.{method}" in source_of("procrastinate.worker")


@pytest.mark.parametrize("table", COLUMNS)
def test_procrastinates_tables_have_the_columns_that_the_engine_names(table):
    schema = Path(find_spec("procrastinate").origin).with_name("sql") / "schema.sql"
    definition = schema.read_text("utf-8").split(f"CREATE TABLE {table}")[1].partition(";")[0]
    columns = {line.split()[0] for line in definition.splitlines() if line.strip()}
    assert set(COLUMNS[table].split()) - columns == set()


def test_channels_redis_names_a_groups_channel_as_the_relay_does():
    layer = RedisPubSubLoopLayer(prefix="ours:")
    assert layer._get_group_channel_name("feed") == "ours:__group__feed"


async def test_asyncio_keeps_its_runnable_callbacks_where_a_replay_looks():
    loop = asyncio.get_running_loop()
    assert not loop._ready
    handle = loop.call_soon(int)
    assert list(loop._ready) == [handle]


def test_each_of_these_libraries_is_capped():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
    capped = {
        requirement.name.replace("-", "_")
        for requirement in map(Requirement, declared)
        if any(clause.operator == "<" for clause in requirement.specifier)
    }
    assert {place.partition(".")[0] for place in PARTS} - capped == set()
