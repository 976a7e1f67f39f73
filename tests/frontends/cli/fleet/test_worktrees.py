"""Worktrees and landings, with real git."""

import os
import shlex
import shutil
from pathlib import Path

import pytest

from cosd.protocol.ops.fleet import GetLandings
from support.world import WAIT_SECONDS

ODD = '-it\'s "文" $(x).txt'


@pytest.fixture
def tree(world):
    """The folder of ada, who keeps what she is told in ~/told."""
    world.commit({"a.txt": "one\n"})
    world.invite("ada", 'cat >> "$HOME/told"', worktree=True)
    return Path(world.member("ada").cwd)


def land(world, status=0):
    return world.json("land", "ada", "--wait", status=status)


def test_a_worktree_has_a_branch_a_port_and_a_set_up_and_the_owners_checkout_stays_clean(world):
    world.commit({"a.txt": "one\n"})
    script = shlex.join(["sh", "-c", "git branch --show-current; cat port; echo $PORT"])
    for name in ("ada", "比尔'$x"):
        world.cos("invite", name, "--command", script, "--worktree", "--setup", "echo $PORT > port")
    said = [reply.text.split() for reply in world.replies(world.client.say("@all go").task)]
    assert sorted(branch for branch, _, _ in said) == ["cosd/ada", "cosd/比尔-x"]
    assert len({port for _, port, _ in said}) == 2 and all(set_up == port for _, set_up, port in said)
    assert world.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--branch=-D"], "git takes no branch"),
        (["--branch", "a b"], "git takes no branch"),
        (["--branch", "main"], "in the way"),
        (["--setup", "echo no tools; false"], "no tools"),
    ],
)
def test_an_invitation_that_fails_leaves_no_branch(world, options, words):
    world.commit({"a.txt": "one\n"})
    assert words in world.cos("invite", "ada", "--command", "cat", *options, status=1).stderr
    assert world.git("branch", "--format=%(refname:short)") == "main"


def test_odd_names_of_branches_and_files_stay_data(world):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat", branch="修复/it's\"$(x)")
    folder = Path(world.member("ada").cwd)
    (folder / ODD).write_text("new\n")
    assert [(f["path"], f["added"]) for f in world.json("diff", "ada")["files"]] == [(ODD, 1)]
    assert "+new" in world.cos("diff", "ada").stdout
    assert land(world, status=1)["files"] == [ODD]
    world.commit({ODD: "new\n"}, folder)
    assert land(world)["state"] == "landed"
    assert (world.project / ODD).read_text() == "new\n"


def test_a_failed_check_goes_back_with_its_output_and_no_commit_that_fails_it_lands(world, tree):
    world.cos("set", "check_command", "! grep -H broken *.txt")
    world.commit({"b.txt": "broken\n"}, tree)
    assert land(world, status=1)["state"] == "returned"
    world.replies(1)
    assert "b.txt:broken" in (world.user / "told").read_text()
    world.commit({"b.txt": "mended\n"}, tree)
    world.commit({"c.txt": "more\n"}, tree)
    assert "1 of its commits failed the check alone" in land(world)["text"]
    commits = world.git("rev-list", "main").split()
    assert [world.git("show", f"{each}:b.txt") for each in commits[:-1]] == ["mended", "mended"]


def test_the_owners_uncommitted_work_is_never_touched(world, tree):
    (world.project / "a.txt").write_text("mine\n")
    world.commit({"b.txt": "two\n"}, tree)
    assert land(world)["state"] == "landed"
    world.commit({"a.txt": "hers\n"}, tree)
    world.cos("land", "ada")
    ask = world.next_ask()
    assert (ask.kind, "a.txt" in ask.text) == ("landing-blocked", True)
    assert (world.project / "a.txt").read_text() == "mine\n"
    world.git("stash")
    world.cos("answer", ask.code, "yes")
    world.client.until(GetLandings(), lambda landings: landings[-1].state == "landed", WAIT_SECONDS)
    assert (world.project / "a.txt").read_text() == "hers\n"


def test_a_base_that_is_not_checked_out_or_moves_during_the_check_is_landed_on(world, tree):
    gate = world.gate()
    world.cos("set", "check_command", f"test -e c.txt || {{ {gate.wait}; }}")
    world.commit({"b.txt": "two\n"}, tree)
    world.cos("land", "ada")
    gate.reached()
    world.commit({"c.txt": "the owner's\n"})
    world.git("checkout", "-qb", "elsewhere")
    gate.open()
    world.client.until(GetLandings(), lambda landings: landings[-1].state == "landed", WAIT_SECONDS)
    assert world.git("ls-tree", "--name-only", "main").split() == ["a.txt", "b.txt", "c.txt"]
    assert not (world.project / "b.txt").exists()


@pytest.mark.parametrize("moment", ["rebase", "check", "merge", "update-ref --stdin"])
def test_a_kill_in_mid_landing_loses_no_commit_and_lands_it_once(world, moment):
    gate, real = world.gate(), shlex.quote(shutil.which("git"))
    pause = f'rm "$HOME/once" 2>/dev/null && {{ {gate.wait}; }}'
    world.program("git", f'case " $* " in *" {moment} "*) {pause};; esac; exec {real} "$@"')
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat", worktree=True)
    world.cos("set", "check_command", f"{pause}; true" if moment == "check" else "true")
    world.commit({"b.txt": "two\n"}, world.member("ada").cwd)
    world.commit({"c.txt": "three\n"})
    (world.user / "once").touch()
    world.cos("land", "ada")
    gate.reached()
    world.kill_daemon()
    (landing,) = world.client.until(GetLandings(), lambda landings: not landings[-1].open, WAIT_SECONDS)
    assert landing.state == "landed"
    assert world.git("log", "--format=%s").splitlines() == ["Change b.txt", "Change c.txt", "Change a.txt"]
    assert world.git("status", "--porcelain") == ""


def test_a_landing_goes_on_from_the_commit_at_which_the_daemon_died(world, tree):
    gate = world.gate()
    pause = f'test "$name" = d.txt && rm "$HOME/once" 2>/dev/null && {{ {gate.wait}; }}'
    check = f'name=$(ls | tail -n 1); echo $name >> "$HOME/checked"; {pause}; test "$name" != c.txt'
    world.cos("set", "check_command", check)
    for name in "bcde":
        world.commit({f"{name}.txt": "new\n"}, tree)
    world.commit({"a.txt": "changed\n"})
    (world.user / "once").touch()
    world.cos("land", "ada")
    gate.reached()
    world.kill_daemon()
    (landing,) = world.client.until(GetLandings(), lambda landings: not landings[-1].open, WAIT_SECONDS)
    assert landing.state == "landed" and "1 of its commits failed the check alone" in landing.text
    assert (world.user / "checked").read_text().split() == ["e.txt", "b.txt", "c.txt", "d.txt", "d.txt"]
    assert list(world.home.checks.iterdir()) == []


def test_a_landing_that_is_tried_again_is_checked_again(world, tree):
    world.cos("set", "check_command", 'echo ran >> "$HOME/checked"')
    world.commit({"a.txt": "two\n"}, tree)
    (world.project / "a.txt").write_text("the owner's\n")
    world.cos("land", "ada")
    blocked = world.next_ask()
    world.git("checkout", "a.txt")
    world.client.answer(blocked.code, "yes")
    world.client.until(GetLandings(), lambda landings: landings[-1].state == "landed", WAIT_SECONDS)
    assert (world.user / "checked").read_text().split() == ["ran", "ran"]


def test_clean_up_refuses_work_that_is_uncommitted_unmerged_or_on_a_detached_head(world, tree):
    def refusal():
        return world.cos("worktree", "remove", "ada", status=1).stderr

    assert "still works there" in refusal()
    world.cos("remove", "ada")
    (tree / "b.txt").write_text("two\n")
    assert "not committed" in refusal()
    world.git("checkout", "-q", "--detach", cwd=tree)
    world.commit({"b.txt": "two\n"}, tree)
    assert "detached HEAD" in refusal()
    world.git("checkout", "-qB", "cosd/ada", cwd=tree)
    assert "commits that main lacks" in refusal()
    world.commit({"c.txt": "three\n"})
    land(world)
    assert world.json("worktree", "remove") == {"removed": ["ada"], "kept": {}}
    assert (tree.exists(), world.git("branch", "--format=%(refname:short)")) == (False, "main")
    assert len(world.git("worktree", "list").splitlines()) == 1


@pytest.fixture
def library(world):
    """The origin of the project's submodule `lib`."""
    folder = world.folder / "library"
    world.git("init", "-qb", "main", folder)
    world.commit({"lib.txt": "one\n"}, folder)
    world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", folder, "lib")
    world.commit({"a.txt": "one\n"})
    set_up = "git -c protocol.file.allow=always submodule update --init"
    world.cos("invite", "ada", "--command", "cat lib/lib.txt", "--worktree", "--setup", set_up)
    return folder


def test_a_submodule_moves_with_the_base_and_its_unpushed_commits_keep_the_worktree(world, library):
    tree = Path(world.member("ada").cwd)
    world.commit({"lib.txt": "two\n"}, library)
    world.git("-C", "lib", "pull", "-q")
    world.git("-C", "lib", "fetch", "-q", cwd=tree)
    world.git("commit", "-qam", "Move lib")
    assert world.ask("look").text == "two"

    world.commit({"lib.txt": "three\n"}, tree / "lib")
    world.git("commit", "-qam", "Move lib again", cwd=tree)
    assert land(world, status=1)["files"] == ["lib"]
    world.git("merge", "-q", "cosd/ada")
    world.cos("remove", "ada")
    assert "Push them" in world.cos("worktree", "remove", "ada", status=1).stderr


@pytest.mark.parametrize(
    "habit",
    [
        ["sparse-checkout", "set", "--no-cone", "/a.txt", "/c.txt"],
        ["init", "-q", "--separate-git-dir", "../kept-apart"],
        ["config", "color.diff", "always"],
    ],
)
def test_the_owners_habits_do_not_disturb_a_landing(world, habit):
    world.commit({"a.txt": "one\n", "b.txt": "two\n"})
    world.git(*habit)
    world.cos("set", "check_command", "test -e b.txt")
    world.invite("ada", "cat", worktree=True)
    tree = Path(world.member("ada").cwd)
    world.commit({"c.txt": "three\n"}, tree)
    assert world.json("diff", "ada", cwd=tree)["patch"].startswith("diff --git")
    assert land(world)["state"] == "landed"
    assert (world.project / "c.txt").exists()


def test_an_invitation_from_a_package_starts_there_and_says_what_the_worktree_lacks(world):
    package = world.project / "packages/app"
    package.mkdir(parents=True)
    world.commit({"packages/app/a.txt": "one\n", "deps.lock": "1\n", ".gitignore": ".env\n.venv/\n"})
    (world.project / ".env").write_text("KEY=1\n")
    (world.project / ".venv").mkdir()
    (world.project / ".venv/pyvenv.cfg").touch()
    world.cos("set", "worktree_files", ".env")
    options = ("--command", "cat a.txt ../../.env", "--cwd", package, "--setup", "echo 2 > deps.lock")
    invited = world.cos("invite", "ada", *options)
    assert "/packages/app, on the branch" in invited.stdout
    assert "ignored files of yours: .venv/." in invited.stderr and "changed deps.lock" in invited.stderr
    world.commit({"packages/app/a.txt": "two\n"})
    assert world.ask("look").text.split() == ["two", "KEY=1"]
    world.cos("remove", "ada")
    assert "copies or caches:\n  .env" in world.cos("worktree", "remove").stdout


def test_a_deleted_base_is_replaced_and_a_deleted_folder_comes_back(world):
    world.commit({"a.txt": "one\n"})
    world.git("checkout", "-qb", "feature")
    world.commit({"abandoned.txt": "no\n"})
    world.invite("ada", "ls", worktree=True)
    tree = Path(world.member("ada").cwd)
    world.commit({"b.txt": "two\n"}, tree)
    world.git("branch", "-m", "better-name", cwd=tree)
    world.git("checkout", "-q", "main")
    world.git("branch", "-D", "feature")
    world.cos("land", "ada")
    (ask,) = world.until(lambda room: room.asks).asks
    assert "`cos worktree base ada BRANCH`" in ask.text
    row = world.cos("worktree", "list", env=os.environ | {"COLUMNS": "300"}).stdout
    assert "better-name" in row and "1 commit" in row and "Its base is gone." in row

    assert "has no branch 'mian'" in world.cos("worktree", "base", "ada", "mian", status=1).stderr
    world.cos("worktree", "base", "ada", "main")
    world.cos("answer", ask.code, "yes")
    world.replies(1)
    assert world.git("ls-files").split() == ["a.txt", "b.txt"]

    world.git("clean", "-xdffq")
    assert "git clean -xdff" in world.ask("look").error
    (ask,) = world.until(lambda room: room.members[0].presence == "down" and room.asks).asks
    assert "is all it takes" in ask.text
    world.cos("answer", ask.code, "retry")
    world.until(lambda room: (tree / "b.txt").exists())
    assert world.ask("look").text.split() == ["a.txt", "b.txt"]
