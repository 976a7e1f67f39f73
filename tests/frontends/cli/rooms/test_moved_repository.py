"""A room follows its repository, and no other repository takes it."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from cosd.protocol.ops.daemon import StopDaemon
from cosd.system.process import tree
from support.world import eventually

WORK = 'read -r name; echo "$name" > "$name"; git add "$name"; git commit -qm "$name"; pwd -P'


@pytest.fixture
def moved(world):
    """The place to which the project will move."""
    world.commit({"README": "hello"})
    return world.folder / "elsewhere" / "shop"


def move(world, target):
    target.parent.mkdir(exist_ok=True)
    os.chdir(world.folder)
    world.project.rename(target)


def says(world, text, cwd, *options):
    return world.json("say", "--wait", text, *options, cwd=cwd)["replies"][-1]["text"].strip()


def folders(world):
    return {room["name"]: room["folder"] for room in world.json("rooms", cwd=world.folder)}


def test_a_renamed_repository_finds_its_room_with_its_members_and_their_worktrees(world, moved):
    (world.project / "docs").mkdir()
    world.invite("ada", "pwd -P", cwd=str(world.project / "docs"))
    world.invite("bill", WORK, worktree=True)
    world.invite("cleo", WORK, worktree=True)
    world.invite("dora", "pwd -P", client=world.new_client("side"))
    world.ask("@bill before")
    world.cos("remove", "cleo")
    worktree = moved / os.path.relpath(world.member("bill").cwd, world.project)
    move(world, moved)

    assert world.json("status", cwd=worktree)["room"] == "project"
    assert folders(world) == {"project": str(moved), "side": None}
    assert says(world, "@ada where?", moved) == str(moved / "docs")
    assert says(world, "@dora where?", moved, "--room", "side") == str(moved)
    assert says(world, "@bill after", moved) == str(worktree)
    world.cos("land", "bill", "--wait", cwd=moved)
    assert (moved / "before").exists() and (moved / "after").exists()
    world.cos("restore", "cleo", cwd=moved)
    assert says(world, "@cleo back", moved).startswith(f"{moved}/.cosd/worktrees/cleo-")
    assert "prunable" not in world.git("worktree", "list", cwd=moved)


def test_the_next_invitation_after_a_rename_makes_no_second_room(world, moved):
    world.invite("ada", "cat")
    move(world, moved)
    world.cos("invite", "bill", "--command", "cat", cwd=moved)
    assert [each["cwd"] for each in world.json("status", cwd=moved)["members"]] == [str(moved)] * 2
    world.kill_daemon()
    assert folders(world) == {"project": str(moved)}


def test_neither_a_copy_nor_a_clone_takes_the_room_even_once_the_original_is_gone(world, moved):
    world.invite("ada", "cat")
    copy, clone = world.folder / "copy", world.folder / "clone"
    shutil.copytree(world.project, copy)
    world.git("clone", "-q", ".", str(clone))
    move(world, moved)
    for other in (copy, clone):
        world.cos("invite", "bill", "--command", "cat", cwd=other)
    assert folders(world) == {"project": str(world.project), "copy": str(copy), "clone": str(clone)}
    assert world.json("status", cwd=moved)["room"] == "project"


def test_a_repository_that_made_way_for_a_new_clone_leaves_the_room_there(world, moved):
    world.invite("ada", "cat")
    move(world, moved)
    world.git("clone", "-q", str(moved), str(world.project), cwd=world.folder)
    world.cos("invite", "bill", "--command", "cat", cwd=moved)
    assert folders(world) == {"project": str(world.project), "shop": str(moved)}


def test_the_owner_points_a_room_at_a_repository_that_went_to_another_disk(world, moved):
    world.invite("bill", WORK, worktree=True)
    shutil.copytree(world.project, moved)
    os.chdir(world.folder)
    shutil.rmtree(world.project)
    assert "`cos room move --room project FOLDER`" in world.cos("status", cwd=moved).stderr
    world.cos("invite", "ada", "--command", "cat", cwd=moved)

    assert (
        "not the full path of a folder"
        in world.cos("room", "move", "--room", "project", "x", status=1).stderr
    )
    said = world.cos("room", "move", "--room", "project", ".", cwd=moved).stdout
    assert f"the room of {moved}. The room shop has no folder any more" in said
    assert folders(world) == {"project": str(moved), "shop": None}
    assert says(world, "@bill after", moved).startswith(f"{moved}/.cosd/worktrees/bill-")


def test_pointing_a_room_at_a_copy_leaves_the_original_alone_and_a_clone_lacks_the_worktrees(world, moved):
    world.invite("bill", WORK, worktree=True)
    before = world.git("worktree", "list", "--porcelain")
    world.git("clone", "-q", ".", str(world.folder / "clone"))
    assert "would be left behind" in world.cos("room", "move", world.folder / "clone", status=1).stderr
    shutil.copytree(world.project, moved)
    world.cos("room", "move", moved)
    assert says(world, "@bill after", moved).startswith(f"{moved}/.cosd/worktrees/bill-")
    assert world.git("worktree", "list", "--porcelain") == before


def test_members_outside_their_rooms_folder_follow_on_the_owners_word(world, moved):
    world.invite("ada", "pwd -P", client=world.new_client("side"))
    move(world, moved)
    world.cos("room", "move", "--room", "side", "--from", world.project, moved)
    assert (says(world, "where?", moved, "--room", "side"), folders(world)) == (str(moved), {"side": None})


def test_a_room_that_has_no_fingerprint_yet_gets_one_when_the_daemon_starts(world, moved):
    """The release took no fingerprints. Here, the folder became a repository after its room was made."""
    (world.project / ".git").rename(world.folder / "aside")
    world.invite("ada", "pwd -P")
    (world.folder / "aside").rename(world.project / ".git")
    daemon = world.daemon()
    world.client.call(StopDaemon())
    eventually(lambda: not tree.is_alive(daemon))
    world.client.close()
    world.start()
    with closing(sqlite3.connect(world.home.journal)) as journal:
        eventually(lambda: journal.execute("SELECT 1 FROM listings WHERE key LIKE 'inode %'").fetchall())
    move(world, moved)
    assert says(world, "where?", moved) == str(moved)


def test_a_copy_whose_original_is_gone_is_told_how_to_get_the_room(world, moved):
    world.invite("ada", "pwd -P")
    shutil.copytree(world.project, moved)
    os.chdir(world.folder)
    shutil.rmtree(world.project)
    assert "`cos room move --room project FOLDER`" in world.cos("say", "hi", cwd=moved, status=1).stderr
    assert "`cos room move --room project .`" in world.cos("room", "move", ".", cwd=moved, status=1).stderr
    world.cos("room", "move", "--room", "project", ".", cwd=moved)
    assert says(world, "hi", moved) == str(moved)
    assert "nothing moved" in world.cos("room", "move", ".", cwd=moved).stdout
    world.cos("remove", "ada", cwd=moved)
    assert "`cos restore ada`" in world.cos("say", "@ada hi", cwd=moved, status=1).stderr
