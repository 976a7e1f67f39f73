"""This module removes a worktree and its member's branches, and deletes the only copy of nothing.

All checks come before the first deletion. The folder is then renamed, so a removal that is interrupted leaves
no half-deleted worktree, and can be run again.
"""

import contextlib
import itertools
import os
import shlex
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import naming_member
from cosd.system.git import filters, history, ignored_files, scratch, submodules, task_branches
from cosd.system.git.runner import head
from cosd.system.git.worktrees import Checkout, base_is_gone, listed
from cosd.system.home import Home

from . import leftovers, survey
from .survey import HeldBranch

_KEPT = "cosd-kept"
"""This folder is in the repository's git folder, which `git clean` does not reach."""


def remove(checkout: Checkout, member: str = "NAME") -> list[str]:
    """Remove a worktree, or refuse if it has work. Return sentences on what else was deleted or kept."""
    try:
        return _remove(checkout, member)
    except OSError as error:
        raise CosdError(
            Code.FAILED,
            f"{checkout.tree.path} could not be removed: {error}. Mend that, and run the command again.",
        ) from None


def discard(checkout: Checkout) -> None:
    """Remove a worktree in which no agent has worked, with its branch."""
    _delete(checkout, [checkout.tree.branch], [checkout.tree.branch])


def remove_scratch_after_the_last(home: Home, repository: str) -> None:
    """Remove the landings' own checkout once a repository has no worktree left, in any room."""
    if not any(Path(repository).glob(".cosd/worktrees/*/.git")):
        scratch.remove(home, repository)


def kept_earlier(checkout: Checkout) -> list[str]:
    """Return sentences on the files that earlier runs have moved. Those may have ended before saying so."""
    return [
        f"An earlier run moved files that git does not track to {folder}:\n{listed(names)}"
        for folder in itertools.takewhile(Path.exists, _kept_folders(checkout))
        if (names := sorted(each.name + "/" * each.is_dir() for each in folder.iterdir()))
    ]


def _remove(checkout: Checkout, member: str) -> list[str]:
    tree = checkout.tree
    own = checkout.own_folder()
    if own and (own / "locked").exists() and (own / "index").exists():
        raise CosdError(
            Code.CONFLICT, f"{tree.path} is locked, so it stays. Run `git worktree unlock` on it."
        )
    held = survey.branches(checkout)
    for branch in held:
        _check_has_no_work(checkout, branch, member)
    found = leftovers.Leftovers([], [], [])
    if checkout.exists:
        found = leftovers.sort(checkout.git, ignored_files.owners_checkouts(checkout.main, tree.origin))
    elif os.path.isdir(tree.path):  # Without its `.git` file, git cannot say which of these files it has.
        found.unique.extend(sorted(os.listdir(tree.path)))
    _check_inner_repositories(checkout, found.repositories)

    said = kept_earlier(checkout)
    if found.replaceable:
        said.append(f"Deleted these ignored files, which are copies or caches:\n{listed(found.replaceable)}")
    if found.unique:
        folder = _keep(checkout, found.unique)
        said.append(f"Moved these files, which git does not track, to {folder}:\n{listed(found.unique)}")
    spared = [each.name for each in held if each.is_own and _has_commits_of_a_former_base(each)]
    said += [
        f"The branch {name} stays, since no other branch has the commits that it began from. "
        f"`git branch -D` deletes it."
        for name in spared
    ]
    deleted = [each.name for each in held if each.is_own and each.name not in spared]
    _delete(checkout, deleted, [each.checkout.tree.branch for each in held if each.is_own])
    return said


def _check_has_no_work(checkout: Checkout, branch: HeldBranch, member: str) -> None:
    main, tree = branch.checkout.main, branch.checkout.tree
    if files := branch.uncommitted:
        where = tree.path
        step = (
            f"Commit it, or drop it with `{_git(where, 'reset', '--hard')} && {_git(where, 'clean', '-df')}`"
        )
        if task_branches.set_aside_work(main, tree.branch):
            ref = task_branches.aside_ref(tree.branch)
            where = f"The branch {branch.name}, in {ref},"
            step = f"`{_git(tree.repository, 'update-ref', '-d', ref)}` drops it"
        raise CosdError(
            Code.CONFLICT, f"{where} has work that is not committed, so it stays. {step}:\n{listed(files)}"
        )
    if not branch.commits:
        return
    what = f"The branch {branch.name}"
    if branch.name == survey.DETACHED:
        what = f"The detached HEAD in {tree.path}"
    if main.commit_of(tree.base_ref):
        keep = f"Run `git merge {branch.tip[:12]}` on {tree.base} to keep them"
        if branch.is_own and branch.name == checkout.branch() and _is_on(checkout, branch, if_gone=True):
            keep = f"Run `cos land {shlex.quote(member)}` to land them"
        problem = f"{what} has commits that {tree.base} lacks, so it stays. {keep}, or"
    elif history.other_branches(main, tree, f"--contains={branch.tip}"):
        return
    else:
        problem = (
            f"{naming_member(base_is_gone(tree), member)} {what} has commits that no other branch has, so it "
            f"stays. Run `git branch NEW {branch.tip[:12]}` to keep them, or"
        )
    raise CosdError(Code.CONFLICT, f"{problem} {_how_to_drop(checkout, branch)}:\n{listed(branch.commits)}")


def _is_on(checkout: Checkout, branch: HeldBranch, *, if_gone: bool) -> bool:
    """Return whether the worktree has this branch checked out, or `if_gone` if it has no folder."""
    return (checkout.git.branch() or survey.DETACHED) == branch.name if checkout.exists else if_gone


def _how_to_drop(checkout: Checkout, branch: HeldBranch) -> str:
    """git deletes no branch that a worktree has checked out, even if the worktree's folder is gone."""
    tree = checkout.tree
    fork = history.fork_point(checkout.main, branch.checkout.tree, branch.tip)[:12]
    if branch.is_own and _is_on(checkout, branch, if_gone=False):
        command = _git(tree.path, "reset", "--hard", fork)
    elif branch.is_own:
        command = _git(tree.repository, "update-ref", head(branch.name), fork)
    elif checkout.exists:
        command = _git(tree.path, "checkout", "--detach", fork)
    else:
        own = checkout.own_folder()
        assert own
        command = _git(tree.repository, "update-ref", "--no-deref", f"worktrees/{own.name}/HEAD", fork)
    is_dropped = branch.is_own or branch.name == survey.DETACHED
    return f"`{command}` to {'drop them' if is_dropped else 'leave them on that branch'}"


def _git(folder: str, *arguments: str) -> str:
    return shlex.join(["git", "-C", folder, *arguments])


def _has_commits_of_a_former_base(branch: HeldBranch) -> bool:
    """Return whether the branch is the last to hold what its base had before it was rewritten or deleted."""
    main, tree = branch.checkout.main, branch.checkout.tree
    start = main.commit_of(history.start_ref(tree))
    if not start or history.other_branches(main, tree, f"--contains={start}"):
        return False
    if not (base := main.commit_of(tree.base_ref)):
        return True
    fork = main.answer("merge-base", base, start)
    return not fork or history.last_merged(main, base, fork, start) != start


def _check_inner_repositories(checkout: Checkout, nested: list[str]) -> None:
    """A submodule's commits are in the worktree's own git folder, and a nested repository's in its `.git`."""
    tree = checkout.tree
    for name in nested:
        folder = Path(tree.path, name)
        commits = submodules.only_in(
            checkout.main, folder / ".git", Path(tree.repository, name, ".git"), "--all"
        )
        if commits:
            raise CosdError(
                Code.CONFLICT,
                f"{folder} is a git repository of its own, with commits that are nowhere else, so the "
                f"worktree stays. Push them, or move its .git folder away:\n{listed(commits)}",
            )
    if not (own := checkout.own_folder()):
        return
    for folder in submodules.git_folders(own / "modules"):
        owners = checkout.common_folder / folder.relative_to(own)
        if commits := submodules.only_in(checkout.main, folder, owners, "--all"):
            raise CosdError(
                Code.CONFLICT,
                f"The submodule {folder.relative_to(own / 'modules')} in {tree.path} has commits that are "
                f"nowhere else, so it stays. Push them:\n{listed(commits)}",
            )


def _keep(checkout: Checkout, names: list[str]) -> Path:
    """Move files out of a worktree, into a folder that holds nothing else."""
    tree = checkout.tree
    folder = next(each for each in _kept_folders(checkout) if not each.exists())
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(Path(tree.path, name), folder / name)
    return folder


def _kept_folders(checkout: Checkout) -> Iterator[Path]:
    first = checkout.common_folder / _KEPT / os.path.basename(checkout.tree.path)
    return itertools.chain([first], (Path(f"{first}-{number}") for number in itertools.count(2)))


def _delete(checkout: Checkout, branches: list[str], first_names: list[str]) -> None:
    """`first_names` are the names that cosd gave the branches, by which it keeps other refs for them."""
    tree = checkout.tree
    main = checkout.main
    own = checkout.own_folder()
    doomed = f"{tree.path}{survey.SET_APART}"
    main("update-ref", history.own_ref(tree, "removing"), main("hash-object", "-w", "--stdin"))
    _delete_folder(doomed)
    with contextlib.suppress(FileNotFoundError):
        os.rename(tree.path, doomed)
    _delete_folder(doomed)
    if own:
        filters.remove_guard(main, own)
        _delete_folder(str(own))
    for name in branches:
        if main.commit_of(head(name)):
            main("branch", "-D", "--", name)
    for name in first_names:
        for ref in (task_branches.aside_ref(name), task_branches.shared_ref(name)):
            main("update-ref", "-d", ref)
    history.forget(main, history.own_ref(tree, ""))


def _delete_folder(path: str) -> None:
    """Some tools, such as Go's, leave folders that their owner may not write to."""
    if not os.path.isdir(path):
        return
    for folder, inner, _ in os.walk(path):
        for each in (os.path.join(folder, name) for name in inner):
            if not os.path.islink(each) and not os.access(each, os.R_OK | os.W_OK | os.X_OK):
                os.chmod(each, stat.S_IRWXU)
    shutil.rmtree(path)
