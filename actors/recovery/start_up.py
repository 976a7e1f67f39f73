"""This module does, in order, what a journal may need before the daemon can serve from it."""

import sqlite3
from collections.abc import Callable

from cosd.protocol.errors import Code, CosdError
from cosd.system.home import Home
from cosd.system.launchers import ownership
from cosd.system.storage import database, integrity, migration
from cosd.system.storage.progress import ProgressWriter

from .rebuild import rebuild


def prepare_journal(home: Home, show: Callable[[str], None]) -> None:
    """Check the journal, migrate it, and rebuild its derived tables if they are damaged or that was asked.

    Each step is atomic, and leaves a sign of the next, so a daemon that is killed here loses nothing. A
    damaged stream does not stop the start: its actor sets it aside.
    """
    with ProgressWriter(home, show) as progress:
        if home.journal.exists():
            is_small = home.journal.stat().st_size <= integrity.WHOLE_CHECK_BYTES
            integrity.check(home.journal, whole=is_small, streams=False)
            migration.migrate(home, progress)
            if home.rebuild.exists() or not integrity.has_sound_derived_tables(home.journal, whole=is_small):
                _rebuild(home, progress)
        elif ownership.last_journal(home):
            progress.say(_starting_afresh(home))
        home.rebuild.unlink(missing_ok=True)


def _starting_afresh(home: Home) -> str:
    said = f"The journal {home.journal} has gone, so cosd begins a new one, and its former members are ended."
    newest = max(home.backups.glob("*.db"), key=lambda path: path.stat().st_mtime, default="FILE")
    return (
        f"{said} To go back to a backup or a moved journal: `cos daemon stop; cos backup restore {newest}`."
    )


def _rebuild(home: Home, progress: ProgressWriter) -> None:
    try:
        for address in rebuild(home.journal, progress):
            progress.say(f"The stream {address} cannot be replayed. `cos doctor` says more.")
    except sqlite3.Error as error:
        if database.is_damage(error):
            raise database.damaged(home.journal, error) from None
        raise CosdError(
            Code.STORAGE,
            f"The derived tables of {home.journal} could not be rebuilt: {error}. Nothing is lost. "
            "Check the disk's free space, and try again.",
        ) from None
