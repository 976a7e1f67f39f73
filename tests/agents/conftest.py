import pytest

from support import agents
from support.model import Model
from support.tmux import Tmux


@pytest.fixture
def model(world, monkeypatch):
    """The scripted model, with all the real agent programs installed and pointed at it."""
    scripted = Model()
    for name, value in agents.set_up(scripted.url, world.project, world.tools).items():
        monkeypatch.setenv(name, value)
    yield scripted
    scripted.close()


@pytest.fixture
def can(request, agent):
    """Says whether the agent has an ability, and fails a test that passed over one which it has."""
    rows = request.node.get_closest_marker("checks").kwargs["rows"]
    unchecked = {row.title for row in rows if agent in row.agents}

    def ask(row):
        assert row in rows, f'"{row.title}" is not among the rows that this test checks.'
        unchecked.discard(row.title)
        return agent in row.agents

    yield ask
    assert not unchecked, "The test did not get to these abilities."


@pytest.fixture
def tmux(world, model):
    """The terminal UIs are installed too, and `cos setup` has been run."""
    agents.set_up_terminal_uis(world.project, world.tools)
    world.cos("setup")
    made = Tmux(world)
    yield made
    made.run("kill-server")
