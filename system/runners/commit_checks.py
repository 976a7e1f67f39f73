"""This module runs a room's set-up and check commands on one commit, in the scratch checkout."""

import contextlib
import os
import zlib
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.ops.internal import CheckCommit, RunCheck, RunLanding
from cosd.protocol.plans import CheckResult
from cosd.system.git import gitlinks, ignored_files, placement, submodules
from cosd.system.git.scratch import Scratch
from cosd.system.git.worktrees import listed
from cosd.system.home import Home
from cosd.system.isolation import setup_commands

from . import scratch_files
from .checks import Checks


class CommitVerdict(NamedTuple):
    passed: bool
    text: str
    """This names the commit. For a failure, it is the rest of a sentence that begins with "It"."""


class CommitChecker:
    def __init__(
        self,
        op: RunLanding | CheckCommit,
        scratch: Scratch,
        home: Home,
        checks: Checks,
        env: dict[str, str],
        stop_if_asked: Callable[[], None],
    ) -> None:
        self._op = op
        self.scratch = scratch
        self._home = home
        self._checks = checks
        self._env = env
        self.stop_if_asked = stop_if_asked
        named = os.path.join(op.worktree.repository, ".cosd", "landing")
        self._key_part = f".{zlib.crc32(os.fsencode(named)):x}."
        """This text is in the key of every check that runs for this repository, as in earlier releases."""

    def end_leftovers(self) -> None:
        """End the checks that a daemon left behind when it died."""
        for key in self._checks.keys_with(self._key_part):
            self._checks.abort(key)
            self._checks.forget(key)

    def check(self, commit: str) -> CommitVerdict:
        op, tree = self._op, self._op.worktree
        git = self.scratch.git
        self.scratch.check_out(commit)
        sources = (tree.path, tree.origin or tree.repository)
        for source in sources:
            with contextlib.suppress(CosdError):  # The set-up command may still get them from their origin.
                submodules.fill(git, source)
        gitlinks.reset_populated(git, sources)
        scratch_files.clean(git)
        files = tree.files if op.files is None else op.files
        ignored_files.copy_in(tree.repository, git.folder, files, self._env, origin=tree.origin)
        if op.setup and not (result := self._run(op.setup)).passed:
            return _failure("set-up command", op.setup, commit, result)
        with scratch_files.noting_changes(git) as changed:
            result = self._run(op.check)
        if not result.passed:
            return _failure("check", op.check, commit, result)
        if not all(map(setup_commands.is_lock_file, changed)):
            return _passed_on_other_files(op.check, commit, changed)
        changes = " with the set-up command's changes" if op.setup and result.uncommitted else ""
        sentences = [f"The check passed on commit {commit[:12]}{changes}.", *result.caveats]
        if changed:
            sentences.append(
                f"The check changed {', '.join(changed)}, so it may have used other versions of packages "
                "than the commit names."
            )
        return CommitVerdict(True, " ".join(sentences))

    def _run(self, command: str) -> CheckResult:
        op = self._op
        folder = self.scratch.git.folder
        env = self._env | placement.variables(placement.port_for(self._home, folder), op.worktree.repository)
        tree = replace(op.worktree, path=folder, setup=op.setup)
        self.stop_if_asked()
        key = f"{op.key}{self._key_part}{os.urandom(4).hex()}"
        try:
            return self._checks.run(RunCheck(key, "", command, op.minutes, op.member, folder), env, tree)
        finally:
            self._checks.forget(key)
            self.stop_if_asked()


def _passed_on_other_files(command: str, commit: str, changed: list[str]) -> CommitVerdict:
    return CommitVerdict(
        False,
        f"is changed by the check, `{command}`, so the check's pass does not hold for commit {commit[:12]}. "
        f"The check changed these tracked files:\n{listed(changed)}\n"
        "Run the check in the worktree, and commit its changes. If it changes them on every run, stop "
        "tracking them, or have the owner set a check that only reads them.",
    )


def _failure(what: str, command: str, commit: str, result: CheckResult) -> CommitVerdict:
    lines = (
        f"fails the {what}, `{command}`, on commit {commit[:12]}:",
        result.output,
        *result.caveats,
        result.advice,
    )
    return CommitVerdict(False, "\n".join(filter(None, lines)))
