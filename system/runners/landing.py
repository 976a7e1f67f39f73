"""This module lands a member's commits: it rebases them, checks them and fast-forwards the base branch.

The work is done in the scratch checkout, so no member's branch is changed. The base moves once, and a ref
names the result before that. So a landing can be run again after a crash at any point, and it then skips the
checks that it had finished.
"""

import contextlib
import os
import threading
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.ops.internal import CheckCommit, InspectWorktree, RunLanding
from cosd.system.git import gitlinks, scratch, submodules, switching, worktrees
from cosd.system.git.repository import git_folder
from cosd.system.git.runner import Git, head
from cosd.system.git.worktrees import listed, own_ref
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import jobs

from .checks import Checks
from .commit_checks import CommitChecker
from .stopping import EndedError, stopper

TRIES = 3
"""If the base moves while the check runs, the landing starts over, up to this many times in all."""

_FALLBACK_COMMITTER = {"GIT_COMMITTER_NAME": "cosd", "GIT_COMMITTER_EMAIL": "cosd@localhost"}

_NO_CHECK = "The room has no check command."

_UNVERIFIED = "--no-verify-signatures"
"""`merge.verifySignatures` is meant for other people's commits, and would refuse those that cosd rebased."""

_UNFINISHED = {
    "rebase-merge/head-name": ("rebase", "Finish it with `git rebase --continue` or `git rebase --abort`"),
    "rebase-apply/head-name": ("rebase", "Finish it with `git rebase --continue` or `git rebase --abort`"),
    "BISECT_START": ("bisect", "Finish it with `git bisect reset`"),
}
"""While HEAD is detached for a rebase or a bisect, git names the branch in one of these files."""


class _Progress(Struct):
    """The checks that a landing has finished, kept on disk for a run after a crash."""

    subject: tuple[RunLanding, str, str]
    """This is the landing, its base and the tip's tree.

    A repeated rebase changes commit ids, but not trees.
    """
    passed: list[bool]
    """This has a verdict for each commit before the tip, as far as they were checked. The tip has passed."""
    tip: str
    """The tip had this id when it was checked."""
    verdict: str


def land(
    op: RunLanding, home: Home, checks: Checks, env: dict[str, str], stopping: threading.Event
) -> Finding:
    """Run one landing to its end. Only one landing or check of a commit at a time runs in a repository."""
    return _in_scratch(op, home, checks, env, stopping, lambda checker: _Landing(op, checker).run())


def check_commit(
    op: CheckCommit, home: Home, checks: Checks, env: dict[str, str], stopping: threading.Event
) -> Finding:
    """Check one commit as it is, without rebasing it or moving any branch."""

    def check(checker: CommitChecker) -> Finding:
        if not (commit := checker.scratch.main.commit_of(op.commit)):
            text = f"The repository has no commit {op.commit[:12]}. Commit the work again."
            return Finding(LandingState.RETURNED, text)
        if not op.check:
            return Finding(LandingState.QUEUED, _NO_CHECK, commit)
        passed, verdict = checker.check(commit)
        if passed:
            return Finding(LandingState.QUEUED, verdict, commit)
        return Finding(LandingState.RETURNED, f"It {verdict}")

    return _in_scratch(op, home, checks, env, stopping, check)


def inspect(op: InspectWorktree, checks: Checks, env: dict[str, str], stopping: threading.Event) -> Finding:
    """Report what a worktree has to land. This can be cancelled as the landing itself can."""
    try:
        return worktrees.Checkout(op.worktree, env, check=stopper(op.key, checks, stopping)).inspect()
    except EndedError as ended:
        return ended.finding


def _in_scratch(
    op: RunLanding | CheckCommit,
    home: Home,
    checks: Checks,
    env: dict[str, str],
    stopping: threading.Event,
    work: Callable[[CommitChecker], Finding],
) -> Finding:
    stop_if_asked = stopper(op.key, checks, stopping)
    try:
        git = Git(op.worktree.repository, env).cancelled_by(stop_if_asked)
        with scratch.using(home, git, stop_if_asked) as checkout:
            checker = CommitChecker(op, checkout, home, checks, env, stop_if_asked)
            checker.end_leftovers()
            return work(checker)
    except EndedError as ended:
        return ended.finding
    except OSError as error:
        raise CosdError(Code.FAILED, f"{error}. Check the repository's folder, and its disk.") from None


class _Landing:
    def __init__(self, op: RunLanding, checker: CommitChecker) -> None:
        self._op = op
        self._tree = replace(op.worktree, remote="")
        """A landing moves the local base, even if the worktree follows a remote's."""
        self._checker = checker
        self._scratch = checker.scratch
        self._main = self._scratch.main
        self._uncancelled = self._main.cancelled_by(jobs.go_on)
        """This finds out and records whether the base has moved, which a cancel must not hide."""
        committer = {} if self._uncancelled.passes("var", "GIT_COMMITTER_IDENT") else _FALLBACK_COMMITTER
        self._git = self._scratch.git.at(**committer)
        self._intent = own_ref(op.worktree, f"intent/{op.commit}")
        self._old_base = own_ref(op.worktree, "old-base")
        self._progress = JsonFile(self._scratch.progress, _Progress)

    def run(self) -> Finding:
        try:
            return self._landed_already() or self._land()
        except (EndedError, CosdError):
            if landed := self._landed_already():  # git was ended just after it had moved the base.
                return landed
            raise

    def _landed_already(self) -> Finding | None:
        git = self._uncancelled
        tip = git.commit_of(self._intent)
        if not git.has(tip, within=head(self._tree.base)):
            return None
        progress = self._progress.read()
        return self._landed(
            tip, _verdict(progress, tip) if progress and progress.subject[0] == self._op else ""
        )

    def _land(self) -> Finding:
        main = self._main
        name = self._tree.base
        for _ in range(TRIES):
            if not (base := main.commit_of(head(name))):
                raise EndedError(LandingState.BLOCKED, worktrees.base_is_gone(self._tree))
            tip = self._rebase(base)
            if tip == base:
                self._record(tip)
                return Finding(LandingState.EMPTY, f"{name} has all its changes already.")
            self._refuse_nested_repositories(base, tip)
            tip, remark = self._checked(base, tip)
            self._checker.stop_if_asked()
            if main.commit_of(head(name)) == base and self._fast_forward(base, tip):
                return self._landed(tip, remark)
        raise EndedError(LandingState.BLOCKED, f"{name} moved during the check, {TRIES} times in a row.")

    def _rebase(self, base: str) -> str:
        """Put the member's commits on `base` in the scratch checkout, and return the new tip."""
        git = self._git
        source = self._op.commit
        fork = worktrees.fork_point(self._main, self._tree, source)
        self._scratch.check_out(base)
        # A merge may hold the resolution of a conflict, which a rebase would leave out.
        has_merges = git("rev-list", "--merges", "--max-count=1", f"{fork}..{source}", f"^{base}")
        if has_merges:
            ran = git.run("merge", "--squash", "--ff", _UNVERIFIED, source)
        else:
            upstream = base if git.has(fork, within=base) else fork
            options = ("--merge", "--no-autosquash", "--no-autostash", "--no-fork-point")
            ran = git.run("rebase", *options, "--onto", base, upstream, source)
        if files := git.names("diff", "--name-only", "--diff-filter=U"):
            raise EndedError(
                LandingState.RETURNED,
                f"It conflicts with {self._tree.base} in:\n{listed(files)}\n"
                f"In its worktree, run `git rebase {base[:12]}` and resolve them.",
                files,
                conflict=True,
            )
        if ran.returncode:
            raise git.failure(ran)
        if has_merges and git("write-tree") != git("rev-parse", f"{base}^{{tree}}"):
            own = git("rev-list", "--reverse", "--no-merges", source, f"^{base}").split() or [source]
            return self._commit(git("write-tree"), base, own)
        return git.commit_of("HEAD")

    def _refuse_nested_repositories(self, base: str, tip: str) -> None:
        if folders := gitlinks.undeclared(self._git, base, tip):
            raise EndedError(
                LandingState.RETURNED,
                f"These folders are git repositories of their own, so the commits lack their files:\n"
                f"{listed(folders)}\nFor each, move FOLDER/.git out of the worktree, run "
                "`git rm --cached FOLDER` and `git add FOLDER`, and commit.",
                folders,
            )

    def _checked(self, base: str, tip: str) -> tuple[str, str]:
        """Check the commits, and return the tip to land with a remark for the report.

        The tip must pass. An earlier commit that fails is folded into the commit after it.
        """
        if not self._op.check:
            return tip, _NO_CHECK
        commits = [tip]
        if self._op.each_commit:
            commits = self._git("rev-list", "--reverse", f"{base}..{tip}").split()
        progress = self._check_each(base, commits)
        parent = base
        folded = 0
        together: list[str] = []
        for commit, passed in zip(commits, [*progress.passed, True], strict=True):
            together.append(commit)
            if passed:
                parent = self._commit(f"{commit}^{{tree}}", parent, together) if folded else commit
                together = []
            else:
                folded += 1
        remark = _verdict(progress, parent)
        if folded:
            remark += f" {folded} of its commits failed the check alone, and went into the next."
        return parent, remark

    def _check_each(self, base: str, commits: list[str]) -> _Progress:
        *earlier, tip = commits
        subject = (self._op, base, self._git("rev-parse", f"{tip}^{{tree}}"))
        progress = self._progress.read()
        if progress is None or progress.subject != subject:
            passed, verdict = self._checker.check(tip)
            if not passed:
                text = f"Rebased on {self._tree.base} ({base[:12]}), it {verdict}"
                raise EndedError(LandingState.RETURNED, text)
            progress = _Progress(subject, [], tip, verdict)
            self._save_progress(progress)
        for commit in earlier[len(progress.passed) :]:
            progress.passed.append(self._checker.check(commit).passed)
            self._save_progress(progress)
        return progress

    def _save_progress(self, progress: _Progress) -> None:
        with contextlib.suppress(OSError):  # The record only saves time after a crash.
            self._progress.write(progress)

    def _commit(self, tree: str, parent: str, commits: list[str]) -> str:
        """Make one commit in place of several, with the author of the first and the messages of all."""
        name, email, date = self._git("show", "--no-patch", "--format=%an%n%ae%n%aI", commits[0]).split("\n")
        message = self._git("log", "--no-walk=unsorted", "--format=%B", "--stdin", stdin="\n".join(commits))
        author = self._git.at(GIT_AUTHOR_NAME=name, GIT_AUTHOR_EMAIL=email, GIT_AUTHOR_DATE=date)
        sign = ["-S"] if self._git.is_set("commit.gpgSign") else []
        return author("commit-tree", *sign, "-p", parent, tree, stdin=message)

    def _fast_forward(self, base: str, tip: str) -> bool:
        """Move the base branch to `tip`. Return False if someone else has just moved the branch."""
        main = self._main
        name = self._tree.base
        worktrees.forget(main, own_ref(self._tree, "intent/"))
        main("update-ref", "--stdin", stdin=f"update {self._intent} {tip}\nupdate {self._old_base} {base}\n")
        if folder := main.checkout_of(name):
            git = main.at(folder)
            switching.undo_interrupted(git)
            touched = git.names(
                "diff", "--name-only", "--no-renames", "--ignore-submodules=none", base, tip, "--"
            )
            changed = sorted(set(touched) & set(git.uncommitted()))
            if files := tuple(each for each in changed if not gitlinks.is_behind(git, each, base)):
                raise EndedError(
                    LandingState.BLOCKED,
                    f"It changes files in which {folder} has uncommitted work. "
                    f"Commit or stash that:\n{listed(files)}",
                    files,
                )
            options = ("--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", _UNVERIFIED)
            ran = switching.run(git, base, tip, "merge", "--quiet", *options, tip)
        else:
            self._refuse_unfinished_work()
            git = main
            ran = git.run("fetch", "--quiet", "--no-tags", ".", f"{tip}:{head(name)}")
        if main.has(tip, within=head(name)):
            return True
        if main.commit_of(head(name)) == base:
            raise git.failure(ran)
        return False

    def _refuse_unfinished_work(self) -> None:
        """git lets nothing else move a branch that is being rebased or bisected."""
        name = self._tree.base
        for folder, branch in self._main.checkouts():
            if branch or not os.path.exists(os.path.join(folder, ".git")):
                continue
            for file, (work, step) in _UNFINISHED.items():
                path = git_folder(folder) / file
                if path.is_file() and os.fsdecode(path.read_bytes()).strip() in (name, head(name)):
                    raise EndedError(
                        LandingState.BLOCKED, f"A {work} of {name} is under way in {folder}. {step}."
                    )

    def _landed(self, tip: str, remark: str) -> Finding:
        self._record(tip)
        sentences = (f"{self._tree.base} is at {tip[:12]}.", remark, self._move_submodules(tip))
        return Finding(LandingState.LANDED, " ".join(filter(None, sentences)), tip)

    def _move_submodules(self, tip: str) -> str:
        """Update the changed submodules in the base's checkout, and return a remark on any that stay."""
        git = self._uncancelled
        old = git.commit_of(self._old_base)
        if not (old and (paths := submodules.changed_gitlinks(git, old, tip))):
            return ""
        if not (folder := git.checkout_of(self._tree.base)):
            return ""
        sources = (self._tree.path, self._git.folder)
        if stayed := [
            each for each in paths if not gitlinks.follow(self._main.at(folder), each, old, sources)
        ]:
            return (
                f"These submodules were not updated in {folder}. Do not commit them as they are, but run "
                f"`git submodule update --init --recursive` there:\n{listed(stayed)}"
            )
        return ""

    def _record(self, tip: str) -> None:
        """Note in refs which of the member's commits landed, and as what. See `worktrees.landed_source`."""
        source = own_ref(self._tree, "source")
        result = own_ref(self._tree, "result")
        self._uncancelled(
            "update-ref", "--stdin", stdin=f"update {source} {self._op.commit}\nupdate {result} {tip}\n"
        )


def _verdict(progress: _Progress, tip: str) -> str:
    """Folding commits together, or rebasing them again after a crash, gives the checked files a new id."""
    same_files = "" if tip == progress.tip else f" {tip[:12]} has the same files."
    return progress.verdict + same_files
