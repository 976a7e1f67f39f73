"""This module reads and writes the rows of streams' archives, which are stored with their snapshots."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cosd.protocol.errors import Code, CosdError

from .schema import checksum


def write(
    db: sqlite3.Connection, stream: int, rows: Sequence[tuple[str, str, bytes | None]], *, is_whole: bool
) -> int:
    """Replace rows, or delete those whose body is None. With `is_whole`, no other row of the stream stays.

    Return the number of rows that were added, less the number of those that they replaced or deleted.
    """
    if is_whole:
        db.execute("DELETE FROM archive WHERE stream = ?", (stream,))
    keys = ((stream, kind, key) for kind, key, _ in rows)
    written = [(stream, kind, key, body, checksum(body)) for kind, key, body in rows if body is not None]
    deleted = db.executemany("DELETE FROM archive WHERE stream = ? AND kind = ? AND key = ?", keys).rowcount
    db.executemany("INSERT INTO archive VALUES (NULL, ?, ?, ?, ?, ?)", written)
    return len(written) - deleted


class ArchiveRows:
    """Reads one stream's rows. `query` takes a statement and its parameters, and returns all the rows."""

    def __init__(self, query: Callable[..., list[Any]], stream: int) -> None:
        self._query = query
        self._stream = stream

    def row(self, kind: str, key: str) -> bytes | None:
        query = "SELECT CAST(body AS BLOB), checksum FROM archive WHERE stream = ? AND kind = ? AND key = ?"
        for body, stored in self._query(query, self._stream, kind, key):
            if checksum(body) != stored:
                raise CosdError(
                    Code.STORAGE,
                    f"The journal's archived copy of {kind}/{key} is damaged. Nothing is lost: "
                    "`cos doctor --rebuild` makes it anew from the events.",
                )
            return bytes(body)
        return None

    def keys(self, kind: str) -> Iterator[str]:
        query = "SELECT key FROM archive WHERE stream = ? AND kind = ? ORDER BY id"
        return (key for (key,) in self._query(query, self._stream, kind))
