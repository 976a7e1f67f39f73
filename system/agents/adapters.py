"""Installs a pinned ACP adapter under cosd's home."""

import os
import shutil
import subprocess
from collections import deque
from collections.abc import Callable

from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home
from cosd.system.process import jobs, locks

from . import versions

INSTALL_SECONDS = 30 * 60


def find_npm(agent: AgentDescription) -> str:
    """Return the npm that can install the adapter, or raise an error if the adapter could not run here."""
    npm = shutil.which("npm")
    if npm is None:
        raise CosdError(
            Code.NOT_INSTALLED,
            f"The adapter for {agent.title} is installed with npm, which is not on PATH. "
            f"Install Node.js {agent.oldest_node} or later, then try again.",
        )
    if problem := versions.node_problem(agent, os.environ):
        raise CosdError(Code.NOT_INSTALLED, f"Nothing was installed. {problem}")
    return npm


def install(home: Home, agent: AgentDescription, on_download: Callable[[int], None]) -> None:
    """Install the adapter, in place of any earlier one.

    It appears whole or not at all, and no package's install script runs.
    """
    npm = find_npm(agent)
    home.prepare()
    home.adapters.mkdir(exist_ok=True)
    lock = locks.take(home.adapters / f".{agent.name}.lock")
    if lock is None:
        raise CosdError(Code.CONFLICT, "Another command is installing this adapter. Wait for it.")
    staging = home.adapters / f".{agent.name}.partial"
    final = home.adapters / agent.name
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=http"]
        _run_npm([npm, "install", "--prefix", str(staging), *flags, agent.package], on_download)
        if not (staging / "node_modules" / ".bin" / agent.program).exists():
            raise CosdError(Code.FAILED, f"npm installed no `{agent.program}`. Check its registry setting.")
        shutil.rmtree(final, ignore_errors=True)
        staging.rename(final)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        os.close(lock)


def _run_npm(argv: list[str], on_download: Callable[[int], None]) -> None:
    downloads = 0
    said = deque[str](maxlen=6)
    try:
        with jobs.start(argv, INSTALL_SECONDS, env=os.environ, cwd=None, stderr=subprocess.STDOUT) as npm:
            for line in npm.lines():
                if line.startswith("npm http"):
                    downloads += 1
                    on_download(downloads)
                elif line.strip():
                    said.append(line.strip())
    except subprocess.TimeoutExpired:
        raise CosdError(
            Code.FAILED,
            f"npm did not install {argv[-1]} within {INSTALL_SECONDS // 60} minutes, and was ended. "
            "Check your connection and try again.",
        ) from None
    if npm.child.returncode:
        raise CosdError(
            Code.FAILED,
            f"npm could not install {argv[-1]}. Check your connection and try again. It said:\n"
            + "\n".join(said),
        )
