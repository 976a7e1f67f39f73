"""A backup is one SQLite file: the journal, and a table with the few small files that go with it."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home, sync_folder, write_atomically
from cosd.system.launchers import ownership, teardown
from cosd.system.process import locks

from . import database, identity, integrity

BEFORE_MIGRATION = "format-1-"
"""The name of the backup that a migration makes begins with this."""
_REPLACED = "journal-replaced-"

_KEPT = (
    "config.toml",
    "members/*/conversation.json",
    "members/*/conversation-notes.json",
    "members/*/defaults.json",
)
_SUFFIXES = ("", "-wal", "-shm")


def make(home: Home, target: Path, *, streams: bool = True) -> int:
    """Copy the journal as of one moment, while the daemon keeps writing. Return the number of events.

    A journal with a damaged stream is refused, unless `streams` is false.
    """
    if not home.journal.exists():
        raise CosdError(Code.NOT_FOUND, f"{home.path} has no journal yet, so there is nothing to back up.")
    if os.path.lexists(target):
        raise CosdError(Code.CONFLICT, f"{target} exists, and was left alone. Choose another name.")
    integrity.check(home.journal, whole=False)
    with _copy(home.journal, target) as (copy, temporary):
        copy.execute("CREATE TABLE files (path TEXT PRIMARY KEY, content BLOB NOT NULL)")
        for path in (each for pattern in _KEPT for each in home.path.glob(pattern)):
            copy.execute(
                "INSERT INTO files VALUES (?, ?)", (str(path.relative_to(home.path)), path.read_bytes())
            )
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'identity'").fetchone():
            identity.renew(copy)  # A backup may be put in the journal's place by hand.
        try:
            integrity.check(temporary, whole=True, streams=streams)
        except CosdError:
            # If the journal is at fault, the error should name it.
            integrity.check(home.journal, whole=True, streams=streams)
            raise
        (events,) = copy.execute("SELECT count(*) FROM events").fetchone()
        temporary.rename(target)
    sync_folder(target.parent)
    return int(events)


def restore(home: Home, source: Path) -> Path | None:
    """Replace the journal with a backup, and return where the replaced journal was put, if there was one."""
    if not source.is_file():
        raise CosdError(Code.NOT_FOUND, f"{source} is not a file. Give one that `cos backup` made.")
    # These files were kept as they were found, so a damaged room must not lock the other rooms' work away.
    integrity.check(source, whole=True, streams=not source.name.startswith((_REPLACED, BEFORE_MIGRATION)))
    home.prepare()
    lock = locks.take(home.lock)
    if lock is None:
        raise CosdError(Code.CONFLICT, "The daemon is running. Run `cos daemon stop`, then this again.")
    try:
        with _copy(source, home.journal) as (copy, temporary):
            copy.execute("CREATE TABLE IF NOT EXISTS files (path, content)")
            files = copy.execute("SELECT path, content FROM files").fetchall()
            copy.execute("DROP TABLE files")
            identity.renew(copy)
            _end_processes(home)
            write_atomically(home.restored, b"")
            aside = _set_aside(home)
            temporary.rename(home.journal)
        sync_folder(home.path)
        for name, content in files:
            path = home.path / name
            if _is_kept(Path(name)) and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)
        return aside
    finally:
        os.close(lock)


def replaced_path(journal: Path) -> Path:
    """Return a new name under which to keep a journal that another replaces."""
    return journal.with_name(f"{_REPLACED}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.db")


def _is_kept(name: Path) -> bool:
    return (
        not name.is_absolute()
        and ".." not in name.parts
        and any(("/" / name).match(f"/{each}") for each in _KEPT)
    )


@contextlib.contextmanager
def _copy(source: Path, beside: Path) -> Iterator[tuple[sqlite3.Connection, Path]]:
    """Copy a database to a temporary file, which the caller must rename if it is to be kept."""
    temporary = beside.with_name(f".{beside.name}.{os.urandom(4).hex()}.tmp")
    try:
        temporary.touch(0o600)
        with (
            contextlib.closing(database.connect(source, read_only=True)) as original,
            contextlib.closing(database.connect(temporary)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            yield copy, temporary
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise CosdError(
            Code.STORAGE, f"{beside} cannot be written: {why}. Check the folder, and its disk's free space."
        ) from None
    finally:
        for suffix in (*_SUFFIXES, "-journal"):
            with contextlib.suppress(OSError):
                os.unlink(f"{temporary}{suffix}")


def _end_processes(home: Home) -> None:
    """End what this home started for the journal that is replaced. A copy of a home has started nothing."""
    if owned := ownership.read(home):
        teardown.end_everything(replace(home, journal_id=owned.journal_id))


def _set_aside(home: Home) -> Path | None:
    """Rename the journal with its write-ahead log, which SQLite would replay into the restored journal."""
    present = [suffix for suffix in _SUFFIXES if os.path.lexists(f"{home.journal}{suffix}")]
    aside = replaced_path(home.journal)
    for suffix in reversed(present):
        os.rename(f"{home.journal}{suffix}", f"{aside}{suffix}")
    return aside if "" in present else None
