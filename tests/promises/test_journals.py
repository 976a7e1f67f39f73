import contextlib
import json
import sqlite3

import msgspec
import pytest

from cosd.actors import daemon  # noqa: F401 (declares every event)
from cosd.actors.runtime.event_store import EventStore
from cosd.protocol import addresses
from cosd.protocol.events.base import EVENTS, tag_of
from cosd.protocol.ops.roster import GetStatus, ListRooms
from cosd.system.storage import integrity
from cosd.system.storage.database import Reader
from promises import journals, outbox

DUMPS = sorted(journals.STORED.glob("*.sql"))


def stored_events(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT address, body FROM events JOIN streams ON stream = id ORDER BY position")
        streams = {}
        for address, body in rows:
            streams.setdefault(address, []).append(json.loads(body))
    return streams


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_every_type_of_event_is_in_a_stored_journal():
    stored = {name for dump in DUMPS for name in journals.event_types(dump)}
    own = {
        tag_of(event)
        for event in EVENTS
        if event.__module__.startswith("cosd.") and not event.__subclasses__()
    }
    assert sorted(own - stored) == [], "Store one that has these: see CONTRIBUTING.md"


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_each_stream_replays_and_no_event_loses_a_field(dump, tmp_path):
    path = journals.opened(dump, tmp_path)
    integrity.check(path, whole=True)
    with contextlib.closing(Reader(path)) as reader:
        for address, events in stored_events(path).items():
            store = EventStore(reader, outbox.rules_for(address), address)
            assert store.load().version == len(events)
            read = [json.loads(msgspec.json.encode(each.event)) for each in store.between(1, len(events))]
            assert holds(read, events), address


def test_each_journal_replays_to_the_pending_messages_that_it_had_when_it_was_stored():
    assert {dump.stem: outbox.line_for(dump) for dump in DUMPS} == outbox.recorded()


@pytest.mark.parametrize(
    "dump", [dump for dump in DUMPS if dump.stem.startswith("daemon")], ids=lambda dump: dump.stem
)
def test_a_daemon_opens_it_and_has_every_message(dump, world):
    world.clock = "manual"
    world.home.prepare()
    journals.restore(dump, world.home.journal)
    streams = stored_events(world.home.journal)
    rooms = {
        addresses.name_of(address): events
        for address, events in streams.items()
        if addresses.kind_of(address) == addresses.ROOM_KIND
    }
    assert {place.name for place in world.client.call(ListRooms(closed=True))} | {"chief"} >= rooms.keys()
    for world.client.room, events in rooms.items():
        sent = {
            event["message"]["id"]
            for event in events
            if event["type"] == "MessageSent" and event["message"]["kind"] == "message"
        }
        assert sent <= {entry.id for entry in world.client.log(everything=True)}
        assert world.client.call(GetStatus()).cursor >= len(events)
