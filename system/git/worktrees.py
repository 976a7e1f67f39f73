"""This module makes a member's worktree, keeps it up with its base, reports what it holds, and removes it."""

import contextlib
import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Changes, Finding, LandingState, WorktreeView
from cosd.protocol.values import BranchSummary, Worktree
from cosd.system.process import jobs

from . import switching, task_branches
from .changes import compare
from .placement import cosd_folder
from .runner import Git, head

SHOWN = 50
"""A text names at most this many files or commits."""

SUMMARY_COMMITS = 10
SUMMARY_FILES = 30
_PATH_CHARS = 200

_UPDATE_SUBMODULES = ("submodule", "--quiet", "update", "--recursive", "--checkout")
_LIST_UNPUSHED = (
    "submodule",
    "--quiet",
    "foreach",
    "--recursive",
    "git log --oneline HEAD --not --remotes --tags",
)


class Checkout:
    """The operations on one member's worktree."""

    def __init__(
        self,
        tree: Worktree,
        env: Mapping[str, str] | None = None,
        *,
        seconds: float | None = None,
        check: Callable[[], None] = jobs.go_on,
    ) -> None:
        """`seconds` limits the time of all of this object's git calls together, and `check` cancels them."""
        self._tree = tree
        git = Git(tree.path, env).cancelled_by(check)
        self._git = git.within(seconds) if seconds else git
        self._main = self._git.at(tree.repository)

    @property
    def exists(self) -> bool:
        return os.path.exists(os.path.join(self._tree.path, ".git"))

    @property
    def has_branch(self) -> bool:
        return os.path.isdir(self._tree.repository) and bool(self._main.commit_of(head(self._tree.branch)))

    @property
    def ready(self) -> Path:
        """This marker file exists once the set-up command has passed."""
        return Path(self._git.own_path("cosd-ready"))

    @property
    def _has_submodules(self) -> bool:
        return os.path.exists(os.path.join(self._tree.path, ".gitmodules"))

    def make(self) -> bool:
        """Make the worktree if it is missing, and return whether its branch is new.

        This is safe to repeat, and a lost folder comes back from its branch.
        """
        tree = self._tree
        is_new = not self.has_branch
        if is_new and not self.exists:
            self._main("branch", "--no-track", "--", tree.branch, tree.base_ref)
        if not self.exists:
            if self._main.checkout_of(tree.branch) not in ("", tree.path):
                raise CosdError(
                    Code.CONFLICT, f"Its branch {tree.branch} is checked out elsewhere. Leave it there first."
                )
            add(self._main, "--", tree.path, tree.branch)
            return is_new
        return False

    def enter(self) -> None:
        """Check out the branch, if the worktree is on that of another task."""
        task_branches.enter(self._git, self._tree)

    def catch_up(self) -> None:
        """Move to the base's tip, if nothing here would be left behind."""
        tree = self._tree
        git = self._git
        switching.undo_interrupted(git)
        task_branches.take_shared_commits(git, tree)
        base = git.commit_of(tree.base_ref)
        tip = git.commit_of("HEAD")
        if (
            base not in ("", tip)
            and git.branch() == tree.branch
            and not unlanded(git, tree, tip)
            and not git.uncommitted()
        ):
            # A submodule that stayed behind would look like the member's own change, and land as one.
            for old, new in ((tip, base), (base, tip)):
                arguments = ("checkout", "--quiet", "--no-overwrite-ignore", "-B", tree.branch, new)
                if (ran := switching.run(git, old, new, *arguments)).returncode:
                    raise git.failure(ran)
                if not self._has_submodules or git.passes(*_UPDATE_SUBMODULES):
                    break

    def inspect(self) -> Finding:
        """Report what there is to land, without changing anything."""
        tree = self._tree
        is_set_aside = self.exists and task_branches.is_set_aside(self._git, tree)
        if self.exists and not is_set_aside and self._git.branch() != tree.branch:
            advice = "Finish any rebase or merge, and bring the work onto that branch."
            return Finding(
                LandingState.RETURNED, f"The worktree is not on its branch {tree.branch}. {advice}"
            )
        if self.exists and (files := task_branches.uncommitted(self._git, tree)):
            message = f"These are not committed. Commit, ignore or remove them:\n{listed(files)}"
            return Finding(LandingState.RETURNED, message, files=files[: limits.FILES_LISTED])
        tip = self._main.commit_of(head(tree.branch))
        if not (tip and (commits := unlanded(self._main, tree, tip))):
            return Finding(LandingState.EMPTY, f"It has no commit that {tree.base} lacks.")
        size = self._main("diff", "--shortstat", fork_point(self._main, tree, tip), tip, "--").strip()
        return Finding(LandingState.QUEUED, f"{listed(commits)}\n{size}".rstrip(), tip)

    def summary(self) -> BranchSummary:
        """Name the worktree's commits and changed files. Unlike `changes`, this compares no file's lines."""
        tree = self._tree
        git = self._git
        commits = unlanded(git, tree, "HEAD")
        uncommitted = git.uncommitted()
        files = set(uncommitted)
        if commits:
            fork = fork_point(git, tree, "HEAD")
            files.update(git.names("diff", "--name-only", "--no-renames", fork, "HEAD", "--"))
        return BranchSummary(
            git.branch() or "detached HEAD",
            tree.base,
            commits[::-1][:SUMMARY_COMMITS],
            _first_paths(sorted(files)),
            _first_paths(uncommitted),
            len(commits),
            len(files),
        )

    def changes(self, *, patch: bool = True, path: str = "") -> Changes:
        """Return all that the worktree has and its base lacks, committed or not.

        `path` narrows only the patch.
        """
        tree = self._tree
        git = self._git
        if not self.exists:
            raise CosdError(
                Code.NOT_FOUND, f"The worktree {tree.path} is gone. `cos worktree list` has the others."
            )
        tip, state = git.commit_of("HEAD"), ""
        if task_branches.is_set_aside(git, tree):
            tip = git.commit_of(head(tree.branch)) or git.commit_of(tree.base_ref)
            state = task_branches.set_aside_work(git, tree.branch) or tip
        fork = fork_point(git, tree, tip)
        files, shown, cut = compare(git, fork, state, patch=patch, path=path)
        commits, uncommitted = unlanded(git, tree, tip), task_branches.uncommitted(git, tree)
        return Changes(tree.branch, tree.base, fork, commits, uncommitted, files, shown, cut, tip=tip)

    def remove(self) -> None:
        """Remove the worktree and its branch, but refuse if anything but ignored files would be lost."""
        tree = self._tree
        if self.exists and (files := self._git.uncommitted()):
            raise CosdError(
                Code.CONFLICT, f"{tree.path} has work that is not committed, so it stays:\n{listed(files)}"
            )
        tips = {f"The branch {tree.branch}": self._main.commit_of(head(tree.branch))}
        if self.exists and self._git.branch() != tree.branch:
            checked_out = "branch" if self._git.branch() else "detached HEAD"
            tips[f"The {checked_out} in {tree.path}"] = self._git.commit_of("HEAD")
        for what, tip in tips.items():
            if tip and (commits := unlanded(self._main, tree, tip)):
                raise CosdError(
                    Code.CONFLICT,
                    f"{what} has commits that {tree.base} lacks, so it stays. "
                    f"Land them, or drop them with git:\n{listed(commits)}",
                )
        if self._has_submodules and (unpushed := self._git(*_LIST_UNPUSHED).splitlines()):
            raise CosdError(
                Code.CONFLICT,
                f"A submodule in {tree.path} has commits that are nowhere else, so it stays. "
                f"Push them:\n{listed(unpushed)}",
            )
        self.discard()

    def discard(self) -> None:
        """Remove the worktree and its branch, whatever they hold."""
        tree = self._tree
        main = self._main
        if self.exists:
            main("worktree", "remove", "--force", "--", tree.path)
        else:
            main.run("worktree", "remove", "--", tree.path)
            with contextlib.suppress(OSError):
                os.rmdir(tree.path)
        if self.has_branch:
            main("branch", "-D", "--", tree.branch)
        forget(main, own_ref(tree, ""))


def find(trees: Sequence[WorktreeView], name: str) -> WorktreeView:
    """Find a worktree by its member's name or id.

    A present member wins over a removed member of that name.
    """
    for tree in reversed(trees):
        if unicodedata.normalize("NFC", name) in (tree.name, tree.id):
            return tree
    others = (
        f"These have one: {', '.join(t.name for t in trees)}."
        if trees
        else "`cos invite --worktree` gives one."
    )
    raise CosdError(Code.NOT_FOUND, f'No member called "{name[:80]}" has a worktree. {others}')


def add(main: Git, *arguments: str) -> None:
    """Add a worktree. The arguments are those of `git worktree add`, and end with the folder and the commit.

    This takes a lock, since git reads the other worktrees' files while it writes a new one's.
    """
    with main.locked(cosd_folder(main.folder) / "adding.lock") as git:
        git("worktree", "add", "--quiet", "--force", "--no-checkout", *arguments)
        _fill(git.at(arguments[-2]))


def _fill(git: Git) -> None:
    """Write a new worktree's files. git writes the index last, so a worktree without one is unfinished."""
    _link_git_crypt_keys(git)
    Path(git.own_path("index.lock")).unlink(missing_ok=True)
    git("reset", "--quiet", "--hard")


def _link_git_crypt_keys(git: Git) -> None:
    """git-crypt looks for its keys in each checkout's own git folder. A link leaves no copy of a key."""
    link = Path(git.own_path("git-crypt"))
    if link.exists():
        return
    common = link.parents[2]
    for keys in (common / link.name, *common.glob(f"worktrees/*/{link.name}")):
        if keys.is_dir() and not keys.is_symlink():
            link.unlink(missing_ok=True)
            link.symlink_to(os.path.relpath(keys, link.parent))
            return


def own_ref(tree: Worktree, name: str) -> str:
    """Return the name of a ref in which cosd keeps a fact about this worktree."""
    return f"refs/cosd/{os.path.basename(tree.path)}/{name}"


def forget(git: Git, refs: str) -> None:
    """Delete every ref under a prefix."""
    for ref in filter(None, git("for-each-ref", "--format=%(refname)", refs).split("\n")):
        git("update-ref", "-d", ref)


def landed_source(git: Git, tree: Worktree) -> str:
    """Return the branch's commit that last landed. The base has its changes, but under other ids."""
    is_still_there = git.has(git.commit_of(own_ref(tree, "result")), within=tree.base_ref)
    return git.commit_of(own_ref(tree, "source")) if is_still_there else ""


def unlanded(git: Git, tree: Worktree, tip: str) -> tuple[str, ...]:
    """Return a line for each commit that the base lacks, oldest first."""
    behind = [f"^{each}" for each in (tree.base_ref, landed_source(git, tree)) if each]
    lines = git.names("log", "--reverse", "--format=%h %s", tip, *behind, "--")
    return tuple(line[:200] for line in lines)


def fork_point(git: Git, tree: Worktree, tip: str) -> str:
    """Return the commit after which the worktree's unlanded work begins."""
    fork = git("merge-base", tree.base_ref, tip)
    landed = landed_source(git, tree)
    return landed if git.has(landed, within=tip) and git.has(fork, within=landed) else fork


def _first_paths(paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        path if len(path) <= _PATH_CHARS else f"…{path[-_PATH_CHARS:]}" for path in paths[:SUMMARY_FILES]
    )


def listed(lines: Sequence[str]) -> str:
    shown = [line if line.isprintable() else repr(line) for line in lines[:SHOWN]]
    if len(lines) > SHOWN:
        shown.append(f"and {len(lines) - SHOWN} more")
    return "\n".join(f"  {line}" for line in shown)
