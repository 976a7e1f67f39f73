"""`cos backup` copies the journal and restores it."""

import contextlib
import sqlite3
import threading

import pytest

from cosd.system.process import tree


def texts(world):
    return [entry.text for entry in world.client.log() if entry.kind == "message"]


def stop(world):
    world.cos("daemon", "stop")
    world.client.close()


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


DAMAGE = {
    "header": (lambda path: overwrite(path, 0, b"garbage"), "is damaged"),
    "a page": (lambda path: overwrite(path, 3 * 4096, b"\xff" * 4096), "is damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
    "emptied": (lambda path: path.write_bytes(b""), "is damaged"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "Upgrade cosd"),
}


def test_a_backup_under_load_has_all_that_was_acknowledged_before_it(world):
    world.join("ada").close()
    sent, done = [], threading.Event()

    def send():
        with world.client.twin() as client:
            while not done.wait(0.002):
                client.say(f"number {len(sent)}")
                sent.append(f"number {len(sent)}")

    world.client.say("first")
    sender = threading.Thread(target=send)
    sender.start()
    world.cos("status")
    before = list(sent)
    made = world.json("backup")["path"]
    done.set()
    sender.join()
    assert "cos daemon stop" in world.cos("backup", "restore", made, status=1).stderr
    stop(world)
    replaced = world.json("backup", "restore", made)["replaced"]
    assert texts(world)[1 : len(before) + 1] == before
    stop(world)
    world.cos("backup", "restore", replaced)
    assert texts(world)[1:] == sent


def test_what_waited_at_the_time_of_a_backup_does_not_run_again(world):
    gate, runs = world.gate(), world.folder / "runs"
    world.invite("ada", f"text=$(cat); echo $text >> {runs}; [ $text != first ] || {{ {gate.wait}; }}")
    world.configure("[room]\nhop_limit = 7")
    tasks = [world.client.say(text).task for text in ("first", "second")]
    gate.reached()
    world.cos("backup", "it's here.db")
    gate.open()
    world.replies(tasks[1])
    bridge = world.bridge("ada")
    world.kill_daemon()
    world.home.config.unlink()
    world.cos("backup", "restore", "it's here.db")
    assert not tree.is_alive(bridge) and world.json("set")["hop_limit"] == 7
    assert world.next_ask().kind == "interrupted" and world.until(bool).paused
    assert "backup" in world.replies(tasks[1])[-1].error
    world.kill_daemon()
    assert world.ask("third").outcome == "done"
    assert runs.read_text().split() == ["first", "second", "third"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_journal_that_cannot_be_used_is_refused_untouched_and_a_backup_is_the_way_out(world, damage):
    world.invite("ada", "cat")
    world.ask("hello")
    world.cos("backup", "good.db")
    stop(world)
    do, words = DAMAGE[damage]
    do(world.home.journal)
    content = world.home.journal.read_bytes()
    for argv in (["status"], ["doctor"], ["backup", "bad.db"]):
        said = world.cos(*argv, status=1)
        assert words in said.stdout + said.stderr and "cos backup restore" in said.stdout + said.stderr
    (world.project / "copy.db").write_bytes(content)
    assert words in world.cos("backup", "restore", "copy.db", status=1).stderr
    assert world.home.journal.read_bytes() == content and not list(world.project.glob("*bad.db*"))
    world.cos("backup", "restore", "good.db")
    assert texts(world) == ["hello"] and world.json("doctor")["ok"]


STREAM_DAMAGE = {
    "garbage": lambda path: overwrite(path, path.read_bytes().index(b'"MessageSent"'), b"\0\0"),
    "one bit": lambda path: overwrite(path, path.read_bytes().index(b'"MessageSent"'), b'"L'),
    "a time": lambda path: sql(path, "UPDATE events SET wall = wall + 1 WHERE instr(body, 'MessageSent')"),
    "a gap": lambda path: sql(path, "DELETE FROM events WHERE instr(body, 'MessageSent')"),
}


@pytest.mark.parametrize("damage", STREAM_DAMAGE)
def test_a_damaged_stream_is_named_and_a_backup_is_the_way_out(world, damage):
    world.invite("ada", "cat")
    world.ask("hello")
    world.cos("backup", "good.db")
    stop(world)
    sql(world.home.journal, "VACUUM")  # so that the file holds no stale copy of the event
    STREAM_DAMAGE[damage](world.home.journal)
    (world.project / "copy.db").write_bytes(world.home.journal.read_bytes())
    for argv in (["status"], ["doctor"], ["backup", "bad.db"], ["backup", "restore", "copy.db"]):
        said = world.cos(*argv, status=1)
        words = " ".join((said.stdout + said.stderr).split())
        assert "room/project of the journal is damaged" in words and "cos backup restore" in words
    assert not list(world.project.glob("*bad.db*"))
    stop(world)
    replaced = world.json("backup", "restore", "good.db")["replaced"]
    assert texts(world) == ["hello"]
    stop(world)
    world.cos("backup", "restore", replaced)  # The restore can be undone, for the sake of the other rooms.


def test_a_backup_replaces_no_file(world):
    assert "nothing to back up" in world.cos("backup", status=1).stderr
    world.start()
    assert "exists" in world.cos("backup", world.home.journal, status=1).stderr
    assert "cannot be written" in world.cos("backup", "no/such/folder.db", status=1).stderr
