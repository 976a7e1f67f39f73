import contextlib
import sqlite3

import pytest

from cosd.actors.runtime.event_store import SNAPSHOT_BYTES
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.ops.messages import GetProgress
from cosd.protocol.ops.roster import GetMember, Remove, Restore
from cosd.rules.archive import Archive, ArchiveTable
from cosd.rules.room.core.model.room_state import FINISHED_TASKS_KEPT
from support.refusals import refused
from support.world import WAIT_SECONDS


def sql(world, statement):
    with contextlib.closing(sqlite3.connect(world.home.journal, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def archived(world):
    return set(sql(world, "SELECT kind, key FROM archive"))


def let_a_snapshot_follow(world):
    """The recipient is not connected, so each of these tasks fails at once."""
    for _ in range(3):
        world.ask("@away " + "x" * (SNAPSHOT_BYTES // 2))


@pytest.fixture
def ada(world):
    """Task 1 was ada's. She has been removed since, and both are only on disk."""
    world.client.join("away").close()
    invited = world.invite("ada", "cat")
    world.ask("@ada build the parser")
    world.client.call(Remove("ada"))
    world.client.until(GetMember(invited.id), lambda member: member.removed, WAIT_SECONDS)
    for _ in range(FINISHED_TASKS_KEPT):
        world.client.say("@away later")
    let_a_snapshot_follow(world)
    assert {("tasks", "1"), ("members", invited.id)} <= archived(world)
    return invited


def assert_all_is_known(world, ada):
    (task,) = world.client.call(GetUsage(task=1)).tasks
    assert (task.title, task.used.rounds) == ("build the parser", 1)
    assert world.client.call(GetProgress(2)).status == "failed"
    assert world.client.call(GetMember(ada.id)).removed
    assert world.client.call(GetUsage()).members["ada"].rounds == 1


def test_what_is_taken_from_the_archive_is_still_there_for_a_replay(world, ada):
    assert_all_is_known(world, ada)
    assert "build the parser" in world.cos("usage", "--task", "1").stdout
    world.cos("wait", "2", status=1)
    world.client.call(Restore("ada"))
    world.replies(world.client.say("@ada and test it", task=1).task)
    for _ in range(2):  # The first start replays these events, and the second has them in its snapshot.
        world.kill_daemon()
        assert world.member("ada").rounds == 2
        (task,) = world.client.call(GetUsage(task=1)).tasks
        assert (task.title, task.used.rounds) == ("build the parser", 2)
        let_a_snapshot_follow(world)
    assert not {("tasks", "1"), ("members", ada.id)} & archived(world)


def test_the_archive_goes_with_its_snapshot_and_is_made_anew(world, ada):
    world.cos("daemon", "stop")
    sql(world, "DELETE FROM snapshots")
    assert archived(world) == set()
    assert_all_is_known(world, ada)
    let_a_snapshot_follow(world)
    assert ("tasks", "1") in archived(world)

    sql(world, "UPDATE archive SET body = CAST('{}' AS BLOB) WHERE key = '1'")
    with refused("storage", "cos doctor --rebuild"):
        world.client.call(GetProgress(1))
    world.cos("doctor", "--rebuild")
    assert ("tasks", "1") in archived(world)
    assert_all_is_known(world, ada)

    world.cos("daemon", "stop")
    sql(world, "UPDATE snapshots SET format = 'of another release'")
    sql(world, "UPDATE archive SET key = 'left over' WHERE key = '1'")
    assert_all_is_known(world, ada)
    let_a_snapshot_follow(world)
    assert ("tasks", "left over") not in archived(world)


def test_a_text_that_is_forgotten_leaves_the_archive_too(world, ada):
    world.cos("forget", "--text", "-", "--yes", input="build the parser")
    (task,) = world.client.call(GetUsage(task=1)).tasks
    assert "parser" not in task.title and task.used.rounds == 1
    let_a_snapshot_follow(world)
    assert ("tasks", "1") in archived(world)
    assert not [path for path in world.home.path.glob("journal.db*") if b"the parser" in path.read_bytes()]


class Disk:
    def __init__(self):
        self.rows = {}

    def store(self, archive, changes):
        for _, key, body in changes:
            self.rows.pop(key, None)
            self.rows |= {key: body} if body else {}
        archive.saved(changes, self)

    def row(self, table, key):
        return self.rows.get(key)

    def keys(self, table):
        return iter(self.rows)


def test_a_change_is_kept_in_memory_until_the_snapshot_that_has_it_is_stored():
    archive, disk = Archive(), Disk()
    numbers = ArchiveTable(archive, "numbers", int)
    numbers.put("a", 1)
    numbers.put("b", 2)
    numbers.take("a")
    first = archive.changes()
    numbers.put("a", 3)
    second = archive.changes()
    numbers.take("a")
    numbers.put("c", 4)
    for changes in (first, second):
        disk.store(archive, changes)
        assert list(numbers.values()) == [2, 4]
    disk.store(archive, archive.changes())
    assert (archive.changes(), list(numbers.values())) == ([], [2, 4])
