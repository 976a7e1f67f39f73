"""Journals are stored here as SQL. Tests wrote them, and together they hold every type of event."""

import contextlib
import json
import os
import re
import sqlite3
import tempfile
from pathlib import Path

import msgspec

from cosd.actors.recovery.start_up import prepare_journal
from cosd.protocol.errors import CosdError
from cosd.system.home import Home
from cosd.system.storage import database, integrity, schema
from support.wrapper import CHECKOUT

STORED = Path(__file__).with_name("journals")
CANDIDATES = CHECKOUT / "build/journals"

_MOST_BYTES = 200_000
_PATH_REPLACEMENTS = [
    (r"/tmp/pytest-of-\w+/pytest-\d+/(popen-gw\d+/)?\w+", "/scratch"),
    (r"/tmp/tmp\w+", "/scratch"),
    (re.escape(str(CHECKOUT)), "/checkout"),
]


def restore(dump, path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text())


def opened(dump, folder):
    """Restore a journal into a new home, and make it ready as a starting daemon does. Return its path."""
    home = Home(Path(folder))
    restore(dump, home.journal)
    if dump.stem.startswith("rules"):  # No daemon wrote this journal, so nothing noted its pending messages.
        with contextlib.closing(database.connect(home.journal)) as db:
            db.execute("UPDATE streams SET owes = 1")
    prepare_journal(home, lambda line: None)
    return home.journal


def event_types(dump):
    return set(re.findall(r"""'\{"type":"(\w+)"[,}]""", dump.read_text()))


def keep_file(path, origin="daemon"):
    """Save a journal as a candidate to store. Snapshots are left out, since any release may drop them."""
    try:
        integrity.check(path, whole=True)
    except CosdError:  # The test damaged it on purpose.
        return
    with contextlib.closing(sqlite3.connect(path)) as db:
        if db.execute("SELECT 1 FROM streams WHERE owes").fetchone():
            origin = "rules"  # no daemon may open this journal, since it would send the pending outbox
        text = _dump(db)
    for pattern, replacement in _PATH_REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    text = _with_fresh_checksums(text)
    if len(text) < _MOST_BYTES:
        CANDIDATES.mkdir(parents=True, exist_ok=True)
        (CANDIDATES / f"{origin}-{os.urandom(4).hex()}.sql").write_text(text)


def keep_streams(streams):
    with tempfile.TemporaryDirectory() as folder:
        writer = database.Writer(Path(folder, "journal.db"))
        writer.commit(
            [
                database.Append(
                    address, version - 1, at, [(each.rules.reference(event), msgspec.json.encode(event))]
                )
                for address, each in streams.all.items()
                for version, at, event in each.journal
            ]
        )
        writer.close()
        keep_file(writer.path, "rules")


def _dump(db):
    pragmas = (
        f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
        for name in ("application_id", "user_version")
    )
    lines = [
        line
        for line in db.iterdump()
        if not line.startswith(('INSERT INTO "snapshots"', 'INSERT INTO "archive"'))
    ]
    return re.sub(r"X'((?:7B|5B)(?:[0-9A-F]{2})*)'", _readable, "\n".join([*pragmas, *lines, ""]))


def _with_fresh_checksums(text):
    """Paths have been replaced, and times are cut to what SQL text holds exactly on any machine."""
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.create_function("checksum", -1, schema.checksum)
        db.executescript(text)
        db.executescript(
            "UPDATE events SET wall = round(wall * 16) / 16, awake = round(awake * 16) / 16;"
            "UPDATE events SET checksum = checksum(body, position, wall, awake);"
            "UPDATE outbox SET checksum = checksum(body);"
        )
        listings = schema.listings_checksum(db.execute("SELECT * FROM listings"))
        db.execute("UPDATE listings_checksum SET checksum = ?", [listings])
        return _dump(db)


def _readable(blob):
    try:
        json.loads(text := bytes.fromhex(blob[1]).decode())
    except ValueError:
        return blob[0]
    return "CAST('{}' AS BLOB)".format(text.replace("'", "''"))
