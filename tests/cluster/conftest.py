import pytest
from django.conf import settings

from tests.support.cluster import Cluster, Services, require_programs

collect_ignore = [] if settings.PATCHBAY_CLUSTER else ["engine"]  # test_engine_suite.py runs it


@pytest.fixture(scope="module")
def services():
    require_programs()
    with Services() as services:
        yield services


@pytest.fixture
def cluster(services, tmp_path):
    with Cluster(services, tmp_path) as cluster:
        yield cluster
