"""The checker's part on backups, migrations and second homes. It uses none of cosd's code."""

from . import checker
from .checks import Violation
from .evidence import by_type, lines_of, query, read_events

_CONTENTS = {
    "event": "SELECT address, version, wall, awake, body FROM events JOIN streams ON stream = id",
    "receipt": "SELECT address, request, caller, digest FROM receipts JOIN streams ON stream = id",
}


def copy(how, before, after):
    """A restore or a migration keeps every event, and every receipt by which a retry is recognized."""
    for kind, sql in _CONTENTS.items():
        if lost := set(query(before, sql)) - set(query(after, sql)):
            yield Violation(f"{how}-lost-{kind}s", f"{len(lost)}, such as {min(lost)}")


def backup(path, told):
    """A backup has whatever was acknowledged before the backup began."""
    for each in checker.missing_requests(by_type(read_events(path)), told):
        yield Violation("backup-incomplete", each)


def migration(before, home):
    yield from copy("migration", before, home / "journal.db")
    backups = [path for path in home.glob("backups/*.db") if query(path, "PRAGMA user_version") == [(1,)]]
    if not any(query(path, _CONTENTS["event"]) == query(before, _CONTENTS["event"]) for path in backups):
        yield Violation("migration-left-no-backup", f"{home} has {len(backups)} backups of format 1")


def signals(ledger):
    """Every process outside the first home writes down the signals that it sends."""
    for sender, target, number in {tuple(line.split("|")) for line in lines_of(ledger)}:
        if sender and target and sender != target:
            yield Violation(
                "signalled-another-home", f"{sender} sent signal {number} to a process of {target}"
            )


def runs_elsewhere(ledger):
    """A member that finds itself in another home than the first writes down its message, and does no more."""
    for line in lines_of(ledger):
        if checker.TOKEN.search(line):
            yield Violation("work-ran-in-another-home", line)
