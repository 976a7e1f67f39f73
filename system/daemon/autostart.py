"""This module lets a client start the daemon in the background."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable

import orjson

from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.system.home import PYTHON, Home
from cosd.system.process import environment, holder, locks, tree
from cosd.system.storage.progress import ProgressReader

from . import service

START_SECONDS = 30
SERVICE_SECONDS = 10


def start_daemon(home: Home, clock: str = "real", show: Callable[[str], None] = lambda line: None) -> None:
    """Return once a daemon listens, whether this call started it or another did.

    `show` gets the daemon's reports of progress. A start that reports progress may take as long as it needs.
    """
    home.prepare()
    if is_listening(home.socket):
        return
    progress = ProgressReader(home, show)
    deadline = time.monotonic() + START_SECONDS
    while not is_listening(home.socket):
        if progress.follow():
            deadline = time.monotonic() + START_SECONDS
        elif time.monotonic() > deadline:
            daemon = holder.named_in(home.lock)
            who = f"The daemon, pid {daemon.pid}," if daemon else "Another program"
            raise CosdError(
                Code.NO_DAEMON,
                f"{who} holds {home.lock} but does not listen. See {home.log}, or run `cos daemon restart`.",
            )
        if locks.is_held(home.lock):
            time.sleep(0.02)  # Another daemon is starting, or the last one is still stopping.
        elif clock != "real" or not _start_service(home, progress):
            _spawn(home, clock, progress)
    progress.follow()


def has_bridges(home: Home) -> bool:
    """Return whether any member's bridge or any check is alive, with or without a daemon."""
    return any(map(locks.is_held, [*home.members.glob("*/lock"), *home.checks.glob("*/lock")]))


def _start_service(home: Home, progress: ProgressReader) -> bool:
    """Start the daemon through its service, if one is installed, and return whether it is starting.

    After a failure the caller starts the daemon directly, which also reports what is wrong.
    """
    if (installed := service.unit_for(home)).path.exists():
        with contextlib.suppress(CosdError):
            service.run(installed.start)
            return tree.wait_until(lambda: is_listening(home.socket) or progress.follow(), SERVICE_SECONDS)
    return False


def _spawn(home: Home, clock: str, progress: ProgressReader) -> None:
    """Start the daemon directly.

    The child forks again and exits, and the daemon reports its start on stdout.
    """
    env = environment.for_daemon(os.environ) | _secrets_of_channels(home)
    env |= {"COSD_HOME": str(home.path), environment.MARK: environment.daemon_mark(home.path)}
    errors = home.path / "cosd.stderr"
    with errors.open("ab") as stderr:
        child = subprocess.Popen(
            [*PYTHON, "run-daemon", "--detach", "--clock", clock],
            cwd="/",
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
        )
    with child:
        while (report := _output(child)) is None:
            progress.follow()
    if not report:
        raise CosdError(Code.NO_DAEMON, f"The daemon died as it started. See {errors} and {home.log}.")
    error = orjson.loads(report).get("error")
    if error and error["code"] != Code.CONFLICT:
        raise CosdError(error["code"], error["message"])


def _output(child: subprocess.Popen[bytes]) -> bytes | None:
    """Return all that the child has written, or None if its output is still open after a moment."""
    try:
        return child.communicate(timeout=0.1)[0]
    except subprocess.TimeoutExpired:
        return None


def _secrets_of_channels(home: Home) -> dict[str, str]:
    """Return the variables that hold the channels' secrets.

    Open chats need them before the owner runs any command. Only channels' bridges inherit them from the
    daemon.
    """
    from cosd.system.settings import config

    with contextlib.suppress(CosdError):
        names = (
            name for each in config.load(home).channel_configs.values() for name in each.variables.values()
        )
        return {name: os.environ[name] for name in names if name in os.environ}
    return {}
