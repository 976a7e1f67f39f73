import time

import pytest

from cosd.protocol.fleet import SharedFolder
from cosd.system.git.shared_folder import changes_in
from support.refusals import refused


def joins(folder):
    time.sleep(0.02)  # A file's time is as coarse as the kernel's tick.
    shared = SharedFolder("ada", str(folder), time.time())
    time.sleep(0.02)
    return shared


def counts(changes):
    return {each.path: (each.added, each.removed) for each in changes.files}


def files_of_git(world):
    return {path: path.read_bytes() for path in (world.project / ".git").rglob("*") if path.is_file()}


def test_every_kind_of_change_shows_from_a_subfolder_and_the_repository_is_left_as_it_was(world):
    (world.project / "sub").mkdir()
    world.commit(dict.fromkeys(("staged", "unstaged", "gone", "sub/same"), "one\n"))
    world.commit({"earlier": "one\n", ".gitignore": "ignored\n"})
    world.git("config", "core.splitIndex", "true")
    shared = joins(world.project / "sub")
    world.commit({"committed": "new\n"})
    for name in ("staged", "unstaged", "sub/new", "ignored"):
        (world.project / name).write_text("two\n")
    (world.project / "gone").unlink()
    world.git("add", "staged")
    world.git("hash-object", "-w", "/dev/null")  # git writes the empty blob when a new file is named.
    before = files_of_git(world)

    changes = changes_in(shared)
    uncommitted = {"staged": (1, 1), "unstaged": (1, 1), "gone": (0, 1), "sub/new": (1, 0)}
    assert counts(changes) == uncommitted | {"committed": (1, 0)}
    assert [line.split(" ", 1)[1] for line in changes.commits] == ["Change committed"]
    assert "+++ b/sub/new\n@@ -0,0 +1 @@\n+two\n" in changes.patch
    assert counts(changes_in(shared, uncommitted=True)) == uncommitted
    assert files_of_git(world) == before


def test_a_repository_that_had_no_commits_shows_all_its_files(world):
    shared = joins(world.project)
    (world.project / "new").write_text("one\n")
    assert counts(changes_in(shared)) == {"new": (1, 0)}
    assert not (world.project / ".git/index").exists()
    world.commit({"first": "one\n"})
    changes = changes_in(shared)
    assert (counts(changes), len(changes.commits)) == ({"new": (1, 0), "first": (1, 0)}, 1)


@pytest.mark.parametrize(
    ("argv", "why"),
    [
        (("commit", "--amend", "-m", "Another"), "the history is another now"),
        (("reflog", "expire", "--expire=all", "--all"), "git has no record"),
    ],
)
def test_commits_are_left_out_with_the_reason_if_git_cannot_tell_where_the_member_began(world, argv, why):
    world.commit({"a": "one\n"})
    shared = joins(world.project)
    world.git(*argv)
    (world.project / "a").write_text("two\n")
    changes = changes_in(shared)
    assert (counts(changes), changes.commits) == ({"a": (1, 1)}, ())
    assert why in changes.shared


def test_a_folder_that_cannot_be_compared_says_why(world):
    with refused("not-found", "in no git repository"):
        changes_in(SharedFolder("ada", str(world.tools), 0))
    with refused("not-found", "is gone"):
        changes_in(SharedFolder("ada", str(world.project / "gone"), 0))
    with refused("conflict", "ray://cluster"):
        changes_in(SharedFolder("ada", str(world.project), 0, on="ray://cluster"))


def test_cos_diff_shows_a_shared_folder_and_names_who_else_works_there(world):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "printf 'one\\r\\n' > a.txt; echo done")
    world.invite("bill", "cat")
    world.ask("go")
    shown = world.cos("diff", "ada").stdout
    assert "the folder is shared, and some changes may be the owner's or those of bill" in shown
    assert shown.endswith("@@ -1 +1 @@\n-one\n+one\\r\n")
    assert world.json("diff", "ada", "--stat")["uncommitted"] == ["a.txt"]
