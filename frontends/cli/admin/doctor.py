"""`cos doctor` says what is wrong, and which command mends it.

Each check returns a description of what it found, or raises an error that says what to do.
"""

import contextlib
import functools
import importlib.metadata
import os
import shutil
import signal
import sys
from collections.abc import Callable

import click
from rich.console import RenderableType
from rich.text import Text

from cosd.frontends.cli.chats.channel import try_channel
from cosd.frontends.cli.common.command import Invocation, command
from cosd.frontends.connection import show_progress
from cosd.frontends.display import widgets
from cosd.protocol import limits
from cosd.protocol.chats import LOCAL
from cosd.protocol.chief import ROOM
from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.chief import GetChief
from cosd.protocol.ops.daemon import GetDaemon
from cosd.protocol.ops.roster import GetMember
from cosd.protocol.values import MemberKind, View
from cosd.system import macos
from cosd.system.agents import readiness, resolve
from cosd.system.daemon import autostart, service, shutdown
from cosd.system.sessions import desktop
from cosd.system.settings import config
from cosd.system.storage import disk_reserve, integrity

from .trial import try_round

ANSWER_SECONDS = 5


class Diagnosis(View, frozen=True):
    name: str
    ok: bool
    detail: str


@command(in_room=False)
@click.option(
    "--rebuild",
    is_flag=True,
    help="First restart the daemon, and compute the journal's derived tables anew. Members keep working.",
)
def doctor(cos: Invocation, rebuild: bool) -> int:
    """Check the home, the daemon, the ACP bridge, the channels, notifications and the agents.

    The bridge is tried with a scripted agent in a temporary home, which needs no account. The exit code is
    1 if cosd itself has a problem. An agent that is missing, or not at the tested version, is only reported.
    """
    for number in (signal.SIGTERM, signal.SIGHUP):  # so that the trial's processes are still ended
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    if rebuild:
        _rebuild(cos)
    checks = [_run(name, check, cos) for name, check in _CHECKS.items()]
    settings = config.Config()
    with contextlib.suppress(CosdError):
        settings = config.load(cos.home)
    checks += [
        _run(f"channel {name}", functools.partial(try_channel, name=name, restart=False), cos)
        for name in settings.channel_configs
        if name in settings.channels or name == settings.chat_policy.channel != LOCAL
    ]
    if settings.sessions.notify:
        checks.append(_run("notifications", _notifications, cos))
    if macos.IS_MACOS and service.unit_for(cos.home).path.exists():
        checks.append(Diagnosis("service", True, macos.folder_access_advice()))
    agents = readiness.examine_agents(cos.home, settings, os.environ)
    healthy = all(check.ok for check in checks)
    cos.show({"ok": healthy, "checks": checks, "agents": agents}, lambda: _layout(checks, agents))
    return 0 if healthy else 1


def _rebuild(cos: Invocation) -> None:
    config.load(cos.home)  # a new daemon would refuse to start with a bad config
    cos.home.prepare()
    cos.home.rebuild.touch()
    stopped = shutdown.stop_daemon(cos.home, keep_bridges=True)
    clock = stopped.clock if stopped else "real"
    autostart.start_daemon(cos.home, clock, show_progress)


def _run(name: str, check: Callable[[Invocation], str], cos: Invocation) -> Diagnosis:
    try:
        return Diagnosis(name, True, check(cos))
    except (CosdError, OSError) as problem:
        return Diagnosis(name, False, str(problem))


def _home(cos: Invocation) -> str:
    cos.home.prepare()
    free = shutil.disk_usage(cos.home.path).free
    if free < 2 * disk_reserve.RESERVE_BYTES:
        raise CosdError(Code.STORAGE, f"The disk that holds {cos.home.path} is full. Free some space.")
    return f"{cos.home.path}, private, {free // limits.MIB:,} MiB free"


def _config(cos: Invocation) -> str:
    config.load(cos.home)
    return str(cos.home.config) if cos.home.config.exists() else "no config.toml, so the defaults hold"


def _daemon(cos: Invocation) -> str:
    cos.client.connect().close()  # starts the daemon if need be, which may take longer than an answer
    cos.client.timeout = ANSWER_SECONDS
    try:
        daemon = cos.client.call(GetDaemon())
    except CosdError as error:
        if error.code != Code.TIMEOUT:
            raise
        pid = cos.home.lock.read_text().strip()
        raise CosdError(error.code, f"Pid {pid} does not answer. `kill -9 {pid}` loses nothing.") from None
    if daemon.version != importlib.metadata.version("cosd"):
        raise CosdError(
            Code.STALE, f"It is version {daemon.version}, unlike `cos`. Run `cos daemon restart`."
        )
    if daemon.problems:
        raise CosdError(Code.FAILED, " ".join(daemon.problems))
    return f"pid {daemon.pid}, version {daemon.version}, log in {cos.home.log}"


def _socket(cos: Invocation) -> str:
    cos.client.connect().close()
    return cos.home.socket


def _journal(cos: Invocation) -> str:
    path = cos.home.journal
    if not path.exists():
        return "none yet"
    integrity.check(path, whole=True)
    if is_listening(cos.home.socket) and not integrity.has_sound_derived_tables(path, whole=True):
        raise CosdError(
            Code.STORAGE, "Its derived tables are damaged. Nothing is lost: run `cos doctor --rebuild`."
        )
    return f"{path}, sound"


def _chief(cos: Invocation) -> str:
    """Say how the Chief's shell is guarded. A gap is no fault of cosd's, so this check still passes."""
    status = cos.client.call(GetChief())
    if status.kind != "member":
        return f"the terminal {status.id}; a hook guards its shell" if status.running else "none is running"
    with cos.client.twin(room=ROOM) as client:
        member = client.call(GetMember(status.member or ""))
    agents = {agent.name: agent.base for agent in resolve.all_agents(config.load(cos.home))}
    base = agents.get(member.agent or "")
    mode = (member.mode or "").lower().rpartition("#")[2]  # Copilot's modes are URLs
    never_asks = mode in (base.unasking_modes if base else _NEVER_ASKS)
    if base and base.has_guard_hook:
        guard = "a hook guards its shell"
    elif member.kind is MemberKind.ACP and not never_asks:
        guard = "the shell guard sees only the commands for which it asks permission"
    else:
        guard = "it offers neither a hook nor permission requests, so its shell is NOT guarded"
    return f"the member {member.id}; {guard}"


def _notifications(cos: Invocation) -> str:
    """Send a desktop notification. A machine may well have no desktop, so this check always passes."""
    try:
        if not desktop.notify("cosd", "`cos doctor` is trying a notification."):
            return "none are shown, since no program for them is on PATH"
    except CosdError as failure:
        return f"none are shown, since {failure.message}"
    return f"one was sent. {macos.NOTIFICATION_ADVICE}" if macos.IS_MACOS else "one was sent"


_NEVER_ASKS = ("agent", "agent-full-access", "yolo", "bypasspermissions")
"""A program that cosd does not know is taken not to ask in these modes."""

_CHECKS = {
    "home": _home,
    "config": _config,
    "daemon": _daemon,
    "socket": _socket,
    "journal": _journal,
    "chief": _chief,
    "bridge": lambda cos: try_round(),
}


def _layout(checks: list[Diagnosis], agents: list[readiness.AgentReadiness]) -> RenderableType:
    found = Text("ok", "green")
    bad = Text("PROBLEM", "bold red")
    rows = [(found if check.ok else bad, check.name, check.detail) for check in checks]
    for agent in agents:
        is_tested = agent.version == agent.tested_version
        program = (
            f"{agent.program}, version {agent.version}" if agent.version and is_tested else agent.program
        )
        if not agent.installed:
            state = Text("missing", "yellow")
        elif agent.runnable is False:
            state = Text("unusable", "yellow")
        else:
            state = found if is_tested else Text("untested", "yellow")
        rows.append((state, agent.name, ". ".join(filter(None, [program, agent.fix]))))
    return widgets.table(*rows)
