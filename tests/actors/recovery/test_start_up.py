"""A starting daemon migrates its journal and rebuilds the derived tables, and survives a kill meanwhile."""

import contextlib
import itertools
import os
import shutil
import signal
import sqlite3

from cosd.actors.recovery.start_up import prepare_journal
from cosd.protocol.ops.fleet import TakeClaim
from cosd.system.home import Home
from cosd.system.storage import database, integrity, migration, progress
from promises import journals
from support.world import FAKE_ACP

WITH_AN_OUTBOX = journals.STORED / "rules-5ff29932.sql"


def dump_of(path):
    """Return all that a journal holds, apart from its random identity."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        return [line for line in db.iterdump() if "identity" not in line]


def sql(world, script):
    with contextlib.closing(database.connect(world.home.journal)) as db:
        db.executescript(script)


def prepare_until_killed(home, statements):
    """Prepare the journal in a child, which is killed at its nth change. Return whether it was.

    A statement that differs from the one before only in its values does not count as another change.
    """
    if (pid := os.fork()) == 0:
        changes, connect = [], sqlite3.connect

        def see(statement):
            kind = " ".join(statement.split()[:4])
            if not kind.startswith("SELECT") and [kind] != changes[-1:]:
                changes.append(kind)
                if len(changes) == statements:
                    os.kill(os.getpid(), signal.SIGKILL)

        def traced(*args, **options):
            db = connect(*args, **options)
            db.set_trace_callback(see)
            return db

        try:
            sqlite3.connect = traced
            prepare_journal(home, lambda line: None)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(pid, 0)[1])


def test_a_migration_that_is_killed_at_any_statement_ends_as_one_that_was_not(tmp_path):
    journals.restore(WITH_AN_OUTBOX, original := tmp_path / "original.db")
    with contextlib.closing(database.connect(original)) as db:
        db.execute("UPDATE streams SET owes = 1")
    expected = dump_of(journals.opened(WITH_AN_OUTBOX, tmp_path))
    assert any(line.startswith('INSERT INTO "outbox"') for line in expected)
    home = Home(tmp_path / "killed")
    for statements in itertools.count(1):
        home.prepare()
        shutil.copy(original, home.journal)
        if not prepare_until_killed(home, statements):
            break
        prepare_journal(home, lambda line: None)
        assert dump_of(home.journal) == expected, statements
        (backup,) = home.backups.iterdir()
        integrity.check(backup, whole=True)
        shutil.rmtree(home.path)
    assert statements > 30


def test_a_migrated_journal_has_the_tables_of_a_new_one(tmp_path):
    def tables(path):
        with contextlib.closing(sqlite3.connect(path)) as db:
            names = sorted(db.execute("SELECT name FROM sqlite_master"))
            return {
                name: db.execute("SELECT * FROM pragma_table_xinfo(?)", name).fetchall() for name in names
            }

    database.Writer(tmp_path / "new.db").close()
    assert tables(journals.opened(WITH_AN_OUTBOX, tmp_path)) == tables(tmp_path / "new.db")


def test_a_long_migration_shows_how_far_it_has_got(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "LONG_WORK", 1)
    monkeypatch.setattr(migration, "STEP_EVENTS", 1)
    home, lines = Home(tmp_path), []
    journals.restore(WITH_AN_OUTBOX, home.journal)
    prepare_journal(home, lambda line: lines.append(line))
    assert str(next(home.backups.iterdir())) in lines[0]
    assert sum(line.startswith("Migrating the journal: ") for line in lines) > 3
    assert lines[-1] == "Rebuilding the journal's derived tables: 100%"


def test_the_command_that_starts_a_migration_says_where_the_backup_is(world):
    world.home.prepare()
    journals.restore(journals.STORED / "daemon-11a3924e.sql", world.home.journal)
    ran = world.cos("rooms")
    assert "project" in ran.stdout and str(next(world.home.backups.iterdir())) in ran.stderr
    world.kill_daemon()
    assert "migrated" not in world.cos("rooms").stderr


def test_the_command_that_finds_the_journal_gone_says_so_and_names_the_newest_backup(world):
    assert world.cos("rooms").stderr == ""
    backup = world.json("backup")["path"]
    world.cos("daemon", "stop")
    world.home.journal.unlink()
    assert f"cos backup restore {backup}" in world.cos("rooms").stderr


def test_a_damaged_room_does_not_keep_the_other_rooms_from_migrating(world):
    world.expects_bugs = True
    world.home.prepare()
    journals.restore(journals.STORED / "daemon-11a3924e.sql", world.home.journal)
    sql(world, "UPDATE events SET body = x'00' WHERE stream = 2")
    assert "cannot load the room project" in world.cos("status", "--room", "project", status=1).stderr
    assert world.new_client("other").call(TakeClaim("mine", resource="db")).claim


def test_damaged_derived_tables_are_rebuilt_to_what_they_were(world):
    def derived():
        with contextlib.closing(database.connect(world.home.journal, read_only=True)) as db:
            return [
                db.execute(query).fetchall()
                for query in (
                    "SELECT * FROM listings ORDER BY kind, key",
                    "SELECT position, reference FROM events WHERE reference IS NOT NULL",
                    "SELECT * FROM archive",
                    "SELECT stream FROM snapshots",
                    "SELECT address, due_wall, due_awake, owes FROM streams",
                )
            ]

    world.clock = "manual"
    world.invite("ada", acp=FAKE_ACP)
    world.ask("hello")
    sent, ask = world.client.say("ask make"), world.next_ask()
    world.kill_daemon()
    before = derived()
    assert {kind for kind, _, _ in before[0]} >= {"room", "ask", "launch"}
    for damage in (
        "UPDATE listings SET value = x'00' WHERE kind = 'ask'",
        "UPDATE listings SET value = CAST(replace(value, 'make', 'mace') AS BLOB)",
        "UPDATE listings SET kind = 'unknown' WHERE kind = 'launch'",
        "DELETE FROM listings WHERE kind = 'folder'",
        "DROP TABLE listings",
        "DROP TABLE snapshots",
        "INSERT INTO snapshots VALUES (2, 'with a lost archive', x'00', 0, 3)",
        "INSERT INTO archive VALUES (NULL, 2, 'task', '1', x'00', 0)",
    ):
        sql(world, damage)
        prepare_journal(world.home, lambda line: None)
        assert derived() == before, damage

    world.start()
    sql(world, "DELETE FROM listings WHERE kind = 'ask'")
    assert "cos doctor --rebuild" in world.cos("doctor", status=1).stdout
    sql(world, "UPDATE events SET reference = NULL; UPDATE streams SET due_wall = NULL, due_awake = NULL")
    assert "Rebuilding" in world.cos("doctor", "--rebuild").stderr
    world.client.answer(ask.code, "yes")
    assert [reply.outcome for reply in world.replies(sent.task - 1) + world.replies(sent.task)] == [
        "done"
    ] * 2
