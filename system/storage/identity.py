"""A journal has an identity of its own, which its table `identity` holds."""

import os
import sqlite3


def create(db: sqlite3.Connection, *, migrated: bool) -> None:
    """Give a journal its identity. A `migrated` journal had none so far, and may have running bridges."""
    db.execute("CREATE TABLE IF NOT EXISTS identity (id TEXT NOT NULL, migrated INTEGER NOT NULL)")
    if not db.execute("SELECT 1 FROM identity").fetchone():
        db.execute("INSERT INTO identity VALUES (?, ?)", (os.urandom(16).hex(), migrated))
