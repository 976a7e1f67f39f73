"""This module brings a journal of format 1 to format 2.

The change is one transaction, so a kill at any point leaves a whole journal of one format or the other. The
derived tables of the new format begin empty, and the rebuild that follows fills them and the outbox.
"""

import contextlib
import sqlite3
import time

from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home

from . import backups, database, identity, schema
from .progress import ProgressWriter

STEP_EVENTS = 5000

_NEXT_STEP = (
    "SELECT max(position), count(*) FROM "
    "(SELECT position FROM events WHERE position > ? ORDER BY position LIMIT ?)"
)
_ADD_CHECKSUMS = (
    "UPDATE events SET checksum = checksum(CAST(body AS BLOB), position, wall, awake) "
    "WHERE position > ? AND position <= ?"
)


def migrate(home: Home, progress: ProgressWriter) -> None:
    """Back the journal up and migrate it, unless it has the present format. Hold the home's lock."""
    try:
        with contextlib.closing(database.connect_to_write(home.journal)) as db:
            if db.execute("PRAGMA user_version").fetchone() == (schema.FORMAT,):
                return
            events, last = db.execute("SELECT count(*), max(wall) FROM events").fetchone()
            _back_up(home, events, last or 0, progress)
            with database.transaction(db):
                _to_format_2(db, events, progress)
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except (sqlite3.Error, OSError) as error:
        if database.is_damage(error):
            raise database.damaged(home.journal, error) from None
        raise CosdError(
            Code.STORAGE,
            f"The journal {home.journal} could not be brought to format {schema.FORMAT}: {error}. Nothing is "
            "lost. The migration needs free space of about three times the journal's size; then try again.",
        ) from None


def _back_up(home: Home, events: int, last: float, progress: ProgressWriter) -> None:
    """The backup is named after its content, so a migration that begins again does not make a second."""
    moment = time.strftime("%Y%m%d-%H%M%S", time.gmtime(last))
    target = home.backups / f"{backups.BEFORE_MIGRATION}{moment}-{events}-events.db"
    progress.say(f"The journal has an older format, and will be migrated. Its backup is {target}.")
    home.backups.mkdir(exist_ok=True)
    for unfinished in home.backups.glob(f".{backups.BEFORE_MIGRATION}*.tmp*"):
        unfinished.unlink()
    if not target.exists():
        backups.make(home, target, streams=False)  # One damaged room must not keep the others closed.


def _to_format_2(db: sqlite3.Connection, events: int, progress: ProgressWriter) -> None:
    db.execute("ALTER TABLE events ADD COLUMN checksum INTEGER")
    db.execute("ALTER TABLE receipts ADD COLUMN wall REAL")
    db.execute(schema.OUTBOX)
    identity.create(db, migrated=True)
    with progress.counting("Migrating the journal", events) as advance:
        done = 0
        while (step := db.execute(_NEXT_STEP, (done, STEP_EVENTS)).fetchone())[1]:
            db.execute(_ADD_CHECKSUMS, (done, step[0]))
            done = step[0]
            advance(step[1])
    db.execute("PRAGMA user_version = 2")
