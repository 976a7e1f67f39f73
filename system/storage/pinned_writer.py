"""SQLite goes on writing to a file that was deleted, moved or replaced, where no later daemon looks.

This writer therefore checks after each commit that its files are still the journal.
"""

import contextlib
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.system.file_ids import file_id

from . import identity
from .backups import replaced_path
from .database import MACHINE_ERRORS, Append, Writer, connect

log = logging.getLogger(__name__)


class PinnedWriter(Writer):
    def __init__(self, path: Path, on_lost: Callable[[], None]) -> None:
        """`on_lost` is called, on any thread, when the journal turns out to be gone."""
        super().__init__(path)
        self._on_lost = on_lost
        self._id = identity.read(self._db).id
        self.paths = (str(path), f"{path}-wal", f"{path}-shm")
        self._files = {name: file_id(name) for name in self.paths}
        self._folder = file_id(path.parent)
        self._changed = path.stat().st_ctime_ns
        self._is_overwritten = False
        self.is_lost = False

    def commit(self, appends: Sequence[Append]) -> list[bool]:
        """Raise `unavailable` if the journal is gone, so that the client tries the next daemon."""
        self.check_content()  # A commit may end in a checkpoint, which would damage another database.
        try:
            stored = [] if self.is_lost else super().commit(appends)
        finally:
            if not self.is_in_place():
                raise CosdError(
                    Code.UNAVAILABLE,
                    f"The journal {self.path} was deleted, moved or replaced, so this daemon is stopping.",
                )
        return stored

    def is_in_place(self) -> bool:
        """Return whether the journal's paths still name the files that are open. Any thread may call."""
        if not self.is_lost and any(file_id(name) != opened for name, opened in self._files.items()):
            self._lose()
        return not self.is_lost

    def close(self) -> None:
        """If the journal is lost, keep a reader open, or SQLite would write to what the file now holds."""
        if not self.is_in_place():
            self._save_if_replaced()
            self._detach_log()
        super().close()

    def check_content(self) -> None:
        """Notice also a database that was copied over the file. Only checkpoints should change the file."""
        try:
            changed = self.path.stat().st_ctime_ns
        except OSError:
            changed = 0
        if changed != self._changed and self.is_in_place():
            self._changed = changed
            if self._holds_something_else():
                self._is_overwritten = True
                self._lose()

    def _holds_something_else(self) -> bool:
        """Return whether the file is surely not this journal. A wrong yes would set the log's commits aside.

        The file alone looks corrupt during a checkpoint, and after a full disk has cut a checkpoint short.
        """
        uri = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"  # This reads past the log and the cache.
        try:
            with contextlib.closing(sqlite3.connect(uri, uri=True)) as db:
                return db.execute("SELECT id FROM identity").fetchall() != [(self._id,)]
        except sqlite3.Error as error:
            return getattr(error, "sqlite_errorcode", 0) & 0xFF not in (
                *MACHINE_ERRORS,
                sqlite3.SQLITE_CORRUPT,
            )

    def _lose(self) -> None:
        self._on_lost()
        self.is_lost = True

    def _save_if_replaced(self) -> None:
        """Keep a copy, as a restore does. A journal that was only deleted was meant to go."""
        is_replaced = file_id(self.path) not in (None, self._files[str(self.path)])
        if is_replaced and file_id(self.path.parent) == self._folder:
            aside = replaced_path(self.path)
            with contextlib.suppress(sqlite3.Error), contextlib.closing(connect(aside)) as copy:
                self._db.backup(copy)
                log.warning("The journal that was replaced is kept as %s", aside)

    def _detach_log(self) -> None:
        """Move the log's commits into their own database, wherever it is, and keep them from any other."""
        with contextlib.suppress(sqlite3.Error, OSError):
            is_busy = (
                not self._is_overwritten and self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            )
            for name in self.paths[1:]:
                if is_busy or file_id(name) != self._files[name]:
                    continue
                if self._is_overwritten and name.endswith("-wal"):  # These commits are nowhere else.
                    os.rename(name, f"{name}-{time.time_ns()}")
                else:
                    os.unlink(name)
