"""These tests cover what all commands share, and the everyday commands."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from cosd.frontends.cli.main import SECTIONS, main
from cosd.protocol.ops.roster import GetStatus
from support.world import FAKE_ACP


def lines(ran):
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_a_first_conversation(world):
    assert "no rooms yet" in world.cos("status").stdout
    assert world.cos("log", "--json").stdout == ""
    assert world.json("rooms") == []
    invited = world.json(
        "invite", "ada", "--command", "tr 'a-z' 'A-Z'", "--role", "shouter", "--task", "first"
    )
    assert invited["name"] == "ada" and invited["id"]
    assert world.cos("wait", 1).stdout == "FIRST\n"
    said = world.json("say", "--wait", "- a point")
    assert said["task"] == 2
    assert [(r["member"], r["outcome"], r["text"]) for r in said["replies"]] == [("ada", "done", "- A POINT")]
    log = lines(world.cos("log", "--json"))
    assert [(e["from"], e["to"], e["kind"]) for e in log[2:]] == [
        ("owner", ["ada"], "message"),
        ("ada", ["owner"], "reply"),
    ]
    assert log[2]["id"] == said["id"]
    status = world.json("status")
    assert (status["room"], status["members"][0]["state"]) == ("project", "wait")
    assert [(task["number"], task["status"]) for task in status["tasks"]] == [(1, "done"), (2, "done")]
    assert "ada coordinator, shouter" in world.cos("status").stdout
    assert str(world.project) in world.cos("rooms").stdout


def test_outside_any_room_status_shows_the_fleet_and_reading_makes_no_room(world):
    world.invite("ada", "cat")
    world.cos("invite", "bill", "--command", "cat", env=os.environ | {"COSD_ROOM": "side"})
    fleet = world.json("status", cwd=world.tools)
    assert [(m["room"], m["name"]) for m in fleet["members"]] == [("project", "ada"), ("side", "bill")]
    assert world.cos("--room", "side", "say", "--wait", "hello").stdout == "hello\n"
    assert world.json("status", "--room", "sid", status=1)["error"]["code"] == "not-found"
    world.cos("say", "hello", cwd=world.tools, status=1)
    assert [room["name"] for room in world.json("rooms")] == ["project", "side"]


def test_a_pause_in_a_folder_without_a_room_is_refused_and_makes_none(world):
    assert "cos invite" in world.cos("pause", status=1).stderr
    assert world.json("rooms") == []


def test_exit_codes_tell_a_failure_from_a_timeout(world):
    gate = world.gate()
    world.invite("ada", f"{gate.wait}; echo broken >&2; exit 1")
    late = world.json("say", "--wait", "--timeout", "0", "go", status=4)
    assert (late["task"], late["error"]["code"]) == (1, "timeout")
    gate.open()
    assert "broken" in world.cos("wait", 1, status=1).stderr
    assert "1 to 1" in world.cos("wait", 2, status=1).stderr
    assert "not in a round" in world.cos("cancel", "ada", status=1).stderr


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["stauts"], "Did you mean status?"),
        (["say"], "TEXT"),
        (["say", "x", "--wait", "--timeout", "nan"], "no duration"),
        (["say", "x", "--timeout", "5m"], "Add --wait"),
        (["wait", "one"], "not a valid"),
        (["answer", "a18"], "cos answer a17 yes"),
        (["update", "ada"], "what to change"),
        (["invite", "a", "--command", "x", "--acp", "y"], "only one"),
        (["invite", "a", "--command", "sh -c 'x"], "quotes"),
    ],
)
def test_a_wrong_command_line_exits_with_2(capfd, argv, words):
    assert main([*argv, "--json"]) == 2
    error = json.loads(capfd.readouterr().out)["error"]
    assert error["code"] == "usage" and words in error["message"]


def test_every_command_has_help_and_takes_json(capfd):
    for name in (name for section in SECTIONS.values() for name in section):
        assert (
            main(
                [
                    name,
                    *{
                        "daemon": ["status"],
                        "plan": ["show"],
                        "room": ["close"],
                        "chat": ["ask"],
                        "channel": ["add"],
                        "chief": ["say"],
                        "backup": ["restore"],
                        "worktree": ["list"],
                        "host": ["list"],
                        "service": ["install"],
                    }.get(name, []),
                    "--help",
                ]
            )
            == 0
        )
        assert "--json" in capfd.readouterr().out, name


def test_a_missing_program_or_agent_says_how_to_get_it(world):
    assert "is not on PATH" in world.cos("invite", "ada", "--command", "no-such-program", status=1).stderr
    assert "npm install -g @google/gemini-cli" in world.cos("invite", "gemini", status=1).stderr
    assert "cos agents --install claude" in world.cos("invite", "claude", status=1).stderr
    assert "Install Node.js" in world.cos("invite", "claude", "--install", status=1).stderr
    assert "Agents: claude, codex, gemini, opencode" in world.cos("invite", "ada", status=1).stderr
    report = world.json("doctor")
    assert [check["name"] for check in report["checks"] if check["ok"]] == [
        "home",
        "config",
        "daemon",
        "socket",
        "journal",
        "chief",
        "bridge",
        "notifications",
    ]
    assert all(agent["fix"] and not agent["installed"] for agent in report["agents"])


def test_stdin_may_have_a_byte_order_mark_but_must_be_text(world):
    world.invite("ada", "cat")
    assert (
        world.cos("say", "--wait", "-", input="@ada héllo\r\n".encode("utf-8-sig")).stdout
        == "héllo\n".encode()
    )
    assert b"UTF-8" in world.cos("say", "-", input=b"caf\xe9", status=1).stderr
    assert "UTF-8" in world.cos("say", "caf\udce9", status=1).stderr


def test_run_invites_asks_prints_and_removes(world):
    world.configure('[agents.upper]\ncommand = "tr a-z A-Z"\n[agents.slow]\ncommand = "sleep 600"\n')
    assert world.cos("run", "upper", "hello").stdout == "HELLO\n"
    world.cos("run", "slow", "hello", "--timeout", "0", status=4)
    assert world.client.call(GetStatus()).members == ()


def test_members_that_wait_on_each_other_both_get_pending_and_nothing_hangs(world):
    wait = '[ "$COSD_KIND" = message ] && cos say --wait --timeout 0.2 "@{} help" 2>&1; echo "exit $?"'
    gates = world.gate("a"), world.gate("b")
    hold = '; [ "$COSD_KIND" != message ] || {{ {}; }}'
    world.invite("ada", wait.format("bill") + hold.format(gates[0].wait))
    world.invite("bill", wait.format("ada") + hold.format(gates[1].wait))
    sent = world.client.say("@all go")
    for gate in gates:
        gate.reached()
    for gate in gates:
        gate.open()
    pending = [
        reply.member
        for reply in world.replies(sent.task)
        if "pending" in reply.text and "exit 4" in reply.text
    ]
    assert sorted(pending) == ["ada", "bill"]


def test_one_answer_can_settle_every_ask_of_a_kind(world):
    for name in ("ada", "bill"):
        world.invite(name, acp=FAKE_ACP)
    sent = world.client.say("@all ask make")
    world.until(lambda room: len(room.asks) == 2)
    assert world.cos("inbox").stdout.count("wants to run: make") == 2
    world.cos("answer", "--kind", "approval", "perhaps", status=1)
    assert len(world.json("answer", "--kind", "approval", "yes")["codes"]) == 2
    assert [reply.text for reply in world.replies(sent.task)] == ["got id-allow_once"] * 2


def test_control_characters_from_an_agent_are_spelled_out_everywhere(world):
    world.invite("ada", acp=FAKE_ACP)
    outputs = [world.cos("say", "--wait", "escape").stdout]
    world.client.say("ask \x1b[8mhidden\x1b[2K")
    world.next_ask()
    outputs += [
        world.cos(*argv).stdout for argv in (["log", "--all"], ["log", "--json"], ["status"], ["inbox"])
    ]
    assert not set("".join(outputs)) & set("\x1b\x07\x9b\u202e")
    assert r"a\x1b]0;owned\x07b" in outputs[0]
    assert r"\x1b[8mhidden" in outputs[-1]


def test_log_follows_across_a_crash(world):
    world.invite("ada", "cat")
    follower = world.spawn("log", "--follow", "--json")
    heard = []
    for text in ("one", "two"):
        world.ask(text)
        heard += [json.loads(follower.stdout.readline())["text"] for _ in range(2)]
        world.kill_daemon()
    assert heard == ["one", "one", "two", "two"]


def test_call_sends_any_operation(world):
    assert "room.say" in world.json("call")
    assert json.loads(world.cos("call", "daemon.whoami").stdout)["role"] == "owner"
    assert "not JSON" in world.cos("call", "room.say", "{text}", status=1).stderr


def test_the_shell_completes_commands_members_and_answers(world):
    (world.tools / "cos").symlink_to(os.path.join(sys.prefix, "bin", "cos"))
    world.invite("ada", acp=FAKE_ACP)
    world.client.say("ask make")
    code = world.next_ask().code

    def complete(*typed):
        script = f"""eval "$(cos completion bash)"
            COMP_WORDS=(cos {shlex.join(typed)}); COMP_CWORD={len(typed)}
            _cos_completion cos; echo "${{COMPREPLY[@]}}" """
        return subprocess.run(
            ["bash", "-c", script], capture_output=True, text=True, check=True
        ).stdout.split()

    assert complete("in") == ["inbox", "invite"]
    assert complete("cancel", "") == ["ada"]
    assert complete("answer", code, "") == ["yes", "always", "no"]


def test_the_demo_runs_to_its_end_without_a_terminal_and_leaves_nothing(world):
    shown = world.cos("demo").stdout
    assert "(scripted) I checked `greet.py`: the typo is **fixed**." in shown and "kill -9" in shown
    assert "Ship the fix today?" in shown and "(scripted) Stopped. Its conversation is kept." in shown
    assert not world.home.path.exists()
    assert os.listdir(os.environ["TMPDIR"]) == []
