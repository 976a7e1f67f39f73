"""This module replaces the journal's derived tables, with what its caller has computed from the events."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import database, schema
from .archive_rows import ArchiveRows
from .database import Schedule, Snapshot


class DerivedTables:
    """Writes new derived tables, inside one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.streams: dict[str, int] = dict(db.execute("SELECT address, id FROM streams ORDER BY id"))
        self.events: int = db.execute("SELECT count(*) FROM events").fetchone()[0]
        self.old_listings: list[tuple[str, str, bytes]] = []
        """These are the rows of the projections from before, as far as they could be read."""
        with contextlib.suppress(sqlite3.Error):
            self.old_listings += db.execute(
                "SELECT kind, key, CAST(value AS BLOB) FROM listings ORDER BY rowid"
            )
        for name, columns in schema.DERIVED.items():
            db.execute(f"DROP TABLE IF EXISTS {name}")
            db.execute(f"CREATE TABLE {name} ({columns})")
        db.execute(schema.ARCHIVE_TRIGGER)
        db.execute("INSERT INTO listings_checksum VALUES (0)")

    def set_references(self, address: str, references: Iterable[tuple[int, int | None]]) -> None:
        """Store the reference of each of these versions."""
        base = self.streams[address] << schema.VERSION_BITS
        self._db.executemany(
            "UPDATE events SET reference = ?2 WHERE position = ?1 AND reference IS NOT ?2",
            ((base + version, reference) for version, reference in references),
        )

    def set_stream(
        self,
        address: str,
        schedule: Schedule,
        outbox_rows: Iterable[tuple[str, bytes | None]],
    ) -> None:
        """Store what follows from a stream's last state. Only a journal of format 1 lacks outbox rows."""
        stream = self.streams[address]
        database.write_schedule(self._db, stream, schedule)
        database.write_outbox(self._db, stream, outbox_rows)

    def set_snapshot(self, address: str, snapshot: Snapshot) -> ArchiveRows:
        """Store a snapshot, and return the stream's archive as this transaction sees it."""
        stream = self.streams[address]
        database.write_snapshot(self._db, stream, snapshot)
        return ArchiveRows(lambda query, *values: self._db.execute(query, values).fetchall(), stream)

    def add_listing(self, kind: str, key: str, value: bytes) -> None:
        database.write_listing(self._db, kind, key, value)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[DerivedTables]:
    """Replace the derived tables whole or not at all. No daemon may be writing to the journal."""
    with contextlib.closing(database.connect_to_write(path)) as db:
        with database.transaction(db):
            yield DerivedTables(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
