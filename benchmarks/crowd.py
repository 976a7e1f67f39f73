"""A thousand connected members, against ten."""

import itertools
import threading
import time

import psutil
from bench import TEXT, Row, alternate, daemon, pid_of, take_rounds
from floor import SPAWN, helper

from cosd.protocol.client import Client
from cosd.protocol.ops.daemon import GetTokens
from cosd.protocol.ops.roster import GetStatus, Join

ROOMS, MEMBERS = 100, 10
IN_A_PROCESS = 100


def crowd(folder, closing):
    many, few = (closing.enter_context(daemon(folder / name)) for name in ("many", "few"))
    crowded, quiet = _populate(many, ROOMS, closing), _populate(few, 1, closing)
    crowded(ROOMS * MEMBERS)
    pair = alternate(30, lambda: crowded(100), lambda: quiet(100))
    yield Row("A message among 1,000 members in 100 rooms", pair[0], "ms", "among 10", pair[1], most=2)
    memory = psutil.Process(pid_of(many)).memory_info().rss / 1e6
    yield Row("The daemon's memory with those", memory, "MB", "the target", 150, most=1)


def _populate(home, rooms, closing):
    """Gives the measure, in which each member in turn gets a message."""
    owner, seats = closing.enter_context(Client(home.path)), []
    for name, owner.room in itertools.product(
        (f"m{n}" for n in range(MEMBERS)), (f"r{n}" for n in range(rooms))
    ):
        joined = owner.call(Join(name))
        seats.append((owner.room, name, owner.call(GetTokens(joined.id, joined.epoch)).bridge))
    arrivals, theirs = SPAWN.Pipe()
    for first in range(0, len(seats), IN_A_PROCESS):
        tokens = [token for *_, token in seats[first : first + IN_A_PROCESS]]
        closing.enter_context(helper(_hold, home.socket, tokens, theirs))
    for owner.room in {room for room, *_ in seats}:
        owner.until(GetStatus(), lambda room: all(each.presence == "up" for each in room.members), 60)
    turns = itertools.cycle(seats)

    def measure(count):
        seconds = []
        for owner.room, name, _ in itertools.islice(turns, count):
            start = time.monotonic()
            owner.say(f"@{name} {TEXT}")
            seconds.append(arrivals.recv() - start)
        return seconds

    return measure


def _hold(socket, tokens, pipe):
    threads = [threading.Thread(target=take_rounds, args=[socket, token, pipe]) for token in tokens]
    for thread in threads:
        thread.start()
    threads[0].join()
