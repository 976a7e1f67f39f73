"""Landings and checks of single commits run on real repositories, without a daemon."""

import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from cosd.protocol.ops.internal import CheckCommit, RunCheck, RunLanding
from cosd.system.git import relocation, scratch
from cosd.system.home import Home
from cosd.system.runners import landing
from cosd.system.runners.checks import Checks
from support.checkouts import Linked, commit, write


class Lander:
    def __init__(self, world):
        world.home.prepare()
        commit(world, {"a.txt": "one\n", ".gitignore": ".env\n"})
        self._world = world
        self.checks = Checks(world.home, "")
        self.ada = Linked(world)

    def land(self, check="", **changes):
        tip = self._world.git("rev-parse", "ada")
        op = RunLanding("L1", "a1", "", replace(self.ada.tree, **changes), tip, "", check, 1, True)
        return landing.land(op, self._world.home, self.checks, dict(os.environ), threading.Event())

    def check(self, tip, check, setup="", now=None, **changes):
        op = CheckCommit("a2", "", replace(self.ada.tree, **changes), tip, setup, check, 1, now)
        return landing.check_commit(op, self._world.home, self.checks, dict(os.environ), threading.Event())

    def commit(self, files):
        return commit(self._world, files, self.ada.path)

    def scratches(self):
        lines = self._world.git("worktree", "list", "--porcelain").splitlines()
        folders = {Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")}
        return [each for each in folders - {self._world.project} if each.name != "ada"]


@pytest.fixture
def lander(world):
    return Lander(world)


def test_a_commit_is_checked_as_it_is_and_no_branch_moves(world, lander):
    good, bad = lander.commit({"a.txt": "good\n"}), lander.commit({"a.txt": "bad\n"})
    commit(world, {"later.txt": ""})
    write(world.project, {".env": "KEY=1"})
    branches = world.git("for-each-ref")
    passed = lander.check(good, "grep good a.txt && test ! -e later.txt", "test -e .env", files=".env")
    assert (passed.state, passed.commit, passed.text) == (
        "queued",
        good,
        f"The check passed on commit {good[:12]}.",
    )
    failed = lander.check(bad, "grep good a.txt")
    assert failed.state == "returned" and f"`grep good a.txt`, on commit {bad[:12]}" in failed.text
    assert world.git("for-each-ref") == branches


def test_a_check_that_runs_keeps_the_scratch_checkout_and_can_be_cancelled(world, lander):
    gate = world.gate()
    with ThreadPoolExecutor() as pool:
        finding = pool.submit(lander.check, "HEAD", gate.wait)
        gate.reached()
        scratch.remove(world.home, str(world.project))
        (folder,) = lander.scratches()
        lander.checks.abort("a2")
        assert finding.result().state == "cancelled"
    scratch.remove(world.home, str(world.project))
    assert lander.scratches() == [] and not folder.exists()


def test_bytecode_of_one_commit_is_not_run_for_the_next(lander):
    good = lander.commit({"app.py": "OK = 1\n", ".gitignore": "*.pyc"})
    bad = lander.commit({"app.py": "OK = 0\n"})
    check = f"touch -t 200001010000 app.py; {sys.executable} -c 'import app; assert app.OK'"
    assert [lander.check(each, check).state for each in (good, bad)] == ["queued", "returned"]


def test_only_packages_and_caches_stay_from_one_check_to_the_next(lander):
    tip = lander.commit({".gitignore": "gen.py\nout/\nnode_modules/\ntarget/\n"})
    kept = "node_modules/a/i.js out/env/pyvenv.cfg target/CACHEDIR.TAG"
    made = (
        f"mkdir -p node_modules/a out/env out/deep target; touch {kept} gen.py out/deep/x; chmod a-w out/deep"
    )
    assert lander.check(tip, made).state == "queued"
    assert lander.check(tip, f"ls {kept} && test ! -e gen.py && test ! -e out/deep").state == "queued"


@pytest.mark.parametrize("edit", ["echo two > a.txt", "rm a.txt", "echo two > a.txt; git commit -qam Fix"])
def test_a_check_that_changes_tracked_files_returns_the_branch(lander, edit):
    lander.commit({"b.txt": ""})
    finding = lander.land(edit)
    assert finding.state == "returned" and "a.txt" in finding.text.partition("tracked files:")[2]


def test_lock_files_line_endings_and_the_set_up_commands_changes_do_not_fail_a_check(world, lander):
    lander.commit({"uv.lock": "1\n", "old.bat": "x\r\n"})
    write(lander.ada.path, {".gitattributes": "* text eol=crlf\n"})
    world.git("add", ".gitattributes", cwd=lander.ada.path)
    world.git("commit", "-qm", "Convert", cwd=lander.ada.path)
    check = "echo two > a.txt; touch old.bat; echo 2 > uv.lock"
    finding = lander.check("ada", check, setup="printf 'two\\r\\n' > a.txt")
    assert finding.state == "queued" and "The check changed uv.lock, so" in finding.text


def test_a_set_up_command_is_suggested_only_if_something_is_missing(world, lander):
    tip = lander.commit({"package.json": "{}"})
    assert "set-up command" not in lander.check(tip, "echo 1 test failed; false").text
    assert "set-up command" in lander.check(tip, "no-such-runner").text


def test_a_check_has_the_files_that_the_room_lists_now(world, lander):
    write(world.project, {".env": ""})
    assert lander.check("main", "test -f .env", now=".env").state == "queued"
    assert lander.check("main", "test -f .env", now="", files=".env").state == "returned"


def test_a_check_that_reaches_into_the_owners_checkout_is_refused_or_says_so(world, lander):
    site = ".venv/lib/python3/site-packages"
    write(world.project, {".venv/pyvenv.cfg": "", ".venv/bin/activate": "", f"{site}/a.pth": ""})
    check = '. "$COSD_REPOSITORY/.venv/bin/activate"'
    passed = lander.check("main", check)
    assert passed.state == "queued" and f"may run the code in {world.project}" in passed.text
    write(world.project, {f"{site}/a.pth": str(world.project)})
    refused = lander.check("main", check)
    assert refused.state == "returned" and "write .venv/bin" in refused.text


@pytest.mark.parametrize(
    ("start", "step"),
    [
        (("-c", "sequence.editor=echo break >", "rebase", "-qi", "HEAD~"), "git rebase --continue"),
        (("bisect", "start", "HEAD", "HEAD~2"), "git bisect reset"),
    ],
)
def test_the_owner_is_told_to_finish_a_rebase_or_bisect_of_the_base(world, lander, start, step):
    for name in "cd":
        commit(world, {name: ""})
    lander.commit({"b.txt": ""})
    world.git(*start)
    finding = lander.land()
    assert finding.state == "blocked" and step in finding.text


def test_the_scratch_checkout_of_an_earlier_release_is_replaced_by_one_outside(world, lander):
    old = world.project / ".cosd/landing"
    world.git("worktree", "add", "-q", "--detach", str(old))
    lander.commit({"b.txt": ""})
    assert lander.land().state == "landed"
    (folder,) = lander.scratches()
    assert folder.is_relative_to(world.home.path) and not old.exists()


@pytest.mark.parametrize("place", ["project/.cosd/home", "user/home"])
def test_the_scratch_checkout_avoids_a_home_whose_parents_would_be_searched(world, lander, place):
    write(world.user, {"node_modules/word/index.js": ""})
    world.home = Home(world.folder / place)
    lander.commit({"b.txt": ""})
    assert lander.land().state == "landed"
    (folder,) = lander.scratches()
    shutil.rmtree(folder.parent)
    assert not folder.is_relative_to(world.folder)


def test_a_repository_that_has_moved_leaves_no_scratch_checkout_behind(world, lander):
    lander.commit({"b.txt": ""})
    lander.land()
    (folder,) = lander.scratches()
    origin, world.project = world.project, world.project.rename(world.folder / "moved")
    relocation.reconnect_worktrees(world.home, str(origin), str(world.project))
    assert lander.scratches() == [] and not folder.exists()


def test_a_landing_uses_the_local_base_and_verifies_no_signature(world, lander):
    world.git("config", "merge.verifySignatures", "true")
    commit(world, {"c.txt": ""})
    lander.commit({"b.txt": ""})
    world.git("merge", "-q", "--no-verify-signatures", "--no-edit", "main", cwd=lander.ada.path)
    assert lander.land(remote="origin").state == "landed" and (world.project / "b.txt").exists()


def test_a_nested_repository_is_returned_since_its_files_would_not_land(world, lander):
    world.git("init", "-q", "app", cwd=lander.ada.path)
    commit(world, {"index.js": ""}, lander.ada.path / "app")
    lander.commit({})
    before = world.git("rev-parse", "main")
    finding = lander.land()
    assert (finding.state, finding.files, world.git("rev-parse", "main")) == ("returned", ("app",), before)


@pytest.fixture
def library(world, lander):
    """This is ada's checkout of a submodule, which the owner has filled too."""
    origin = world.folder / "library"
    world.git("init", "-q", str(origin))
    commit(world, {"version": "1"}, origin)
    submodule = ("-c", "protocol.file.allow=always", "submodule", "-q")
    world.git(*submodule, "add", str(origin), "lib")
    commit(world, {})
    world.git("merge", "-q", "main", cwd=lander.ada.path)
    world.git(*submodule, "update", "--init", cwd=lander.ada.path)
    return lander.ada.path / "lib"


def test_the_owners_submodule_follows_each_landing(world, lander, library):
    first = world.git("rev-parse", "HEAD", cwd=library)
    assert lander.check("main", "grep 1 lib/version").state == "queued"
    for version in "23":
        world.git("checkout", "-q", first, cwd=world.project / "lib")  # An earlier release left it there.
        commit(world, {"version": version}, library)
        lander.commit({})
        finding = lander.land(f"grep {version} lib/version")
        assert finding.state == "landed", finding.text
        assert (world.project / "lib/version").read_text() == version
        assert world.git("status", "--porcelain") == ""


def test_the_owners_work_in_a_submodule_blocks_a_landing_that_moves_it(world, lander, library):
    own = commit(world, {"version": "mine"}, world.project / "lib")
    commit(world, {"version": "2"}, library)
    lander.commit({})
    finding = lander.land()
    assert (finding.state, finding.files) == ("blocked", ("lib",))
    assert world.git("rev-parse", "HEAD", cwd=world.project / "lib") == own


def test_a_steps_check_runs_against_its_worktree_and_names_the_commit(world, lander):
    tip = lander.commit({"a.txt": "ada\n"})
    write(lander.ada.path, {"draft.txt": ""})
    env = os.environ | {"SOURCE": str(world.project / "a.txt"), "GIT_DIR": str(world.project / ".git")}
    check = RunCheck("a3", "api", 'cat "$SOURCE"; git branch --show-current', 1, "", str(lander.ada.path))
    result = lander.checks.run(check, env)
    assert result.output.split()[:2] == ["ada", "ada"]
    assert result.subject == f" on commit {tip[:12]} with uncommitted changes"
