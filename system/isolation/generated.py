"""This module keeps the files that cosd generates for a worktree, in a folder of the home."""

import contextlib
import hashlib
import os
import shlex
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path

from cosd.system.home import Home
from cosd.system.json_file import JsonFile

Files = dict[str, bytes | Path]
"""This maps a relative name to a file's content, or to the target of a symbolic link."""


def root(home: Home) -> Path:
    return home.path / "environments"


def folder_for(home: Home, worktree: str) -> Path:
    return root(home) / name_for(worktree)


def name_for(path: str | Path) -> str:
    return f"{Path(path).name[:40]}-{zlib.crc32(os.fsencode(path)):08x}"


def prepare(home: Home, worktree: str) -> Path:
    """Make a worktree's folder, and delete the folders of worktrees that are gone."""
    for other in root(home).glob("*"):
        if (other / "worktree").is_symlink() and not (other / "worktree").exists():
            shutil.rmtree(other, ignore_errors=True)
    folder = folder_for(home, worktree)
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        (folder / "worktree").symlink_to(worktree)
    return folder


def write(folder: Path, files: Mapping[str, bytes | Path]) -> None:
    """Make a folder's generated files be `files`, while programs may be using them.

    A file that something else has written there, as `pip install` does, is left alone.
    """
    folder.mkdir(parents=True, exist_ok=True)
    record = JsonFile(folder / ".generated.json", dict[str, str])
    before = record.read() or {}
    after = {name: _digest(content) for name, content in files.items()}
    for name in before.keys() | after.keys():
        path = folder / name
        present = _digest(_read(path))
        if present == after.get(name) or present not in ("", before.get(name)):
            continue
        if name in files:
            _replace(path, files[name])
        else:
            path.unlink(missing_ok=True)
    if after != before:
        record.write(after)


def launcher(program: Path) -> bytes:
    """Return a script that runs a program. A link would be passed over if the program were missing."""
    return os.fsencode(f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n')


def _read(path: Path) -> bytes | Path | None:
    if path.is_symlink():
        return path.readlink()
    if path.is_dir():
        return b""
    return path.read_bytes() if path.exists() else None


def _digest(content: bytes | Path | None) -> str:
    if content is None:
        return ""
    return hashlib.sha256(
        b"link " + os.fsencode(content) if isinstance(content, Path) else content
    ).hexdigest()


def _replace(path: Path, content: bytes | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    written = path.with_name(f".{path.name}.new")
    written.unlink(missing_ok=True)
    if isinstance(content, Path):
        written.symlink_to(content)
    else:
        written.write_bytes(content)
        written.chmod(0o700)
    written.replace(path)
