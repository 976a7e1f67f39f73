import pytest

from cosd.protocol.chats import ChatPolicy, Service
from cosd.rules.chat.rules import ChatRules
from support.streams import Simulated

SERVICE = Service("ou_[a-z]+", "ou_xxxxx", 60, 50, {"alice": "ou_alice"})


@pytest.fixture
def store(room):
    """ChatStore's rules beside a room's. The test plays Activator and Folders."""
    room.streams.chats = ChatPolicy(channel="work", services={"work": SERVICE, "local": SERVICE})
    made = Simulated(ChatRules(), room.streams)
    yield made
    made.check_replay()
