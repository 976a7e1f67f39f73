"""This module compares a checkout with a commit, and tells a member's changes from its set-up command's."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cosd.protocol import limits
from cosd.protocol.fleet import FileChange
from cosd.system.json_file import JsonFile

from .runner import Git, text

_PLAIN_DIFF = (
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--find-renames",
    "--src-prefix=a/",
    "--dst-prefix=b/",
)
_NO_SPLIT_INDEX = {
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "core.splitIndex",
    "GIT_CONFIG_VALUE_0": "false",
}
"""Otherwise git would write a part of the copied index into the repository."""
_SETUP_NOTE = "cosd-setup.json"
"""This has the blob id of each file as the set-up command left it, or "" for a file that it deleted."""


class Difference(NamedTuple):
    files: tuple[FileChange, ...]
    patch: str
    cut: bool


def compare(git: Git, since: str, until: str = "", *, patch: bool = True, path: str = "") -> Difference:
    """Return how the files differ from a commit, whether they are committed, staged, unstaged or new.

    With `until`, that commit takes the place of the files. `path` narrows only the patch. The
    checkout's index is not touched.
    """
    ends = (since, until) if until else (since,)
    with naming_new_files(git) as copied:
        files = tuple(_counted(copied.names("diff", *_PLAIN_DIFF, "--numstat", *ends, "--")))
        shown = b""
        if patch:
            only = [f":(literal){each}" for each in _with_other_names(path, files)] if path else []
            shown = copied.run("diff", *_PLAIN_DIFF, *ends, "--", *only, limit=limits.DIFF_BYTES).stdout
    return Difference(files, text(shown[: limits.DIFF_BYTES]), len(shown) > limits.DIFF_BYTES)


def _counted(numstat: Sequence[str]) -> Iterator[FileChange]:
    """The entry of a renamed file has no path, and is followed by the old and the new one."""
    entries = iter(numstat)
    for entry in entries:
        *lines, path = entry.split("\t", 2)
        added, removed = (int(n) if n != "-" else None for n in lines)
        old_path = "" if path else next(entries)
        yield FileChange(path or next(entries), added, removed, old_path)


def _with_other_names(path: str, files: Sequence[FileChange]) -> list[str]:
    """git sees that a file was renamed only if it is asked about both names."""
    pairs = ((each.old_path, each.path) for each in files if each.old_path)
    crossing = (pair for pair in pairs if sum(f"{name}/".startswith(f"{path}/") for name in pair) == 1)
    return [path, *(name for pair in crossing for name in pair)]


@contextlib.contextmanager
def temporary_index(git: Git) -> Iterator[Git]:
    """Yield a git that has an empty index of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        yield git.at(GIT_INDEX_FILE=f"{scratch}/index", **_NO_SPLIT_INDEX)


@contextlib.contextmanager
def naming_new_files(git: Git) -> Iterator[Git]:
    """Yield a git whose diffs have the new files too.

    They are only named, in a copy of the index, so their content does not enter the repository.
    """
    with temporary_index(git) as copied:
        with contextlib.suppress(FileNotFoundError):
            shutil.copy2(git.own_path("index"), copied("rev-parse", "--git-path", "index"))
        copied.run("add", "--all", "--intent-to-add", "--ignore-errors")
        yield copied


@contextlib.contextmanager
def noting_setup(git: Git) -> Iterator[None]:
    """Note the files that a set-up command changes, such as a lock file, even if the command then fails."""
    members = set(own_work(git))
    try:
        yield
    finally:
        status = {path: state for path, state in git.status().items() if path not in members}
        note = _setup_note(git)
        note.write((note.read() or {}) | _unstaged_blobs(git, status))


def setup_files(git: Git) -> list[str]:
    """Return the uncommitted files that are still as the set-up command left them."""
    return _as_set_up(git, git.status()) if _setup_note(git).read() else []


def own_work(git: Git) -> tuple[str, ...]:
    """Return the uncommitted files, without those that are still as the set-up command left them."""
    status = git.status()
    others = set(_as_set_up(git, status)) if status else set()
    return tuple(path for path in status if path not in others)


def own_work_in(git: Git, commit: str, own_folder: Path | None) -> tuple[str, ...]:
    """Do as `own_work` does, for uncommitted work that was set aside in a commit."""
    if not commit:
        return ()
    noted = (JsonFile(own_folder / _SETUP_NOTE, dict[str, str]).read() if own_folder else None) or {}
    words = git.names("diff-tree", "-r", "--no-renames", "--no-abbrev", f"{commit}^", commit, "--")
    blobs = {path: change.split()[3] for change, path in zip(words[::2], words[1::2], strict=True)}
    return tuple(path for path, blob in blobs.items() if noted.get(path) != (blob if blob.strip("0") else ""))


def undo_setup(git: Git, old: str, new: str) -> None:
    """Drop the set-up command's changes to the files that a move between two commits would change."""
    if not (files := setup_files(git)):
        return
    in_the_way = set(git.names("diff", "--name-only", "--no-renames", old, new, "--")).intersection(files)
    for path in in_the_way:
        Path(git.folder, path).unlink(missing_ok=True)
    if tracked := in_the_way.intersection(git.names("ls-files", "--deleted")):
        git("checkout-index", "--force", "--index", "-z", "--stdin", stdin="\0".join(tracked))


def _as_set_up(git: Git, status: dict[str, str]) -> list[str]:
    noted = _setup_note(git).read() or {}
    blobs = _unstaged_blobs(git, {path: state for path, state in status.items() if path in noted})
    return [path for path, blob in blobs.items() if noted[path] == blob]


def _unstaged_blobs(git: Git, status: dict[str, str]) -> dict[str, str]:
    """Return the blob ids of the files and links whose changes are not staged, with "" for a deleted file."""
    blobs = {}
    files = []
    for path, state in status.items():
        file = Path(git.folder, path)
        if state == " D":
            blobs[path] = ""
        elif state[0] in " ?" and file.is_symlink():
            blobs[path] = git("hash-object", "--stdin", stdin=os.readlink(file))
        elif state[0] in " ?" and file.is_file() and path.isprintable():
            files.append(path)
    if files:
        hashed = git("hash-object", "--stdin-paths", stdin="".join(f"./{path}\n" for path in files))
        blobs.update(zip(files, hashed.split(), strict=True))
    return blobs


def _setup_note(git: Git) -> JsonFile[dict[str, str]]:
    return JsonFile(Path(git.own_path(_SETUP_NOTE)), dict[str, str])
