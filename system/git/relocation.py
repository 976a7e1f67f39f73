"""Recognizes a repository that was renamed or moved, and reconnects the worktrees that moved with it."""

import contextlib
import os
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home

from . import scratch
from .repository import git_folder

_RARELY_WRITTEN = ("description", "config")


def fingerprint(repository: str) -> str:
    """Return a text that a rename keeps and that no copy or clone shares, or "" if this is no repository.

    An inode number alone is not enough, since the next new folder often gets the number of a deleted one.
    A file's change time cannot be copied, and does not change when a folder above the file is renamed.
    """
    with contextlib.suppress(OSError, ValueError):
        folder = git_folder(repository)
        for file in (folder / name for name in _RARELY_WRITTEN):
            if file.exists():
                return f"inode {folder.stat().st_ino} changed {file.stat().st_ctime_ns}"
    return ""


def has_left(origin: str) -> bool:
    """Say whether a repository is no longer in a folder. A link to it, or an empty folder, may be there."""
    return os.path.realpath(origin) != origin or not os.path.lexists(os.path.join(origin, ".git"))


def check_worktrees_came_along(origin: str, folder: str) -> None:
    """Refuse a new folder that lacks worktrees which are still in the old folder, as a clone does."""
    stayed = [
        marker.parent.name
        for marker in Path(origin).glob(".cosd/worktrees/*/.git")
        if not Path(folder, marker.relative_to(origin)).exists()
    ]
    if stayed:
        raise CosdError(
            Code.CONFLICT,
            f"{origin} has worktrees that {folder} lacks: {', '.join(sorted(stayed)[:10])}. Their work would "
            "be left behind. Land it and run `cos worktree remove`, or move the whole folder.",
        )


def reconnect_worktrees(home: Home, origin: str, repository: str) -> None:
    """Point a repository and the worktrees in its `.cosd` at each other. This is safe to repeat.

    `git worktree repair` would do, except that in a copy it follows the old pointers, and changes the
    original.
    """
    for marker in (*Path(repository).glob(".cosd/worktrees/*/.git"), Path(repository, ".cosd/landing/.git")):
        with contextlib.suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
            own = git_folder(repository) / "worktrees" / Path(os.fsdecode(marker.read_bytes().strip())).name
            if own.is_dir():
                _replace(own / "gitdir", os.fsencode(marker))
                _replace(marker, b"gitdir: " + os.fsencode(own))
    scratch.leave_behind(home, origin, repository, has_left=has_left(origin))
    for link in (home.path / "ports").glob("*"):
        with contextlib.suppress(FileNotFoundError, FileExistsError):
            if (target := link.readlink()).is_relative_to(origin):
                link.unlink()
                link.symlink_to(repository / target.relative_to(origin))


def _replace(path: Path, line: bytes) -> None:
    if path.read_bytes().strip() != line:
        written = path.with_name(f"{path.name}.new")
        written.write_bytes(line + b"\n")
        written.replace(path)
