"""Half an hour of mixed work with 20 members and 256 descriptors. Exits with 1 unless the daemon stays flat.

.venv/bin/python benchmarks/soak.py [MINUTES]
"""

import itertools
import os
import resource
import sys
import tempfile
import time
from statistics import median

import psutil
from bench import TEXT, daemon, pid_of

from cosd.protocol.client import Client
from cosd.protocol.ops import chief
from cosd.protocol.ops.chats import AskChat
from cosd.protocol.ops.roster import GetStatus, Invite
from cosd.protocol.ops.sessions import ListSessions

ROOMS, MEMBERS = 4, 5
GROWTH = 1.05
"""Of the last third's median over the middle third's. The first third fills caches and bounded tails."""


def work(client, number):
    """On a connection of its own, as each command is."""
    assert client.wait(client.say(f"@m{number % MEMBERS} {TEXT}").task, 60).status == "done"
    client.call(GetStatus())
    if number % 20 == 0:
        client.call(ListSessions())
    if number % 101 == 0:
        client.call(AskChat("Fine?", expires="1m"))
        client.answer(client.asks()[0].code, "Yes")
    if number % 203 == 0:  # its next message starts it again
        client.call(chief.Act("stop", client.call(GetStatus()).members[0].id))


def main(minutes=30):
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    with tempfile.TemporaryDirectory() as folder, daemon(folder) as home:
        for room, member in itertools.product(range(ROOMS), range(MEMBERS)):
            with Client(home.path, room=f"r{room}") as client:
                client.call(Invite(f"m{member}", command=("cat",), cwd=folder, env={"PATH": os.defpath}))
        process, samples, began = psutil.Process(pid_of(home)), [], time.monotonic()
        for number in itertools.count(1):
            with Client(home.path, room=f"r{number % ROOMS}") as client:
                work(client, number)
            time.sleep(0.05)
            if (seconds := time.monotonic() - began) > 10 * len(samples):
                samples.append((process.memory_info().rss / 1e6, process.num_threads(), process.num_fds()))
            if seconds > float(minutes) * 60:
                break
    print(f"{number:,} rounds in {minutes} minutes. Medians of each third, and the most:")
    third, flat = len(samples) // 3, True
    for name, series in zip(("MB", "threads", "descriptors"), zip(*samples, strict=True), strict=True):
        medians = [median(series[start : start + third]) for start in (0, third, 2 * third)]
        flat &= medians[2] <= medians[1] * GROWTH
        print(f"{name:12}", *(f"{each:7.1f}" for each in (*medians, max(series))))
    return not flat


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
