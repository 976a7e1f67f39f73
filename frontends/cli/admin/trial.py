"""For `cos doctor`, this module runs one round through the installed ACP bridge and MCP server.

The round runs in a temporary home, with the scripted agent in `trial_agent.py`.
"""

import contextlib
import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import GetProgress
from cosd.protocol.ops.roster import GetMember, Invite
from cosd.protocol.values import AskKind, Outcome
from cosd.system.home import PYTHON, Home
from cosd.system.process import environment, tree

from . import trial_agent

LIMIT_SECONDS = 90
"""The round takes a few seconds on an idle machine, and ten times as long on an overloaded one."""

_LIBRARIES = ("pyzmq", "mcp")
_AGENT = (sys.executable, "-I", trial_agent.__file__)
_CONFIG = "[sessions]\ndiscover = false\nnotify = false\n"
"""The temporary daemon neither looks at the user's sessions nor notifies their desktop."""

_EXCEPTION = re.compile(r"^Traceback .*\n(?:[ \t].*\n)+(.+)", re.MULTILINE)


def try_round() -> str:
    """Say what worked, or raise an error with the cause and the next step."""
    with tempfile.TemporaryDirectory(prefix="cosd-doctor-") as name:
        home = Home.find(Path(name, "home"))
        deadline = time.monotonic() + LIMIT_SECONDS
        env = environment.for_daemon(os.environ) | {"COSD_HOME": str(home.path), "TMPDIR": name}
        try:
            with _daemon(home, env, deadline), Client(home.path, room="trial", token="") as client:
                _run_round(client, Invite("scripted", acp=_AGENT, cwd=name, task="Begin.", env=env), deadline)
        except CosdError as error:
            raise CosdError(Code.FAILED, _explain(error, home)) from None
    return f"a scripted agent's round worked, with {_versions()}"


@contextlib.contextmanager
def _daemon(home: Home, env: dict[str, str], deadline: float) -> Iterator[None]:
    """Run a daemon, and afterwards end it and all that it started, even if they no longer answer."""
    home.prepare()
    home.config.write_text(_CONFIG, encoding="utf-8")
    with (home.path / "stderr.log").open("wb") as log:
        child = subprocess.Popen(
            [*PYTHON, "run-daemon"],
            cwd="/",
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    process = tree.identify(child.pid)
    assert process
    try:
        tree.wait_until(
            lambda: is_listening(home.socket) or child.poll() is not None, _seconds_left(deadline)
        )
        if not is_listening(home.socket):
            raise CosdError(Code.FAILED if child.returncode else Code.TIMEOUT, "The daemon did not start.")
        yield
    finally:
        # Every process of the trial inherits this TMPDIR, so an orphan is found too.
        tree.ProcessTree(process, ("TMPDIR", env["TMPDIR"]), lambda variables: False).end()
        child.poll()


def _run_round(client: Client, invite: Invite, deadline: float) -> None:
    client.timeout = _seconds_left(deadline)
    invited = client.call(invite)
    assert invited.first_task
    read = GetProgress(invited.first_task.task)
    while True:
        progress = client.until(
            read, lambda progress: progress.finished or progress.asks, _seconds_left(deadline)
        )
        if progress.finished:
            break
        ask = progress.asks[0]
        if ask.kind is not AskKind.APPROVAL:
            raise CosdError(Code.FAILED, ask.text)
        client.answer(ask.code, "yes")
    reply = progress.replies[-1]
    if reply.outcome is not Outcome.DONE or reply.text != trial_agent.SUCCESS:
        raise CosdError(Code.FAILED, reply.error or reply.text or "The agent's reply did not arrive.")
    usage = client.call(GetMember(invited.id)).usage
    counted = (usage.input_tokens, usage.output_tokens) if usage else None
    if counted != (trial_agent.TOKENS_IN, trial_agent.TOKENS_OUT):
        raise CosdError(Code.FAILED, "The tokens that the agent reported were not counted.")


def _seconds_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


def _explain(error: CosdError, home: Home) -> str:
    """The logs are removed with the home, so the message quotes their first exception."""
    logs = "\n".join(path.read_text(errors="replace") for path in sorted(home.path.rglob("*.log")))
    reinstall = "reinstall cosd with `uv tool upgrade --reinstall cosd` or `pipx reinstall cosd`"
    cause = error.message
    next_step = f"To mend it, {reinstall}"
    if exception := _EXCEPTION.search(logs):
        cause = exception[1]
    elif error.code == Code.TIMEOUT:
        cause = f"It did not end within {LIMIT_SECONDS} s"
        next_step = f"If the machine is overloaded, try again. Otherwise {reinstall}"
    return (
        f"A scripted agent's round failed, so real agents' rounds will too. {cause.rstrip('.')}. "
        f"Installed: {_versions()}. {next_step}. If that does not help, report this message as a bug."
    )


def _versions() -> str:
    return " and ".join(f"{library} {_version(library)}" for library in _LIBRARIES)


def _version(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return "(missing)"
