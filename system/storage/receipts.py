"""This module drops the results of old receipts. A receipt itself stays, so its request never runs again."""

import sqlite3

RESULT_SECONDS = 7 * 24 * 3600
"""A request that is sent again within this time gets its first result."""

STEP_RECEIPTS = 1000

Key = tuple[int, str, str]
"""A receipt's key is its stream, its request and its caller."""
FIRST: Key = (0, "", "")

# A result is kept while its sender may still be waiting: an actor's message is in that actor's outbox, and
# a bridge's requests have the result `null`, which takes no space.
_STEP = """
    SELECT stream, request, caller, digest,
        wall < ? AND length(result) > length('null') AND request NOT IN (SELECT id FROM outbox)
    FROM receipts WHERE (stream, request, caller) > (?, ?, ?) ORDER BY stream, request, caller LIMIT ?"""


def drop_old_results(db: sqlite3.Connection, before: float, after: Key) -> Key | None:
    """Look at the next receipts after a key, and drop the results that were stored before a time.

    Return the key from which to go on, or None at the end. Call this inside a transaction.
    """
    rows = db.execute(_STEP, (before, *after, STEP_RECEIPTS)).fetchall()
    old = [row[:4] for row in rows if row[4]]
    # SQLite merges pages after a delete, but not after an update that shortens a row.
    db.executemany("DELETE FROM receipts WHERE (stream, request, caller, digest) = (?, ?, ?, ?)", old)
    db.executemany("INSERT INTO receipts VALUES (?, ?, ?, ?, x'', NULL)", old)
    return rows[-1][:3] if len(rows) == STEP_RECEIPTS else None
