"""This module reads and writes the journal's SQLite file.

The tables `events` and `receipts` (the idempotency records) are the source of truth. `listings` (the
projections), `snapshots` and the schedule columns of `streams` are derived from the events. The column `owes`
says that a stream's outbox is not empty. These names are stored, so they stay.
"""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.views import Time
from cosd.system.home import sync_folder

from . import identity

FORMAT = 1
APPLICATION = int.from_bytes(b"cosd")

_VERSION_BITS = 40
_VERSION_MASK = (1 << _VERSION_BITS) - 1
_ROWS_PER_STATEMENT = 64

_SCHEMA = f"""
BEGIN;
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
-- One integer key holds stream and version, so that an append touches a single b-tree.
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    wall REAL NOT NULL,
    awake REAL NOT NULL,
    reference INTEGER,
    body BLOB NOT NULL,
    stream INTEGER AS (position >> {_VERSION_BITS}),
    version INTEGER AS (position & {_VERSION_MASK})
);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Schedule(NamedTuple):
    """A stream's next deadlines, and whether its outbox has messages.

    Start-up reads this without the stream.
    """

    wall: float | None = None
    awake: float | None = None
    has_outbox: bool = False


class IdempotencyRecord(NamedTuple):
    """The stored result of a request, which a retry of the same request gets again."""

    request: str
    caller: str
    digest: bytes
    result: bytes


class Append(NamedTuple):
    """Some decisions of one stream, which are stored whole or not at all."""

    address: str
    expected: int
    """The append is stored only if the stream is still at this version."""
    at: Time
    events: Sequence[tuple[int | None, bytes]]
    """Each event is its reference, by which `Reader.referring` finds it, and its body."""
    idempotency_records: Sequence[IdempotencyRecord] = ()
    projection_rows: Sequence[tuple[str, str, bytes | None]] = ()
    schedule: Schedule | None = None
    snapshot: tuple[str, bytes] | None = None
    essential: bool = False


class EventRow(NamedTuple):
    version: int
    wall: float
    awake: float
    body: bytes


MACHINE_ERRORS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_READONLY,
)
"""These errors come from the disk or from permissions, and do not mean that the file is damaged."""


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Open a database. Only a writable connection moves the write-ahead log into the file when it closes."""
    uri = path.absolute().as_uri()
    if read_only:
        uri += "?mode=ro"
    return sqlite3.connect(uri, timeout=2, isolation_level=None, check_same_thread=False, uri=True)


def damaged(path: Path, problem: object) -> CosdError:
    return CosdError(
        Code.STORAGE,
        f"The journal {path} is damaged ({str(problem)[:200]}). It was left as it is. With the "
        "daemon stopped, `cos backup restore FILE` goes back to a backup; with none, move it aside to "
        "start afresh.",
    )


def cannot_open(path: Path, error: Exception) -> CosdError:
    return CosdError(
        Code.STORAGE,
        f"The journal {path} cannot be opened: {error}. Check its permissions, and the disk's free space.",
    )


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _create(path: Path) -> None:
    """Create the journal whole or not at all, so that an empty file can only be a damaged journal."""
    new = path.with_name(f".{path.name}.new")
    for leftover in (new, Path(f"{new}-journal"), Path(f"{path}-shm")):
        leftover.unlink(missing_ok=True)
    if (log := Path(f"{path}-wal")).exists():  # A journal was moved aside without its log.
        log.rename(f"{log}-{time.time_ns()}")
    with contextlib.closing(connect(new)) as db:
        db.executescript(_SCHEMA)
        identity.create(db, migrated=False)
    new.rename(path)
    sync_folder(path.parent)


class Writer:
    """This is the journal's only writing connection. One thread at a time may use it."""

    def __init__(self, path: Path) -> None:
        """Open or create the journal. An existing file must have passed `integrity.check`."""
        self.path = path
        try:
            if not path.exists():
                _create(path)
            self._db = connect(path)
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
            )
            identity.create(self._db, migrated=True)
        except sqlite3.Error as error:
            raise cannot_open(path, error) from None
        self._heads: dict[str, int] = {}
        """This caches the position of each stream's last event."""

    def commit(self, appends: Sequence[Append]) -> list[bool]:
        """Store the appends in one transaction. Return, for each, whether its expected version matched."""
        heads: dict[str, int] = {}
        events: list[tuple[Any, ...]] = []
        records: list[tuple[Any, ...]] = []
        stored = []
        self._db.execute("BEGIN IMMEDIATE")
        try:
            for append in appends:
                head = heads.get(append.address) or self._head(append.address)
                stored.append(head & _VERSION_MASK == append.expected)
                if stored[-1]:
                    for reference, body in append.events:
                        head += 1
                        events.append((head, append.at.wall, append.at.awake, reference, body))
                    records += [(head >> _VERSION_BITS, *record) for record in append.idempotency_records]
                    self._write_derived(head >> _VERSION_BITS, append)
                heads[append.address] = head
            self._insert("events", events)
            self._insert("receipts", records)
            self._db.execute("COMMIT")
        except BaseException:
            self._heads.clear()
            with contextlib.suppress(sqlite3.Error):
                self._db.execute("ROLLBACK")
            raise
        self._heads.update(heads)
        return stored

    def close(self) -> None:
        self._db.close()

    def _head(self, address: str) -> int:
        if head := self._heads.get(address):
            return head
        self._db.execute("INSERT OR IGNORE INTO streams (address) VALUES (?)", (address,))
        (stream,) = self._db.execute("SELECT id FROM streams WHERE address = ?", (address,)).fetchone()
        first: int = stream << _VERSION_BITS
        query = "SELECT max(position) FROM events WHERE position BETWEEN ? AND ?"
        return self._db.execute(query, (first, first + _VERSION_MASK)).fetchone()[0] or first

    def _write_derived(self, stream: int, append: Append) -> None:
        for kind, key, value in append.projection_rows:
            if value is None:
                self._db.execute("DELETE FROM listings WHERE kind = ? AND key = ?", (kind, key))
            else:
                self._db.execute("REPLACE INTO listings VALUES (?, ?, ?)", (kind, key, value))
        if append.schedule:
            update = "UPDATE streams SET due_wall = ?, due_awake = ?, owes = ? WHERE id = ?"
            self._db.execute(update, (*append.schedule, stream))
        if append.snapshot:
            self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (stream, *append.snapshot))

    def _insert(self, table: str, rows: list[tuple[Any, ...]]) -> None:
        # Each statement inserts many rows, because Python gives up the GIL for every statement it runs.
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            places = ",".join(["(?,?,?,?,?)"] * len(some))
            self._db.execute(f"INSERT INTO {table} VALUES {places}", [v for row in some for v in row])


class Reader:
    """A reader sees only what has been committed. All threads share its connection, to spare descriptors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = connect(path, read_only=True)
        self._lock = threading.Lock()
        self._ids: dict[str, int] = {}

    def idempotency_record(self, address: str, request: str, caller: str) -> IdempotencyRecord | None:
        query = "SELECT digest, result FROM receipts WHERE stream = ? AND request = ? AND caller = ?"
        rows = self._query(query, self._id(address), request, caller)
        return IdempotencyRecord(request, caller, *rows[0]) if rows else None

    def last_request(self, address: str, below: str) -> str:
        """Return the greatest stored request id that sorts before `below`, or an empty string."""
        query = "SELECT max(request) FROM receipts WHERE stream = ? AND request < ?"
        return self._query(query, self._id(address), below)[0][0] or ""

    def snapshot(self, address: str, format_: str) -> bytes | None:
        rows = self._query(
            "SELECT body FROM snapshots WHERE stream = ? AND format = ?", self._id(address), format_
        )
        return rows[0][0] if rows else None

    def events(
        self,
        address: str,
        first: int,
        last: int = _VERSION_MASK,
        *,
        backwards: bool = False,
        containing: Sequence[bytes] = (),
    ) -> Iterator[EventRow]:
        """Yield the events from one version to another, both included, and fetch them as they are needed."""
        base = self._id(address) << _VERSION_BITS
        order = "DESC" if backwards else "ASC"
        size = 8
        query = "SELECT version, wall, awake, body FROM events WHERE position BETWEEN ? AND ? "
        query += f"{'AND instr(body, ?) ' * len(containing)} ORDER BY position {order} LIMIT ?"
        while first <= last and (rows := self._query(query, base + first, base + last, *containing, size)):
            yield from map(EventRow._make, rows)
            if backwards:
                last = rows[-1][0] - 1
            else:
                first = rows[-1][0] + 1
            size = min(size * 2, 128)

    def referring(self, address: str, reference: int, last: int) -> list[EventRow]:
        base = self._id(address) << _VERSION_BITS
        query = (
            "SELECT version, wall, awake, body FROM events INDEXED BY events_by_reference "
            "WHERE reference = ? AND position BETWEEN ? AND ? ORDER BY position"
        )
        return list(map(EventRow._make, self._query(query, reference, base, base + last)))

    def versions(self, kind: str) -> dict[str, int]:
        """Return the version of each stream of this kind of actor, by the name in its address."""
        first = f"(id << {_VERSION_BITS})"
        last = (
            f"SELECT max(position) FROM events WHERE position BETWEEN {first} AND {first} + {_VERSION_MASK}"
        )
        rows = self._query(f"SELECT address, ({last}) FROM streams WHERE address GLOB ?", f"{kind}/*")
        return {addresses.name_of(address): (position or 0) & _VERSION_MASK for address, position in rows}

    def projection_rows(self) -> list[tuple[str, str, bytes]]:
        return self._query("SELECT kind, key, value FROM listings ORDER BY rowid")

    def schedules(self) -> dict[str, Schedule]:
        """Return the schedules of the streams that have a deadline or an outbox message."""
        query = (
            "SELECT address, due_wall, due_awake, owes FROM streams "
            "WHERE owes OR coalesce(due_wall, due_awake) IS NOT NULL"
        )
        return {
            address: Schedule(wall, awake, bool(owes)) for address, wall, awake, owes in self._query(query)
        }

    def last_time(self) -> Time:
        last = f"SELECT max(position) FROM events WHERE position <= (id << {_VERSION_BITS}) + {_VERSION_MASK}"
        query = f"SELECT max(wall), max(awake) FROM events WHERE position IN (SELECT ({last}) FROM streams)"
        ((wall, awake),) = self._query(query)
        return Time(wall or 0.0, awake or 0.0)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _id(self, address: str) -> int:
        """Return a stream's id. A stream that was never written to gets 0, which matches no rows."""
        if address not in self._ids:
            for (stream,) in self._query("SELECT id FROM streams WHERE address = ?", address):
                self._ids[address] = stream
        return self._ids.get(address, 0)

    def _query(self, query: str, *parameters: Any) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            if is_damage(error):
                raise damaged(self._path, error) from None
            raise CosdError(
                Code.STORAGE, f"The journal could not be read: {error}. Run `cos doctor`."
            ) from None
