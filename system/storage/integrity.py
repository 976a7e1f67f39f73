"""This module checks whether a journal, of any format that cosd has had, can be used. It never writes."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from cosd.protocol.errors import Code, CosdError

from . import database, schema

WHOLE_CHECK_BYTES = 16 * 1024 * 1024
"""At each start, every page of a journal up to this size is checked. A larger one gets the quick check."""
STREAMS_NAMED = 5

_SOURCE_TABLES = {1: ("streams", "events", "receipts"), 2: ("streams", "events", "receipts", "outbox")}

# Each query gives the address of every stream that has the fault, and the version of its first bad event.
_BAD_EVENTS = "SELECT address, min(version) FROM events JOIN streams ON stream = id WHERE {} GROUP BY stream"
_GAPS = """
    SELECT address, 0 FROM streams JOIN (SELECT stream, count(*) AS n, max(version) AS last FROM events
    GROUP BY stream) ON stream = id WHERE n != last"""
_BAD_ARCHIVE = """
    SELECT 1 FROM archive WHERE checksum IS NOT checksum(CAST(body AS BLOB)) UNION ALL
    SELECT 1 FROM snapshots
    WHERE archive_rows != (SELECT count(*) FROM archive WHERE stream = snapshots.stream)"""
_STREAM_FAULTS = {
    1: {
        "its events have a gap": _GAPS,
        "event {} is not JSON": _BAD_EVENTS.format("NOT json_valid(CAST(body AS TEXT))"),
    },
    2: {
        "its events have a gap": _GAPS,
        "event {} does not match its checksum": _BAD_EVENTS.format(
            "checksum IS NOT checksum(CAST(body AS BLOB), position, wall, awake)"
        ),
        "an outbox message does not match its checksum": """
            SELECT DISTINCT address, 0 FROM outbox JOIN streams ON stream = streams.id
            WHERE checksum IS NOT checksum(CAST(body AS BLOB))""",
    },
}


def check(path: Path, *, whole: bool, streams: bool = True) -> None:
    """Raise an error that says how to recover, if the journal cannot be used.

    `whole` reads every page, and unless `streams` is false it also verifies every stream's rows. The derived
    tables are not checked, since a daemon rebuilds them.
    """
    damaged_streams: dict[str, str] = {}
    try:
        with contextlib.closing(database.connect(path, read_only=True)) as db:
            db.execute("BEGIN")
            format_ = _check_format(db, path)
            for table in _SOURCE_TABLES[format_]:
                db.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
            problem = _damaged_page(db) if whole else None
            if whole and streams and not problem:
                damaged_streams = dict(_damaged_streams(db, format_))
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in database.MACHINE_ERRORS:
            raise database.cannot_open(path, error) from None
        problem = str(error)
    if problem:
        raise database.damaged(path, problem)
    if damaged_streams:
        raise _stream_error(damaged_streams)


def has_sound_derived_tables(path: Path, *, whole: bool) -> bool:
    """Return whether the derived tables exist, and the projections' rows are the ones that were written.

    `whole` also verifies the archive, which grows with history.
    """
    with contextlib.closing(database.connect(path, read_only=True)) as db:
        try:
            db.execute("BEGIN")
            db.execute("SELECT stream, format, body, checksum, archive_rows FROM snapshots LIMIT 0")
            db.execute("SELECT id, stream, kind, key, body, checksum FROM archive LIMIT 0")
            if whole and db.execute(_BAD_ARCHIVE).fetchone():
                return False
            rows = db.execute("SELECT kind, key, CAST(value AS BLOB) FROM listings")
            stored = db.execute("SELECT checksum FROM listings_checksum").fetchall()
            return stored == [(schema.listings_checksum(rows),)]
        except sqlite3.Error:
            return False


def _check_format(db: sqlite3.Connection, path: Path) -> int:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > schema.FORMAT:
        raise CosdError(
            Code.STORAGE,
            f"The journal {path} has format {found}, and this cosd reads up to {schema.FORMAT}. It "
            "was left as it is. Upgrade cosd, or `cos backup restore` a backup from before the upgrade.",
        )
    if found < 1 or db.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION,):
        raise database.damaged(path, "it is empty, or not a cosd journal")
    return int(found)


def _damaged_page(db: sqlite3.Connection) -> str | None:
    (finding,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return None if finding == "ok" else " ".join(finding.split())


def _damaged_streams(db: sqlite3.Connection, format_: int) -> Iterator[tuple[str, str]]:
    for fault, query in _STREAM_FAULTS[format_].items():
        yield from ((address, fault.format(version)) for address, version in db.execute(query))


def _stream_error(problems: dict[str, str]) -> CosdError:
    (address, problem), *others = problems.items()
    if others:
        named = ", ".join(name for name, _ in others[:STREAMS_NAMED])
        more = f" and {len(others) - STREAMS_NAMED} more" if len(others) > STREAMS_NAMED else ""
        problem += f" (also damaged: {named}{more})"
    return database.DamagedStreamError(address, problem)
