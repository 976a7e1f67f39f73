"""This module runs check commands. Each check has a folder, and a process that outlives the daemon.

A check with a key such as `a7.x` is a part of `a7`, and is aborted with it.
"""

import contextlib
import os
import shutil
import subprocess
import threading
import time

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.internal import RunCheck
from cosd.protocol.plans import CheckResult
from cosd.protocol.values import Process, Worktree
from cosd.system.home import PYTHON, Home
from cosd.system.isolation import isolating, setup_commands
from cosd.system.launchers.check_dir import CheckDir
from cosd.system.process import environment, locks, tree

KEPT_SECONDS = 30 * 86_400


class CheckRequest(Struct, frozen=True):
    """A check's process reads this on stdin."""

    home: str
    check: RunCheck
    env: dict[str, str]
    journal_id: str = ""
    worktree: Worktree | None = None
    """This describes the scratch checkout, if the check runs there."""


class Checks:
    def __init__(self, home: Home, token: str) -> None:
        self._home = home
        self._token = token
        self._starting = threading.Lock()
        self.running: dict[str, Process] = {}
        for lock in home.checks.glob("*/lock"):
            if locks.is_held(lock) and (started := CheckDir(home, lock.parent.name).own_launch()):
                self.running[lock.parent.name] = started.process

    def run(self, check: RunCheck, env: dict[str, str], worktree: Worktree | None = None) -> CheckResult:
        """Run a check and wait for its result.

        A repeated call waits for the same run, and starts no other.
        """
        check_dir = CheckDir(self._home, check.key)
        try:
            if not check_dir.started.read() and (refusal := self._refusal(check, env, worktree)):
                return CheckResult(False, refusal)
            with self._starting:
                check_dir.path.mkdir(parents=True, exist_ok=True)
                child = None
                if not self.is_aborted(check.key) and not check_dir.started.read():
                    child = self._start(check_dir, check, env, worktree)
            if child:
                child.wait()
            locks.wait(check_dir.lock)
        except OSError as error:
            raise CosdError(Code.FAILED, f"It could not be started: {error}.") from None
        verdict = check_dir.verdict.read()
        if verdict is None:
            self._end(check_dir)
        self.running.pop(check.key, None)
        self._forget_old()
        if verdict is None:
            raise CosdError(Code.UNCERTAIN, "Its process was ended before it had a result.")
        return verdict if setup_commands.may_mend(verdict.output) else replace(verdict, advice="")

    def abort(self, key: str) -> None:
        check_dir = CheckDir(self._home, key)
        with self._starting, contextlib.suppress(OSError):
            check_dir.path.mkdir(parents=True, exist_ok=True)
            check_dir.aborted.touch()
        self._end(check_dir)
        for part in [each for each in self.running.copy() if each.startswith(f"{key}.")]:
            self.abort(part)

    def is_aborted(self, key: str) -> bool:
        return any(CheckDir(self._home, each).aborted.exists() for each in (key, key.partition(".")[0]))

    def keys_with(self, part: str) -> list[str]:
        """Return the keys that contain `part`, among checks that run or have ended and are not forgotten."""
        return [folder.name for folder in self._home.checks.glob(f"*{part}*")]

    def forget(self, key: str) -> None:
        """Delete the folder of a check whose result nobody will ask for again."""
        self.running.pop(key, None)
        shutil.rmtree(CheckDir(self._home, key).path, ignore_errors=True)

    def _refusal(self, check: RunCheck, env: dict[str, str], worktree: Worktree | None) -> str:
        worktree = worktree or isolating.worktree_at(self._home, check.cwd)
        return isolating.refusal(worktree, env, check.command) if worktree else ""

    def _start(
        self, check_dir: CheckDir, check: RunCheck, env: dict[str, str], worktree: Worktree | None
    ) -> subprocess.Popen[bytes]:
        own = {environment.MARK: check_dir.mark(0), "COSD_TOKEN": self._token}
        lock = locks.take_after_exit(check_dir.lock)
        if lock is None:
            raise CosdError(Code.UNAVAILABLE, "An earlier process of this check is still ending.")
        try:
            child = subprocess.Popen(
                [*PYTHON, "run-check"],
                cwd=check_dir.path,
                env=environment.for_daemon(os.environ) | own,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[lock],
                start_new_session=True,
            )
        finally:
            os.close(lock)
        process = tree.identify(child.pid)
        assert child.stdin and process
        self.running[check.key] = process
        home = str(self._home.path)
        # The process does nothing before it has read its request, so no check can run unrecorded.
        with contextlib.suppress(BrokenPipeError), child.stdin:
            check_dir.record_launch(0, process)
            request = CheckRequest(
                home, check, env | own | {"COSD_HOME": home}, self._home.journal_id, worktree
            )
            child.stdin.write(msgspec.json.encode(request))
        return child

    def _end(self, check_dir: CheckDir) -> None:
        if started := check_dir.own_launch():
            check_dir.launch_tree(started.process, 0).end(root_last=True)

    def _forget_old(self) -> None:
        with contextlib.suppress(OSError):
            for folder in self._home.checks.iterdir():
                if folder.name not in self.running and time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                    shutil.rmtree(folder)
