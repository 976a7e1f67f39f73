"""A daemon that starts binds its journal to its home, and ends what the home ran for another journal."""

import contextlib
import logging
import sqlite3
from dataclasses import replace

import msgspec

from cosd.system.home import Home
from cosd.system.launchers import ownership, remote_records, teardown
from cosd.system.launchers.ownership import FolderId, Ownership
from cosd.system.process import tree
from cosd.system.storage import database, identity
from cosd.system.storage.identity import JournalIdentity
from cosd.system.tokens import Signer, forget_secret

log = logging.getLogger(__name__)


def take_over(home: Home) -> Ownership:
    """Return what the home owns from now on. Hold the home's lock. A missing journal is created.

    After a crash at any point, the next call does what is left.
    """
    if not home.journal.exists():
        database.Writer(home.journal).close()
    try:
        with contextlib.closing(database.connect_to_write(home.journal)) as db:
            found = identity.read(db)
            owned = _settle_ownership(home, found)
            # The record comes first. Until the journal agrees with it, the journal counts as a new one.
            ownership.write(home, owned)
            bound = JournalIdentity(owned.journal, owned.migrated, Signer(home).fingerprint)
            if bound != found:
                identity.write(db, bound)
            db.execute("PRAGMA wal_checkpoint")  # `PinnedWriter` reads the id from the main file alone.
    except sqlite3.Error as error:
        raise database.cannot_open(home.journal, error) from None
    return owned


def _settle_ownership(home: Home, found: JournalIdentity) -> Ownership:
    folder = FolderId.of(home)
    before = ownership.read(home)
    last = ownership.last_journal(home)
    is_same_journal = found.id == last or (found.migrated and not last)
    if before and is_same_journal:
        return msgspec.structs.replace(before, folder=folder, journal=found.id)
    if before and found.migrated and teardown.has_released_launch(home, ownership.recorded_at(home)):
        return Ownership(folder, found.id, migrated=True)  # The owner went back to the release for a while.
    if before:
        log.info("This is not the journal that ran here last, so the processes of that journal are ended")
        if survivors := teardown.end_everything(replace(home, journal_id=before.journal_id)):
            log.error("%s", tree.describe_survivors(survivors))
    else:
        forget_secret(home)
        remote_records.keep_only(home, {})
    teardown.forget_processes(home)
    if not is_same_journal:
        teardown.forget_results(home)
    is_from_elsewhere = before is None or found.home not in ("", Signer(home).fingerprint)
    return Ownership(
        folder,
        identity.new_id(),
        must_disown_launches=True,
        must_disown_sessions=is_from_elsewhere or bool(before and before.must_disown_sessions),
    )
