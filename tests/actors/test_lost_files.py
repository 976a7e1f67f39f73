"""A daemon notices that its journal, its socket or its lock has gone."""

import contextlib
import os
import shutil
import sqlite3

import pytest

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.ops.daemon import GetDaemon, WhoAmI
from cosd.system.process import locks, tree
from support.homes import at_work
from support.refusals import refused
from support.world import WAIT_SECONDS, eventually

BOTH = ["backed up", "acknowledged"]


def delete(journal, backup):
    for path in journal.parent.glob("journal.db*"):
        path.unlink()


MISHAPS = {
    "deleted": delete,
    "log deleted": lambda journal, backup: os.unlink(f"{journal}-wal"),
    "moved": lambda journal, backup: journal.rename(journal.with_name("aside.db")),
    "replaced": lambda journal, backup: os.replace(backup, journal),
    "overwritten": lambda journal, backup: shutil.copyfile(backup, journal),
}


def messages_in(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        bodies = b" ".join(body for (body,) in db.execute("SELECT body FROM events"))
    return [text for text in BOTH if text.encode() in bodies]


@pytest.mark.parametrize(
    ("mishap", "kept"),
    [
        ("deleted", {}),
        ("log deleted", {"journal.db": BOTH}),
        ("moved", {"aside.db": BOTH}),
        ("replaced", {"journal.db": ["backed up"], "journal-replaced-*.db": BOTH}),
        ("overwritten", {"journal.db": ["backed up"]}),
    ],
)
def test_a_daemon_whose_journal_is_gone_acknowledges_nothing_and_stops(world, mishap, kept):
    world.invite("ada", "cat")
    world.ask("backed up")
    backup = world.json("backup")["path"]
    world.ask("acknowledged")
    processes = [world.daemon(), world.bridge("ada")]
    with Client(world.home.path, timeout=WAIT_SECONDS) as client:
        client.call(GetDaemon())
        MISHAPS[mishap](world.home.journal, backup)
        with refused("no-daemon", "No daemon is running"):
            client.say("too late")
    eventually(lambda: not any(map(tree.is_alive, processes)))
    assert {name: messages_in(*world.home.path.glob(name)) for name in kept} == kept
    logs = [path.read_bytes() for path in world.home.path.glob("journal.db-wal-*")]
    assert any(b"acknowledged" in log for log in logs) == (mishap == "overwritten")


def test_an_idle_daemon_notices_too(world):
    _, _, processes = at_work(world)
    daemon = world.daemon()
    delete(world.home.journal, None)
    eventually(lambda: not tree.is_alive(daemon), timeout=25)  # The periodic check comes after 30 s.
    assert not any(map(tree.is_alive, processes))


def test_a_daemon_binds_its_sockets_and_takes_its_lock_again(world):
    gate, task, _ = at_work(world)
    daemon, home = world.daemon(), world.home
    for path in (home.socket, home.ssh_socket, home.lock):
        os.unlink(path)
    eventually(lambda: is_listening(home.socket) and is_listening(home.ssh_socket), timeout=25)
    assert locks.is_held(home.lock) and home.lock.read_text() == f"{daemon.pid}\n"
    assert world.new_client().call(WhoAmI()).role == "owner"
    assert world.json("daemon", "status")["pid"] == daemon.pid
    gate.open()
    assert world.replies(task)[-1].text == "the old job"

    # A caller on the forwarded socket still counts as remote.
    guest = world.folder / "guest"
    guest.mkdir()
    (guest / "route.json").write_text(f'{{"endpoint": "ipc://{home.ssh_socket}"}}')
    with refused("forbidden", "From another machine"), Client(guest) as client:
        client.call(WhoAmI())
