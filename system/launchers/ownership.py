"""This module records which folder is the home, and which journal the home's processes belong to.

A move keeps the folder's inode and a copy does not, so a copied record does not fit the folder it is in.
"""

import contextlib
import os
import shlex
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import tree


class FolderId(Struct, frozen=True):
    inode: int
    device: int
    boot: str

    @classmethod
    def of(cls, home: Home) -> Self:
        found = home.path.stat()
        itself = tree.identify(os.getpid())
        assert itself
        return cls(found.st_ino, found.st_dev, itself.boot)

    def is_same(self, other: Self) -> bool:
        """A device's number may change when the machine restarts."""
        return self.inode == other.inode and (self.device == other.device or self.boot != other.boot)


class Ownership(Struct, frozen=True):
    folder: FolderId
    journal: str
    """This is the journal's id. It is empty if a release that gave journals no identity was here last."""
    migrated: bool = False
    """The journal got its id while its bridges may have been running, so tokens and marks omit the id."""
    must_disown_launches: bool = False
    """The journal is new to this home, and its streams have yet to be told that their launches are over."""
    must_disown_sessions: bool = False
    """The same holds for its sessions, whose hooks report to the home from which the journal came."""

    @property
    def journal_id(self) -> str:
        """This is the value for `Home.journal_id`."""
        return "" if self.migrated else self.journal


def read(home: Home) -> Ownership | None:
    """Return what this home owns, or None if the home is new or is a copy of another."""
    if record := _file(home).read():
        return record if record.folder.is_same(FolderId.of(home)) else None
    # The only trace that an earlier release left of the home's place is the path in its `cos` script.
    with contextlib.suppress(OSError):
        if os.fsencode(f"COSD_HOME={shlex.quote(str(home.path))}\n") in (home.bin / "cos").read_bytes():
            return Ownership(FolderId.of(home), "", migrated=True)
    return None


def last_journal(home: Home) -> str:
    """Return the id of the journal that ran last in this folder, or in the folder of which it is a copy."""
    record = _file(home).read()
    return record.journal if record else ""


def recorded_at(home: Home) -> float:
    """Return when the record was last written. There must be a record."""
    return _file(home).written_at()


def write(home: Home, ownership: Ownership) -> None:
    record = _file(home).read()
    if record is None or replace(record, folder=ownership.folder) != ownership:
        _file(home).write(ownership)
    elif record != ownership:
        with contextlib.suppress(OSError):  # A full disk must not keep a daemon from starting after a reboot.
            _file(home).write(ownership)


def note_disowned(home: Home, ownership: Ownership) -> None:
    write(home, replace(ownership, must_disown_launches=False, must_disown_sessions=False))


def _file(home: Home) -> JsonFile[Ownership]:
    return JsonFile(home.path / "ownership.json", Ownership)
