"""A journal has an identity of its own, which its table `identity` holds.

Every copy of a journal gets a new identity, so that no copy can use the processes of its original.
"""

import os
import sqlite3
from typing import NamedTuple


class JournalIdentity(NamedTuple):
    id: str
    migrated: bool
    """The journal had no identity at first, so the tokens and marks of its running bridges name none."""
    home: str
    """This is the fingerprint of the last home that used the journal, or empty if that is not known."""


def new_id() -> str:
    return os.urandom(16).hex()


def create(db: sqlite3.Connection, *, migrated: bool) -> None:
    """Give a journal its identity. A `migrated` journal had none so far, and may have running bridges."""
    db.execute(
        "CREATE TABLE IF NOT EXISTS identity "
        "(id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL)"
    )
    if not db.execute("SELECT 1 FROM identity").fetchone():
        db.execute("INSERT INTO identity VALUES (?, ?, '')", (new_id(), migrated))


def read(db: sqlite3.Connection) -> JournalIdentity:
    create(db, migrated=False)
    id_, migrated, home = db.execute("SELECT id, migrated, home FROM identity").fetchone()
    return JournalIdentity(id_, bool(migrated), home)


def write(db: sqlite3.Connection, identity: JournalIdentity) -> None:
    db.execute("UPDATE identity SET id = ?, migrated = ?, home = ?", identity)


def renew(db: sqlite3.Connection) -> None:
    """Give a copy of a journal an identity that no home knows."""
    write(db, read(db)._replace(id=new_id(), migrated=False))
