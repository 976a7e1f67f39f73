"""What a campaign leaves behind for the checker: the journal, the ledgers, the logs and the repositories."""

import contextlib
import json
import sqlite3
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    """A member wrote this down as its program started."""

    room: str
    member: str
    message: str
    resumed: str


class FreshJournal(NamedTuple):
    """A journal that took the place of one that was moved aside."""

    events: list[dict]
    told: list[dict]
    """These requests were sent after the move, and were acknowledged."""
    reply: str
    """The program of the journal's only member always gives this reply."""


@dataclass
class Evidence:
    events: list[dict]
    """Besides its own fields, each has its stream ("in"), "version", "awake" and "of the release"."""
    told: list[dict]
    """The acknowledgements that clients and members wrote down."""
    runs: list[Run]
    log: str
    repositories: dict[str, Path]
    """The repository of each room that has one, by the room's name."""
    fresh_journals: list[FreshJournal]


def read_told(ledgers):
    return [json.loads(line) for path in sorted(ledgers.glob("told-*")) for line in lines_of(path)]


def read_runs(ledgers):
    return [Run(*line.split("|")) for line in lines_of(ledgers / "runs")]


def lines_of(ledger):
    return ledger.read_text().splitlines() if ledger.exists() else []


def query(journal, sql, *parameters):
    """Read a journal without changing it. A daemon may be writing to it."""
    with contextlib.closing(sqlite3.connect(f"{journal.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql, parameters).fetchall()


def read_events(journal, stream="*"):
    """Return the events of the streams that match, each stream's in order."""
    sql = "SELECT address, version, awake, body FROM events JOIN streams ON stream = id"
    rows = query(journal, f"{sql} WHERE address GLOB ? ORDER BY position", stream)
    return [
        json.loads(body) | {"in": address, "version": version, "awake": awake}
        for address, version, awake, body in rows
    ]


def by_type(events):
    found = defaultdict(list)
    for event in events:
        found[event["type"]].append(event)
    return found


def git(repository, *argv, stdin=None):
    command = ["git", "-c", "user.name=campaign", "-c", "user.email=campaign@localhost", *argv]
    return subprocess.run(
        command, cwd=repository, input=stdin, check=True, capture_output=True, text=True
    ).stdout
