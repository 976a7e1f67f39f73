"""Every stored journal of format 1 migrates, and then shows what it showed before."""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from cosd.actors.runtime.event_store import EventStore, decoder
from cosd.protocol import addresses
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.values import Settings
from cosd.protocol.views import Time
from cosd.rules.decisions import Context
from cosd.rules.room.core.model.feature import ReadSource
from cosd.rules.room.registry import FEATURES
from cosd.system.storage.database import Reader
from promises import journals, outbox
from promises.release import RELEASE, extract_release
from support.wrapper import CHECKOUT

FORMAT_1 = [dump for dump in sorted(journals.STORED.glob("*.sql")) if "user_version = 1;" in dump.read_text()]

EVENTS = (
    "SELECT address, position, wall, awake, body FROM events JOIN streams ON stream = id ORDER BY position"
)
RECEIPTS = "SELECT stream, request, caller, digest, result FROM receipts"


def rows(path, query):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def shown(path):
    """Return each stream's asks and outbox, and each room's status and log."""
    streams = {}
    with contextlib.closing(Reader(path)) as reader:
        context = Context(Caller(Role.OWNER), reader.last_time(), "run", Settings())
        for (address,) in rows(path, "SELECT address FROM streams"):
            store = EventStore(reader, outbox.rules_for(address), address)
            state = store.load()
            streams[address] = {"asks": list(state.asks.values()), "outbox": list(state.outbox)}
            if addresses.kind_of(address) == addresses.ROOM_KIND:
                source = ReadSource(context, store)
                status = FEATURES.reads(state, GetStatus(), source)
                streams[address]["status"] = status
                streams[address]["log"] = FEATURES.reads(state, GetLog(everything=True), source).read()
    return json.loads(msgspec.json.encode(streams))


def as_far_as(old, new):
    """Return `new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def correct(before):
    """Apply the two corrections of the release's results that show in these journals."""
    # The release said that a member needed the owner, although no ask was open.
    for member in before["daemon-d6ec9124"]["room/project"]["status"]["members"][1:]:
        member["state"] = "wait"
    # The release's log left out that the owner accepted a step for landing.
    entries = before["rules-bd5de389"]["room/demo"]["log"]["entries"]
    entries.append({"id": "m40", "text": "accepted step api for landing."})
    entries.sort(key=lambda entry: int(entry["id"][1:]))


@pytest.mark.parametrize("dump", FORMAT_1, ids=lambda dump: dump.stem)
def test_the_migration_keeps_every_row_makes_a_backup_and_stores_the_outbox(dump, tmp_path):
    journals.restore(dump, old := tmp_path / "old.db")
    new = journals.opened(dump, tmp_path)
    (backup,) = (tmp_path / "backups").iterdir()
    assert [rows(each, "PRAGMA user_version") for each in (backup, new)] == [[(1,)], [(2,)]]
    for query in (EVENTS, RECEIPTS):
        assert rows(old, query) == rows(backup, query) == rows(new, query)
    listed = "SELECT kind, key FROM listings"
    assert set(rows(old, listed)) <= set(rows(new, listed))

    states = {}
    for address, _, wall, awake, body in rows(old, EVENTS):
        rules = outbox.rules_for(address)
        state = states.setdefault(address, rules.initial())
        rules.apply(state, decoder(type(rules)).decode(body), Time(wall, awake))
    pending = [(address, each) for address, state in states.items() for each in state.outbox]
    stored = "SELECT address, outbox.id FROM outbox JOIN streams ON stream = streams.id ORDER BY outbox.rowid"
    assert pending == rows(new, stored)
    asks = {code for state in states.values() for code in state.asks}
    assert asks == {key for kind, key in rows(new, listed) if kind == "ask"}


def test_the_log_asks_and_status_are_those_that_the_release_shows(tmp_path):
    """The release cannot read the journals that were stored later, which have newer types of event."""
    listing = ["git", "-C", CHECKOUT, "ls-tree", "--name-only", f"{RELEASE}:tests/promises/journals"]
    released = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()
    dumps = [dump for dump in FORMAT_1 if dump.name in released]
    assert len(dumps) == len(released) > 50
    extract_release(tmp_path / "site/cosd")
    for dump in dumps:
        journals.restore(dump, tmp_path / f"{dump.stem}.db")
    script = [sys.executable, "-P", Path(__file__).with_name("as_released.py"), *tmp_path.glob("*.db")]
    printed = subprocess.run(
        script, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}, capture_output=True
    )
    assert printed.returncode == 0, printed.stderr.decode()
    before = json.loads(printed.stdout)
    correct(before)
    for dump in dumps:
        (tmp_path / dump.stem).mkdir()
        after = shown(journals.opened(dump, tmp_path / dump.stem))
        assert as_far_as(before[dump.stem], after) == before[dump.stem], dump.stem
