"""This module computes the journal's derived tables anew, by replaying one stream at a time."""

import contextlib
import itertools
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path

import msgspec

from cosd.actors.runtime.event_store import EventStore
from cosd.actors.runtime.projections import ROW_TYPES
from cosd.protocol import addresses
from cosd.protocol.chief import PLACE
from cosd.protocol.views import Place
from cosd.rules.stream import ProjectionKind
from cosd.system.storage import derived
from cosd.system.storage.database import Reader, Schedule
from cosd.system.storage.derived import DerivedTables
from cosd.system.storage.progress import ProgressWriter

from .streams import rules_for_replay

log = logging.getLogger(__name__)

STEP_EVENTS = 2000

_Listings = dict[tuple[str, str], bytes]
"""Maps a row's kind and key to its value."""


def rebuild(path: Path, progress: ProgressWriter) -> list[str]:
    """Rebuild the projections, snapshots, references and schedules, whole or not at all.

    Return the addresses of the streams that could not be replayed. Their schedules and their readable rows
    stay as they were.
    """
    with derived.replacing(path) as tables, contextlib.closing(Reader(path)) as reader:
        old = {(kind, key): value for kind, key, value in tables.old_listings if _is_readable(kind, value)}
        listings: _Listings = {}
        broken = []

        def place_of(name: str) -> Place:
            key = (ProjectionKind.ROOM_BY_NAME, name)
            row = listings.get(key) or old.get(key)
            return msgspec.json.decode(row, type=Place) if row else _unlisted(name)

        with progress.counting("Rebuilding the journal's derived tables", tables.events) as advance:
            # The directory comes first, because a room's rules need the room's entry.
            for address in sorted(tables.streams, key=lambda each: each != addresses.ROOM_DISPATCHER):
                try:
                    listings |= _rebuild_stream(address, reader, tables, place_of, advance)
                except sqlite3.Error:  # The new tables cannot be written, which is no fault of this stream.
                    raise
                except Exception as error:
                    log.warning("%s cannot be replayed: %r", address, error)
                    broken.append(address)
        if broken:
            listings = {**old, **_used_rooms(broken, place_of), **listings}
        for (kind, key), value in listings.items():
            tables.add_listing(kind, key, value)
    return broken


def _rebuild_stream(
    address: str,
    reader: Reader,
    tables: DerivedTables,
    place_of: Callable[[str], Place],
    advance: Callable[[int], None],
) -> _Listings:
    """Store what derives from one stream alone, and return the stream's rows of the projections."""
    rules = rules_for_replay(address, place_of)
    store = EventStore(reader, rules, address)
    state = rules.initial()
    listings: _Listings = {}
    replay = store.replay(state)
    while True:
        references = []
        for event in itertools.islice(replay, STEP_EVENTS):
            references.append((state.version, rules.reference(event)))
            for kind, key, value in rules.projection_rows(state, event):
                listings.pop((kind, key), None)  # The table's order is that of the last change.
                if value is not None:
                    listings[kind, key] = msgspec.json.encode(value)
        if not references:
            break
        tables.set_references(address, references)
        if snapshot := store.snapshot_if_due(state, 0):  # This keeps the archive out of memory.
            state.archive.saved(snapshot.archive, tables.set_snapshot(address, snapshot))
        advance(len(references))
    schedule = Schedule(*rules.deadlines(state), bool(state.outbox))
    tables.set_stream(address, schedule, store.outbox_changes(state))
    return listings


def _used_rooms(broken: list[str], place_of: Callable[[str], Place]) -> _Listings:
    """Keep a room that cannot be replayed in the list of rooms, so that it is not lost from sight."""
    names = (addresses.name_of(each) for each in broken if addresses.kind_of(each) == addresses.ROOM_KIND)
    return {(ProjectionKind.USED_ROOM, name): msgspec.json.encode(place_of(name)) for name in names}


def _unlisted(name: str) -> Place:
    """Return a place for a room that the directory lacks. Only the Chief's room should be such a room."""
    return PLACE if name == PLACE.name else Place(name, None, "")


def _is_readable(kind: str, value: bytes) -> bool:
    try:
        msgspec.json.decode(value, type=ROW_TYPES[kind])
    except (KeyError, ValueError):
        return False
    return True
