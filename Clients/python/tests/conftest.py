import pytest

from richtext import Renderer
from support import WatchedProgram


@pytest.fixture(scope="session")
def renderer():
    with Renderer() as shared:
        yield shared


@pytest.fixture
def watched(tmp_path):
    return WatchedProgram(tmp_path)
