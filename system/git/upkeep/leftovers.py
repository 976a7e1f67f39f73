"""This module sorts the files of a checkout that git does not track, and so could not bring back."""

import filecmp
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cosd.system.git.runner import Git
from cosd.system.git.submodules import GITLINK

_CACHES = frozenset({"__pycache__", ".DS_Store", ".mypy_cache", ".pytest_cache", ".ruff_cache"})


class Leftovers(NamedTuple):
    """The paths are relative to the checkout, and a folder's path ends with a slash."""

    unique: list[str]
    """These may be the only copy."""
    replaceable: list[str]
    """These are caches, installed packages, and files that the owner's checkout has too."""
    repositories: list[str]
    """These folders are not ignored, and have a `.git` folder with a history of their own."""


def ignored(git: Git) -> list[str]:
    """Return a checkout's ignored files. A folder that has no other files stands for all that it holds."""
    names = git.names("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
    outermost: list[str] = []
    for name in sorted(names):
        if not (outermost and outermost[-1].endswith("/") and name.startswith(outermost[-1])):
            outermost.append(name)
    return outermost


def is_cache(path: Path) -> bool:
    """Return whether a program makes this by itself when it is missing, or it is an empty folder."""
    if path.name in _CACHES or path.suffix == ".pyc":
        return True
    return path.is_dir() and not path.is_symlink() and all(map(is_cache, path.iterdir()))


def sort(git: Git, owners: Sequence[str]) -> Leftovers:
    """Sort what `git status` does not show, in a checkout and in the checkouts inside it."""
    root = Path(git.folder)
    found = Leftovers([], [], [])
    hidden: set[Path] = set()
    for folder, inner, files in os.walk(root):
        here = Path(folder)
        if ".git" in files or os.path.isfile(here / ".git/HEAD"):
            hidden.update(here / name for name in _hidden(git.at(folder)))
            if ".git" in inner:
                found.repositories.append(f"{here.relative_to(root)}/")
        inner[:] = [name for name in inner if name != ".git" and here / name not in hidden]
    for path in sorted(hidden):
        name = str(path.relative_to(root))
        is_replaceable = is_made_by_a_tool(path) or any(_is_copy(path, Path(each, name)) for each in owners)
        (found.replaceable if is_replaceable else found.unique).append(f"{name}/" if path.is_dir() else name)
    return found


def _hidden(git: Git) -> list[str]:
    """Return ignored files, changed files that git was told to overlook, and files in empty submodules."""
    names = ignored(git)
    for entry in git.names("ls-files", "-v", "--stage"):
        facts, _, name = entry.partition("\t")
        tag, mode, blob, _ = facts.split()
        path = Path(git.folder, name)
        if mode == GITLINK:
            if path.is_dir() and not (path / ".git").exists() and any(path.iterdir()):
                names.append(name)
        elif (tag == "S" or tag.islower()) and path.is_file() and git("hash-object", "--", name) != blob:
            names.append(name)
    return names


def is_made_by_a_tool(path: Path) -> bool:
    """`CACHEDIR.TAG` is the standard mark of a cache, and `pyvenv.cfg` marks a Python environment."""
    if path.name == "node_modules" or is_cache(path):
        return True
    return any(os.path.isfile(path / mark) for mark in ("CACHEDIR.TAG", "pyvenv.cfg"))


def _is_copy(path: Path, original: Path) -> bool:
    """Return whether the original has all that a file or a folder holds."""
    if path.is_symlink():
        return True
    if path.is_dir():
        return all(_is_copy(each, original / each.name) for each in path.iterdir())
    if not (path.is_file() and original.is_file()) or original.resolve() == path.resolve():
        return False
    return filecmp.cmp(path, original, shallow=False)
