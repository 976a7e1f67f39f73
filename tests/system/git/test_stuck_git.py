"""Real git waits for a signing program or a filter that hangs."""

import os
from pathlib import Path

import pytest

from cosd.protocol.ops.fleet import GetLandings
from cosd.protocol.ops.messages import Cancel
from cosd.system.git import switching
from cosd.system.git.runner import Git
from cosd.system.process import locks
from support.refusals import refused
from support.stuck import Stuck
from support.world import WAIT_SECONDS, eventually


@pytest.fixture
def stuck(world):
    with Stuck(world.folder) as made:
        yield made


@pytest.fixture
def worktree(world):
    """The folder of ada, whose commit must be rebased before it lands."""
    world.commit({"a.txt": "one\n", "gone.txt": "old\n", "z.txt": "one\n"})
    world.invite("ada", 'touch "$HOME/started"', worktree=True)
    folder = Path(world.member("ada").cwd)
    world.git("rm", "-q", "gone.txt", cwd=folder)
    world.commit({"a.txt": "two\n", "b.txt": "new\n", "z.txt": "two\n"}, folder)
    world.commit({"c.txt": "the owner's\n"})
    return folder


def sign_with(world, stuck):
    world.git("config", "commit.gpgSign", "true")
    world.git("config", "gpg.program", stuck.path)


def filter_with(world, stuck, step, folder):
    """Have the filter of z.txt, which git comes to last, hang once in that folder."""
    (world.project / ".git/info/attributes").write_text("z.txt filter=slow\n")
    here = f'test "$(pwd -P)" = "{folder.resolve()}"'
    once = f'mkdir "{world.folder}/once" 2>/dev/null'
    world.git("config", f"filter.slow.{step}", f"{here} && {once} && {stuck.path}; cat")


def landings_end(world):
    return world.client.until(GetLandings(), lambda landings: not landings[-1].open, WAIT_SECONDS)[-1]


def assert_it_landed(world):
    assert landings_end(world).state == "landed"
    assert (world.project / "z.txt").read_text() == "two\n" and world.git("status", "--porcelain") == ""


def test_a_landing_that_waits_for_a_passphrase_is_cancelled_and_the_next_one_lands(world, stuck, worktree):
    sign_with(world, stuck)
    world.cos("land", "ada")
    stuck.process()
    assert world.json("land", "ada", "--cancel")["state"] == "cancelled"
    assert stuck.has_ended()
    world.git("config", "commit.gpgSign", "false")
    world.cos("land", "ada")
    assert_it_landed(world)


@pytest.mark.parametrize("how", ["stopped", "killed"])
def test_git_ends_with_the_daemon_and_the_next_daemon_lands(world, stuck, worktree, how):
    sign_with(world, stuck)
    world.cos("land", "ada")
    stuck.process()
    world.git("config", "commit.gpgSign", "false")
    if how == "killed":
        world.kill_daemon()
        eventually(stuck.has_ended, "the signing program's end")
    else:
        world.client.close()
        world.cos("daemon", "stop")
    assert stuck.has_ended()
    assert_it_landed(world)


@pytest.mark.parametrize("how", ["cancelled", "killed"])
def test_the_owners_checkout_is_not_left_half_moved(world, stuck, worktree, how):
    filter_with(world, stuck, "smudge", world.project)
    world.cos("land", "ada")
    stuck.process()
    assert (world.project / "a.txt").read_text() == "two\n"
    if how == "killed":
        world.kill_daemon()
    else:
        assert world.json("land", "ada", "--cancel")["state"] == "cancelled"
        assert world.git("status", "--porcelain") == ""
        world.cos("land", "ada")
    assert_it_landed(world)
    assert stuck.has_ended()


def test_a_file_that_was_edited_after_an_interrupted_move_is_not_put_back(world):
    world.commit({"a.txt": "one\n", "b.txt": "one\n"})
    old = world.git("rev-parse", "HEAD")
    world.commit({"a.txt": "two\n", "b.txt": "two\n"})
    new = world.git("rev-parse", "HEAD")
    world.git("reset", "-q", old)
    (world.project / "b.txt").write_text("mine\n")
    switching.run(Git(str(world.project)), old, new, "merge", "--no-such-option")
    assert [(world.project / name).read_text() for name in ("a.txt", "b.txt")] == ["one\n", "mine\n"]


def test_cancelling_a_landing_ends_its_inspection(world, stuck, worktree):
    filter_with(world, stuck, "clean", worktree)
    os.utime(worktree / "z.txt", (1, 1))
    world.cos("land", "ada")
    stuck.process()
    assert world.json("land", "ada", "--cancel")["state"] == "cancelled"
    eventually(stuck.has_ended, "the filter's end")


def test_a_landing_that_waits_for_anothers_lock_can_be_cancelled(world, worktree):
    with locks.holding(world.project / ".cosd/landing.lock"):
        world.cos("land", "ada")
        world.client.until(GetLandings(), lambda landings: landings[-1].state == "running", WAIT_SECONDS)
        assert world.json("land", "ada", "--cancel")["state"] == "cancelled"


def test_a_round_that_is_cancelled_while_its_worktree_is_updated_never_starts(world, stuck):
    world.commit({"a.txt": "one\n", "z.txt": "one\n"})
    world.invite("ada", 'touch "$HOME/started"', worktree=True)
    folder = Path(world.member("ada").cwd)
    world.commit({"a.txt": "two\n", "z.txt": "two\n"})
    filter_with(world, stuck, "smudge", folder)
    task = world.client.say("@ada go").task
    stuck.process()
    world.client.call(Cancel("ada"))
    assert world.replies(task)[-1].outcome == "cancelled"
    assert stuck.has_ended() and not (world.user / "started").exists()
    assert world.git("status", "--porcelain", cwd=folder) == ""
    assert world.ask("@ada again").outcome == "done" and (folder / "z.txt").read_text() == "two\n"


def test_git_that_runs_out_of_time_leaves_no_process_and_no_lock(world, stuck):
    world.commit({"a.txt": "one\n"})
    sign_with(world, stuck)
    (world.project / "a.txt").write_text("two\n")
    with refused("failed", "took over"):
        Git(str(world.project)).within(2)("commit", "-am", "Change")
    assert stuck.has_ended() and not list(world.project.glob(".git/*.lock"))


def test_a_signing_program_is_given_no_terminal_to_ask_on(world):
    world.commit({"a.txt": "one\n"})
    world.program("sign", f'echo "${{GPG_TTY-none}} $(true </dev/tty && echo tty)" > {world.folder}/seen')
    git = Git(str(world.project), os.environ | {"GPG_TTY": "/dev/pts/0"})
    git.run("-c", "gpg.program=sign", "commit", "-S", "--allow-empty", "-m", "Change")
    assert (world.folder / "seen").read_text().split() == ["none"]
