"""This module moves a checkout that people use from one commit to another, or else leaves it as it was.

git rewrites the files one by one, and moves HEAD last. If it is ended in between, the rewritten files look
like somebody's uncommitted work, which would block every later landing. So a note names the two commits for
as long as git runs, and the files are put back from that note.
"""

import contextlib
import os
import subprocess
from pathlib import Path

from cosd.protocol.errors import CosdError
from cosd.system.json_file import JsonFile
from cosd.system.process import jobs

from .runner import Git

UNDO_SECONDS = 5
"""Putting the files back may hang as the move did. After this long, it is left to the next move."""


def run(git: Git, old: str, new: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run a git command that moves the checkout from `old` to `new`.

    The caller has checked that the files which differ between the two have no uncommitted changes.
    """
    note = _note(git)
    note.write([old, new])
    try:
        ran = git.run(*arguments)
    except BaseException:
        with contextlib.suppress(CosdError, OSError):
            undo_interrupted(git.cancelled_by(jobs.go_on).within(UNDO_SECONDS))
        raise
    if ran.returncode:  # A filter that fails also leaves git half-way.
        with contextlib.suppress(CosdError):
            undo_interrupted(git)
    else:
        note.clear()
    return ran


def undo_interrupted(git: Git) -> None:
    """Put back the files that an interrupted move changed. A file that was edited since is left alone."""
    note = _note(git)
    if not (commits := note.read()):
        return
    old, new = commits
    if git.commit_of("HEAD") == old:
        changes = git.names("diff", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules", old, new)
        uncommitted = set(git.uncommitted())
        added: list[str] = []
        changed: list[str] = []
        for change, name in zip(changes[::2], changes[1::2], strict=True):
            *_, blob, status = change.split()
            if name in uncommitted and _is_left_by_git(git, name, blob):
                (added if status == "A" else changed).append(name)
        for name in added:
            _remove(Path(git.folder, name))
        literal = git.at(GIT_LITERAL_PATHSPECS="1")
        listed = ("--pathspec-from-file=-", "--pathspec-file-nul")
        if added:
            literal("reset", "--quiet", *listed, old, stdin="\0".join(added))
        if changed:
            literal("checkout", "--quiet", *listed, old, stdin="\0".join(changed))
    note.clear()


def _is_left_by_git(git: Git, name: str, blob: str) -> bool:
    """Return whether a file is missing, empty or as the new commit has it, so that it holds nobody's work."""
    path = Path(git.folder, name)
    if path.is_symlink():
        return git("hash-object", "--stdin", stdin=os.readlink(path)) == blob
    if not path.is_file():
        return not path.exists()
    return not path.stat().st_size or git("hash-object", "--", name) == blob


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        os.removedirs(path.parent)


def _note(git: Git) -> JsonFile[list[str]]:
    return JsonFile(Path(git.own_path("cosd-switching.json")), list[str])
