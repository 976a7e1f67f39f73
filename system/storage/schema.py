"""This module defines the journal's tables, and the checksums of their rows.

`events`, `receipts` (the idempotency records) and `outbox` are the source of truth. `listings` (the
projections), `snapshots` with their `archive` rows, the events' references and the schedule columns of
`streams` are derived from them, and can be rebuilt. The column `owes` says that a stream's outbox is
not empty.
"""

import struct
import zlib
from collections.abc import Iterable

FORMAT = 2
APPLICATION = int.from_bytes(b"cosd")

VERSION_BITS = 40
"""An event's position holds its stream's id above these bits, and its version in them."""
VERSION_MASK = (1 << VERSION_BITS) - 1

OUTBOX = """
CREATE TABLE outbox (
    stream INTEGER NOT NULL,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (stream, id)
)"""

DERIVED = {
    "listings": "kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key)",
    "listings_checksum": "checksum INTEGER NOT NULL",
    "snapshots": (
        "stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, "
        "archive_rows INTEGER NOT NULL"
    ),
    "archive": (
        "id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, "
        "body BLOB NOT NULL, checksum INTEGER NOT NULL, UNIQUE (stream, kind, key)"
    ),
}
"""These are the columns of each table that a rebuild drops and makes anew."""

ARCHIVE_TRIGGER = """
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END"""
"""An archive holds copies of texts, which must not outlive its snapshot. `REPLACE` does not fire this."""

CREATE = f"""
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
    stream INTEGER AS (position >> {VERSION_BITS}),
    version INTEGER AS (position & {VERSION_MASK}),
    checksum INTEGER
);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
-- An empty result has been dropped. A receipt without a time is from format 1, and keeps its result.
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    wall REAL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
{OUTBOX};
{"".join(f"CREATE TABLE {name} ({columns});" for name, columns in DERIVED.items())}
{ARCHIVE_TRIGGER};
INSERT INTO listings_checksum VALUES (0);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

_pack = struct.Struct("<qdd").pack


def checksum(body: bytes, position: int = 0, wall: float = 0, awake: float = 0) -> int:
    """Return the CRC-32 of an event. Any other row has only a body.

    Every connection has this as the SQL function `checksum`.
    """
    return zlib.crc32(body, zlib.crc32(_pack(position, wall, awake)))


def listings_checksum(rows: Iterable[tuple[str, str, bytes]]) -> int:
    """Return the sum of the rows' checksums. A commit can update a sum from the changed rows alone."""
    return sum(zlib.crc32(value, zlib.crc32(f"{kind} {key}".encode())) for kind, key, value in rows)
