"""This module makes a member's worktree, keeps it up with its base, and reports what it holds."""

import contextlib
import functools
import os
import re
import shlex
import shutil
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import CHANGE_BASE, Changes, Finding, LandingState, WorktreeView
from cosd.protocol.values import BranchSummary, Worktree
from cosd.system.process import jobs

from . import changes, filters, history, ignored_files, submodules, switching, task_branches
from .history import forget as forget
from .history import fork_point as fork_point
from .history import own_ref as own_ref
from .history import unlanded as unlanded
from .placement import cosd_folder
from .repository import git_folder
from .runner import Git, head, text

SHOWN = 50
"""A text names at most this many files or commits."""

NAMED = 8
"""A sentence names at most this many files."""

SUMMARY_COMMITS = 10
SUMMARY_FILES = 30
_PATH_CHARS = 200
_REFLOG_SECONDS = 10

_ADDING = "cosd-adding.lock"
_READY = "cosd-ready"
_RESTORING = "cosd-restoring"
_UPDATE_SUBMODULES = ("submodule", "--quiet", "update", "--recursive", "--checkout")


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
        self.tree = tree
        git = Git(tree.path, env).cancelled_by(check)
        self.git = git.within(seconds) if seconds else git
        self.main = self.git.at(tree.repository)

    @property
    def exists(self) -> bool:
        return os.path.exists(os.path.join(self.tree.path, ".git"))

    @property
    def is_new(self) -> bool:
        """Neither the worktree nor its branch has been made yet."""
        return not (self.exists or self.own_folder() or self.main.commit_of(head(self.tree.branch)))

    @property
    def ready(self) -> Path:
        """This marker file exists once the set-up command has passed."""
        return Path(self.git.own_path(_READY))

    @functools.cached_property
    def common_folder(self) -> Path:
        """git keeps here what all of the repository's checkouts share."""
        return self.main.common_folder()

    def own_folder(self) -> Path | None:
        """Return the folder in which git keeps this worktree's HEAD and index. It outlasts the worktree."""
        own = git_folder(self.tree.path)
        if own.is_dir() and own.parent == self.common_folder / "worktrees":
            return own
        marker = os.path.realpath(os.path.join(self.tree.path, ".git"))
        for pointer in self.common_folder.glob("worktrees/*/gitdir"):
            with contextlib.suppress(OSError):
                if os.path.realpath(pointer.parent / os.fsdecode(pointer.read_bytes().strip())) == marker:
                    return pointer.parent
        return None

    def branch(self) -> str:
        """Return the present name of `tree.branch`, which the member may have renamed."""
        name = self.tree.branch
        if self.main.commit_of(head(name)):
            return name
        for old, new in self.renames():
            name = new if name == old else name
        return name if self.main.commit_of(head(name)) else self.tree.branch

    def renames(self) -> list[tuple[str, str]]:
        """Return the old and the new name from each renaming of a branch that was checked out here."""
        if not (own := self.own_folder()):
            return []
        log = self.main.run("log", "--walk-reflogs", "--format=%gs", f"worktrees/{own.name}/HEAD", "--")
        pattern = r"^Branch: renamed refs/heads/(.+) to refs/heads/(.+)$"
        return re.findall(pattern, text(log.stdout), re.MULTILINE)[::-1]

    def make(self) -> bool:
        """Make the worktree if it is missing, and return whether its branch is new.

        This is safe to repeat, and a lost folder comes back with all that was committed or staged.
        """
        tree = self.tree
        is_new = self.is_new
        own = self.own_folder()
        if own and not any((own / name).exists() for name in ("index", _READY, _RESTORING)):
            # git was ended while it wrote the files, so no agent has worked here.
            shutil.rmtree(tree.path, ignore_errors=True)
            shutil.rmtree(own)
            own = None
        if own and (not self.exists or (own / _RESTORING).exists()):
            self._restore(own)
        elif not self.exists:
            self._add()
        self._follow_unlock()
        return is_new

    def _add(self) -> None:
        tree = self.tree
        main = self.main
        if not main.commit_of(head(tree.branch)):
            if not (base := main.commit_of(tree.base_ref)):
                raise CosdError(Code.CONFLICT, base_is_gone(tree))
            main("update-ref", history.start_ref(tree), base)
            main("branch", "--no-track", "--", tree.branch, base)
        if main.checkout_of(tree.branch) not in ("", tree.path):
            raise CosdError(
                Code.CONFLICT, f"Its branch {tree.branch} is checked out elsewhere. Leave it there first."
            )
        cosd_folder(tree.repository)
        add(main, "--", tree.path, tree.branch)
        if work := task_branches.set_aside_work(main, tree.branch):
            self.git.at(**task_branches.COSD_IDENTITY)("cherry-pick", "--no-commit", work)
            main("update-ref", "-d", task_branches.aside_ref(tree.branch))

    def _restore(self, own: Path) -> None:
        """Write the missing files from the index. Adding the worktree anew would delete git's own folder."""
        (own / _RESTORING).touch()
        (own / _READY).unlink(missing_ok=True)
        cosd_folder(self.tree.repository)
        os.makedirs(self.tree.path, exist_ok=True)
        Path(self.tree.path, ".git").write_bytes(b"gitdir: " + os.fsencode(own) + b"\n")
        if missing := self.git("ls-files", "-z", "--deleted"):
            self.git("checkout-index", "--force", "--index", "-z", "--stdin", stdin=missing)
        (own / _RESTORING).unlink()

    def fill_submodules(self) -> None:
        """Fill the submodules that the owner's checkout has filled, from that checkout."""
        if os.path.exists(os.path.join(self.tree.path, ".gitmodules")):
            for owners in ignored_files.owners_checkouts(self.main, self.tree.origin)[:1]:
                submodules.fill(self.git, owners)

    def enter(self) -> None:
        """Check out the branch, if the worktree is on that of another task."""
        tree = self.tree
        name = self.branch()
        if name != tree.branch and not task_branches.is_set_aside(self.git, tree):
            task_branches.enter(self.git, tree)
        elif name != tree.branch:
            # `task_branches` knows the branch by its first name, and would make that afresh.
            self.git("branch", "--move", "--", name, tree.branch)
            try:
                task_branches.enter(self.git, tree)
            finally:
                self.git.cancelled_by(jobs.go_on)("branch", "--move", "--", tree.branch, name)
        else:
            if not self.git.commit_of(head(name)) and task_branches.is_set_aside(self.git, tree):
                if not (base := self.git.commit_of(tree.base_ref)):
                    raise CosdError(Code.CONFLICT, base_is_gone(tree))
                self.git("update-ref", history.start_ref(tree), base)
            task_branches.enter(self.git, tree)

    def catch_up(self) -> None:
        """Move to the base's tip, if nothing here would be left behind."""
        tree = self.tree
        git = self.git
        cosd_folder(tree.repository)
        if self._is_locked():  # git could not decrypt the base's files, and would stop half-way.
            return
        self._follow_unlock()
        switching.undo_interrupted(git)
        task_branches.take_shared_commits(git, tree)
        base = git.commit_of(tree.base_ref)
        tip = git.commit_of("HEAD")
        if base in ("", tip) or git.branch() != (name := self.branch()):
            return
        if unlanded(git, tree, tip) or self.uncommitted():
            return
        changes.undo_setup(git, tip, base)
        has_submodules = os.path.exists(os.path.join(tree.path, ".gitmodules"))
        self._move(name, tip, base)
        with contextlib.suppress(CosdError):  # The update below may still get the commits from their origin.
            self.fill_submodules()
        if has_submodules and (ran := git.run(*_UPDATE_SUBMODULES)).returncode:
            # A submodule that stayed behind would look like the member's own change, and land as one.
            self._move(name, base, tip)
            git.run(*_UPDATE_SUBMODULES)
            raise git.failure(ran)
        git("update-ref", history.start_ref(tree), base)

    def _follow_unlock(self) -> None:
        own = self.own_folder()
        if own and any((folder / "git-crypt").exists() for folder in (own, self.common_folder)):
            with self.main.locked(self.common_folder / _ADDING) as main:  # git does not wait for its config.
                filters.follow_unlock(self.git, main, own)

    def _is_locked(self) -> bool:
        return filters.is_locked_since(self.main, self.own_folder())

    def _move(self, branch: str, old: str, new: str) -> None:
        arguments = ("checkout", "--quiet", "--no-overwrite-ignore", "-B", branch, new)
        if (ran := switching.run(self.git, old, new, *arguments)).returncode:
            raise self.git.failure(ran)

    def uncommitted(self) -> tuple[str, ...]:
        """Return the branch's uncommitted files, without those that are as the set-up command left them."""
        if self.exists and not task_branches.is_set_aside(self.git, self.tree):
            return changes.own_work(self.git)
        return changes.own_work_in(
            self.main, task_branches.set_aside_work(self.main, self.tree.branch), self.own_folder()
        )

    def inspect(self) -> Finding:
        """Report what there is to land, without changing anything."""
        tree = self.tree
        main = self.main
        name = self.branch()
        if not (base := main.commit_of(tree.base_ref)):
            return Finding(LandingState.BLOCKED, base_is_gone(tree))
        if self._is_locked():
            message = "git-crypt has been locked since the worktree was made. Run `git-crypt unlock`."
            return Finding(LandingState.BLOCKED, message)
        if self.exists and not task_branches.is_set_aside(self.git, tree) and self.git.branch() != name:
            advice = "Finish any rebase or merge, and bring the work onto that branch."
            return Finding(LandingState.RETURNED, f"The worktree is not on its branch {name}. {advice}")
        tip = main.commit_of(head(name))
        fork, commits = history.standing(main, tree, tip) if tip else ("", ())
        # This comes first, since git shows such a file as uncommitted once its filter works.
        if commits and (found := filters.unfiltered(main, fork, tip, base)):
            message = f"{found.problem}:\n{listed(found.files)}"
            return Finding(LandingState.RETURNED, message, files=found.files[: limits.FILES_LISTED])
        if files := self.uncommitted():
            message = f"These are not committed. Commit, ignore or remove them:\n{listed(files)}"
            return Finding(LandingState.RETURNED, message, files=files[: limits.FILES_LISTED])
        if not commits:
            return Finding(LandingState.EMPTY, f"It has no commit that {tree.base} lacks.")
        if finding := self._hollow_gitlinks(fork, tip):
            return finding
        size = main("diff", "--shortstat", "--find-renames", fork, tip, "--").strip()
        return Finding(LandingState.QUEUED, f"{listed(commits)}\n{size}".rstrip(), tip)

    def _hollow_gitlinks(self, fork: str, tip: str) -> Finding | None:
        """Return the branch if it names commits of inner repositories that no other checkout could get."""
        links = submodules.changed_gitlinks(self.main, fork, tip)
        names = submodules.declared(self.main, tip) if links else {}
        if files := tuple(path for path in links if path not in names):
            message = (
                "These folders are git repositories of their own, so the commits hold none of their files. "
                "For each, move its .git folder out of the worktree, run `git rm --cached FOLDER` and "
                f"`git add FOLDER`, and commit. Or push it, and add it as a submodule:\n{listed(files)}"
            )
            return Finding(LandingState.RETURNED, message, files=files[: limits.FILES_LISTED])
        own = self.own_folder()
        unpushed = []
        for path, commit in links.items():
            folder = Path(self.tree.path, path, ".git")
            if own and not folder.is_dir():
                folder = own / "modules" / names[path]
            if submodules.only_in(self.main, folder, self.common_folder / "modules" / names[path], commit):
                unpushed.append(path)
        if not unpushed:
            return None
        message = (
            f"These submodules are at commits that only this worktree has. Push them:\n{listed(unpushed)}"
        )
        return Finding(LandingState.RETURNED, message, files=tuple(unpushed[: limits.FILES_LISTED]))

    def summary(self) -> BranchSummary:
        """Name the worktree's commits and changed files. Unlike `changes`, this compares no file's lines."""
        git = self.git
        fork, commits = history.standing(git, self.tree, "HEAD")
        uncommitted = changes.own_work(git)
        files = set(uncommitted)
        if commits:
            files.update(git.names("diff", "--name-only", "--no-renames", fork, "HEAD", "--"))
        return BranchSummary(
            git.branch() or "detached HEAD",
            self.tree.base,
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
        tree = self.tree
        git = self.git
        if not self.exists:
            raise CosdError(Code.NOT_FOUND, folder_is_gone(tree))
        base = git.commit_of(tree.base_ref)
        if task_branches.is_set_aside(git, tree):
            name = self.branch()
            if not (tip := git.commit_of(head(name)) or base):
                raise CosdError(Code.CONFLICT, base_is_gone(tree))
            state = task_branches.set_aside_work(git, tree.branch) or tip
        else:
            name, tip, state = git.branch() or self.branch(), git.commit_of("HEAD"), ""
        fork, commits = history.standing(git, tree, tip)
        files, shown, cut = changes.compare(git, fork, state, patch=patch, path=path)
        uncommitted = self.uncommitted()
        notes = [] if base else [f"{base_is_gone(tree)} These are the changes since the branch began."]
        if set_up := sorted(set(task_branches.uncommitted(git, tree)).difference(uncommitted)):
            notes.append(changed_by_setup(set_up))
        note = " ".join(notes)
        return Changes(name, tree.base, fork, commits, uncommitted, files, shown, cut, tip=tip, note=note)

    def for_branch(self, branch: str) -> "Checkout":
        """Return the operations on another of this worktree's branches."""
        home = self.tree.home or self.tree.branch
        other = Checkout(replace(self.tree, branch=branch, home="" if branch == home else home))
        other.git, other.main = self.git, self.main
        return other


def base_is_gone(tree: Worktree) -> str:
    name = f"{tree.remote}/{tree.base}" if tree.remote else tree.base
    with contextlib.suppress(CosdError):
        git = Git(tree.repository).within(_REFLOG_SECONDS)
        if not tree.remote and (new := history.present_name(git, tree.base)):
            command = f"{CHANGE_BASE} {shlex.quote(new)}"
            return f"The base branch {name} was renamed to {new}. The owner can follow it with `{command}`."
    return f"The base branch {name} is gone. The owner can choose another with `{CHANGE_BASE} BRANCH`."


def changed_by_setup(files: Sequence[str]) -> str:
    return (
        f"The set-up command changed {some(files)}. "
        "cosd does not count that as the member's work, unless the member edits or commits it."
    )


def folder_is_gone(tree: Worktree) -> str:
    return (
        f"The worktree {tree.path} is gone, as after `git clean -xdff`. A retry or a new message to its "
        "member is all it takes: cosd then makes it again with all that was committed or staged. Other "
        "changes in it are lost."
    )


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

    This takes a lock, since git reads the other worktrees' files while it writes a new one's. git writes the
    index last, so a worktree without one is unfinished.
    """
    with main.locked(main.common_folder() / _ADDING) as git:
        git("worktree", "add", "--quiet", "--force", "--no-checkout", *arguments)
        added = git.at(arguments[-2])
        filters.link_keys(added)
        added("reset", "--quiet", "--hard")


def _first_paths(paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        path if len(path) <= _PATH_CHARS else f"…{path[-_PATH_CHARS:]}" for path in paths[:SUMMARY_FILES]
    )


def some(names: Sequence[str]) -> str:
    shown = ", ".join(name if name.isprintable() else repr(name) for name in names[:NAMED])
    return f"{shown} and {len(names) - NAMED} more" if len(names) > NAMED else shown


def listed(lines: Sequence[str]) -> str:
    shown = [line if line.isprintable() else repr(line) for line in lines[:SHOWN]]
    if len(lines) > SHOWN:
        shown.append(f"and {len(lines) - SHOWN} more")
    return "\n".join(f"  {line}" for line in shown)
