import pytest

from support import agents
from support.model import Model


@pytest.fixture
def model(world, monkeypatch):
    """The scripted model, with all four real agent programs installed and pointed at it."""
    scripted = Model()
    for name, value in agents.set_up(scripted.url, world.project, world.tools).items():
        monkeypatch.setenv(name, value)
    yield scripted
    scripted.close()
