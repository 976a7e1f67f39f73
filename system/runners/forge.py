"""This module runs one job with a forge, in a bridge process that ends with the job."""

import os
import subprocess
import threading
import zlib

import msgspec
from msgspec import Struct

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.forges import ForgeTrouble
from cosd.protocol.ops.branches.pulls import RunForgeJob
from cosd.protocol.pulls import AnyForgeJob, ForgeResult, ForgeSite, PostJob
from cosd.system.home import PYTHON, Home
from cosd.system.process import environment, jobs, locks

SECONDS = 3600
"""A push may upload large files. Each of a job's requests and git commands has a shorter limit."""


class ForgeRequest(Struct, frozen=True):
    """A forge's bridge reads this on stdin, so that no token is in its command line."""

    site: ForgeSite
    job: AnyForgeJob
    cache: str
    env: dict[str, str]


def run(
    home: Home, op: RunForgeJob, env: dict[str, str], stopping: threading.Event, again: bool
) -> ForgeResult:
    """Run a job once no other job of its repository is running, since they all write the same refs."""
    if again and isinstance(op.job, PostJob):
        # The forge may still be storing the comment, and would not list it yet.
        return ForgeResult(
            ForgeTrouble("down", "cosd stopped while it posted an answer, and will look for it.")
        )

    def stop_if_asked() -> None:
        if stopping.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping.")

    name = f"{zlib.crc32(os.fsencode(op.site.worktree.repository)):08x}"
    request = ForgeRequest(op.site, op.job, str(home.forges / "cache"), env)
    own = environment.for_daemon(os.environ)
    own[environment.MARK] = environment.launch_mark(home.path, f"{environment.NOBODY}forge", 0)
    try:
        home.forges.mkdir(mode=0o700, exist_ok=True)
        with (
            locks.holding(home.forges / f"{name}.lock", stop_if_asked) as lock,
            jobs.start([*PYTHON, "run-forge"], SECONDS, env=own, check=stop_if_asked, holding=(lock,)) as job,
        ):
            ran = job.finish(msgspec.json.encode(request))
    except subprocess.TimeoutExpired:
        return ForgeResult(
            ForgeTrouble("down", f"The work with the forge took over {SECONDS // 60} minutes.")
        )
    except OSError as error:
        return ForgeResult(ForgeTrouble("down", f"The forge's bridge could not be started: {error}."))
    if ran.returncode < 0:
        return ForgeResult(ForgeTrouble("down", f"The forge's bridge was ended by signal {-ran.returncode}."))
    if ran.returncode:
        raise RuntimeError(f"The forge's bridge failed:\n{ran.stderr.decode(errors='replace')[-4000:]}")
    return msgspec.json.decode(ran.stdout, type=ForgeResult)
