"""Each way of stopping work ends its processes and starts nothing, or says that the work may go on."""

import os
import pty
import signal
import subprocess

import pytest

from cosd.protocol.ops.roster import GetStatus, Invite
from cosd.rules.room.core.deliveries.rounds import CANCEL_SECONDS
from support.acp_scripts import ends, starts
from support.stuck import Stuck
from support.work_samples import ScriptedMember
from support.world import WAIT_SECONDS, eventually


@pytest.fixture
def stuck(world):
    with Stuck(world.folder) as made:
        yield made


def goes_on(world, stuck):
    """A script that is slow to die on SIGTERM, so that it would surely see the death of its child."""
    return f"trap : TERM; {stuck.path}; echo > {world.folder}/ran"


@pytest.mark.parametrize("command", ["cancel ada", "daemon stop"])
def test_a_members_script_runs_no_further_command(world, stuck, command):
    world.invite("ada", goes_on(world, stuck))
    world.client.say("@ada go")
    stuck.process()
    world.client.close()
    world.cos(*command.split())
    assert stuck.has_ended() and not (world.folder / "ran").exists()


def test_a_cancelled_check_runs_no_further_command(world, stuck):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat", worktree=True)
    world.commit({"b.txt": "two\n"}, world.member("ada").cwd)
    world.cos("set", "check_command", goes_on(world, stuck))
    world.cos("land", "ada")
    stuck.process()
    world.cos("land", "ada", "--cancel")
    assert stuck.has_ended() and not (world.folder / "ran").exists()


def test_the_set_up_of_a_removed_member_runs_no_further_command(world, stuck):
    world.commit({"a.txt": "one\n"})
    details = {"cwd": str(world.project), "env": dict(os.environ), "setup": goes_on(world, stuck)}
    world.client.call(Invite("ada", command=("cat",), worktree=True, **details))
    stuck.process()
    world.cos("remove", "ada")
    assert stuck.has_ended() and not (world.folder / "ran").exists()


def test_closing_the_terminal_of_cos_run_ends_its_agent(world, stuck):
    world.configure(f'[agents.slow]\ncommand = "{stuck.path}"\n')
    window, device = pty.openpty()
    run = world.spawn("run", "slow", "hello", stdin=device, preexec_fn=lambda: os.login_tty(device))
    os.close(device)
    stuck.process()
    os.close(window)
    run.send_signal(signal.SIGHUP)  # as the terminal's shell would, too
    run.wait(WAIT_SECONDS)
    assert stuck.has_ended() and world.client.call(GetStatus()).members == ()


def test_cos_run_under_nohup_goes_on(world):
    gate = world.gate()
    world.program("slow", f"{gate.wait}; echo finished")
    world.configure('[agents.slow]\ncommand = "slow"\n')
    run = world.spawn("run", "slow", "hi", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    gate.reached()
    run.send_signal(signal.SIGHUP)
    gate.open()
    assert run.communicate()[0] == "finished\n"


def cancel_a_client(world, *argv):
    """Return the round of a client that has been told to stop, and the command that waits for it."""
    world.clock = "manual"
    member = world.join("ada")
    world.client.say("@ada go")
    round_ = member.next_round(WAIT_SECONDS)
    command = world.spawn("cancel", *argv, stderr=subprocess.STDOUT)
    assert round_.cancelled.wait(WAIT_SECONDS)
    return round_, command


@pytest.mark.parametrize("argv", [["ada"], ["--task", "1"]], ids=["round", "task"])
def test_a_cancel_says_that_a_client_which_ignores_it_may_go_on(world, argv):
    _, command = cancel_a_client(world, *argv)
    world.advance(CANCEL_SECONDS + 1)
    said = command.communicate()[0]
    assert "ada may go on" in said and "Cancelled" not in said and "Stopped" not in said
    assert "may go on" in world.replies(1)[-1].error


def test_a_cancel_says_that_a_client_finished_its_round_anyway(world):
    round_, command = cancel_a_client(world, "ada")
    round_.reply("All of it.")
    assert "ran to its end, and is done" in command.communicate()[0]


def test_a_client_that_stops_is_reported_as_cancelled(world):
    round_, command = cancel_a_client(world, "ada")
    round_.stop()
    assert command.communicate()[0].startswith("Cancelled ada's round.")


def test_a_call_that_fails_as_it_is_interrupted_is_not_taken_for_the_rounds_end(world):
    ada = ScriptedMember(world)
    ada.starts(starts("slow", "sleep 30"), wait=True, on_cancel=[ends("slow", status="failed")])
    eventually(lambda: "calls sleep 30" in world.cos("log", "ada").stdout)
    assert world.cos("cancel", "ada").stdout.startswith("Cancelled ada's round.")
