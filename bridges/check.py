"""The process that runs one check command, and leaves its verdict on disk."""

import contextlib
import os
import sys
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.plans import CheckResult
from cosd.system.git.repository import checkout_root
from cosd.system.git.runner import Git
from cosd.system.home import Home
from cosd.system.isolation.isolating import Isolation, isolate, worktree_at
from cosd.system.launchers.check_dir import CheckDir
from cosd.system.process import environment, tree
from cosd.system.runners.checks import CheckRequest

from .common.children import Children
from .common.shell import run_shell

GIT_SECONDS = 60

SAVE_SECONDS = 60
"""A verdict waits this long for space on a full disk, so that the check need not run again."""


def main() -> int:
    given = sys.stdin.buffer.read()
    if not given:
        return 1  # the daemon died before it had recorded this process
    request = msgspec.json.decode(given, type=CheckRequest)
    home = Home(Path(request.home), request.journal_id)
    check_dir = CheckDir(home, request.check.key, inside=True)
    itself = tree.identify(os.getpid())
    assert itself
    processes = check_dir.process_tree(itself, (environment.MARK, check_dir.mark(0)))
    verdict = _run(home, request, Children(check_dir), processes)
    tree.wait_until(lambda: check_dir.aborted.exists() or _save(check_dir, verdict), SAVE_SECONDS)
    os._exit(0)  # a reader may be blocked on a pipe that some survivor holds


def _run(home: Home, request: CheckRequest, children: Children, processes: tree.ProcessTree) -> CheckResult:
    check = request.check
    isolation = Isolation(request.env)
    if worktree := request.worktree or worktree_at(home, check.cwd):
        try:
            isolation = isolate(home, worktree, request.env, check.command)
        except OSError as error:
            return CheckResult(
                False, f"Its environment could not be made: {error}. Check the disk of cosd's home."
            )
    commit, uncommitted = _checked_out(check.cwd, request.env)
    result = run_shell(children, check.command, check.cwd, isolation.env, check.minutes, processes)
    advice = "" if result.passed else " ".join(isolation.advice)
    caveats = tuple(isolation.caveats)
    return replace(result, commit=commit, uncommitted=uncommitted, caveats=caveats, advice=advice)


def _checked_out(cwd: str, env: dict[str, str]) -> tuple[str, bool]:
    """Return a folder's commit, and whether it has uncommitted changes. Both are empty outside git."""
    with contextlib.suppress(CosdError):
        if root := checkout_root(cwd):
            git = Git(root, env).within(GIT_SECONDS)
            return git.commit_of("HEAD"), bool(git.uncommitted())
    return "", False


def _save(check_dir: CheckDir, verdict: CheckResult) -> bool:
    try:
        check_dir.verdict.write(verdict)
    except OSError:
        return False
    return True
