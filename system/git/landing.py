"""This module lands a member's commits: it rebases them, checks them and fast-forwards the base branch.

The work is done in a scratch worktree of cosd's own, so no member's branch is changed. The base moves once,
and a ref names the result before that. So a landing can be run again after a crash at any point, and it then
skips the checks that it had finished.
"""

import contextlib
import os
import shutil
import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.ops.internal import InspectWorktree, RunCheck, RunLanding
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import jobs
from cosd.system.runners.checks import Checks

from . import placement, switching, worktrees
from .runner import Git, head
from .worktrees import listed, own_ref

TRIES = 3
"""If the base moves while the check runs, the landing starts over, up to this many times in all."""

_FALLBACK_COMMITTER = {"GIT_COMMITTER_NAME": "cosd", "GIT_COMMITTER_EMAIL": "cosd@localhost"}

_turns = defaultdict[Path, threading.Lock](threading.Lock)
"""This daemon's landings wait here for each other. That wait has no time limit, as a check may take hours."""


class _Progress(Struct):
    """The checks that a landing has finished, kept on disk for a run after a crash."""

    subject: tuple[RunLanding, str, str]
    """This is the landing, its base and the tip's tree.

    A repeated rebase changes commit ids, but not trees.
    """
    passed: list[bool]
    """This has a verdict for each commit before the tip, as far as they were checked. The tip has passed."""


class _EndedError(Exception):
    """This ends a landing early, with the finding to report."""

    def __init__(
        self, state: LandingState, text: str, files: tuple[str, ...] = (), *, conflict: bool = False
    ) -> None:
        self.finding = Finding(state, text, files=files[: limits.FILES_LISTED], conflict=conflict)


def land(
    op: RunLanding, home: Home, checks: Checks, env: dict[str, str], stopping: threading.Event
) -> Finding:
    """Run one landing to its end. Only one landing at a time runs in a repository."""
    stop_if_asked = _stopper(op.key, checks, stopping)
    try:
        folder = placement.cosd_folder(op.worktree.repository)
        git = Git(op.worktree.repository, env).cancelled_by(stop_if_asked)
        with _turn(folder, stop_if_asked), git.locked(folder / "landing.lock") as main:
            return _Landing(op, main, folder / "landing", home, checks, env, stop_if_asked).run()
    except _EndedError as ended:
        return ended.finding
    except OSError as error:
        raise CosdError(Code.FAILED, f"{error}. Check the repository's folder, and its disk.") from None


def inspect(op: InspectWorktree, checks: Checks, stopping: threading.Event) -> Finding:
    """Report what a worktree has to land. This can be cancelled as the landing itself can."""
    try:
        return worktrees.Checkout(op.worktree, check=_stopper(op.key, checks, stopping)).inspect()
    except _EndedError as ended:
        return ended.finding


def _stopper(key: str, checks: Checks, stopping: threading.Event) -> Callable[[], None]:
    """Return a function that raises once the work with this key should not go on."""

    def stop_if_asked() -> None:
        if stopping.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping.")
        if checks.is_aborted(key):
            raise _EndedError(LandingState.CANCELLED, "It was cancelled.")

    return stop_if_asked


@contextlib.contextmanager
def _turn(folder: Path, stop_if_asked: Callable[[], None]) -> Iterator[None]:
    turn = _turns[folder]
    while not turn.acquire(timeout=jobs.CHECK_SECONDS):
        stop_if_asked()
    try:
        yield
    finally:
        turn.release()


class _Landing:
    def __init__(
        self,
        op: RunLanding,
        main: Git,
        scratch: Path,
        home: Home,
        checks: Checks,
        env: dict[str, str],
        stop_if_asked: Callable[[], None],
    ) -> None:
        self._op = op
        self._tree = op.worktree
        self._main = main
        self._uncancelled = main.cancelled_by(jobs.go_on)
        """This finds out and records whether the base has moved, which a cancel must not hide."""
        committer = {} if self._uncancelled.passes("var", "GIT_COMMITTER_IDENT") else _FALLBACK_COMMITTER
        self._scratch = main.at(str(scratch), **committer)
        self._home = home
        self._checks = checks
        self._env = env
        self._stop_if_asked = stop_if_asked
        self._key_part = f".{zlib.crc32(os.fsencode(scratch)):x}."
        """This text is in the key of every check that runs in this scratch worktree."""
        self._intent = own_ref(op.worktree, f"intent/{op.commit}")
        self._progress = JsonFile(scratch.with_suffix(".json"), _Progress)

    def run(self) -> Finding:
        for key in self._checks.keys_with(self._key_part):
            self._checks.abort(key)  # A daemon that died left this check behind.
            self._checks.forget(key)
        try:
            return self._landed_already() or self._land()
        except (_EndedError, CosdError):
            if landed := self._landed_already():  # git was ended just after it had moved the base.
                return landed
            raise

    def _landed_already(self) -> Finding | None:
        git = self._uncancelled
        tip = git.commit_of(self._intent)
        return self._landed(tip, "") if git.has(tip, within=head(self._tree.base)) else None

    def _land(self) -> Finding:
        main = self._main
        name = self._tree.base
        for _ in range(TRIES):
            if not (base := main.commit_of(head(name))):
                raise _EndedError(LandingState.BLOCKED, f"The branch {name} is gone. Make it again.")
            tip = self._rebase(base)
            if tip == base:
                self._record(tip)
                return Finding(LandingState.EMPTY, f"{name} has all its changes already.")
            tip, remark = self._checked(base, tip)
            self._stop_if_asked()
            if main.commit_of(head(name)) == base and self._fast_forward(base, tip):
                return self._landed(tip, remark)
        raise _EndedError(LandingState.BLOCKED, f"{name} moved during the check, {TRIES} times in a row.")

    def _rebase(self, base: str) -> str:
        """Put the member's commits on `base` in the scratch worktree, and return the new tip."""
        scratch = self._scratch
        source = self._op.commit
        fork = worktrees.fork_point(self._main, self._tree, source)
        self._check_out(base)
        # A merge may hold the resolution of a conflict, which a rebase would leave out.
        has_merges = scratch("rev-list", "--merges", "--max-count=1", f"{fork}..{source}", f"^{base}")
        if has_merges:
            ran = scratch.run("merge", "--squash", "--ff", source)
        else:
            upstream = base if scratch.has(fork, within=base) else fork
            options = ("--merge", "--no-autosquash", "--no-autostash", "--no-fork-point")
            ran = scratch.run("rebase", *options, "--onto", base, upstream, source)
        if files := scratch.names("diff", "--name-only", "--diff-filter=U"):
            raise _EndedError(
                LandingState.RETURNED,
                f"It conflicts with {self._tree.base} in:\n{listed(files)}\n"
                f"In its worktree, run `git rebase {base[:12]}` and resolve them.",
                files,
                conflict=True,
            )
        if ran.returncode:
            raise scratch.failure(ran)
        if has_merges and scratch.uncommitted():
            own = scratch("rev-list", "--reverse", "--no-merges", source, f"^{base}").split() or [source]
            return self._commit(scratch("write-tree"), base, own)
        return scratch.commit_of("HEAD")

    def _checked(self, base: str, tip: str) -> tuple[str, str]:
        """Check the commits, and return the tip to land with a remark for the report.

        The tip must pass. An earlier commit that fails is folded into the commit after it.
        """
        if not self._op.check:
            return tip, " The room has no check command."
        commits = [tip]
        if self._op.each_commit:
            commits = self._scratch("rev-list", "--reverse", f"{base}..{tip}").split()
        parent = base
        folded = 0
        together: list[str] = []
        for commit, passed in zip(commits, self._verdicts(base, commits), strict=True):
            together.append(commit)
            if passed:
                parent = self._commit(f"{commit}^{{tree}}", parent, together) if folded else commit
                together = []
            else:
                folded += 1
        if not folded:
            return tip, ""
        return parent, f" {folded} of its commits failed the check alone, and went into the next."

    def _verdicts(self, base: str, commits: list[str]) -> list[bool]:
        *earlier, tip = commits
        subject = (self._op, base, self._scratch("rev-parse", f"{tip}^{{tree}}"))
        progress = self._progress.read()
        if progress is None or progress.subject != subject:
            if problem := self._problem(tip):
                text = f"Rebased on {self._tree.base} ({base[:12]}), {problem}"
                raise _EndedError(LandingState.RETURNED, text)
            progress = _Progress(subject, [])
            self._save_progress(progress)
        for commit in earlier[len(progress.passed) :]:
            progress.passed.append(not self._problem(commit))
            self._save_progress(progress)
        return [*progress.passed, True]

    def _save_progress(self, progress: _Progress) -> None:
        with contextlib.suppress(OSError):  # The record only saves time after a crash.
            self._progress.write(progress)

    def _problem(self, commit: str) -> str:
        """Run the set-up and check commands on a commit. Return how it failed, or an empty string."""
        op = self._op
        folder = self._scratch.folder
        self._check_out(commit)
        env = self._env | placement.variables(placement.port_for(self._home, folder), self._tree.repository)
        for what, command in (("set-up command", op.setup), ("check", op.check)):
            self._stop_if_asked()
            if not command:
                continue
            key = f"{op.key}{self._key_part}{os.urandom(4).hex()}"
            try:
                result = self._checks.run(RunCheck(key, "", command, op.minutes, op.member, folder), env)
            finally:
                self._checks.forget(key)
                self._stop_if_asked()
            if not result.passed:
                return f"it fails the {what}, `{command}`:\n{result.output}"
        return ""

    def _check_out(self, commit: str) -> None:
        """Check out a commit over whatever an earlier landing left.

        Ignored files stay, to keep builds quick.
        """
        scratch = self._scratch
        if not (os.path.isdir(scratch.folder) and scratch.passes("rev-parse", "--git-dir")):
            shutil.rmtree(scratch.folder, ignore_errors=True)
            worktrees.add(self._main, "--detach", "--", scratch.folder, commit)
        own = Path(scratch.own_path(""))
        shutil.rmtree(own / "rebase-merge", ignore_errors=True)
        for lock in own.glob("*.lock"):
            lock.unlink()
        if scratch.is_set("core.sparseCheckout"):  # A worktree inherits this from the owner's checkout.
            scratch("sparse-checkout", "disable")
        scratch("checkout", "--quiet", "--force", "--detach", commit)
        scratch("clean", "--quiet", "--force", "--force", "-d")

    def _commit(self, tree: str, parent: str, commits: list[str]) -> str:
        """Make one commit in place of several, with the author of the first and the messages of all."""
        name, email, date = self._scratch("show", "--no-patch", "--format=%an%n%ae%n%aI", commits[0]).split(
            "\n"
        )
        message = self._scratch(
            "log", "--no-walk=unsorted", "--format=%B", "--stdin", stdin="\n".join(commits)
        )
        author = self._scratch.at(GIT_AUTHOR_NAME=name, GIT_AUTHOR_EMAIL=email, GIT_AUTHOR_DATE=date)
        sign = ["-S"] if self._scratch.is_set("commit.gpgSign") else []
        return author("commit-tree", *sign, "-p", parent, tree, stdin=message)

    def _fast_forward(self, base: str, tip: str) -> bool:
        """Move the base branch to `tip`. Return False if someone else has just moved the branch."""
        main = self._main
        name = self._tree.base
        worktrees.forget(main, own_ref(self._tree, "intent/"))
        main("update-ref", self._intent, tip)
        if folder := main.checkout_of(name):
            git = main.at(folder)
            switching.undo_interrupted(git)
            touched = git.names("diff", "--name-only", "--no-renames", base, tip, "--")
            if files := tuple(sorted(set(touched) & set(git.uncommitted()))):
                raise _EndedError(
                    LandingState.BLOCKED,
                    f"It changes files in which {folder} has uncommitted work. "
                    f"Commit or stash that:\n{listed(files)}",
                    files,
                )
            options = ("--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore")
            ran = switching.run(git, base, tip, "merge", "--quiet", *options, tip)
        else:
            git = main
            ran = git.run("fetch", "--quiet", "--no-tags", ".", f"{tip}:{head(name)}")
        if main.has(tip, within=head(name)):
            return True
        if main.commit_of(head(name)) == base:
            raise git.failure(ran)
        return False

    def _landed(self, tip: str, remark: str) -> Finding:
        self._record(tip)
        return Finding(LandingState.LANDED, f"{self._tree.base} is at {tip[:12]}.{remark}", tip)

    def _record(self, tip: str) -> None:
        """Note in refs which of the member's commits landed, and as what. See `worktrees.landed_source`."""
        source = own_ref(self._tree, "source")
        result = own_ref(self._tree, "result")
        self._uncancelled(
            "update-ref", "--stdin", stdin=f"update {source} {self._op.commit}\nupdate {result} {tip}\n"
        )
