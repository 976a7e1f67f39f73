"""A launch belongs to one journal in one home, and no other journal or home adopts or signals it."""

import os
import shutil
import signal
import subprocess

import pytest

from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.plans import CreatePlan
from cosd.protocol.plans import StepSpec
from cosd.system.process import tree
from support.homes import at_work, copy_home, move_journal_aside, other_home
from support.refusals import refused
from support.world import FAKE_ACP, eventually


def test_after_a_journal_is_moved_aside_its_bridges_are_ended_and_answer_for_no_new_member(world):
    _, _, processes = at_work(world)
    earlier = world.member("ada").id
    world.kill_daemon()
    os.kill(processes[0].pid, signal.SIGSTOP)  # It cannot exit by itself.
    move_journal_aside(world)
    world.start()
    assert not any(map(tree.is_alive, processes))
    assert world.invite("ada", "echo the new program").id != earlier  # The id names the member's folder.
    assert world.ask("hello").text == "the new program"


def test_an_older_copy_of_the_journal_does_not_adopt_the_bridges_of_later_members(world):
    world.invite("ada", "cat")
    world.kill_daemon(signal.SIGTERM)
    shutil.copy(world.home.journal, world.folder / "copy.db")
    world.invite("bill", "echo the old program")
    kept, later = world.bridge("ada"), world.bridge("bill")
    world.kill_daemon(signal.SIGTERM)
    shutil.copy(world.folder / "copy.db", world.home.journal)
    world.start()
    assert (tree.is_alive(kept), tree.is_alive(later)) == (True, False)


def test_a_token_or_a_mark_of_an_earlier_journal_gives_no_rights(world):
    world.invite("ada", 'echo "$COSD_TOKEN" "$COSD_LAUNCH"')
    token, mark = world.ask("go").text.split(maxsplit=1)
    world.cos("daemon", "stop")
    move_journal_aside(world)
    world.invite("ada", "cat")
    with refused("forbidden", "before its journal was replaced"):
        world.new_client(token=token).call(WhoAmI())
    said = world.cos("status", status=1, env=os.environ | {"COSD_LAUNCH": mark}).stderr
    assert "a program that cosd runs" in said


def test_a_new_journal_runs_its_own_checks(world):
    def plan(check):
        world.invite("ada", "cat")
        world.client.call(CreatePlan("Ship", (StepSpec("api", "Write it.", "ada", check=check),)))
        return world.next_ask()

    plan("true")
    world.cos("daemon", "stop")
    move_journal_aside(world)
    plan("touch ran")
    assert (world.project / "ran").exists()


def test_the_console_of_an_earlier_journal_is_ended(world):
    old = tree.identify(world.json("console")["pid"])
    os.kill(old.pid, signal.SIGSTOP)  # It would start the next daemon itself.
    world.kill_daemon()
    move_journal_aside(world)
    assert world.json("console")["pid"] != old.pid and not tree.is_alive(old)


def restore_into(world, other):
    other.cos("backup", "restore", world.json("backup")["path"])


def copy_into(world, other):
    copy_home(world.home.path, other.home.path)


@pytest.mark.parametrize("fill", [restore_into, copy_into])
def test_a_second_home_leaves_the_first_homes_members_alone(world, fill):
    gate, task, processes = at_work(world)
    program, terminal = world.join("bill"), world.terminal()
    with other_home(world) as other:
        fill(world, other)
        other.cos("daemon", "stop")
        first = other.json("status")
        assert [ask["kind"] for ask in first["asks"]] == ["interrupted"]
        assert {each["name"]: each["presence"] for each in first["members"]}["bill"] == "down"
        other.until(lambda room: [member.name for member in room.members] == ["ada", "bill"])
        with refused("forbidden", "not one of this home's"):
            other.new_client(token=program.client.token).call(WhoAmI())
        other.cos("daemon", "stop")
    assert all(map(tree.is_alive, processes)) and terminal.until(lambda view: view.room)
    gate.open()
    assert [reply.text for reply in world.replies(task)] == ["the old job"]


def test_restoring_into_a_copy_of_a_home_signals_nothing(world):
    _, _, processes = at_work(world)
    with other_home(world) as other:
        copy_into(world, other)
        restore_into(world, other)
    assert all(map(tree.is_alive, processes))


def test_a_copy_leaves_the_originals_check_alone(world):
    gate = world.gate()
    world.invite("ada", "cat")
    world.client.call(CreatePlan("Ship", (StepSpec("api", "Write it.", "ada", check=gate.wait),)))
    gate.reached()
    with other_home(world) as other:
        copy_into(world, other)
        assert "has no result from its check" in other.next_ask().text
    gate.open()
    assert "has no result" not in world.next_ask().text


def test_a_copy_leaves_the_originals_channel_alone(world, service):
    chat = world.ask_people()
    world.chat(chat.id, lambda view: view.group)
    bridge = world.channel_bridge()
    with other_home(world) as other:
        copy_into(world, other)
        other.start()
        eventually(lambda: other.channel_bridge() != bridge)
    assert tree.is_alive(bridge)


def test_the_first_status_after_a_restore_is_true(world):
    at_work(world)
    backup = world.json("backup")["path"]
    world.cos("daemon", "stop")
    world.cos("backup", "restore", backup)
    room = world.json("status")
    assert [ask["kind"] for ask in room["asks"]] == ["interrupted"] and room["members"][0][
        "state"
    ] != "active"


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
def test_a_moved_home_keeps_its_rooms_and_conversations(world, running):
    world.invite("bill", acp=FAKE_ACP)
    world.ask("say one")
    bridge, daemon, member = world.bridge("bill"), world.daemon(), world.member("bill").id
    conversation = (world.home.members / member / "conversation.json").read_text()
    if not running:
        world.cos("daemon", "stop")
    with other_home(world) as moved:
        world.home.path.rename(moved.home.path)
        assert moved.ask("say two").text == "two"
        assert [entry.text for entry in moved.client.log() if entry.kind == "reply"] == ["one", "two"]
        assert (moved.home.members / member / "conversation.json").read_text() == conversation
        assert not (tree.is_alive(bridge) or tree.is_alive(daemon) or world.home.path.exists())


def test_a_deleted_homes_daemon_ends_its_own_members_and_leaves_the_remade_home_alone(world):
    _, _, old = at_work(world, "first")
    daemon = world.daemon()
    with world.frozen():
        world.client.close()
        for process in old:
            os.kill(process.pid, signal.SIGSTOP)
        subprocess.run(["rm", "-r", world.home.path], check=True)
        gate, task, new = at_work(world, "second")
        socket = os.stat(world.home.socket)
    eventually(lambda: not tree.is_alive(daemon), "the old daemon's end")
    assert not any(map(tree.is_alive, old)) and all(map(tree.is_alive, new))
    assert os.path.samestat(socket, os.stat(world.home.socket))
    gate.open()
    assert [reply.text for reply in world.replies(task)] == ["the old job"]
