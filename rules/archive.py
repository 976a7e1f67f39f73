"""A stream's archive is the part of its state that stays on disk, such as finished tasks and removed members.

The archive belongs to the stream's snapshot: both are stored in one transaction, and without the snapshot a
replay makes the archive anew. What the archive holds therefore depends on the events alone, so decisions and
event handlers may read it like any other state. Only event handlers change it.
"""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

import msgspec

T = TypeVar("T")


class ArchiveRow(NamedTuple):
    table: str
    key: str
    body: bytes | None
    """None deletes the row."""


class StoredRows(Protocol):
    """Reads the archive as the latest stored snapshot left it."""

    def row(self, table: str, key: str, /) -> bytes | None: ...

    def keys(self, table: str, /) -> Iterator[str]:
        """Yield the keys, in the order in which the rows were last written."""


class Archive:
    """The changes since the latest stored snapshot are in memory, and hide the stored rows."""

    def __init__(self) -> None:
        self._stored: StoredRows | None = None
        self._unsaved: dict[tuple[str, str], ArchiveRow] = {}

    def read(self, table: str, key: str) -> bytes | None:
        if row := self._unsaved.get((table, key)):
            return row.body
        return self._stored.row(table, key) if self._stored else None

    def read_all(self, table: str) -> Iterator[bytes]:
        stored = self._stored.keys(table) if self._stored else ()
        keys = [key for key in stored if (table, key) not in self._unsaved]
        keys += [row.key for row in self._unsaved.values() if row.table == table]
        return filter(None, (self.read(table, key) for key in keys))

    def write(self, table: str, key: str, body: bytes | None) -> None:
        self._unsaved.pop((table, key), None)
        self._unsaved[table, key] = ArchiveRow(table, key, body)

    @property
    def is_all_in_memory(self) -> bool:
        """Return whether the state came from no snapshot, and has not been stored in one since."""
        return self._stored is None

    def changes(self) -> list[ArchiveRow]:
        """Return the rows that the next snapshot stores, in order."""
        return list(self._unsaved.values())

    def saved(self, changes: Iterable[tuple[str, str, bytes | None]], stored: StoredRows) -> None:
        """Drop from memory the rows that a snapshot has stored, unless they were written again since."""
        self._stored = stored
        for row in changes:
            if self._unsaved.get(row[:2]) is row:
                del self._unsaved[row[:2]]
        self._unsaved = dict(self._unsaved)  # A dict keeps its largest size until it is copied.


class ArchiveTable(Generic[T]):
    """The archived values of one type. A value that is read is a copy, so changing it changes nothing here.

    The type must also occur in the stream's state, so that a change of its shape drops the snapshot.
    """

    def __init__(self, archive: Archive, name: str, kind: type[T]) -> None:
        self._archive = archive
        self._name = name
        self._kind = kind

    def get(self, key: str | int) -> T | None:
        body = self._archive.read(self._name, str(key))
        return msgspec.json.decode(body, type=self._kind) if body else None

    def __getitem__(self, key: str | int) -> T:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def values(self) -> Iterator[T]:
        """Yield the values in the order in which they were put here. This reads the whole table."""
        return (msgspec.json.decode(body, type=self._kind) for body in self._archive.read_all(self._name))

    def put(self, key: str | int, value: T) -> None:
        self._archive.write(self._name, str(key), msgspec.json.encode(value))

    def take(self, key: str | int) -> T | None:
        """Remove a value and return it, or return None if there is none."""
        if (value := self.get(key)) is not None:
            self._archive.write(self._name, str(key), None)
        return value
