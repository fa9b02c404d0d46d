import gc

import pytest
from django.conf import settings as django_settings
from django.test import TransactionTestCase

from routesapp.models import moments
from routesapp.registrar import live
from tests.support import processes
from tests.support.bay import Bay
from tests.support.browser import browser_sessions, chromium, visit  # noqa: F401
from tests.support.database import Snapshot
from tests.support.loopback import Sink
from tests.support.server import MANAGE, Server, environment


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """After each test that commits, restores a snapshot where Django would run `flush`."""
    with django_db_blocker.unblock():
        snapshot = Snapshot()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: snapshot.restore())
        yield


@pytest.fixture
def sink():
    sink = Sink()
    yield sink
    sink.close()


@pytest.fixture
def bay(transactional_db, settings, tmp_path, monkeypatch):
    bay = Bay(tmp_path / "workspace")
    settings.PATCHBAY_WORKSPACE = bay.root
    monkeypatch.setattr(moments, "clock", bay.now)
    bay.start()
    yield bay
    bay.stop()
    bay.thread.close()
    live.reset()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A data folder to copy, which spares each server its first migration."""
    data = tmp_path_factory.mktemp("migrated")
    migrate = [*MANAGE, "migrate", "--skip-checks", "-v0"]
    done = processes.run(migrate, env=environment(PATCHBAY_DATA=data))
    assert done.returncode == 0, done.stderr
    return data


def _server(folder, migrated):
    server = Server(folder, migrated)
    yield server
    server.kill()


@pytest.fixture
def server(tmp_path, migrated):
    """Not yet started."""
    yield from _server(tmp_path, migrated)


@pytest.fixture(scope="module")
def module_server(tmp_path_factory, migrated):
    """Not yet started, and shared by a module's tests."""
    yield from _server(tmp_path_factory.mktemp("server"), migrated)


def pytest_collection_modifyitems(items):
    """Start with the longest file, so that no worker is left alone with it at the end.

    On the cluster's settings, leave out what would run just as it does on SQLite.
    """
    items.sort(key=lambda item: item.path.name != "test_engine_suite.py")
    if django_settings.PATCHBAY_CLUSTER:
        items[:] = [item for item in items if {"db", "transactional_db"} & set(item.fixturenames)]


def pytest_collection_finish():
    """What the imports made lasts to the end, and tracing it again and again takes seconds."""
    gc.freeze()
    gc.set_threshold(20_000)  # as `serve` does
