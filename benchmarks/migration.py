"""The migration of a long journal that the first release wrote."""

import contextlib
import os
import shutil
import sqlite3
import time
from pathlib import Path
from unittest import mock

from bench import TEXT, Row, daemon, pid_of
from messages import pump

from cosd.protocol import wire
from cosd.protocol.client import Client
from cosd.system.home import Home

SIZES = (100_000, 1_000_000)


def migration(folder, closing):
    """The events come from real requests to the release: messages to four members that are away."""
    from promises.release import extract_release

    extract_release(folder / "release/cosd")
    (small_seconds, small_memory), (seconds, memory) = (_migrate(_written(folder, size)) for size in SIZES)
    yield Row(
        "Migrating 1,000,000 events, until the room answers", seconds, "s", "100,000 events", small_seconds
    )
    yield Row("The daemon's peak memory in that migration", memory, "MB", "100,000 events", small_memory, 1.2)


def _written(folder, events):
    """Have the release go on writing until its journal has this many events, and return a copy."""
    with (
        mock.patch.dict(os.environ, PYTHONPATH=str(folder / "release")),
        daemon(folder / "old") as home,
        Client(home.path, room="r") as client,
    ):
        for name in "abcd":
            client.join(name).close()
        while client.request("room.status")["cursor"] < events:
            pump(
                home, [client.frame(wire.new_id(), "room.say", {"text": f"@all {TEXT}"}) for _ in range(2000)]
            )
    copy = Home(folder / str(events))
    copy.prepare()
    shutil.copy(home.journal, copy.journal)
    with contextlib.closing(sqlite3.connect(copy.journal)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    return copy


def _migrate(home):
    """Return the seconds from the daemon's start until the room answers, and the daemon's peak memory."""
    start = time.monotonic()
    with daemon(home.path), Client(home.path, room="r") as client:
        client.request("room.status")
        seconds = time.monotonic() - start
        status = Path(f"/proc/{pid_of(home)}/status").read_text()
    return seconds, int(status.partition("VmHWM:")[2].split()[0]) / 1000
