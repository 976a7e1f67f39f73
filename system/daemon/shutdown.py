"""This module stops a home's daemon from outside, and ends what no daemon has ended. It needs no journal."""

import contextlib
import os
from dataclasses import replace
from typing import NamedTuple

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.daemon import GetDaemon, StopDaemon
from cosd.system.home import Home
from cosd.system.launchers import ownership, remote_records, teardown
from cosd.system.launchers.member_dir import RemoteLaunch
from cosd.system.process import holder, locks, tree
from cosd.system.process.environment import DAEMON, LaunchMark

LISTEN_SECONDS = 2
ANSWER_SECONDS = 15
"""A daemon that does not listen and answer within these times gets SIGTERM instead of a request."""
STOP_SECONDS = 150
TRIES = 3
"""Other commands may start a daemon again at once. A stop ends this many daemons before it gives up."""


class StoppedDaemon(NamedTuple):
    pid: int
    clock: str = "real"


class Stopped(NamedTuple):
    daemon: StoppedDaemon | None
    launches: int
    """This many launches were ended without a daemon."""


def stop_everything(home: Home) -> Stopped:
    """Stop the daemon and end all that the home started. This returns only if no process is left."""
    first = None
    for _ in range(TRIES):
        stopped = stop_daemon(home, keep_bridges=False)
        first = first or stopped
        if not (home.path.is_dir() and (owned := ownership.read(home))):
            return Stopped(first, 0)  # A new home has started nothing, and neither has a copy of another.
        if (lock := _take_lock(home)) is not None:
            try:
                return Stopped(first, _end_processes(replace(home, journal_id=owned.journal_id)))
            finally:
                os.close(lock)
    raise CosdError(
        Code.CONFLICT,
        f"Some program keeps starting the daemon, now as pid {home.lock.read_text().strip()}. "
        "End that program, and run this again.",
    )


def stop_daemon(home: Home, *, keep_bridges: bool) -> StoppedDaemon | None:
    """Stop the daemon if one runs, and wait for its process to end."""
    process = named = holder.named_in(home.lock)
    if named:  # It may be starting, stopping, or about to bind its socket again.
        tree.wait_until(lambda: is_listening(home.socket) or not tree.is_alive(named), LISTEN_SECONDS)
    stopped = None
    try:
        with Client(home.path, timeout=ANSWER_SECONDS) as client:
            running = client.call(GetDaemon())
            stopped = StoppedDaemon(running.pid, running.clock)
            process = tree.identify(running.pid)
            client.call(StopDaemon(keep_bridges))
    except CosdError as error:
        if error.code not in (Code.NO_DAEMON, Code.TIMEOUT) or (error.code == Code.TIMEOUT and not process):
            raise
        if process:
            _refuse_agents(home)
            teardown.ask_to_exit(process)
    if process is None:
        return stopped
    if not tree.wait_until(lambda: not tree.is_alive(process), STOP_SECONDS):
        raise CosdError(
            Code.TIMEOUT,
            f"The daemon, pid {process.pid}, is still stopping. See {home.log}. "
            f"`kill -9 {process.pid}` loses nothing; then run this again.",
        )
    return stopped or StoppedDaemon(process.pid)


def _take_lock(home: Home) -> int | None:
    """Wait for the home's lock, which another stop may hold. Return None if a daemon has it."""
    lock = None

    def take() -> bool:
        nonlocal lock
        lock = locks.take(home.lock)
        return lock is not None or is_listening(home.socket) or holder.named_in(home.lock) is not None

    if not tree.wait_until(take, STOP_SECONDS):
        raise CosdError(Code.TIMEOUT, f"Another program holds {home.lock}. Let it end, and run this again.")
    if lock is not None:
        os.ftruncate(lock, 0)
    return lock


def _end_processes(home: Home) -> int:
    launches = [*teardown.find(home), *teardown.console(home)]
    remote = remote_records.read(home)
    if launches or remote:
        _refuse_agents(home)
        with contextlib.suppress(OSError):
            home.stopped.touch()
    problems = [tree.describe_survivors(survivors)] if (survivors := teardown.end(launches)) else []
    if remote:
        problems += _end_remote(home, remote)
    if problems:
        raise CosdError(Code.FAILED, f"Not everything has stopped. {' '.join(problems)}")
    teardown.forget_processes(home)  # The next daemon then need not look for them again.
    return len(launches) + len(remote)


def _end_remote(home: Home, launches: dict[str, RemoteLaunch]) -> list[str]:
    from cosd.system.launchers.registry import LauncherRegistry
    from cosd.system.settings.config import LiveConfig
    from cosd.system.settings.hosts import HostBook
    from cosd.system.tokens import Signer

    with contextlib.closing(
        LauncherRegistry(home, LiveConfig(home), Signer(home), HostBook(home))
    ) as registry:
        return registry.end_remote(launches)


def _refuse_agents(home: Home) -> None:
    """Do without a daemon what the daemon does for each request."""
    mark = LaunchMark.of(os.environ)
    is_marked = mark and mark.home == str(home.path) and mark.name != DAEMON
    if os.environ.get("COSD_TOKEN") or is_marked:
        raise CosdError(
            Code.FORBIDDEN,
            "Only the owner may stop the daemon and the members, and your environment is a member's. "
            "Say in your reply what you need; the owner does this.",
        )
