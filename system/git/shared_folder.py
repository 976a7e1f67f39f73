"""This module reports the changes in the folder of a member that has no worktree of its own."""

import contextlib
import os

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Changes, SharedFolder

from .changes import compare
from .repository import checkout_root
from .runner import Git


def root_of(shared: SharedFolder) -> str:
    """Return the root of the checkout that holds the member's folder, or refuse."""
    if shared.on:
        raise CosdError(
            Code.CONFLICT,
            f"{shared.member} works on {shared.on}, and this needs the daemon's own disk. "
            f"Use git there, in {shared.folder}.",
        )
    if not os.path.isdir(shared.folder):
        raise CosdError(Code.NOT_FOUND, f"{shared.member}'s folder {shared.folder} is gone.")
    if root := checkout_root(shared.folder):
        return root
    raise CosdError(
        Code.NOT_FOUND,
        f"{shared.member} works in {shared.folder}, which is in no git repository, so there is nothing to "
        f"compare its files with. `cos log {shared.member}` has the edits that its agent reported.",
    )


def changes_in(
    shared: SharedFolder,
    *,
    patch: bool = True,
    path: str = "",
    uncommitted: bool = False,
    seconds: float | None = None,
) -> Changes:
    """Return all that has changed in the member's repository since the member joined, by whoever.

    With `uncommitted`, or if git cannot tell where the member began, commits are left out.
    """
    git = Git(root_of(shared))
    git = git.within(seconds) if seconds else git
    head = git.commit_of("HEAD")
    start = head if uncommitted or not head else _head_at(git, shared.joined_at)
    scope = "These are the uncommitted changes"
    if start is None or (start and not git.has(start, within=head)):
        why = "git has no record of that time" if start is None else "the history is another now"
        start, scope = head, f"Commits since {shared.member} joined are not shown, as {why}. {scope}"
    elif start != head:
        scope = f"These are the commits since {shared.member} joined, and the uncommitted changes"
    commits: tuple[str, ...] = ()
    if start != head:
        listed = git.names(
            "log", "--reverse", "--format=%h %s", head, *([f"^{start}"] if start else []), "--"
        )
        commits = tuple(line[:200] for line in listed[-limits.FILES_LISTED :])
        if len(listed) > len(commits):
            scope = f"Only the last {len(commits):,} of {len(listed):,} commits are listed. {scope}"
    since = start or git("hash-object", "-t", "tree", os.devnull)  # This is the empty tree.
    files, shown, cut = compare(git, since, patch=patch, path=path)
    others = (
        f"the owner's or those of {', '.join(shared.sharers)}"
        if shared.sharers
        else "the owner's or anyone else's"
    )
    note = (
        f"{scope} in {git.folder}. {shared.member} has no worktree of its own, so the folder is shared, "
        f"and some changes may be {others}."
    )
    branch = git.branch() or "detached HEAD"
    return Changes(branch, "", since, commits, git.uncommitted(), files, shown, cut, note)


def _head_at(git: Git, time: float) -> str | None:
    """Return HEAD at a time: an empty string before the first commit, and None if the reflog cannot tell."""
    entries = git.names("log", "--walk-reflogs", "--date=unix", "--format=%H %gd %gs", "HEAD", "--")
    action = ""
    for entry in entries if time else ():
        commit, selector, action = entry.split(" ", 2)
        second = int(selector.partition("{")[2].rstrip("}"))
        if second < int(time) or (second == int(time) and _written_at(git, commit) <= time):
            return commit
    return "" if action.startswith("commit (initial)") else None


def _written_at(git: Git, commit: str) -> float:
    """The reflog counts whole seconds, but a new commit's own file has the exact time."""
    path = git("rev-parse", "--git-path", f"objects/{commit[:2]}/{commit[2:]}")
    with contextlib.suppress(OSError):
        return os.stat(os.path.join(git.folder, path)).st_mtime
    return 0
