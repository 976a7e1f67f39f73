"""The limits of kept work, and what happens to it when the daemon, a bridge or the disk fails."""

import contextlib
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter

import pytest

from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.daemon import Subscribe
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.work import ListWork, ReadWork
from support.acp_scripts import kept, play, prints, runs, says, starts, thinks, whole
from support.refusals import refused
from support.world import FAKE_ACP, WAIT_SECONDS, eventually

DAY = 86_400
COUNT = "seq 400000 >&2"
COUNTED = "".join(f"{number}\n" for number in range(1, 400_001))


def arrived(world, count, size):
    """Long content follows the round's result, so this waits for the last item to have about this size."""

    def is_there():
        items = kept(world.client)
        return len(items) == count and items[-1].size > size * 0.99 and items

    return eventually(is_there, "the long form")


@pytest.fixture(autouse=True)
def seq(world):
    world.program("seq", f"""{sys.executable} -c "print(*range(1, $1 + 1), sep=chr(10))" """)


def test_a_long_output_keeps_its_start_and_its_end_and_says_how_much_is_cut(world):
    world.invite("ada", f"{COUNT}; printf 'é%.0s' 1 2 3 >&2; exit 2")
    assert world.ask("go").outcome == "failed"
    (early,) = kept(world.client)
    assert (early.status, early.exit_status, early.lines) == ("failed", 2, 400_001)
    assert early.preview.endswith("400000\nééé"), "the end is there as soon as the round has ended"

    (item,) = arrived(world, 1, limits.WORK_ITEM_BYTES)
    printed = COUNTED + "ééé"
    for text in (item.preview, whole(world.client, item)):
        start, omitted, end = re.split(r"\n\[cosd: ([\d,]+) bytes are left out here\.\]\n", text)
        assert printed.startswith(start) and printed.endswith(end) and len(end) > 2 * len(start) > 0
        assert len(f"{start}{end}".encode()) + int(omitted.replace(",", "")) == len(printed.encode())
    assert len(text.encode()) == item.size <= limits.WORK_ITEM_BYTES
    page = world.client.call(ReadWork(item.id.upper(), item.size - 6, 5))
    assert (page.text, page.next) == ("éé", item.size - 2)


def test_work_expires_by_an_alarm_and_the_oldest_makes_room_and_both_leave_a_mark(world):
    world.clock = "manual"
    world.configure("[work]\nkeep_days = 2\ntotal_megabytes = 0.25")
    world.invite("ada", "seq 20000 >&2")
    for count in (1, 2, 3):
        world.advance(DAY / 2)
        world.ask("go")
        arrived(world, count, 108_000)
    items = eventually(lambda: (found := kept(world.client))[0].gone and found)
    assert [(item.gone, item.lines) for item in items] == [("evicted", 20_000), ("", 20_000), ("", 20_000)]
    assert (items[0].preview, whole(world.client, items[0])) == ("", b"")

    world.kill_daemon()
    with world.client.watch("work") as pushes:
        world.daemon()
        next(pushes.until(WAIT_SECONDS))
        world.advance(1.6 * DAY)
        next(pushes.until(WAIT_SECONDS))
    assert [item.gone for item in kept(world.client)] == ["evicted", "expired", ""]
    assert len(list(world.home.content.glob("work/*/*"))) == 1

    world.configure("[work]\nkeep_days = 1")
    eventually(lambda: kept(world.client)[2].gone == "expired", "the new limit")


@pytest.mark.parametrize("bridge_dies", [False, True])
def test_work_that_is_made_while_the_daemon_is_down_arrives_later(world, bridge_dies):
    gate = world.gate()
    ada = world.invite("ada", f"{gate.wait}; seq 100000 >&2")
    task, bridge = world.client.say("go").task, world.bridge("ada")
    gate.reached()
    world.kill_daemon()
    gate.open()
    folder = world.home.members / ada.id
    eventually((folder / "result.json").exists)
    if bridge_dies:
        world.kill(bridge)
    assert world.replies(task)[0].outcome == "done"
    (item,) = arrived(world, 1, 588_000)
    assert (item.status, whole(world.client, item)) == ("completed", COUNTED[: item.size])
    eventually(lambda: not (folder / "work").exists(), "the end of the upload")


def test_a_running_call_shows_its_output_and_is_not_running_after_a_cancel_or_a_crash(world):
    world.invite("ada", acp=FAKE_ACP)
    script = play(starts("c"), prints("c", "one\n"), prints("c", "two\n"), wait=True)

    def shows(*statuses):
        expected = [(status, "one\ntwo\n") for status in statuses]
        eventually(lambda: [(item.status, item.preview) for item in kept(world.client)] == expected)

    world.client.say(script)
    shows("running")
    world.client.call(Cancel("ada"))
    shows("unfinished")
    world.client.say(script)
    shows("unfinished", "running")
    world.kill(world.bridge("ada"))
    shows("unfinished", "unfinished")


def test_only_the_owner_reads_work_and_only_in_its_room(world):
    world.invite("ada", "echo private >&2")
    world.ask("go")
    (item,) = kept(world.client)
    bill = world.join("bill")
    for op in (ListWork(), ReadWork(item.id), Subscribe(("work",))):
        with refused("forbidden", "owner"):
            bill.client.call(op)
    other = world.new_client("other")
    world.join("carl", other)
    assert kept(other) == kept(world.client, member="bill") == ()
    for client, name in ((other, item.id), (world.client, "../1")):
        with refused("not-found", "cos log NAME"):
            client.call(ReadWork(name))


def test_a_restore_a_damaged_index_and_a_missing_file_each_leave_a_true_log(world):
    world.invite("ada", "seq 5000 >&2")
    world.ask("go")
    backup = world.folder / "backup.db"
    world.cos("backup", backup)
    world.ask("go")
    arrived(world, 2, 23_000)

    def restore():
        world.cos("daemon", "stop")
        world.client.close()
        world.cos("backup", "restore", backup)

    restore()
    (item,) = kept(world.client)
    (file,) = world.home.content.glob("work/*/*")
    file.unlink()
    assert (item.gone, kept(world.client)[0].gone) == ("", "lost")

    restore()
    shutil.rmtree(world.home.content)
    assert ["a backup holds none" in item.title for item in kept(world.client, member="ada")] == [True]

    world.cos("daemon", "stop")
    world.client.close()
    world.home.work_index.write_bytes(b"damaged" * 1000)

    def titles():
        with contextlib.suppress(CosdError):  # A read is refused until the index has been replaced.
            return [item.title for item in kept(world.client)]

    assert "its index was damaged" in eventually(titles)[0]


@pytest.mark.skipif(not (STRACE := shutil.which("strace")), reason="It counts system calls with strace.")
def test_work_adds_no_fsync_and_no_event_to_a_round(world):
    world.invite("ada", acp=FAKE_ACP)

    def events():
        """Count by address, since the Chief sets its own alarm a while after the daemon's start."""
        query = "SELECT address FROM events JOIN streams ON id = stream"
        with contextlib.closing(sqlite3.connect(world.home.path / "journal.db")) as db:
            return Counter(address for (address,) in db.execute(query))

    def cost(output, *more):
        """Count the events of a round with three calls, and its fsyncs outside the journal."""
        first = events()
        trace = world.folder / "trace"
        pids = [f"--attach={process.pid}" for process in (world.daemon(), world.bridge("ada"))]
        calls = "trace=fsync,fdatasync,sync,syncfs,sync_file_range,msync"
        with subprocess.Popen(
            [STRACE, "-f", "-y", "-e", calls, "-o", trace, *pids], stderr=subprocess.PIPE
        ) as tracer:
            try:
                for _ in pids:
                    assert b"attached" in tracer.stderr.readline()
                commands = [each for call in "abc" for each in runs(call, output)]
                world.ask(play(*more, *commands, says("Done.")))
                if output:
                    arrived(world, 10, len(output))
            finally:
                tracer.terminate()
        synced = re.findall(r"sync\w*\(\d+<(.*?)>", trace.read_text())
        commits = sum("journal.db" in path for path in synced)
        added = events() - first
        assert 1 < commits <= added.total(), "events that come together share a commit"
        return added.total() - added["chief"], len(synced) - commits

    cost("")  # The first round also saves the conversation's id.
    without_work = cost("")
    assert min(without_work) > 0
    assert cost("x" * 300_000, thinks("Hm.")) == without_work
