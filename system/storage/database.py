"""This module reads and writes the journal's SQLite file, whose tables `schema` defines."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.views import Time
from cosd.system.home import sync_folder

from . import archive_rows, identity, receipts, schema
from .schema import VERSION_BITS, VERSION_MASK, checksum

_ROWS_PER_STATEMENT = 64
_SMALL_CACHE = "PRAGMA cache_size = -512"
"""A long-lived connection keeps 512 KiB of the file in memory. The operating system caches the rest."""
_STREAMS_CACHED = 2000
"""A cache with an entry for each stream is emptied when it has this many, since every member has a stream."""
_SCAN_EVENTS = 500
"""A search gives up the reader's lock after this many events, so that other reads need not wait for it."""
_EVENT_COLUMNS = "position, wall, awake, CAST(body AS BLOB), checksum"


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
    """The result is empty once it has been dropped. See `receipts`."""


class Snapshot(NamedTuple):
    """A stream's encoded state, and the changes to its archive since the snapshot before."""

    format: str
    body: bytes
    archive: Sequence[tuple[str, str, bytes | None]] = ()
    is_whole: bool = True
    """The changes are the whole archive, because the state was replayed without a snapshot."""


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
    snapshot: Snapshot | None = None
    essential: bool = False
    outbox_rows: Sequence[tuple[str, bytes | None]] = ()
    """Each row is an outbox message's id and its body. A body of None deletes the message."""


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
    db = sqlite3.connect(uri, timeout=2, isolation_level=None, check_same_thread=False, uri=True)
    db.create_function("checksum", -1, checksum, deterministic=True)
    return db


def connect_to_write(path: Path) -> sqlite3.Connection:
    """Open the journal so that each commit is on disk when it returns."""
    db = connect(path)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    return db


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


class DamagedStreamError(CosdError):
    """One stream's rows are not as they were written. The other streams can still be used."""

    def __init__(self, address: str, problem: str) -> None:
        super().__init__(
            Code.STORAGE,
            f"The stream {address} of the journal is damaged: {problem}. It was left as it is, and the other "
            "streams can still be used. With the daemon stopped, `cos backup restore FILE` takes the whole "
            "journal back to a backup.",
        )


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
        db.executescript(schema.CREATE)
        identity.create(db, migrated=False)
    new.rename(path)
    sync_folder(path.parent)


class Writer:
    """This is the journal's only writing connection. One thread at a time may use it."""

    def __init__(self, path: Path) -> None:
        """Open or create the journal. An existing file must be sound, and of the present format."""
        self.path = path
        try:
            if not path.exists():
                _create(path)
            self._db = connect_to_write(path)
            self._db.execute(_SMALL_CACHE)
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
                stored.append(head & VERSION_MASK == append.expected)
                if stored[-1]:
                    wall, awake = append.at.wall, append.at.awake
                    for reference, body in append.events:
                        head += 1
                        events.append((head, wall, awake, reference, body, checksum(body, head, wall, awake)))
                    stream = head >> VERSION_BITS
                    records += [(stream, *record, wall) for record in append.idempotency_records]
                    if append.outbox_rows:
                        write_outbox(self._db, stream, append.outbox_rows)
                    self._write_derived(stream, append)
                heads[append.address] = head
            self._insert("events", events)
            self._insert("receipts", records)
            self._db.execute("COMMIT")
        except BaseException:
            with contextlib.suppress(sqlite3.Error):
                self.abandon()
            raise
        if len(self._heads) > _STREAMS_CACHED:
            self._heads.clear()
        self._heads.update(heads)
        return stored

    def drop_old_results(self, before: float, after: receipts.Key) -> receipts.Key | None:
        """Take one step of `receipts.drop_old_results`."""
        with transaction(self._db):
            return receipts.drop_old_results(self._db, before, after)

    def abandon(self) -> None:
        """Undo whatever a thread that died had begun, so that another thread can go on writing."""
        self._heads.clear()
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def _head(self, address: str) -> int:
        if head := self._heads.get(address):
            return head
        self._db.execute("INSERT OR IGNORE INTO streams (address) VALUES (?)", (address,))
        (stream,) = self._db.execute("SELECT id FROM streams WHERE address = ?", (address,)).fetchone()
        first: int = stream << VERSION_BITS
        query = "SELECT max(position) FROM events WHERE position BETWEEN ? AND ?"
        return self._db.execute(query, (first, first + VERSION_MASK)).fetchone()[0] or first

    def _write_derived(self, stream: int, append: Append) -> None:
        for kind, key, value in append.projection_rows:
            write_listing(self._db, kind, key, value)
        if append.schedule:
            write_schedule(self._db, stream, append.schedule)
        if append.snapshot:
            write_snapshot(self._db, stream, append.snapshot)

    def _insert(self, table: str, rows: list[tuple[Any, ...]]) -> None:
        # Each statement inserts many rows, because Python gives up the GIL for every statement it runs.
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            places = ",".join(["(?,?,?,?,?,?)"] * len(some))
            self._db.execute(f"INSERT INTO {table} VALUES {places}", [v for row in some for v in row])


def write_outbox(db: sqlite3.Connection, stream: int, rows: Iterable[tuple[str, bytes | None]]) -> None:
    for message_id, body in rows:
        if body is None:
            db.execute("DELETE FROM outbox WHERE stream = ? AND id = ?", (stream, message_id))
        else:
            db.execute("INSERT INTO outbox VALUES (?, ?, ?, ?)", (stream, message_id, body, checksum(body)))


def write_listing(db: sqlite3.Connection, kind: str, key: str, value: bytes | None) -> None:
    """Replace a projection's row, or delete it if the value is None."""
    where = "FROM listings WHERE kind = ? AND key = ?"
    old = db.execute(f"SELECT kind, key, CAST(value AS BLOB) {where}", (kind, key)).fetchall()
    new = [] if value is None else [(kind, key, value)]
    if new:
        db.execute("REPLACE INTO listings VALUES (?, ?, ?)", new[0])
    elif old:
        db.execute(f"DELETE {where}", (kind, key))
    if change := schema.listings_checksum(new) - schema.listings_checksum(old):
        db.execute("UPDATE listings_checksum SET checksum = checksum + ?", (change,))


def write_schedule(db: sqlite3.Connection, stream: int, schedule: Schedule) -> None:
    db.execute("UPDATE streams SET due_wall = ?, due_awake = ?, owes = ? WHERE id = ?", (*schedule, stream))


def write_snapshot(db: sqlite3.Connection, stream: int, snapshot: Snapshot) -> None:
    format_, body, archive, is_whole = snapshot
    rows = archive_rows.write(db, stream, archive, is_whole=is_whole)
    if not is_whole:
        rows += db.execute(
            "SELECT total(archive_rows) FROM snapshots WHERE stream = ?", (stream,)
        ).fetchone()[0]
    db.execute("REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)", (stream, format_, body, checksum(body), rows))


def _verified(address: str, position: int, wall: float, awake: float, body: bytes, stored: int) -> EventRow:
    version = position & VERSION_MASK
    if checksum(body, position, wall, awake) != stored:
        raise DamagedStreamError(address, f"event {version} does not match its checksum")
    return EventRow(version, wall, awake, body)


class Reader:
    """A reader sees only what has been committed. All threads share its connection, to spare descriptors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = connect(path, read_only=True)
        self._lock = threading.Lock()
        self._ids: dict[str, int] = {}
        self._query(_SMALL_CACHE)

    def idempotency_record(self, address: str, request: str, caller: str) -> IdempotencyRecord | None:
        query = "SELECT digest, result FROM receipts WHERE stream = ? AND request = ? AND caller = ?"
        rows = self._query(query, self._id(address), request, caller)
        return IdempotencyRecord(request, caller, *rows[0]) if rows else None

    def last_request(self, address: str, below: str) -> str:
        """Return the greatest stored request id that sorts before `below`, or an empty string."""
        query = "SELECT max(request) FROM receipts WHERE stream = ? AND request < ?"
        return self._query(query, self._id(address), below)[0][0] or ""

    def snapshot(self, address: str, format_: str) -> bytes | None:
        """Return the stream's snapshot, if it has one that is intact and of this format."""
        query = "SELECT CAST(body AS BLOB), checksum FROM snapshots WHERE stream = ? AND format = ?"
        rows = self._query(query, self._id(address), format_)
        return next((body for body, stored in rows if checksum(body) == stored), None)

    def archive(self, address: str) -> archive_rows.ArchiveRows:
        """Return the archive of a stream that has a snapshot."""
        return archive_rows.ArchiveRows(self._query, self._id(address))

    def outbox(self, address: str) -> list[bytes] | None:
        """Return the stream's outbox messages, oldest first.

        Return None if the stream has messages that are not stored, which is how format 1 left them.
        """
        query = "SELECT CAST(body AS BLOB), checksum FROM outbox WHERE stream = ? ORDER BY rowid"
        rows = self._query(query, self._id(address))
        if any(checksum(body) != stored for body, stored in rows):
            raise DamagedStreamError(address, "an outbox message does not match its checksum")
        if not rows and self._query("SELECT 1 FROM streams WHERE id = ? AND owes", self._id(address)):
            return None
        return [body for body, _ in rows]

    def events(
        self,
        address: str,
        first: int,
        last: int = VERSION_MASK,
        *,
        backwards: bool = False,
        containing: Sequence[bytes] = (),
    ) -> Iterator[EventRow]:
        """Yield the events from one version to another, both included, and fetch them as they are needed."""
        base = self._id(address) << VERSION_BITS
        size = 8
        query = f"SELECT {_EVENT_COLUMNS} FROM events WHERE position BETWEEN ? AND ? "
        query += "AND instr(body, ?) " * len(containing)
        query += f"ORDER BY position {'DESC' if backwards else 'ASC'} LIMIT ?"
        if containing:
            last = min(last, self.version(address))
        span = _SCAN_EVENTS if containing else VERSION_MASK
        while first <= last:
            low, high = (max(first, last - span), last) if backwards else (first, min(last, first + span))
            rows = self._query(query, base + low, base + high, *containing, size)
            for row in rows:
                yield _verified(address, *row)
            if backwards:
                last = (rows[-1][0] - base if len(rows) == size else low) - 1
            else:
                first = (rows[-1][0] - base if len(rows) == size else high) + 1
            size = min(size * 2, 128)

    def version(self, address: str) -> int:
        """Return the version of the stream's last event, or 0 if it has none."""
        base = self._id(address) << VERSION_BITS
        query = "SELECT max(position) FROM events WHERE position BETWEEN ? AND ?"
        return int(self._query(query, base, base + VERSION_MASK)[0][0] or base) - base

    def referring(self, address: str, reference: int, last: int) -> list[EventRow]:
        base = self._id(address) << VERSION_BITS
        query = (
            f"SELECT {_EVENT_COLUMNS} FROM events INDEXED BY events_by_reference "
            "WHERE reference = ? AND position BETWEEN ? AND ? ORDER BY position"
        )
        return [_verified(address, *row) for row in self._query(query, reference, base, base + last)]

    def versions(self, kind: str) -> dict[str, int]:
        """Return the version of each stream of this kind of actor, by the name in its address."""
        first = f"(id << {VERSION_BITS})"
        last = f"SELECT max(position) FROM events WHERE position BETWEEN {first} AND {first} + {VERSION_MASK}"
        rows = self._query(f"SELECT address, ({last}) FROM streams WHERE address GLOB ?", f"{kind}/*")
        return {addresses.name_of(address): (position or 0) & VERSION_MASK for address, position in rows}

    def projection_rows(self) -> list[tuple[str, str, bytes]]:
        return self._query("SELECT kind, key, CAST(value AS BLOB) FROM listings ORDER BY rowid")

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
        last = f"SELECT max(position) FROM events WHERE position <= (id << {VERSION_BITS}) + {VERSION_MASK}"
        query = f"SELECT max(wall), max(awake) FROM events WHERE position IN (SELECT ({last}) FROM streams)"
        ((wall, awake),) = self._query(query)
        return Time(wall or 0.0, awake or 0.0)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _id(self, address: str) -> int:
        """Return a stream's id. A stream that was never written to gets 0, which matches no rows."""
        if stream := self._ids.get(address):
            return stream
        if len(self._ids) > _STREAMS_CACHED:
            self._ids.clear()
        for (stream,) in self._query("SELECT id FROM streams WHERE address = ?", address):
            self._ids[address] = stream
        return stream or 0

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
