"""Review comments through the command line, the REPL and the tool, with real git."""

from pathlib import Path

from cosd.protocol.ops.branches.reviews import Comment
from cosd.protocol.ops.control import ChangeSettings
from cosd.protocol.ops.fleet import GetLandings, Land
from cosd.protocol.reviews import QUIET_SECONDS
from support.tool_server import tools_of
from support.world import WAIT_SECONDS

MENDS = 'cat >> "$HOME/told"; sed -i "1i import math" cart.py; git commit -qam Mend; echo Mended.'


def landing_is(world, state, commit=""):
    def is_so(listed):
        return listed[-1].state == state and listed[-1].commit.startswith(commit)

    return world.client.until(GetLandings(), is_so, WAIT_SECONDS)[-1]


def test_the_owner_comments_the_author_mends_and_the_landing_waits_for_a_yes_to_the_new_commit(world):
    world.clock = "manual"
    world.commit({"cart.py": "def total():\n    check()\n    return 1\n"})
    world.invite("ada", MENDS, worktree=True)
    world.commit({"cart.py": "def total():\n    return 1.005\n"}, world.member("ada").cwd)
    assert "has 2 lines" in world.cos("comment", "ada", "cart.py:9", "Hm.", status=1).stderr
    assert "-> 2 |     return 1.005" in world.cos("comment", "ada", "cart.py:2", "Round it.").stdout
    world.cos(input='/comment ada cart.py:-2 Why drop "this?\n')
    assert "C1, C2" in world.cos("land", "ada").stderr
    landing_is(world, "blocked")
    world.advance(QUIET_SECONDS)
    world.until(lambda room: room.members[0].rounds and not room.members[0].round)
    told = (world.user / "told").read_text()
    assert (
        told.count("review comment") == 1
        and '> -> 2 |     check()\n>    3 |     return 1\nWhy drop "this?' in told
    )
    listed = world.cos("comment", "ada").stdout
    assert (
        "C1 on ada's cart.py:3 (answered)\n  |     return 1.005\n  owner: Round it.\n  ada: Mended.\n"
        in listed
    )
    assert "C2 on ada's cart.py:-2 (answered, a deleted line)" in listed
    tip = world.git("rev-parse", "cosd/ada")
    assert landing_is(world, "blocked", tip) and tip[:12] in world.next_ask().text
    assert (
        "L1 had not ended after 0.1 s" in world.cos("land", "L1", "--wait", "--timeout=.1", status=4).stderr
    )
    assert world.cos("comment", "--resolve", "C1", "c2", "fine", "thanks").stdout == "Resolved C1, C2.\n"
    assert landing_is(world, "asked").commit == tip and tip[:12] in world.next_ask().text
    world.cos("comment", "ada", "cart.py:1", "Unused.")
    assert world.json("land", "ada", "--override", "--commit", tip[:7], "--wait")["commit"] == tip
    assert world.json("comment") == []


def test_a_comment_ends_a_running_check_and_the_landing_runs_again_once_it_is_resolved(world):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat", worktree=True)
    world.commit({"a.txt": "two\n"}, world.member("ada").cwd)
    gate = world.gate()
    world.client.call(ChangeSettings({"check_command": gate.wait}))
    world.client.call(Land("ada"))
    gate.reached()
    world.client.call(Comment("Wait.", "ada", "a.txt", 1, send_after=3600))
    landing_is(world, "blocked")
    assert (world.project / "a.txt").read_text() == "one\n"
    world.client.call(Comment(id="C1", resolve=True))
    gate.open()
    landing_is(world, "landed")


def test_a_member_reviews_a_shared_folder_by_tool(world):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat")
    world.invite("bill", "cat")
    file = Path(world.project, "new.txt")
    file.write_text("see @secrets\n")
    bill = tools_of(world, "bill")
    assert bill.tools()["room_comment"] == {"text", "member", "path", "line", "id", "resolve"}
    assert "-> 1 | see \\@secrets" in bill.call(
        "room_comment", member="ada", file="new.txt", line="1", text="No."
    )
    assert "needs `member`, `path`" in bill.refusal("room_comment", text="No.")
    file.write_text("first\nsee @secrets\n")
    assert bill.call("room_diff", member="ada").endswith("> C1 at new.txt:2\n>   bill: No.")
    assert bill.call("room_comment", id="C1", resolve=True) == "Resolved C1."


def test_a_path_from_the_current_folder_and_the_end_of_a_removed_members_comments(world):
    world.clock = "manual"
    (world.project / "packages/app").mkdir(parents=True)
    modules = '[submodule "lib"]\n\tpath = lib\n'
    world.commit({"f": "root\n", "packages/app/f": "app\n", ".gitmodules": modules})
    world.invite("w", "cat", worktree=True)
    here = world.project / "packages/app"
    assert "C1 on w's packages/app/f:1" in world.cos("comment", "w", "./f:1", "Hi.", cwd=here).stdout
    there = Path(world.member("w").cwd, "packages")
    assert "C2 on w's f:1" in world.cos("comment", "w", "../f:1", "Hi.", cwd=there).stdout
    assert "is outside w's repository" in world.cos("comment", "w", "../f:1", "Hi.", status=1).stderr
    assert "in the submodule lib" in world.cos("comment", "w", "lib/x:1", "Hi.", status=1).stderr
    world.cos("remove", "w")
    world.until(lambda room: not room.members)
    assert "f:1 (w was removed)" in world.cos("comment").stdout
    assert "Closed its review comments: C1, C2." in world.cos("worktree", "remove", "w").stdout
    assert world.json("comment") == []
