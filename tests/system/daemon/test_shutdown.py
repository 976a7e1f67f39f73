"""`cos daemon stop` ends everything, whatever the state of the daemon and the journal, or else fails."""

import contextlib
import os
import signal
import subprocess

import pytest

from cosd.protocol.ops.plans import CreatePlan
from cosd.protocol.plans import StepSpec
from cosd.system.daemon import shutdown
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.process import locks, tree
from support.homes import at_work
from support.refusals import refused
from support.world import eventually


def test_with_a_damaged_journal_it_ends_bridges_checks_and_the_console(world):
    _, _, processes = at_work(world)
    gate = world.gate("check")
    world.invite("bill", "cat")
    check = f"echo $$ > pid; {gate.wait}"
    world.client.call(CreatePlan("Ship", (StepSpec("api", "Write it.", "bill", check=check),)))
    gate.reached()
    processes += [world.bridge("bill"), tree.identify(int((world.project / "pid").read_text()))]
    processes.append(console := tree.identify(world.json("console")["pid"]))
    os.kill(console.pid, signal.SIGSTOP)  # It would start the next daemon itself.
    world.kill_daemon(signal.SIGTERM)
    world.home.journal.write_bytes(damaged := b"not a database" * 100)

    assert "Ended the processes" in world.cos("daemon", "stop").stdout
    assert not any(map(tree.is_alive, processes)) and world.home.journal.read_bytes() == damaged
    assert world.cos("daemon", "stop").stdout == "No daemon is running.\n"


def test_with_no_daemon_it_ends_what_a_dead_bridge_left_even_if_the_record_is_lost(world):
    _, _, (bridge, shell) = at_work(world)
    member = world.member("ada").id
    world.kill_daemon()
    world.kill(bridge)
    MemberDir(world.home, member).started.clear()
    assert world.json("daemon", "stop") == {"pid": None}
    assert not tree.is_alive(shell)
    assert [ask["kind"] for ask in world.json("inbox")] == ["interrupted"]


def test_a_member_cannot_stop_the_others_while_no_daemon_runs(world):
    gate = world.gate()
    world.invite("ada", f"{gate.wait}; cos daemon stop 2> said; touch tried")
    world.client.say("go")
    gate.reached()
    bridge = world.bridge("ada")
    world.kill_daemon()
    gate.open()
    eventually((world.project / "tried").exists)
    assert "Only the owner" in (world.project / "said").read_text() and tree.is_alive(bridge)


def test_it_fails_and_names_a_process_that_survives(world, monkeypatch):
    _, _, (bridge, shell) = at_work(world)
    world.kill_daemon()
    world.kill(bridge)
    monkeypatch.setattr(tree.ProcessTree, "end", lambda self, **_: self.living())  # Nothing resists KILL.
    with refused("failed", str(shell.pid)):
        shutdown.stop_everything(world.home)
    world.cos("daemon", "stop")


@pytest.mark.parametrize("command", ["stop", "restart"])
def test_it_works_on_a_daemon_that_cannot_be_reached(world, command):
    world.invite("ada", "cat")
    daemon, bridge = world.daemon(), world.bridge("ada")
    os.kill(daemon.pid, signal.SIGSTOP)  # It cannot bind again.
    os.unlink(world.home.socket)
    world.client.close()
    said = world.json("daemon", command)
    assert not tree.is_alive(daemon) and tree.is_alive(bridge) == (command == "restart")
    assert (said["pid"] == daemon.pid) == (command == "stop")


def test_a_stale_pid_in_a_held_lock_is_not_taken_for_the_daemon(world):
    world.home.prepare()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander, locks.holding(world.home.lock):
        world.home.lock.write_text(f"{bystander.pid}\n")
        assert shutdown.stop_daemon(world.home, keep_bridges=False) is None
        assert bystander.poll() is None


def test_it_ends_what_a_stopping_daemon_has_left(world):
    world.invite("ada", "trap '' TERM; echo $$ > pid; while :; do sleep 1; done")
    world.client.say("go")
    shell = tree.identify(int(eventually(lambda: _text(world.project / "pid"))))
    daemon, bridge = world.daemon(), world.bridge("ada")
    stop = world.spawn("daemon", "stop")
    eventually(world.home.stopped.exists)
    for process in (daemon, bridge):
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)
    assert stop.wait() == 0 and not tree.is_alive(shell)


def _text(path):
    return path.exists() and path.read_text()
