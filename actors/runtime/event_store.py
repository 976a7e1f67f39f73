"""Reads one stream's events, snapshot and outbox from the journal, and decides when a new snapshot is due."""

import functools
import hashlib
import logging
import operator
from collections.abc import Iterable, Iterator
from typing import Any, Generic

import msgspec

from cosd.protocol.events.base import EVENTS, Event
from cosd.protocol.views import Time
from cosd.rules.stream import OutboxMessage, Record, Rules, S
from cosd.system.storage.database import DamagedStreamError, EventRow, Reader, Snapshot

log = logging.getLogger(__name__)

SNAPSHOT_BYTES = 256 * 1024
"""A snapshot is taken only after at least this many bytes of events."""

_decode_outbox_message = msgspec.json.Decoder(OutboxMessage).decode


class EventStore(Generic[S]):
    def __init__(self, reader: Reader, rules: Rules[S], address: str) -> None:
        self._reader = reader
        self._rules = rules
        self._address = address
        self._decode = decoder(type(rules)).decode
        self._format = snapshot_format(rules.state_type, rules.revision)
        self._snapshot_bytes = 0
        self._bytes_since_snapshot = 0
        self._stored_outbox: set[str] = set()

    def load(self, *, snapshots: bool = True) -> S:
        """Return the state: the latest snapshot, with the events after it applied, and the stored outbox."""
        state = (self._snapshot() if snapshots else None) or self._rules.initial()
        for _ in self.replay(state):
            pass
        return state

    def replay(self, state: S) -> Iterator[Event]:
        """Bring a state up to date, and yield each event just after it was applied.

        At the end, the stored outbox replaces the one that the handlers have just built, so that a change to
        a handler sends nothing for an old event.
        """
        self._bytes_since_snapshot = 0
        for row in self._reader.events(self._address, state.version + 1):
            if row.version != state.version + 1:
                raise DamagedStreamError(self._address, f"event {state.version + 1} is missing")
            event = self._decode(row.body)
            self._rules.apply(state, event, Time(row.wall, row.awake))
            self._bytes_since_snapshot += len(row.body)
            yield event
        bodies = self._reader.outbox(self._address)
        if bodies is not None:
            state.outbox = {message.id: message for message in map(_decode_outbox_message, bodies)}
        self._stored_outbox = set() if bodies is None else set(state.outbox)

    def outbox_changes(self, state: S) -> list[tuple[str, bytes | None]]:
        """Return the rows that bring the stored outbox in line with the state's, and count them as stored."""
        stored, outbox = self._stored_outbox, state.outbox
        if outbox.keys() == stored:
            return []
        self._stored_outbox = set(outbox)
        return [
            *((message_id, None) for message_id in stored - outbox.keys()),
            *((each.id, msgspec.json.encode(each)) for each in outbox.values() if each.id not in stored),
        ]

    def snapshot_if_due(self, state: S, appended: int) -> Snapshot | None:
        """Count newly appended bytes, and return a snapshot if one is due.

        A snapshot is due once the events since the last snapshot are larger than that snapshot, so
        snapshots take a fixed share of all writing.
        """
        self._bytes_since_snapshot += appended
        if self._bytes_since_snapshot < max(SNAPSHOT_BYTES, self._snapshot_bytes):
            return None
        body = msgspec.json.encode(state)
        self._snapshot_bytes, self._bytes_since_snapshot = len(body), 0
        return Snapshot(self._format, body, state.archive.changes(), state.archive.is_all_in_memory)

    def snapshot_stored(self, state: S, snapshot: Snapshot) -> None:
        """Have the state read from the disk the archive's rows that this snapshot has put there."""
        state.archive.saved(snapshot.archive, self._reader.archive(self._address))

    def between(self, first: int, last: int, *, backwards: bool = False) -> Iterator[Record]:
        return self._records(self._reader.events(self._address, first, last, backwards=backwards))

    def at(self, version: int) -> Record:
        return next(self.between(version, version))

    def referring(self, reference: int, last: int) -> list[Record]:
        """Return the events up to version `last` to which `Rules.reference` gave this number."""
        return list(self._records(self._reader.referring(self._address, reference, last)))

    def containing(self, *texts: str, last: int, backwards: bool = False) -> Iterator[Record]:
        """Yield the committed events whose JSON contains all of the texts. This scans the whole stream."""
        parts = [msgspec.json.encode(text)[1:-1] for text in texts if text]
        return self._records(
            self._reader.events(self._address, 1, last, backwards=backwards, containing=parts)
        )

    def _snapshot(self) -> S | None:
        body = self._reader.snapshot(self._address, self._format)
        self._snapshot_bytes = len(body or b"")
        if not body:
            return None
        try:
            state = msgspec.json.decode(body, type=self._rules.state_type)
        except msgspec.DecodeError:
            log.warning("The snapshot of %s is unreadable; replaying its events", self._address)
            return None
        state.archive.saved((), self._reader.archive(self._address))
        return state

    def _records(self, rows: Iterable[EventRow]) -> Iterator[Record]:
        return (Record(row.version, Time(row.wall, row.awake), self._decode(row.body)) for row in rows)


@functools.cache
def decoder(rules: type[Any]) -> msgspec.json.Decoder[Any]:
    """Return a decoder of all events. The cache's key is a rules class, whose import declares events."""
    return msgspec.json.Decoder(functools.reduce(operator.or_, EVENTS))


@functools.cache
def snapshot_format(state_type: type[Any], revision: int) -> str:
    """Name the format by a hash of the state's schema, so that a change of shape drops old snapshots."""
    shape = msgspec.json.encode(_without_docstrings(msgspec.json.schema(state_type)))
    return f"{revision}-{hashlib.sha256(shape).hexdigest()[:16]}"


def _without_docstrings(schema: Any) -> Any:
    """Leave out a schema's descriptions. A field that is called `description` has a dict, and so stays."""
    if isinstance(schema, dict):
        return {
            key: _without_docstrings(value)
            for key, value in schema.items()
            if not (key == "description" and isinstance(value, str))
        }
    return list(map(_without_docstrings, schema)) if isinstance(schema, list) else schema
