"""The process that runs one check command, and leaves its verdict on disk."""

import os
import sys
from pathlib import Path

import msgspec

from cosd.protocol.plans import CheckResult
from cosd.system.home import Home
from cosd.system.launchers.check_dir import CheckDir
from cosd.system.process import environment, tree
from cosd.system.runners.checks import CheckRequest

from .common.children import Children
from .common.shell import run_shell

SAVE_SECONDS = 60
"""A verdict waits this long for space on a full disk, so that the check need not run again."""


def main() -> int:
    given = sys.stdin.buffer.read()
    if not given:
        return 1  # the daemon died before it had recorded this process
    request = msgspec.json.decode(given, type=CheckRequest)
    check_dir = CheckDir(Home(Path(request.home), request.journal_id), request.check.key, inside=True)
    check = request.check
    itself = tree.identify(os.getpid())
    assert itself
    processes = check_dir.process_tree(itself, (environment.MARK, check_dir.mark(0)))
    verdict = run_shell(Children(check_dir), check.command, check.cwd, request.env, check.minutes, processes)
    tree.wait_until(lambda: check_dir.aborted.exists() or _save(check_dir, verdict), SAVE_SECONDS)
    os._exit(0)  # a reader may be blocked on a pipe that some survivor holds


def _save(check_dir: CheckDir, verdict: CheckResult) -> bool:
    try:
        check_dir.verdict.write(verdict)
    except OSError:
        return False
    return True
