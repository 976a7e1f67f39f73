"""This module reads the environment variables that a new terminal of the owner's would have."""

import contextlib
import json
import os
import pwd
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from . import environment, jobs

SECONDS = 10

_PROGRAM = "import json, os, sys; json.dump(dict(os.environ), open(sys.argv[1], 'w'))"
_LINE = """/bin/sh -c 'exec "$COSD_PYTHON" -I -c "$COSD_PROGRAM" "$COSD_OUT"'"""
"""Shells differ on variables and double quotes, but all of them pass single-quoted text on as it is."""


class LoginEnvironment(NamedTuple):
    variables: dict[str, str]
    problem: str = ""
    """If the profile could not be read whole, this clause says why."""


class _Attempt(NamedTuple):
    arguments: tuple[str, ...]
    stdin: str = ""
    shortfall: str = ""


_INTERACTIVE = ("-i", "-l", "-c", _LINE)
_ATTEMPTS = (
    _Attempt(_INTERACTIVE),
    # A profile that execs another shell drops the arguments, and that shell reads commands from stdin.
    # This is not the first attempt, since a profile that asks a question would take the line as the answer.
    _Attempt(_INTERACTIVE, _LINE),
    _Attempt(("-l",), _LINE, "ran no command as an interactive shell, so only part of its profile was read"),
)
_C_SHELL_ATTEMPTS = (_Attempt(("-l",), _LINE),)
"""A C shell takes `-l` only as its sole argument."""


def read() -> LoginEnvironment:
    """Run the owner's login shell. If that fails, the variables are the daemon's own.

    The shell gets no terminal, so a profile that starts tmux cannot attach to one of the owner's sessions.
    """
    own = environment.for_daemon(os.environ)
    shell = own.get("SHELL") or pwd.getpwuid(os.getuid()).pw_shell or "/bin/sh"
    deadline = time.monotonic() + SECONDS
    for attempt in _C_SHELL_ATTEMPTS if shell.endswith("csh") else _ATTEMPTS:
        try:
            found = _run(shell, attempt, own, deadline - time.monotonic())
        except OSError as error:
            return LoginEnvironment(own, f"{shell} could not be started ({error.strerror})")
        if found is not None:
            folders = [*found.get("PATH", "").split(os.pathsep), *own.get("PATH", "").split(os.pathsep)]
            found["PATH"] = os.pathsep.join(dict.fromkeys(filter(None, folders)))
            return LoginEnvironment(found, attempt.shortfall and f"{shell} {attempt.shortfall}")
        if time.monotonic() >= deadline:
            return LoginEnvironment(own, f"{shell} did not finish its profile within {SECONDS} seconds")
    return LoginEnvironment(own, f"{shell} ended before it ran a command")


def _run(shell: str, attempt: _Attempt, own: dict[str, str], seconds: float) -> dict[str, str] | None:
    """Return the shell's variables, or None if the shell ran no command."""
    with tempfile.NamedTemporaryFile() as out:
        with (
            contextlib.suppress(subprocess.TimeoutExpired),
            jobs.start(
                [shell, *attempt.arguments],
                seconds,
                env={**own, "COSD_PYTHON": sys.executable, "COSD_PROGRAM": _PROGRAM, "COSD_OUT": out.name},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                starts_services=True,
            ) as job,
        ):
            job.finish(f"{attempt.stdin}\n".encode() if attempt.stdin else b"")
        try:
            return environment.for_member(json.load(out))
        except ValueError:
            return None
