"""This module describes the daemon as a user service: a systemd unit, or a launchd agent."""

import os
import plistlib
import subprocess
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

from cosd.protocol.errors import Code, CosdError
from cosd.system import macos
from cosd.system.home import PYTHON, Home
from cosd.system.process import environment, jobs

_KEPT_VARIABLES = ("PATH", "LANG", "SHELL", "CLAUDE_CONFIG_DIR", "GH_CONFIG_DIR")


class ServiceUnit(NamedTuple):
    """A service's file, and the commands that enable, start and disable the service."""

    path: Path
    content: bytes
    enable: list[list[str]]
    start: list[str]
    disable: list[list[str]]


def unit_for(home: Home, platform: str = sys.platform) -> ServiceUnit:
    """Return this home's own service. Stopping it leaves the daemon's children running."""
    tag = f"{zlib.crc32(os.fsencode(home.path)):08x}"
    env = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    env |= {"COSD_HOME": str(home.path), environment.MARK: environment.daemon_mark(home.path)}
    argv = [*PYTHON, "run-daemon"]
    if platform == "darwin":
        return _launchd(home, tag, argv, env)
    return _systemd(tag, argv, env)


def run(command: list[str]) -> None:
    """Run a command of the service manager, and raise CosdError if it fails."""
    try:
        ran = jobs.run(command, 90, env=os.environ)
        if ran.returncode == 0:
            return
        problem = ran.stderr.decode(errors="replace").strip() or f"status {ran.returncode}"
    except (OSError, subprocess.TimeoutExpired) as error:
        problem = str(error)
    raise CosdError(
        Code.FAILED,
        f"`{' '.join(command)}` failed: {problem}. With no service, any `cos` starts the daemon.",
    )


def _systemd(tag: str, argv: list[str], env: dict[str, str]) -> ServiceUnit:
    name = f"cosd-{tag}.service"
    ctl = ["systemctl", "--user"]
    lines = [
        "[Unit]",
        "Description=cosd, the chief-of-staff daemon",
        "[Service]",
        f"ExecStart={' '.join(map(_quoted, argv))}",
        *(f"Environment={_quoted(f'{key}={value}')}" for key, value in env.items()),
        "KillMode=process",
        "OOMPolicy=continue",
        "Restart=on-failure",
        "RestartSec=1",
        "[Install]",
        "WantedBy=default.target\n",
    ]
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd/user")
    enable = [[*ctl, "daemon-reload"], [*ctl, "enable", name]]
    content = os.fsencode("\n".join(lines))
    return ServiceUnit(
        folder / name, content, enable, [*ctl, "start", name], [[*ctl, "disable", "--now", name]]
    )


def _launchd(home: Home, tag: str, argv: list[str], env: dict[str, str]) -> ServiceUnit:
    label = f"cosd.{tag}"
    domain = f"gui/{os.getuid()}"
    job = macos.launchd_job(label, argv, env, home.path / "cosd.stderr")
    path = Path.home() / "Library/LaunchAgents" / f"{label}.plist"
    enable = [["launchctl", "bootstrap", domain, str(path)]]
    target = f"{domain}/{label}"
    return ServiceUnit(
        path,
        plistlib.dumps(job),
        enable,
        ["launchctl", "kickstart", target],
        [["launchctl", "bootout", target]],
    )


def _quoted(word: str) -> str:
    for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
        word = word.replace(special, escaped)
    return f'"{word}"'
