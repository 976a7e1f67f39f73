"""This module changes rows that the journal has already stored, and then removes all trace of the old rows.

Only `cos forget` and `cos prune` do that. No daemon may be writing to the journal meanwhile.
"""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

from . import database
from .schema import VERSION_BITS, VERSION_MASK, checksum

READER_SECONDS = 30
"""Another process that reads the journal, such as `cos backup`, is waited for this long."""

_PAGE_ROWS = 128


class RowEditor:
    """Each method passes stored bodies through `change`, and stores what differs unless it is a dry run."""

    def __init__(self, db: sqlite3.Connection, *, dry_run: bool) -> None:
        self._db = db
        self.dry_run = dry_run
        self.streams: dict[str, int] = dict(db.execute("SELECT address, id FROM streams ORDER BY id"))

    def change_events(self, address: str, change: Callable[[int, bytes], bytes]) -> dict[int, int]:
        """Return how many bytes each changed event has lost, by its version.

        Nothing is verified here, so the caller must replay a changed stream from a `Reader` before it
        commits. Otherwise a damaged event could get a valid checksum.
        """
        position = self.streams[address] << VERSION_BITS
        last = position + VERSION_MASK
        page = (
            "SELECT position, CAST(body AS BLOB) FROM events WHERE position > ? AND position <= ? "
            f"ORDER BY position LIMIT {_PAGE_ROWS}"
        )
        update = (
            "UPDATE events SET body = ?1, checksum = checksum(?1, position, wall, awake) WHERE position = ?2"
        )
        changed = {}
        while rows := self._db.execute(page, (position, last)).fetchall():
            for position, body in rows:
                if (new := change(position & VERSION_MASK, body)) != body:
                    changed[position & VERSION_MASK] = len(body) - len(new)
                    self._write(update, new, position)
        if changed:
            self._write("DELETE FROM snapshots WHERE stream = ?", self.streams[address])
        return changed

    def change_results(self, change: Callable[[bytes], bytes]) -> None:
        query = "SELECT CAST(result AS BLOB), stream, request, caller FROM receipts"
        changed = [(new, *key) for old, *key in self._db.execute(query) if (new := change(old)) != old]
        for row in changed:
            self._write("UPDATE receipts SET result = ? WHERE (stream, request, caller) = (?, ?, ?)", *row)

    def change_listings(self, change: Callable[[bytes], bytes]) -> None:
        for kind, key, old in self._db.execute(
            "SELECT kind, key, CAST(value AS BLOB) FROM listings"
        ).fetchall():
            if (new := change(old)) != old and not self.dry_run:
                database.write_listing(self._db, kind, key, new)

    def change_outbox(self, change: Callable[[bytes], bytes]) -> list[tuple[str, bytes]]:
        """Return the address of each changed message's sender, with the message's new body."""
        query = (
            "SELECT address, outbox.rowid, CAST(body AS BLOB) FROM outbox JOIN streams ON stream = streams.id"
        )
        changed = []
        for address, row, old in self._db.execute(query).fetchall():
            if (new := change(old)) != old:
                changed.append((address, new))
                self._write(
                    "UPDATE outbox SET body = ?, checksum = ? WHERE rowid = ?", new, checksum(new), row
                )
        return changed

    def set_digest(self, address: str, request: str, caller: str, digest: bytes) -> None:
        """Let a receipt stand for a request whose content has changed, if that request has a receipt."""
        update = "UPDATE receipts SET digest = ? WHERE (stream, request, caller) = (?, ?, ?)"
        self._write(update, digest, self.streams.get(address, 0), request, caller)

    def _write(self, statement: str, *parameters: object) -> None:
        if not self.dry_run:
            self._db.execute(statement, parameters)


@contextlib.contextmanager
def stored_rows(path: Path, *, dry_run: bool) -> Iterator[RowEditor]:
    """Change the journal whole or not at all. A dry run may go on beside a running daemon."""
    db = database.connect(path, read_only=True) if dry_run else database.connect_to_write(path)
    with contextlib.closing(db), contextlib.nullcontext() if dry_run else database.transaction(db):
        yield RowEditor(db, dry_run=dry_run)


def compact(path: Path) -> None:
    """Write every page anew and empty the write-ahead log, so that neither keeps bytes of an old row."""
    with contextlib.closing(database.connect_to_write(path)) as db:
        db.execute(f"PRAGMA busy_timeout = {READER_SECONDS * 1000}")
        db.execute("VACUUM")
        is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise sqlite3.OperationalError("another program is reading the journal")
