"""This module makes `.venv/bin/pytest` work in a worktree, by linking to an overlay from the venv's place.

The place is a folder of links with its own `.gitignore`. A single link would be committed, since a pattern
such as `.venv/` matches only a folder.
"""

import os
import re
import shutil
from pathlib import Path, PurePath

from . import generated
from .python_installs import is_venv

_MARK = ".cosd-links"
_NAMED = re.compile(r"(?<![\w./$~}-])(?:\$PWD/|\$\{PWD\}/)?([\w.][\w./-]*?)/bin\b")


def named(command: str, owner: Path, folders: list[PurePath]) -> set[PurePath]:
    """Return the owner's virtual environments that a command names by a relative path.

    The command may first change to one of `folders`.
    """
    names = [name for name in _NAMED.findall(command) if ".." not in PurePath(name).parts]
    places = {folder / name for folder in folders for name in names}
    return {place for place in places if is_venv(owner / place)}


def is_linked(place: Path) -> bool:
    return os.path.exists(place / _MARK)


def is_own_venv(place: Path) -> bool:
    return is_venv(place) and not is_linked(place)


def is_free(place: Path) -> bool:
    return place.parent.is_dir() and (is_linked(place) or not os.path.lexists(place))


def link(place: Path, overlay: Path) -> None:
    links = {name: overlay / name for name in ("bin", "lib", "lib64", "pyvenv.cfg")}
    generated.write(place, {_MARK: b"", ".gitignore": b"*\n", **links})


def discard(place: Path) -> None:
    if is_linked(place):
        shutil.rmtree(place)
