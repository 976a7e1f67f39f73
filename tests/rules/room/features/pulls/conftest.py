import pytest

from support.pull_rules import PlayedForge


@pytest.fixture
def forge(room):
    for name in ("dora", "emil"):
        room.invite(name, worktree=True)
    return PlayedForge(room)


@pytest.fixture
def dora(room, forge):
    return room.member("dora")
