"""`cos service` installs and removes the systemd or launchd service that keeps the daemon running."""

import contextlib

import click

from cosd.frontends.cli.common.command import Invocation, command
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.daemon import GetDaemon
from cosd.system import macos
from cosd.system.daemon import service, shutdown
from cosd.system.settings import config


@click.group("service")
def service_group() -> None:
    """Have systemd or launchd keep the daemon running."""


@service_group.add_command
@command(in_room=False)
def install(cos: Invocation) -> None:
    """Start the daemon at login, and again after a crash.

    Members keep working during the change.
    """
    config.load(cos.home)
    cos.home.prepare()
    wanted = service.unit_for(cos.home)
    _remove_service(cos, wanted)
    wanted.path.parent.mkdir(parents=True, exist_ok=True)
    wanted.path.write_bytes(wanted.content)
    try:
        for step in wanted.enable:
            service.run(step)
    except CosdError:
        wanted.path.unlink()
        raise
    finally:
        pid = cos.client.call(GetDaemon()).pid
    said = f"Installed {wanted.path}. The daemon is pid {pid}."
    if macos.IS_MACOS:
        said += f" {macos.folder_access_advice()}"
    else:
        said += " To have it run while you are logged out, run `loginctl enable-linger`."
    cos.tell({"path": str(wanted.path), "pid": pid}, said)


@service_group.add_command
@command(in_room=False)
def uninstall(cos: Invocation) -> None:
    """Go back to a daemon that starts on first use.

    Members keep working during the change.
    """
    installed = service.unit_for(cos.home)
    if not installed.path.exists():
        cos.tell({"path": None}, "No service is installed for this home.")
        return
    if _remove_service(cos, installed):
        cos.client.call(GetDaemon())
    cos.tell({"path": str(installed.path)}, f"Removed {installed.path}.")


def _remove_service(cos: Invocation, installed: service.ServiceUnit) -> bool:
    """Stop the daemon, and remove the service if it is installed. Return whether a daemon was running."""
    was_running = shutdown.stop_daemon(cos.home, keep_bridges=True) is not None
    cos.client.close()
    if installed.path.exists():
        for step in installed.disable:
            with contextlib.suppress(CosdError):  # the service manager may not know of the unit
                service.run(step)
    installed.path.unlink(missing_ok=True)
    return was_running
