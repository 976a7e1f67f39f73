"""Following lines and anchoring comments, with real git."""

import pytest

from cosd.protocol.ops.branches.reviews import FindLine
from cosd.protocol.reviews import CommentList, CommentView
from cosd.protocol.values import Worktree
from cosd.system.git import anchors, lines
from cosd.system.git.runner import Git
from cosd.system.git.worktrees import Checkout
from support.refusals import refused

TEN = "".join(f"line {n}\n" for n in range(1, 11))
ODD = '-it\'s [文]* "x".py'


class Work:
    """A worktree whose base has app.py, with ten lines."""

    def __init__(self, world):
        self._world = world
        world.commit({"app.py": TEN, "gone.py": "old\n", ".gitignore": ".env\n"})
        self.folder = world.project / ".cosd" / "worktrees" / "ada"
        self.tree = Worktree(str(world.project), str(self.folder), "cosd/ada", "main", 20_000)
        world.git("worktree", "add", "-q", "-b", "cosd/ada", str(self.folder))

    def git(self, *argv):
        return self._world.git(*argv, cwd=self.folder)

    def write(self, path, text):
        (self.folder / path).write_bytes(text.encode())

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "-q", "-m", "Work")
        return self.git("rev-parse", "HEAD")

    def anchor(self, path, line, text=None):
        return anchors.find_line(FindLine("ada", self.tree, None, path, line, text))

    def where(self, anchor):
        comment = CommentView("C1", "ada", "cosd/ada", "owner", anchor, (), "sent")
        (placed,) = anchors.place(CommentList("ada", (comment,), self.tree))
        return placed.label + " outdated" * placed.outdated


@pytest.fixture
def work(world):
    return Work(world)


def test_a_line_is_followed_through_insertions_and_a_renaming_until_it_changes(work):
    old = work.git("rev-parse", "HEAD")
    work.git("config", "diff.interHunkContext", "9")
    (work.folder / "app.py").unlink()
    work.write(ODD, "@@ -1 +1 @@\n" + TEN.replace("line 3\n", "").replace("line 8", "eight"))
    new = work.commit()
    followed = [lines.follow(Git(str(work.folder)), "app.py", n, old, new) for n in (1, 3, 4, 8, 10, 11)]
    assert followed == [(ODD, 2), None, (ODD, 4), None, (ODD, 10), None]
    assert lines.follow(Git(str(work.folder)), "app.py", 1, "0" * 40, new) is None


def test_a_comment_follows_its_line_through_a_rebase_and_is_outdated_once_the_line_changes(world, work):
    work.write("app.py", TEN + "added\n")
    work.commit()
    work.write("app.py", "not committed\n" + TEN + "added\n")
    anchor = work.anchor("./app.py", 12)
    assert (anchor.excerpt, anchor.line_in_commit) == (("line 8", "line 9", "line 10", "added"), 11)
    work.git("checkout", "app.py")
    world.commit({"app.py": "a\nb\n" + TEN})
    work.git("rebase", "-q", "main")
    assert work.where(anchor) == "app.py:13"
    work.write("app.py", "a\nb\n" + TEN + "mended\n")
    assert work.where(anchor) == "app.py:13 outdated"


def test_an_uncommitted_line_is_found_again_among_its_twins_and_nothing_is_written(work):
    work.write("new.py", "def a():\r\n    pass\r\ndef b():\r\n    pass\r\ndef c():\r\n    pass\r\n")
    anchor = work.anchor("new.py", 4, "    pass\r")
    assert (anchor.commit, work.git("status", "--porcelain")) == ("", "?? new.py")
    assert "-> 4 |     pass\n" in anchor.numbered
    (work.folder / "new.py").unlink()
    work.write(ODD, "def z():\n    pass\ndef a():\n    pass\ndef b():\n    pass\ndef c():\n    pass\n")
    work.commit()
    assert work.where(anchor) == f"{ODD}:6"


def test_a_deleted_line_has_its_code_and_follows_the_base_and_its_own_return(world, work):
    work.write("app.py", TEN.replace("line 7\n", ""))
    (work.folder / "gone.py").unlink()
    work.commit()
    anchor = work.anchor("app.py", -7)
    assert "->  7 | line 7" in anchor.numbered
    assert work.anchor("gone.py", 1).label == "gone.py:-1"
    world.commit({"app.py": "a\n" + TEN})
    work.git("rebase", "-q", "main")
    assert work.where(anchor) == "app.py:-8"
    work.write("app.py", "b\na\n" + TEN)
    assert work.where(anchor) == "app.py:9"


def test_a_branch_that_is_set_aside_is_read_with_its_uncommitted_work(work):
    work.write("app.py", "first\n" + TEN)
    before = work.anchor("app.py", 1)
    other = Worktree(work.tree.repository, work.tree.path, "cosd/ada-7", "main", 20_000, home="cosd/ada")
    Checkout(other).enter()
    assert (work.folder / "app.py").read_text() == TEN
    assert (work.anchor("app.py", 1), work.where(before)) == (before, "app.py:1")


def test_a_path_or_line_that_is_not_there_is_refused_with_a_next_step(work):
    work.write("app.py", "first\n" + TEN)
    work.write(".env", "SECRET=1\n")
    work.write("image.png", "\0\1")
    work.write("new.py", "x\n")
    (work.folder / "link").symlink_to(".env")
    for path, line, code, words in [
        ("app.py", 12, "not-found", "has 11 lines"),
        ("app.py", -11, "not-found", "had 10 lines"),
        ("app.py", -2, "invalid", "new number, 3"),
        ("new.py", -1, "not-found", "is new"),
        ("ap*.py", 1, "not-found", "repository's root"),
        (".env", 1, "not-found", "git ignores it"),
        ("image.png", 1, "invalid", "binary"),
        ("../app.py", 1, "invalid", "repository's root"),
    ]:
        with refused(code, words):
            work.anchor(path, line)
    with refused("stale", "changed since it was shown"):
        work.anchor("app.py", 1, "line 1")
    assert work.anchor("link", 1).excerpt == (".env",)
