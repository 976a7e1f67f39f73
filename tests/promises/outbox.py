"""Format 1 stored no outbox, and its migration computes one by replay, which must always give the same."""

import contextlib
import hashlib
import sqlite3
import tempfile
from pathlib import Path

import msgspec

from cosd.actors import daemon  # noqa: F401 (declares every event)
from cosd.actors.recovery.streams import rules_for_replay
from cosd.actors.runtime.event_store import EventStore
from cosd.protocol.views import Place
from cosd.system.storage.database import Reader

from . import journals

RECORD = Path(__file__).with_name("outbox.txt")


def rules_for(address):
    return rules_for_replay(address, lambda name: Place(name, None, "a"))


def recorded():
    return {line.split()[0]: line for line in RECORD.read_text().splitlines()}


def line_for(dump):
    """Return the journal's name, how many messages were ever pending in it, and a digest of them."""
    messages = _without_empty_fields(msgspec.to_builtins(list(_ever_pending(dump))))
    digest = hashlib.sha256(msgspec.json.encode(messages, order="sorted")).hexdigest()
    return f"{dump.stem} {len(messages)} {digest[:16]}"


def _without_empty_fields(value):
    """A view may gain a field, which an old message then has with nothing in it."""
    if isinstance(value, dict):
        return {key: _without_empty_fields(each) for key, each in value.items() if each}
    return list(map(_without_empty_fields, value)) if isinstance(value, list | tuple) else value


def _ever_pending(dump):
    with tempfile.TemporaryDirectory() as folder:
        path = journals.opened(dump, folder)
        with contextlib.closing(sqlite3.connect(path)) as db:
            streams = [address for (address,) in db.execute("SELECT address FROM streams ORDER BY id")]
        with contextlib.closing(Reader(path)) as reader:
            for address in streams:
                rules = rules_for(address)
                store = EventStore(reader, rules, address)
                state = rules.initial()
                for record in store.between(1, store.load().version):
                    rules.apply(state, record.event, record.at)
                    yield from (each for each in state.outbox.values() if each.version == state.version)
