import pytest

from support import agents
from support.machines import HERE, Network
from support.model import Model


@pytest.fixture
def network(world):
    made = Network(world)
    with made.closing:
        yield made
        world.close()


@pytest.fixture
def model(world, network):
    """Its `env` is for the machines that run agents. The daemon's own has none of it."""
    scripted = Model(HERE)
    scripted.env = agents.set_up(scripted.url, world.project, world.tools)
    yield scripted
    scripted.close()
