"""What the base class promises for every stream, seen through a real daemon."""

import contextlib
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from cosd.actors.runtime.idempotency import RECENT
from cosd.actors.runtime.stream_actor import IDLE_SECONDS
from cosd.protocol import wire
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import GetStatus, Update
from support import wrapper
from support.refusals import refused
from support.world import FAKE_ACP, WAIT_SECONDS, eventually


@contextlib.contextmanager
def journal(world):
    with contextlib.closing(sqlite3.connect(world.home.journal, isolation_level=None)) as connection:
        yield connection


def texts(world):
    return [entry.text for entry in world.client.log() if entry.kind == "message"]


def test_a_repeated_request_gets_the_first_receipt_even_after_a_rename_and_a_crash(world):
    world.invite("ada", "cat")
    first = world.client.say("@ada x", request_id="same")
    world.client.call(Update("ada", name="eve"))
    world.kill_daemon()
    assert world.client.say("@ada x", request_id="same") == first
    with refused("request-conflict", "Use a new id"):
        world.client.say("@eve y", request_id="same")
    assert (len(world.replies(first.task)), world.member("eve").rounds) == (1, 1)


def test_senders_at_once_each_get_one_message_and_one_id_sent_by_all_happens_once(world):
    world.join("ada")

    def send(sender):
        with world.client.twin() as client:
            shared = client.say("shared", request_id="shared")
            return shared, [client.say(f"{sender}.{number}").id for number in range(20)]

    with ThreadPoolExecutor(12) as pool:
        shared, own = zip(*pool.map(send, range(12)), strict=True)
    world.kill_daemon()
    assert len(set(shared)) == 1
    assert len({each for ids in own for each in ids}) == len(texts(world)) - 1 == 240


def test_when_a_commit_fails_nothing_runs_and_a_retry_happens_once(world):
    world.expects_bugs = True
    world.invite("ada", "cat >> heard")
    with journal(world) as other:
        other.execute("CREATE TRIGGER fail BEFORE INSERT ON receipts BEGIN SELECT RAISE(ABORT, 'no'); END")

        def send(number):
            with refused("storage"), world.client.twin() as client:
                client.say(f"lost {number}", request_id=f"id{number}")

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(send, range(8)))
        assert (texts(world), world.member("ada").rounds) == ([], 0)
        other.execute("DROP TRIGGER fail")
    world.replies(world.client.say("lost 0", request_id="id0").task)
    assert (texts(world), (world.project / "heard").read_text()) == (["lost 0"], "lost 0")


def test_one_bad_room_does_not_stop_another(world):
    world.expects_bugs = True
    other = world.new_client("other")
    world.invite("ada", "cat")
    world.invite("bill", "cat", client=other)
    world.cos("daemon", "stop")
    with journal(world) as db:
        room = "SELECT id FROM streams WHERE address = 'room/project'"
        db.execute(
            f"UPDATE events SET body = CAST(json_object() AS BLOB) WHERE stream = ({room}) AND version = 2"
        )
    with refused("storage", "room/project of the journal is damaged: event 2"):
        world.client.say("hello")
    assert other.wait(other.say("hello").task, WAIT_SECONDS).replies[0].text == "hello"
    assert world.json("status", "--all")["rooms"] == ["other"]


@pytest.mark.parametrize("change", ["SELECT 1", "DELETE FROM snapshots", "UPDATE snapshots SET body = x'00'"])
def test_a_snapshot_is_disposable(world, change):
    world.invite("ada", "wc -c")
    for _ in range(3):
        world.ask("x" * 200_000)
    world.cos("daemon", "stop")
    with journal(world) as db:
        assert db.execute("SELECT count(*) FROM snapshots").fetchone() == (1,)
        db.execute(change)
    room = world.client.call(GetStatus())
    assert ([task.status for task in room.tasks], room.members[0].rounds) == (["done"] * 3, 3)


def test_an_idle_room_is_put_away_and_comes_back_when_needed(world):
    world.clock = "manual"
    for name in "abc":
        world.join("ada", world.new_client(name))
    world.invite("ada", "cat")
    daemon = psutil.Process(world.daemon().pid)
    busy = daemon.num_threads()
    eventually(lambda: world.advance(IDLE_SECONDS) or daemon.num_threads() <= busy - 8)
    assert world.ask("hello").text == "hello"


def test_a_deadline_survives_a_restart(world):
    world.clock = "manual"
    world.invite("ada", acp=FAKE_ACP)
    with world.client.watch("text") as pushes:
        next(pushes.until(WAIT_SECONDS))
        sent = world.client.say("hang")
        next(pushes.until(WAIT_SECONDS))
    world.client.call(Cancel("ada"))
    world.kill_daemon()
    world.advance(21)
    assert [reply.outcome for reply in world.replies(sent.task)] == ["cancelled"]


@pytest.mark.wrapped
def test_on_a_full_disk_new_work_is_refused_but_a_round_can_end(world):
    world.expects_bugs = True
    world.home.prepare()
    wrapper.mount("tmpfs", world.home.path, "tmpfs", options="size=24m,mode=700")
    gate = world.gate()
    world.invite("ada", f"{gate.wait}; echo finished")
    sent = world.client.say("go")
    with contextlib.suppress(OSError), open(world.home.path / "filler", "wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    with pytest.raises(CosdError, match=r"disk .* is full"):
        world.client.say("x" * 100_000)
    gate.open()
    assert [reply.text for reply in world.replies(sent.task)] == ["finished"]
    os.unlink(world.home.path / "filler")
    assert world.client.say("more").status == "sent"


def test_an_old_request_id_is_known_however_many_came_after_it(world):
    world.join("ada")
    ids = [wire.new_id() for _ in range(RECENT + 10)]
    connection, first = world.client.connect(), {}
    for start in range(0, len(ids), 200):
        for request_id in ids[start : start + 200]:
            connection.send(world.client.frame(request_id, "room.say", {"text": "x"}))
        first |= {
            reply["id"]: reply["result"]["id"]
            for reply in (connection.receive(WAIT_SECONDS) for _ in ids[start : start + 200])
        }
    connection.close()
    for _ in range(2):
        some = [ids[0], ids[RECENT // 2], ids[RECENT // 2 + 1], ids[-1]]
        assert [world.client.say("x", request_id=each).id for each in some] == [first[each] for each in some]
        world.kill_daemon()
