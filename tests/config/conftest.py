import pytest

from tests.config.folder import AGENT, Folder


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "workspace")
    folder.write("agents.d/quinn.yaml", AGENT)
    return folder
