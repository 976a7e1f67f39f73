"""`cos daemon` starts, stops, restarts and inspects the daemon."""

import click

from cosd.frontends.cli.common.command import Invocation, command, note
from cosd.frontends.connection import show_progress
from cosd.protocol.client import Client
from cosd.protocol.ops.daemon import GetDaemon
from cosd.protocol.views import DaemonStatus
from cosd.system.daemon import autostart, shutdown

AFTER_A_STOP = (
    "Members will start again with the variables of your login shell. For a key that is set only in this "
    "shell, run `cos update NAME --env`. `cos daemon restart` keeps members running, with their variables."
)


@click.group()
def daemon() -> None:
    """Start, stop, restart or look at the daemon.

    Other commands start the daemon when they need it.
    """


@daemon.add_command
@command(in_room=False)
def start(cos: Invocation) -> None:
    """Start the daemon in the background, unless it is running."""
    _tell_running(cos, cos.client.call(GetDaemon()))


@daemon.add_command
@command(in_room=False)
def stop(cos: Invocation) -> None:
    """Stop the daemon, and end every member's processes.

    This also works with no daemon, and with a damaged journal. The exit code is 0 only if no process is left.
    A round that is running becomes an ask at the next start.
    """
    had_members = any(cos.home.members.glob("*"))
    stopped = shutdown.stop_everything(cos.home)
    if stopped.daemon:
        cos.tell({"pid": stopped.daemon.pid}, f"Stopped the daemon, pid {stopped.daemon.pid}.")
        if had_members and not cos.as_json:
            note(AFTER_A_STOP)
    elif stopped.launches:
        cos.tell({"pid": None}, "No daemon was running. Ended the processes that the last one had left.")
    else:
        cos.tell({"pid": None}, "No daemon is running.")


@daemon.add_command
@command(in_room=False)
def restart(cos: Invocation) -> None:
    """Start a new daemon, as after an upgrade. Members keep working."""
    from cosd.system.settings import config

    config.load(cos.home)  # a new daemon would refuse to start with a bad config
    if stopped := shutdown.stop_daemon(cos.home, keep_bridges=True):
        autostart.start_daemon(cos.home, stopped.clock, show_progress)
    _tell_running(cos, cos.client.call(GetDaemon()))


@daemon.add_command
@command("status", in_room=False)
def daemon_status(cos: Invocation) -> None:
    """Say whether the daemon is running. If it is not, the exit code is 3."""
    with Client(cos.home.path) as client:
        _tell_running(cos, client.call(GetDaemon()))


def _tell_running(cos: Invocation, running: DaemonStatus) -> None:
    said = f"The daemon is running: pid {running.pid}, version {running.version}, home {running.home}."
    cos.tell(running, "\n".join([said, *running.problems]))
