"""This module finds the work that a worktree holds, on all of its member's branches."""

import os
from typing import NamedTuple

from cosd.protocol.errors import CosdError
from cosd.protocol.fleet import BranchWork, WorktreeWork
from cosd.system.git import changes, history, task_branches
from cosd.system.git.runner import head
from cosd.system.git.worktrees import Checkout

DETACHED = "detached HEAD"
SET_APART = ".removing"
"""A worktree's folder gets this suffix while it is deleted."""


class HeldBranch(NamedTuple):
    name: str
    tip: str
    """This is empty if only uncommitted work is left of the branch."""
    commits: tuple[str, ...]
    uncommitted: tuple[str, ...]
    checkout: Checkout
    is_own: bool = True
    """If this is false, the member has checked out something that cosd did not make for it."""


def own_branches(checkout: Checkout) -> list[str]:
    """Return the names that cosd gave the member's own branch, and then the branches of its tasks."""
    tree = checkout.tree
    names = [tree.home or tree.branch, tree.branch]
    for prefix in (head(""), task_branches.aside_ref("")):
        refs = checkout.main("for-each-ref", "--format=%(refname)", prefix).split("\n")
        names += [ref.removeprefix(prefix) for ref in refs]
    names += [old for old, _ in checkout.renames()]
    return [name for name in dict.fromkeys(names) if history.is_own_branch(tree, name)]


def branches(checkout: Checkout) -> list[HeldBranch]:
    """Return what each of the member's branches holds, and what else is checked out in its worktree.

    A branch that is checked out in another folder is left out, since someone else has taken it over.
    """
    main = checkout.main
    elsewhere = {branch for folder, branch in main.checkouts() if folder != checkout.tree.path}
    found = []
    for each in map(checkout.for_branch, own_branches(checkout)):
        if (name := each.branch()) not in elsewhere:
            tip = main.commit_of(head(name))
            found.append(HeldBranch(name, tip, _unlanded(each, tip), each.uncommitted(), each))
    if own := checkout.own_folder():
        tip = main.commit_of(f"worktrees/{own.name}/HEAD")
        name = dict(main.checkouts()).get(checkout.tree.path) or DETACHED
        if all(each.name != name for each in found):
            found.append(HeldBranch(name, tip, _unlanded(checkout, tip), (), checkout, is_own=False))
        if checkout.exists and not any(each.uncommitted for each in found):
            work = changes.own_work(checkout.git)  # The branch that cosd checked out may be gone.
            found = [each._replace(uncommitted=work) if each.name == name else each for each in found]
    return [each for each in found if each.tip or each.uncommitted]


def _unlanded(checkout: Checkout, tip: str) -> tuple[str, ...]:
    return history.unlanded(checkout.main, checkout.tree, tip) if tip else ()


def work_in(checkout: Checkout) -> WorktreeWork:
    """Sum up a worktree for a list. A failure of git is reported as its problem."""
    tree = checkout.tree
    main = checkout.main
    try:
        held = branches(checkout)
        base = main.commit_of(tree.base_ref)
        counted = tuple(
            BranchWork(
                each.name,
                len(each.commits),
                len(each.uncommitted),
                int(main("rev-list", "--count", base, f"^{each.tip}", "--")) if base and each.tip else 0,
            )
            for each in held
        )
        name = checkout.git.branch() or DETACHED if checkout.exists else checkout.branch()
    except CosdError as error:
        return WorktreeWork(tree.branch, (), error.message)
    problems = {"Its folder is gone.": not checkout.exists, "Its base is gone.": not base}
    return WorktreeWork(name, counted, " ".join(text for text, is_so in problems.items() if is_so))


def is_left(checkout: Checkout) -> bool:
    """Return whether anything remains of a worktree, such as its branch after an interrupted removal."""
    tree = checkout.tree
    if checkout.exists or os.path.isdir(f"{tree.path}{SET_APART}"):
        return True
    try:
        return bool(checkout.own_folder() or checkout.main("for-each-ref", history.own_ref(tree, "")))
    except CosdError:  # The whole repository is gone.
        return False
