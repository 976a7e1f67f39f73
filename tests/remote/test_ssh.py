"""Members behind a real sshd, and that machine's own daemon."""

import json
import shlex
import sys

import psutil
import pytest

from cosd.protocol.ops.roster import GetMember, Remove
from cosd.system.launchers.rpc import VERSION
from support import agents
from support.machines import needs_root
from support.model import repeat_result, say, shell, tool
from support.terminal import Terminal
from support.world import CONVERSING_ACP, WAIT_SECONDS, eventually, settable_acp

pytestmark = [pytest.mark.wrapped, needs_root]


@pytest.fixture
def box(network):
    return network.machine("box").start_sshd()


def until(world, name, condition):
    return world.client.until(GetMember(name), condition, 3 * WAIT_SECONDS)


@pytest.mark.parametrize("agent", agents.FIRST_FOUR)
def test_a_real_agent_takes_rounds_uses_tools_and_gets_an_approval(world, network, model, agent):
    box = network.machine("box", **model.env).start_sshd()
    model.on(
        "cue-go",
        shell("echo $MACHINE > where"),
        tool("room_message", member="bill", text="Look."),
        say("Sent."),
    )
    model.on("> bill saw it", tool("room_read"), repeat_result)
    with network.capture(box, model) as capture:
        world.cos("invite", agent, "--on", "ssh://box")
        world.invite("bill", "echo bill saw it")
        task, ask = world.client.say("cue-go").task, world.next_ask()
        assert f"{world.project} on ssh://box" in ask.text
        lines = " ".join(
            word for each in psutil.process_iter(["cmdline"]) for word in each.info["cmdline"] or ()
        )
        tokens = {each.get("COSD_TOKEN") for each in box.processes("environ")} - {None}
        assert tokens and not any(token in lines for token in tokens)
        world.cos("answer", ask.code, "yes")
        assert "Members:" in world.replies(task)[-1].text
    assert (world.project / "where").read_text() == "box\n"
    assert len(capture.read_bytes()) > 10_000 and b"cue-go" not in capture.read_bytes()
    assert [
        each
        for each in psutil.net_connections()
        if each.status == "LISTEN" and each.pid != psutil.Process().pid
    ] == []
    world.cos("remove", "bill")
    world.cos("remove", agent)
    eventually(lambda: box.processes() == ["sshd"], "the end of all that it started")


def test_it_is_never_the_owner_and_what_needs_this_disk_says_so(world, box):
    world.commit({"a.txt": "one"})
    world.invite("ada", "cos inbox 2>&1; env -u COSD_TOKEN -u COSD_LAUNCH cos inbox 2>&1; true", on="box")
    said = world.ask("go").text
    assert "you are a member on another machine" in said and "only a member may call" in said
    plan = json.dumps(
        {"title": "T", "steps": [{"id": "a", "assignee": "ada", "instruction": "x", "check": "true"}]}
    )
    invite = ("invite", "bill", "--command", "cat", "--on", "ssh://box")
    for argv in (("land", "ada"), ("call", "plan.create", plan), (*invite, "--worktree")):
        assert "the daemon's own disk" in world.cos(*argv, status=1).stderr
    (world.project / "a.txt").write_text("two")
    assert "-one\n" in world.cos("diff", "ada").stdout
    assert "the folder is shared" in world.json("diff", "ada")["shared"]
    assert "There is no folder /nowhere" in world.cos(*invite, "--cwd", "/nowhere", status=1).stderr
    world.cos(*invite, "--cwd", "~")
    assert world.ask("@bill hello").text == "hello"


def test_an_invitation_that_cannot_work_says_why_and_leaves_nothing(world, network, box):
    network.machine("shut").start_sshd("AllowStreamLocalForwarding no")
    other = world.folder / "other"
    (other / "cosd-9.9.dist-info").mkdir(parents=True)
    (other / "cosd-9.9.dist-info/METADATA").write_text("Name: cosd\nVersion: 9.9\n")
    world.program("newer", f'echo Welcome; PYTHONPATH={other} exec {sys.executable} -P -m cosd "$@"')
    troubles = [
        ("shut", "cos", "AllowStreamLocalForwarding"),
        (f"{box.address}:23", "cos", "Connection refused"),
        ("box", "/no/cos", "cosd is not installed there"),
        ("box", "newer", f"version 9.9 there, and {VERSION} here"),
    ]
    for host, cos, words in troubles:
        world.cos("host", "add", host, "--cos", cos)
        assert words in world.cos("invite", "ada", "--command", "cat", "--on", host, status=1).stderr
        world.until(lambda room: not room.members)


def test_across_a_cut_link_and_a_restart_results_arrive_once_and_in_order(world, box):
    gate = world.gate()
    world.invite(
        "ada", f'read text; [ "$text" = 1 ] && {{ {gate.wait}; }}; echo $text >> runs; echo $text', on="box"
    )
    tasks = [world.client.say("1").task]
    gate.reached()
    box.cut_off()
    gate.open()
    tasks += [world.client.say(text).task for text in "23"]
    assert until(world, "ada", lambda ada: ada.unreachable).round
    assert "unreachable" in world.cos("status").stdout
    box.reconnect()
    assert world.client.wait(tasks[-1], 3 * WAIT_SECONDS).finished
    world.kill_daemon()
    world.ask("4")
    assert [entry.text.strip() for entry in world.client.log() if entry.kind == "reply"] == list("1234")
    assert (world.project / "runs").read_text().split() == list("1234")


def test_a_stop_stays_pending_until_that_machine_confirms_it(world, box):
    world.invite("ada", "sleep 1000", on="box")
    world.client.say("go")
    eventually(lambda: "sleep" in box.processes())
    box.cut_off()
    ada = world.client.call(Remove("ada")).id
    eventually(lambda: world.json("host", "list")["hosts"][0]["trouble"])
    assert not world.member(ada).removed and "sleep" in box.processes()
    box.reconnect()
    until(world, ada, lambda ada: ada.removed)
    assert "sleep" not in box.processes()


def test_a_bridge_that_was_given_up_cannot_finish_a_round_that_has_moved_on(world, box):
    world.clock, gate = "manual", world.gate()
    world.invite("bill", "cat")
    world.invite(
        "ada",
        f'[ "$COSD_RESUMED" ] && echo anew || {{ {gate.wait}; cos say @bill late; echo late; }}',
        on="box",
    )
    task = world.client.say("@ada go").task
    gate.reached()
    box.cut_off()
    gate.open()
    until(world, "ada", lambda ada: ada.unreachable)
    world.advance(61)
    world.cos("answer", world.next_ask().code, "give-up")
    ask = world.until(lambda room: room.asks and room.asks[0].kind == "interrupted").asks[0]
    world.cos("answer", ask.code, "continue")
    box.reconnect()
    eventually(lambda: world.advance(1) or world.client.wait(task, 0.2).finished, timeout=3 * WAIT_SECONDS)
    assert [entry.text.strip() for entry in world.client.log() if entry.kind in ("reply", "delegate")] == [
        "anew"
    ]


def test_a_bridge_that_dies_there_is_found_dead_and_started_again(world, box):
    world.invite("ada", '[ "$COSD_RESUMED" ] || { kill -9 $PPID; sleep 1000; }; echo again', on="box")
    task = world.client.say("go").task
    world.cos("answer", world.next_ask().code, "continue")
    assert world.replies(task)[-1].text.strip() == "again"
    assert "sleep" not in box.processes()


def test_commands_run_on_that_machines_own_daemon_whose_asks_and_sessions_are_merged(world, box):
    there, text = ("--host", f"box:{world.project}"), 'it\'s "$(x)" \\ 文\n- y'
    world.cos("host", "add", "box")
    assert (world.json("inbox"), (box.home / "journal.db").exists()) == ([], False)
    world.cos(*there, "invite", "ada", "--command", "cat")
    assert world.json(*there, "say", "--wait", text)["replies"][0]["text"] == text
    with Terminal(*there) as screen:
        screen.shows("ada")
        screen.type("from the terminal\r")
        eventually(lambda: world.cos(*there, "log").stdout.count("from the terminal") == 2)
    world.cos(*there, "chat", "ask", "Ship it?", "--option", "Yes", "--option", "No")

    (ask,) = eventually(lambda: world.json("inbox"))
    assert ask["code"].startswith("box:") and "Ship it?" in ask["text"]
    assert [(each["id"][:4], each["title"]) for each in world.json("sessions")] == [("box:", "ada")]
    assert "from the terminal" in world.cos("sessions", world.json("sessions")[0]["id"]).stdout
    world.cos("answer", ask["code"], "Yes")
    assert world.json("inbox") == []
    world.cos(*there, "daemon", "stop")
    box.switch_off()
    assert "ssh://box is left out" in world.cos("inbox").stderr


def test_a_remote_members_settings_change_at_once_and_its_grants_outlast_a_relaunch(world, box):
    world.cos(
        "invite", "ada", "--acp", shlex.join(settable_acp(world)), "--mode", "plan", "--on", "ssh://box"
    )
    task = world.client.say("propose it").task
    world.client.answer(world.next_ask().code, "yes")
    world.replies(task)
    assert "Its model is now large" in world.cos("update", "ada", "--model", "LARGE").stdout
    world.cos("update", "ada", "--env")
    assert world.ask("show").text == "large low default"
    world.cos("update", "ada", "--model", "", "--revoke", "all")
    assert world.ask("show").text == "small low plan"


def test_a_remote_member_takes_a_command_and_a_reset(world, box):
    world.cos("invite", "ada", "--acp", shlex.join(CONVERSING_ACP), "--on", "ssh://box")
    before = json.loads(world.ask("/echo a").text)
    assert before["prompt"] == "/echo a"
    world.cos("reset", "ada")
    after = json.loads(world.ask("hello").text)["session"]
    assert after != before["session"]
    world.cos("update", "ada", "--env")
    assert json.loads(world.ask("hello").text)["session"] == after
