"""Starting, stopping, and surviving."""

import os
import signal
import sqlite3
import stat
import subprocess
import threading
from pathlib import Path

import psutil
import pytest

from cosd.protocol.client import Client
from cosd.protocol.ops.daemon import GetDaemon
from cosd.system.daemon import autostart
from cosd.system.home import Home
from cosd.system.process import tree
from support.refusals import refused
from support.world import FAKE_ACP, eventually


def test_after_kill_9_in_mid_round_any_command_brings_it_back_and_the_result_arrives_once(world):
    gate = world.gate()
    world.invite("ada", f"echo ran >> runs; {gate.wait}; echo finished")
    world.invite("bill", acp=FAKE_ACP)
    slow, asking = world.client.say("@ada go"), world.client.say("@bill ask rm -r build")
    ask, first = world.next_ask(), world.daemon()
    gate.reached()
    world.kill_daemon()
    gate.open()

    assert [each["code"] for each in world.json("inbox")] == [ask.code]
    assert world.daemon() != first
    world.cos("answer", ask.code, "yes")
    assert [reply.text for reply in world.replies(slow.task)] == ["finished"]
    assert [reply.text for reply in world.replies(asking.task)] == ["got id-allow_once"]
    world.kill_daemon()
    assert world.ask("@bill say still here").text == "still here"
    assert [entry.text for entry in world.client.log()].count("finished") == 1
    assert (world.project / "runs").read_text() == "ran\n"


def test_an_answer_given_while_the_bridge_is_away_reaches_it_once(world):
    world.invite("bill", acp=FAKE_ACP)
    sent, ask, bridge = world.client.say("ask make"), world.next_ask(), world.bridge("bill")
    os.kill(bridge.pid, signal.SIGSTOP)
    world.kill_daemon()
    world.client.answer(ask.code, "always")
    world.kill_daemon()
    os.kill(bridge.pid, signal.SIGCONT)
    assert [reply.text for reply in world.replies(sent.task)] == ["got id-allow_always"]


def test_a_signal_and_a_restart_keep_the_bridges_and_a_stop_ends_them(world):
    world.invite("ada", "cat")
    bridge = world.bridge("ada")
    world.kill_daemon(signal.SIGTERM)
    before = world.json("daemon", "start")["pid"]
    assert world.json("daemon", "restart")["pid"] != before
    assert (world.ask("hello").text, world.bridge("ada")) == ("hello", bridge)
    world.kill_daemon()
    world.cos("daemon", "stop")
    assert not tree.is_alive(bridge)
    assert world.json("daemon", "status", status=3)["error"]["code"] == "no-daemon"
    assert world.ask("again").text == "again"


def test_a_round_that_a_stop_cut_short_becomes_an_ask(world):
    gate = world.gate()
    world.invite("ada", f'[ "$COSD_RESUMED" ] && echo resumed || {{ {gate.wait}; }}')
    sent = world.client.say("go")
    gate.reached()
    world.cos("daemon", "stop")
    world.client.answer(world.next_ask().code, "continue")
    assert [reply.text for reply in world.replies(sent.task)] == ["resumed"]


def test_a_second_daemon_is_refused_and_the_first_keeps_serving(world):
    first = world.daemon()
    assert (
        f"already running for {world.home.path} (pid {first.pid})" in world.cos("run-daemon", status=1).stderr
    )
    assert world.new_client().call(GetDaemon()).pid == first.pid


def test_many_first_uses_at_once_start_one_daemon(world):
    commands = [world.spawn("daemon", "start", "--json") for _ in range(4)]
    assert len({command.communicate()[0] for command in commands}) == 1
    assert [command.returncode for command in commands] == [0] * 4


def test_the_home_is_private_and_the_daemon_takes_no_secret_from_whoever_started_it(world, monkeypatch):
    world.home.path.mkdir(mode=0o755)
    monkeypatch.setenv("API_KEY", "s3cret-value")
    world.invite("ada", "echo ${#API_KEY}")
    assert world.ask("go").text == "12"
    assert stat.S_IMODE(world.home.path.stat().st_mode) == 0o700
    assert "API_KEY" not in psutil.Process(world.daemon().pid).environ()
    assert not [p for p in world.home.path.rglob("*") if p.is_file() and b"s3cret-value" in p.read_bytes()]


def test_after_a_reboot_an_ask_names_the_variables_that_the_login_shell_lacks(world, monkeypatch):
    monkeypatch.setenv("API_KEY", "value")
    world.invite("ada", "echo key=$API_KEY")
    world.cos("daemon", "stop")
    assert world.ask("go").text == "key="
    assert "lacks variables that it had: API_KEY" in world.next_ask().text
    world.cos("update", "ada", "--env")
    assert (world.ask("go").text, world.client.asks()) == ("key=value", ())


def test_a_message_that_failed_for_a_lost_key_goes_on_once_the_key_is_back(world, monkeypatch):
    monkeypatch.setenv("API_KEY", "value")
    agent = world.folder / "agent.sh"
    agent.write_text(f'[ "$API_KEY" ] || set -- logged-out\nexec {" ".join(FAKE_ACP)} "$@"\n')
    world.invite("ada", acp=("sh", str(agent)))
    assert "`cos update NAME --env`" in world.cos("daemon", "stop").stderr
    failed = world.cos("say", "--wait", "go", status=1)
    (ask,) = world.client.asks()
    for text in (failed.stderr, ask.text):
        assert "without API_KEY" in text and "`cos update ada --env`" in text and "retry" not in text
    world.cos("update", "ada", "--env")
    assert (world.replies(1)[-1].outcome, world.client.asks()) == ("done", ())


def test_the_ask_does_not_blame_the_profile_when_the_login_shell_could_not_be_read(world, monkeypatch):
    monkeypatch.setenv("API_KEY", "value")
    world.invite("ada", "echo key=$API_KEY")
    world.cos("daemon", "stop")
    Path(os.environ["SHELL"]).write_text("#!/bin/sh\nexit 1\n")
    assert world.ask("go").text == "key="
    text = world.next_ask().text
    assert "API_KEY" in text and "login-shell ended before it ran a command" in text and "lacks" not in text


@pytest.mark.wrapped  # the socket's stand-in is in /tmp
def test_a_home_whose_path_is_too_long_for_a_socket_just_works(world, monkeypatch):
    world.home = Home(world.folder / ("long" * 30) / "é home")
    monkeypatch.setenv("COSD_HOME", str(world.home.path))
    world.client = world.new_client()
    world.cos("invite", "ada", "--command", "cat")
    assert world.cos("say", "--wait", "hello").stdout == "hello\n"


def test_a_bad_config_is_named_and_the_daemon_keeps_serving(world):
    world.invite("ada", "cat")
    world.configure("[room]\nhop_limt = 3\n")
    error = world.json("invite", "bill", "--command", "cat", status=1)["error"]
    assert error["code"] == "bad-config" and "did you mean hop_limit?" in error["message"]
    assert world.ask("hello").text == "hello"
    world.cos("daemon", "restart", status=1)
    assert not world.json("doctor", status=1)["ok"]
    world.kill_daemon()
    assert "hop_limt" in world.cos("status", status=1).stderr


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda home: home.journal.write_bytes(b"not a database" * 100), "move it aside"),
        (lambda home: sqlite3.connect(home.journal).execute("PRAGMA user_version = 99"), "Upgrade cosd"),
        (lambda home: (home.path / "cosd.sock").write_text("mine"), "in the way"),
    ],
)
def test_a_home_that_cannot_be_used_is_explained_and_left_alone(world, monkeypatch, damage, words):
    monkeypatch.setenv("COSD_HOME", str(world.folder / "h"))
    home = Home.find()
    home.prepare()
    damage(home)
    before = {path: path.read_bytes() for path in home.path.iterdir()}
    assert words in world.cos("status", status=1).stderr
    assert {path: path.read_bytes() for path in before} == before


def test_a_client_fails_at_once_when_no_daemon_runs(world):
    with refused("no-daemon", "cos daemon start"), Client(timeout=3600) as client:
        client.asks()


def test_a_request_that_a_crash_cut_off_is_sent_again_and_happens_once(world):
    world.invite("ada", "cat")
    daemon, sent = world.daemon(), []
    os.kill(daemon.pid, signal.SIGSTOP)
    sender = threading.Thread(target=lambda: sent.append(world.client.say("once")))
    sender.start()
    world.kill(daemon)
    sender.join()
    assert [reply.text for reply in world.replies(sent[0].task)] == ["once"]
    assert [entry.kind for entry in world.client.log()] == ["message", "reply"]


def test_a_frozen_daemon_gives_a_timeout_that_names_the_request_id(world):
    daemon = world.daemon()
    os.kill(daemon.pid, signal.SIGSTOP)
    with refused("timeout", "with the id mine"), Client(timeout=0.1) as client:
        client.say("hello", request_id="mine")
    os.kill(daemon.pid, signal.SIGCONT)


def test_a_bridge_exits_when_its_home_is_gone(world):
    world.invite("ada", "cat")
    bridge = world.bridge("ada")
    world.kill_daemon()
    subprocess.run(["rm", "-r", world.home.path], check=True)
    eventually(lambda: not tree.is_alive(bridge))
    assert not autostart.has_bridges(world.home)
