import pytest

from routesapp.registrar import live
from tests.config.folder import AGENT, Folder, route


@pytest.fixture
def folder(tmp_path, settings, transactional_db):
    """A live workspace, imported once, with the agent quinn and the route a."""
    folder = Folder(tmp_path / "workspace")
    folder.write("agents.d/quinn.yaml", AGENT)
    folder.write("routes.d/a.yaml", route())
    settings.PATCHBAY_WORKSPACE = folder.root
    live.reset()
    live.refresh()
    yield folder
    live.reset()
