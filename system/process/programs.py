"""This module runs short-lived programs, with a time limit and without a shell."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence

from cosd.protocol.errors import Code, CosdError

from . import environment, jobs


def plain_environment() -> dict[str, str]:
    """Return variables without cosd's marks, since what a program leaves running is the owner's."""
    return environment.for_daemon(os.environ)


def run(argv: Sequence[str], seconds: float, *, env: Mapping[str, str] | None = None, cwd: str = "/") -> str:
    """Return a program's stdout, or raise CosdError if it is missing, fails or times out.

    The output goes to a file, since a service that the program starts would hold a pipe open.
    """
    env = plain_environment() if env is None else env
    name = " ".join([os.path.basename(argv[0]), *argv[1:2]])
    program = _locate(argv[0], env)
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        try:
            with jobs.start(
                [program, *argv[1:]], seconds, env=env, cwd=cwd, stdout=out, stderr=err, starts_services=True
            ) as job:
                status = job.finish().returncode
        except subprocess.TimeoutExpired:
            raise CosdError(Code.TIMEOUT, f"`{name}` did not end within {seconds:g} s.") from None
        except (OSError, ValueError) as error:
            raise CosdError(Code.FAILED, f"`{name}` could not be run: {error}.") from None
        stdout, stderr = (os.pread(file.fileno(), 2**24, 0).decode(errors="replace") for file in (out, err))
    if status:
        raise CosdError(Code.FAILED, f"`{name}` failed: {(stderr or stdout).strip()[:500] or status}")
    return stdout


def hand_over(argv: Sequence[str], seconds: float) -> None:
    """Start a program that becomes the owner's, and raise CosdError if it fails within `seconds`."""
    env = plain_environment()
    with tempfile.TemporaryFile() as output, contextlib.suppress(subprocess.TimeoutExpired):
        try:
            status = subprocess.Popen(
                [_locate(argv[0], env), *argv[1:]],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=env,
                cwd="/",
                start_new_session=True,
            ).wait(seconds)
        except (OSError, ValueError) as error:
            raise CosdError(Code.FAILED, f"`{argv[0]}` could not be run: {error}.") from None
        if status:
            said = os.pread(output.fileno(), 500, 0).decode(errors="replace").strip()
            raise CosdError(Code.FAILED, f"`{' '.join(argv[:2])}` failed: {said or status}")


def _locate(name: str, env: Mapping[str, str]) -> str:
    if program := shutil.which(name, path=env.get("PATH", os.defpath)):
        return program
    raise CosdError(
        Code.NOT_INSTALLED, f"`{name}` is not on PATH. Install it, then run `cos daemon restart`."
    )
