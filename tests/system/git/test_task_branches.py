"""One worktree serves several tasks, each on its own branch."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.values import Worktree
from cosd.system.git.runner import Git
from cosd.system.git.worktrees import Checkout


@pytest.fixture
def own(world):
    world.commit({"a.txt": "one\n", "gone.txt": "x", ".gitignore": "build\n"})
    tree = Worktree(str(world.project), str(world.project / ".cosd/worktrees/ada"), "cosd/ada", "main", 1)
    Checkout(tree).make()
    return tree


def of_issue(own, number):
    return replace(own, branch=f"cosd/ada-issue-{number}", home=own.branch)


def files(tree):
    return {path.name: path.read_text() for path in Path(tree.path).iterdir() if path.name[0] != "."}


def leave_work(tree):
    folder = Path(tree.path)
    for name, text in {"a.txt": "edited\n", "new.txt": "new", "build": "ignored"}.items():
        (folder / name).write_text(text)
    (folder / "gone.txt").unlink()
    return files(tree)


def test_uncommitted_work_goes_with_its_branch_and_can_be_read_meanwhile(world, own):
    first, second = of_issue(own, 1), of_issue(own, 2)
    Checkout(first).enter()
    world.commit({"b.txt": "committed"}, own.path)
    left = leave_work(own)
    Checkout(second).enter()
    assert files(own) == {"a.txt": "one\n", "gone.txt": "x", "build": "ignored"}
    changes = Checkout(first).changes()
    assert (len(changes.commits), changes.uncommitted) == (1, ("a.txt", "gone.txt", "new.txt"))
    assert "+edited" in changes.patch and Checkout(first).inspect().files == changes.uncommitted
    Checkout(first).enter()
    assert (files(own), world.git("stash", "list")) == (left, "")
    assert world.git("branch", "--list", "*issue-2") == ""  # It had no work.


def test_a_move_that_is_cut_off_at_any_call_of_git_loses_nothing(own, monkeypatch):
    left = leave_work(own)
    run = Git.run
    for allowed in range(100):
        calls = iter(range(allowed))

        def cut_off(git, *arguments, calls=calls, **options):
            if next(calls, None) is None:
                raise KeyboardInterrupt
            return run(git, *arguments, **options)

        with monkeypatch.context() as patched:
            patched.setattr(Git, "run", cut_off)
            try:
                Checkout(of_issue(own, 1)).enter()
                Checkout(own).enter()
                break
            except KeyboardInterrupt:
                pass
        Checkout(own).enter()
        assert files(own) == left
    assert (20 < allowed < 99, files(own)) == (True, left)


def test_commits_on_a_branch_of_the_members_own_making_count_for_the_task(world, own):
    Checkout(of_issue(own, 1)).enter()
    world.git("checkout", "-qb", "fix", cwd=own.path)
    world.commit({"b.txt": "work"}, own.path)
    Checkout(own).enter()
    assert Checkout(of_issue(own, 1)).inspect().commit == world.git("rev-parse", "fix")


def test_an_unfinished_merge_is_never_left(world, own):
    world.commit({"a.txt": "ours\n"}, own.path)
    world.commit({"a.txt": "theirs\n"})
    Git(own.path).run("merge", "main")
    with pytest.raises(CosdError, match="Finish or abort it"):
        Checkout(of_issue(own, 1)).enter()
    assert "<<<<<<<" in files(own)["a.txt"]
