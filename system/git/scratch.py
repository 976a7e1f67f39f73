"""The scratch checkout is a worktree of cosd's own, in which commits are rebased and checked.

It lies outside the repository, since many tools search the parent folders for packages and settings, and
would find the main checkout's. Installed packages and caches stay between checks, to keep them quick.
"""

import contextlib
import os
import shutil
import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from cosd.protocol.endpoints import stand_in
from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home
from cosd.system.process import jobs, locks

from . import placement, worktrees
from .repository import git_folder, room_folder
from .runner import Git

_FOUND_IN_PARENTS = ("node_modules", "package.json", ".venv", "conftest.py", "go.work", "Cargo.toml")
"""Node, uv, pytest, Go and Cargo look for these above the folder in which they run."""

_turns = defaultdict[str, threading.Lock](threading.Lock)
"""This daemon's landings wait here for each other. That wait has no time limit, as a check may take hours."""


class Scratch:
    """A repository's scratch checkout, for as long as `using` holds its lock."""

    def __init__(self, main: Git, folder: Path) -> None:
        self.main = main
        self.git = main.at(str(folder))
        self.progress = _progress(folder)
        """A landing keeps its progress in this file."""

    def check_out(self, commit: str) -> None:
        """Check out a commit over whatever an earlier landing left."""
        git = self.git
        if not (os.path.isdir(git.folder) and git.passes("rev-parse", "--git-dir")):
            _delete(self.main.folder, Path(git.folder))
            Path(git.folder).parent.mkdir(parents=True, exist_ok=True)
            _delete_orphans(Path(git.folder).parent)
            worktrees.add(self.main, "--detach", "--", git.folder, commit)
        own = Path(git.own_path(""))
        shutil.rmtree(own / "rebase-merge", ignore_errors=True)
        for lock in own.glob("*.lock"):
            lock.unlink()
        if git.is_set("core.sparseCheckout"):  # A worktree inherits this from the owner's checkout.
            git("sparse-checkout", "disable")
        git("checkout", "--quiet", "--force", "--detach", commit)
        git("clean", "--quiet", "--force", "--force", "-d")
        # Python trusts cached bytecode if the source has the same size and was written in the same second.
        for folder in {os.path.dirname(name) for name in git.names("ls-files", "--", "*.py")}:
            shutil.rmtree(Path(git.folder, folder, "__pycache__"), ignore_errors=True)


@contextlib.contextmanager
def using(home: Home, main: Git, stop_if_asked: Callable[[], None]) -> Iterator[Scratch]:
    """Wait until nothing else uses the repository's scratch checkout, and keep it for the caller."""
    repository = main.folder
    turn = _turns[repository]
    while not turn.acquire(timeout=jobs.CHECK_SECONDS):
        stop_if_asked()
    try:
        with main.locked(_lock(repository)) as locked:
            folder = _choose(home, repository)
            for other in _every_place(home, repository):
                if other != folder:
                    _delete(repository, other)
            yield Scratch(locked, folder)
    finally:
        turn.release()


def remove(home: Home, repository: str) -> None:
    """Remove a repository's scratch checkout, unless a landing is using it."""
    places = _every_place(home, repository)
    if not os.path.isdir(repository) or (lock := locks.take(_lock(repository))) is None:
        return
    try:
        for folder in places:
            _delete(repository, folder)
    finally:
        os.close(lock)


def leave_behind(home: Home, origin: str, repository: str, *, has_left: bool) -> None:
    """Make a repository forget the scratch checkout of `origin`. The original of a copy keeps its own."""
    for folder in _places(home, origin):
        _unregister(repository, folder)
        if has_left:
            _delete(repository, folder)


def _lock(repository: str) -> Path:
    return placement.cosd_folder(repository) / "landing.lock"


def _places(home: Home, repository: str) -> list[Path]:
    """Return the folder in the home, and the folder under /tmp that stands in if the home will not do."""
    name = f"{Path(repository).name[:40]}-{zlib.crc32(os.fsencode(repository)):08x}"
    places = [home.path / "checkouts" / name]
    with contextlib.suppress(CosdError, OSError):
        places.append(Path(stand_in(str(home.path))).with_suffix("") / name)
    return [Path(os.path.realpath(each.parent), name) for each in places]


def _every_place(home: Home, repository: str) -> list[Path]:
    """Earlier releases kept the scratch checkout inside the repository."""
    return [*_places(home, repository), Path(repository, ".cosd", "landing")]


def _choose(home: Home, repository: str) -> Path:
    places = _places(home, repository)
    outside = [
        place
        for place in places
        if not any(room_folder(str(parent)) == repository for parent in place.parents)
    ]
    if not outside:
        raise CosdError(
            Code.CONFLICT,
            f"Checks need a folder outside {repository}, but cosd's home is inside it. Set COSD_HOME to "
            "another folder.",
        )
    return min(outside, key=_leaks)


def _leaks(place: Path) -> bool:
    return any(os.path.exists(parent / name) for parent in place.parents for name in _FOUND_IN_PARENTS)


def _progress(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.json")


def _delete(repository: str, folder: Path) -> None:
    _unregister(repository, folder)
    shutil.rmtree(folder, ignore_errors=True)
    _progress(folder).unlink(missing_ok=True)


def _unregister(repository: str, folder: Path) -> None:
    """Delete git's record of one worktree. `git worktree prune` would drop the owner's as well."""
    for pointer in git_folder(repository).glob("worktrees/*/gitdir"):
        with contextlib.suppress(OSError):
            if os.path.normpath(pointer.parent / os.fsdecode(pointer.read_bytes().strip())) == str(
                folder / ".git"
            ):
                shutil.rmtree(pointer.parent)


def _delete_orphans(parent: Path) -> None:
    """Delete the scratch checkouts of repositories that are gone."""
    for marker in parent.glob("*/.git"):
        with contextlib.suppress(OSError, ValueError):
            if not git_folder(str(marker.parent)).exists():
                shutil.rmtree(marker.parent)
                _progress(marker.parent).unlink(missing_ok=True)
