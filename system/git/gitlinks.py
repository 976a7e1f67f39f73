"""This module handles a landing's gitlinks, which are tree entries for commits of other repositories.

A submodule is a gitlink that `.gitmodules` declares. git does not move a submodule's checkout when its
gitlink changes.
"""

import contextlib
import os
import shutil
from collections.abc import Iterator, Sequence

from cosd.protocol.errors import CosdError

from . import submodules
from .runner import Git

_RAW = ("--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none")


def undeclared(git: Git, old: str, new: str) -> tuple[str, ...]:
    """Return the gitlinks that `new` adds or changes but does not declare, so no clone can fill them."""
    paths = submodules.changed_gitlinks(git, old, new)
    return tuple(sorted(paths.keys() - submodules.declared(git, new).keys())) if paths else ()


def is_behind(git: Git, path: str, commit: str) -> bool:
    """Return whether a submodule is clean, and at a commit that the history of `commit` has recorded for it.

    Such a submodule holds nobody's work, although git shows it as changed.
    """
    if not _is_populated(git, path):
        return False
    inner = _inside(git, path)
    history = git.at(GIT_LITERAL_PATHSPECS="1")("log", "--format=", "-m", "--root", *_RAW, commit, "--", path)
    recorded = {line.split()[3] for line in history.splitlines() if line.startswith(":")}
    changes = inner("status", "--porcelain", "--untracked-files=no", "--ignore-submodules=none")
    return inner.commit_of("HEAD") in recorded and not changes


def follow(git: Git, path: str, old: str, sources: Sequence[str]) -> bool:
    """Move a submodule that HEAD has left behind since `old`. Return False if the owner has to do that.

    A submodule that the owner has never filled stays empty.
    """
    with contextlib.suppress(CosdError):
        if not _is_populated(git, path):
            return git.passes("rev-parse", "--verify", "--quiet", f"{old}:{path}")
        if _inside(git, path).commit_of("HEAD") == git("rev-parse", f"HEAD:{path}"):
            return True
        return is_behind(git, path, old) and _update(git, path, sources)
    return False


def reset_populated(git: Git, sources: Sequence[str]) -> None:
    """Put the scratch checkout's filled submodules at their commits, so that no check runs their old code.

    A submodule whose commit cannot be had is emptied.
    """
    if not os.path.exists(os.path.join(git.folder, ".gitmodules")):
        return
    for path in submodules.declared(git, "HEAD"):
        is_filled = submodules.gitlink(git, "HEAD", path) and _is_populated(git, path)
        if is_filled and not _update(git, path, sources, "--force"):
            shutil.rmtree(folder := os.path.join(git.folder, path))
            os.mkdir(folder)


def with_submodules(git: Git) -> Iterator[Git]:
    """Yield a checkout, and then its filled submodules at every depth."""
    yield git
    if os.path.exists(os.path.join(git.folder, ".gitmodules")):
        for path in submodules.declared(git, "HEAD"):
            if submodules.gitlink(git, "HEAD", path) and _is_populated(git, path):
                yield from with_submodules(_inside(git, path))


def _update(git: Git, path: str, sources: Sequence[str], *options: str) -> bool:
    """Check out the submodule's recorded commit. The checkouts in `sources` are asked before its remote."""
    inner = _inside(git, path)
    wanted = git("rev-parse", f"HEAD:{path}")
    for source in sources:
        if _is_populated(git.at(source), path) and not inner.commit_of(wanted):
            inner.run(
                "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", os.path.join(source, path), wanted
            )
    if inner.commit_of(wanted):  # `git submodule update` would ask the remote for a commit on no branch.
        inner.run("checkout", "--quiet", "--detach", "--no-overwrite-ignore", *options, wanted)
    update = ("submodule", "--quiet", "update", "--recursive", "--checkout", *options)
    return git.at(GIT_LITERAL_PATHSPECS="1").passes(*update, "--", path) and inner.commit_of("HEAD") == wanted


def _is_populated(git: Git, path: str) -> bool:
    return submodules.is_checkout(os.path.join(git.folder, path))


def _inside(git: Git, path: str) -> Git:
    return git.at(os.path.join(git.folder, path))
