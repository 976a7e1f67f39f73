"""This module finds the repository that holds a working directory, and so the room that it belongs to."""

import contextlib
import os
from pathlib import Path

from cosd.protocol.errors import CosdError

from .runner import Git

GIT_SECONDS = 10

_IN_REFTABLE = ".invalid"
"""The HEAD file names this branch when the repository keeps its refs in a reftable, which only git reads."""


def room_folder(cwd: str) -> str:
    """Return the repository that holds `cwd`, the same for all its worktrees, or else `cwd` itself.

    This reads git's own pointer files, since running git would cost more than the request.
    """
    marker = _marker(cwd)
    if marker is None:
        return os.path.realpath(cwd)
    if marker.is_file() and (main := _main_worktree(marker)):
        return str(main)
    if is_members_worktree(str(marker.parent)):  # The repository has moved, which broke the pointer.
        return room_folder(str(marker.parents[3]))
    return str(marker.parent)


def is_members_worktree(folder: str) -> bool:
    return Path(folder).match(".cosd/worktrees/*")


def is_bare(folder: str) -> bool:
    """Return whether a folder is itself a git folder, as a bare repository is."""
    return os.path.isfile(os.path.join(folder, "HEAD")) and os.path.isdir(os.path.join(folder, "objects"))


def checkout_root(cwd: str) -> str | None:
    """Return the root of the checkout that holds `cwd`, if any does."""
    marker = _marker(cwd)
    return str(marker.parent) if marker else None


def branch_of(cwd: str) -> tuple[str, str] | None:
    """Return the repository and the branch that is checked out in `cwd`. A detached HEAD gives no name."""
    with contextlib.suppress(OSError, ValueError, CosdError):
        if marker := _marker(cwd):
            git_dir = _pointed_to(marker) if marker.is_file() else marker
            branch = (git_dir / "HEAD").read_text().strip().partition("ref: refs/heads/")[2]
            if branch == _IN_REFTABLE:
                branch = Git(str(marker.parent)).within(GIT_SECONDS).branch()
            return room_folder(cwd), branch
    return None


def git_folder(repository: str) -> Path:
    """Return the folder in which git keeps a main checkout's data. A submodule's lies elsewhere."""
    marker = Path(repository, ".git")
    if not marker.exists() and is_bare(repository):
        return marker.parent
    return _pointed_to(marker).resolve() if marker.is_file() else marker


def _marker(cwd: str) -> Path | None:
    """Return the nearest `.git`: a folder in a main checkout and a file in a worktree or submodule."""
    start = Path(os.path.realpath(cwd))
    markers = (folder / ".git" for folder in (start, *start.parents))
    return next((each for each in markers if os.path.isfile(each / "HEAD") or os.path.isfile(each)), None)


def _pointed_to(marker: Path) -> Path:
    return marker.parent / marker.read_text().removeprefix("gitdir:").strip()


def _main_worktree(marker: Path) -> Path | None:
    """Return a linked worktree's main checkout, or None for a submodule, which is a repository of its own."""
    try:
        own = _pointed_to(marker)
        common = (own / (own / "commondir").read_text().strip()).resolve()
        for outer in (_marker(str(marker.parent.parent)), common.parent / ".git"):
            if outer and outer.is_file() and _pointed_to(outer).resolve() == common:
                return outer.parent  # Its .git is a pointer, as that of a submodule or beside a `.bare` is.
    except (OSError, ValueError):
        return None
    return common.parent if common.name == ".git" else common
