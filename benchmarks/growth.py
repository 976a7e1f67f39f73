"""What a long history leaves in memory and in a room's state, once nothing is open."""

import os
import time

import msgspec
import psutil
from bench import TEXT, Row, daemon, pid_of

from cosd.actors.runtime.event_store import EventStore
from cosd.actors.search.indexer import LINGER_SECONDS
from cosd.protocol import addresses
from cosd.protocol.client import Client
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.ops.roster import GetMember, GetStatus, Invite, ListRooms, Remove
from cosd.protocol.ops.sessions import ListSessions
from cosd.rules.room.rules import RoomRules
from cosd.system.storage.database import Reader

EARLY, LATE = (500, 30), (5_000, 300)
"""The tasks that have finished, and the members that were invited and removed, at each measurement."""
VARIABLES = 60


def growth(folder, closing):
    home = closing.enter_context(daemon(folder / "home"))
    with Client(home.path, room="r") as client:
        _invite(client, "stays", folder)
    figures, done = [], (0, 0)
    for goal in (EARLY, LATE):
        for number in range(done[1], goal[1]):
            tasks = range(number * goal[0] // goal[1], (number + 1) * goal[0] // goal[1])
            _member_comes_and_goes(home, f"m{number}", tasks, folder)
        done = goal
        figures.append(_measure(home, *goal))
    measures = (
        (f"Memory after {LATE[0]:,} tasks and {LATE[1]} removed members", "MB", 1e6),
        ("The same: the daemon alone", "MB", 1e6),
        ("The same: the room's state", "kB", 1e3),
    )
    for (what, unit, size), early, late in zip(measures, *figures, strict=True):
        yield Row(what, late / size, unit, f"after {EARLY[0]} and {EARLY[1]}", early / size, most=1.2)


def _invite(client, name, folder):
    """No two members have the same environment."""
    env = {"PATH": os.defpath} | {f"VARIABLE_{n}": f"{name} {n} {TEXT[:50]}" for n in range(VARIABLES)}
    return client.call(Invite(name, command=("cat",), cwd=str(folder), env=env)).id


def _member_comes_and_goes(home, name, tasks, folder):
    with Client(home.path, room="r") as client:
        member = _invite(client, name, folder)
        for number in tasks:
            assert client.wait(client.say(f"@{name} {number} {TEXT}").task, 60).status == "done"
        client.call(Remove(member))
        assert client.until(GetMember(member), lambda view: view.removed, 60).removed


def _measure(home, tasks, members):
    """Return the resident bytes of the daemon with its descendants and without them, and the room's bytes."""
    with Client(home.path, room="r") as client:
        assert client.call(GetStatus()).tasks[-1].number == tasks
        assert len(client.call(GetUsage()).members) == members + 1
        assert sum(each.archived for each in client.call(ListSessions(all=True))) == members
        (place,) = client.call(ListRooms())
    time.sleep(LINGER_SECONDS + 10)  # The search indexer ends by itself, and the room is still loaded.
    process = psutil.Process(pid_of(home))
    memory = [each.memory_info().rss for each in (process, *process.children(recursive=True))]
    reader = Reader(home.journal)
    try:
        state = EventStore(reader, RoomRules(place), addresses.room(place.name)).load()
        return sum(memory), memory[0], len(msgspec.json.encode(state))
    finally:
        reader.close()
