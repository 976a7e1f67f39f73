"""This module moves a member's worktree between the branches of its tasks, and loses nothing on the way.

Uncommitted work is set aside in a commit that only a ref holds, and comes back with its branch. A note in the
worktree's git folder names the branch that cosd last checked out, so an interrupted move is made again.
"""

import os
from pathlib import Path

from msgspec import Struct

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import Worktree
from cosd.system.json_file import JsonFile

from .runner import Git, head

COSD_IDENTITY = {
    "GIT_AUTHOR_NAME": "cosd",
    "GIT_AUTHOR_EMAIL": "cosd@localhost",
    "GIT_COMMITTER_NAME": "cosd",
    "GIT_COMMITTER_EMAIL": "cosd@localhost",
}

_UNFINISHED = ("rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")


class _Entered(Struct):
    branch: str
    is_complete: bool


def aside_ref(branch: str) -> str:
    return f"refs/cosd-uncommitted/{branch}"


def shared_ref(branch: str) -> str:
    """This ref exists once someone else has pushed to the branch's pull request, and has their commits."""
    return f"refs/cosd-shared/{branch}"


def is_set_aside(git: Git, tree: Worktree) -> bool:
    """Return whether cosd has put the worktree on the branch of another task."""
    return _entered(git, tree).branch != tree.branch


def set_aside_work(git: Git, branch: str) -> str:
    """Return the commit that holds the uncommitted work of a branch that is set aside, or ""."""
    return git.commit_of(aside_ref(branch))


def uncommitted(git: Git, tree: Worktree) -> tuple[str, ...]:
    if not is_set_aside(git, tree):
        return git.uncommitted()
    work = set_aside_work(git, tree.branch)
    return git.names("diff", "--name-only", "--no-renames", f"{work}^", work, "--") if work else ()


def enter(git: Git, tree: Worktree) -> None:
    """Check out `tree.branch`, which is made from the base if it is new. This is safe to repeat."""
    entered = _entered(git, tree)
    if entered == _Entered(tree.branch, is_complete=True):
        return
    if entered.is_complete:
        _leave(git, entered.branch)
    if not git.commit_of(head(tree.branch)):
        git("branch", "--no-track", "--", tree.branch, tree.base_ref)
    note = _note(git)
    note.write(_Entered(tree.branch, is_complete=False))
    git("checkout", "--quiet", "--force", tree.branch, "--")
    if os.path.exists(os.path.join(git.folder, ".gitmodules")):
        git.run("submodule", "--quiet", "update", "--recursive", "--checkout")
    if work := set_aside_work(git, tree.branch):
        git.at(**COSD_IDENTITY)("cherry-pick", "--no-commit", work)
        git("reset", "--quiet")
    note.write(_Entered(tree.branch, is_complete=True))
    git("update-ref", "-d", aside_ref(tree.branch))
    is_of_a_task = entered.branch not in (tree.branch, tree.home)
    is_empty = git.has(git.commit_of(head(entered.branch)), within=tree.base_ref)
    if is_of_a_task and is_empty and not set_aside_work(git, entered.branch):
        git.run("branch", "-D", "--", entered.branch)


def take_shared_commits(git: Git, tree: Worktree) -> None:
    """Fast-forward to the commits that others have pushed. If that fails, the next push merges them."""
    if tree.remote and (theirs := git.commit_of(shared_ref(tree.branch))) and git.branch() == tree.branch:
        git.run("merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", theirs)


def _leave(git: Git, branch: str) -> None:
    """Save all that the worktree holds for a branch, so that a forced checkout loses nothing."""
    own = Path(git.own_path(""))
    if any((own / name).exists() for name in _UNFINISHED):
        raise CosdError(
            Code.CONFLICT,
            f"A merge or rebase of {branch} is unfinished in {git.folder}. Finish or abort it, then retry.",
        )
    tip = git.commit_of("HEAD")
    if git.branch() != branch and git.has(git.commit_of(head(branch)), within=tip):
        git("update-ref", head(branch), tip)  # The member went on from the branch under another name.
    elif not git.branch() and not git("for-each-ref", "--count=1", "--contains", tip):
        raise CosdError(
            Code.CONFLICT,
            f"{git.folder} has commits that are on no branch. Run `git branch NAME` there, then retry.",
        )
    git.run("add", "--all", "--ignore-errors")  # This fails for a nested repository, which stays as it is.
    files = git("write-tree")
    if files == git("rev-parse", "HEAD^{tree}"):
        git("update-ref", "-d", aside_ref(branch))
        return
    message = f"Uncommitted work on {branch}"
    work = git.at(**COSD_IDENTITY)("commit-tree", "--no-gpg-sign", "-p", tip, "-m", message, files)
    git("update-ref", aside_ref(branch), work)


def _entered(git: Git, tree: Worktree) -> _Entered:
    return _note(git).read() or _Entered(tree.home or tree.branch, is_complete=True)


def _note(git: Git) -> JsonFile[_Entered]:
    return JsonFile(Path(git.own_path("cosd-branch.json")), _Entered)
