"""This module gives the command line and the REPL their client of the daemon."""

import os
import sys
from collections.abc import Callable

from cosd.protocol.client import Client
from cosd.system.home import Home


def show_progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def connect(home: Home, room: str | None, show: Callable[[str], None] = show_progress) -> Client:
    """Return a client that starts the daemon if none runs. `room` is a room's name or a folder.

    `show` gets the lines in which a starting daemon reports its progress.
    """

    def start() -> None:
        from cosd.system.daemon.autostart import start_daemon

        start_daemon(home, show=show)

    if room and (os.sep in room or room in (os.curdir, os.pardir)):
        room = os.path.abspath(room)
    return Client(home.path, room=room, start=start)
