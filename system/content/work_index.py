"""The index of kept work is an SQLite database with one row for each item. Writing it costs no fsync."""

from pathlib import Path
from typing import Any, NamedTuple

from cosd.system.storage.database import connect

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room, member_id, epoch, key, revision, change, after, at,
    updated_at, member, kind, round, call, title, status, exit_status, media_type, size, omitted, lines, gone,
    is_sealed, data, is_cut_by_agent
);
CREATE UNIQUE INDEX IF NOT EXISTS by_key ON items (member_id, key);
CREATE INDEX IF NOT EXISTS by_change ON items (room, change);
CREATE INDEX IF NOT EXISTS by_position ON items (room, after);
CREATE INDEX IF NOT EXISTS by_age ON items (updated_at, size) WHERE gone = '';
CREATE TABLE IF NOT EXISTS journal (id);
PRAGMA user_version = 1;
"""


class WorkRow(NamedTuple):
    id: int | None
    room: str
    member_id: str
    epoch: int
    """This launch of the member sent the item."""
    key: str
    revision: int
    change: int
    """This number grows with every change to any row."""
    after: int
    at: float
    updated_at: float
    member: str
    kind: str
    round: str
    call: str
    title: str
    status: str
    exit_status: int | None
    media_type: str
    size: int
    omitted: int
    lines: int
    gone: str = ""
    is_sealed: bool = False
    """`cos forget` has changed the item, so a bridge that still holds the text may not replace it."""
    data: bytes | None = b""
    """This is the content if it is short. None means that the content is in a file."""
    is_cut_by_agent: bool = False

    @property
    def file_name(self) -> str:
        return str(self.id)


class WorkIndex:
    """One connection, for one thread at a time."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.db = connect(path, read_only=read_only)

    def prepare(self, *, durable: bool) -> None:
        """Make the tables that are missing."""
        self.db.executescript(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'};{_SCHEMA}")

    @property
    def is_prepared(self) -> bool:
        return bool(self.value("PRAGMA user_version"))

    def compact(self) -> None:
        """Leave no deleted text in free pages or in the write-ahead log."""
        self.db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def rows(self, condition: str, *values: Any) -> list[WorkRow]:
        """`condition` is the SQL after WHERE."""
        return list(map(WorkRow._make, self.db.execute(f"SELECT * FROM items WHERE {condition}", values)))

    def value(self, query: str, *values: Any) -> Any:
        found = self.db.execute(query, values).fetchone()
        return found[0] if found else None

    def put(self, row: WorkRow) -> WorkRow:
        """Add or replace a row, and return it with its id."""
        added = self.db.execute(f"REPLACE INTO items VALUES ({', '.join('?' * len(row))})", row)
        return row._replace(id=added.lastrowid)

    def close(self) -> None:
        self.db.close()
