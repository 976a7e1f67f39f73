"""This module follows a line of a file from one version of a repository to another."""

import re
from typing import NamedTuple

from .runner import Git

_PLAIN = ("--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short")
_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class Position(NamedTuple):
    path: str
    line: int
    is_changed: bool
    """The line was changed or removed, so this is only the nearest place."""


class _Hunk(NamedTuple):
    old: int
    new: int
    """`old` and `new` are the numbers of the hunk's first line on each side."""
    lines: list[str]


class FileDiff(NamedTuple):
    """This is how one file differs between two versions. `path` is its path in the second."""

    path: str
    hunks: list[_Hunk]

    def position(self, line: int) -> Position:
        """Return where a line of the first version is in the second."""
        return Position(self.path, *_through(self.hunks, line))


def follow(git: Git, path: str, line: int, old_commit: str, new_commit: str) -> tuple[str, int] | None:
    """Return the path and number that a line of `old_commit` has in `new_commit`, or None if it was changed.

    The commits need not be related, as after a rebase. A commit that the repository lacks also gives None.
    """
    if not (git.commit_of(old_commit) and git.commit_of(new_commit)):
        return None
    if not 0 < line <= len(read(git, path, old_commit) or ()):
        return None
    new_path = renamed(git, old_commit, new_commit).get(path, path)
    now = compare(git, path, new_path, old_commit, new_commit).position(line)
    return None if now.is_changed else (now.path, now.line)


def compare(git: Git, old_path: str, new_path: str, old: str, new: str, *, reverse: bool = False) -> FileDiff:
    """Compare a file of the commit `old` with one of `new`. An empty `new` means the checkout's files.

    The two paths differ only for a file that `renamed` has found.
    """
    ends = (old, new) if new else (old,)
    options = ("--text", "--find-renames", "--unified=0", *(["-R"] if reverse else []))
    paths = [f":(literal){each}" for each in dict.fromkeys((old_path, new_path))]
    patch = git("diff", *_PLAIN, *options, *ends, "--", *paths)
    return FileDiff(old_path if reverse else new_path, _hunks(patch))


def renamed(git: Git, old: str, new: str) -> dict[str, str]:
    """Return the new path of each file that was renamed, by its old path. `compare` explains `new`."""
    ends = (old, new) if new else (old,)
    fields = git.names("diff", "--find-renames", "--diff-filter=R", "--name-status", *ends, "--")
    return dict(zip(fields[1::3], fields[2::3], strict=True))


def read(git: Git, path: str, commit: str) -> list[str] | None:
    """Return a file's lines as a diff shows them, or None if there is no such file. A binary file has none.

    An empty `commit` stands for the checkout's files. Asking git keeps out ignored files and links' targets.
    """
    empty_tree = git("hash-object", "-t", "tree", "--stdin")
    ends = (empty_tree, commit) if commit else (empty_tree,)
    only = ("--", f":(literal){path}")
    if git.names("diff", "--name-only", *ends, *only) != (path,):
        return None
    hunks = _hunks(git("diff", *_PLAIN, *ends, *only))
    return [text[1:].removesuffix("\r") for hunk in hunks for text in hunk.lines]


def _hunks(patch: str) -> list[_Hunk]:
    """Parse a patch. Lines are counted, since a file's text can look like a header."""
    hunks: list[_Hunk] = []
    old_left = new_left = 0
    for text in patch.split("\n"):
        if text.startswith("\\"):
            continue
        if old_left or new_left:
            text = text or " "  # With diff.suppressBlankEmpty, an empty line of context has no prefix.
            hunks[-1].lines.append(text)
            old_left -= text[0] != "+"
            new_left -= text[0] != "-"
        elif header := _HUNK.match(text):
            old, old_left, new, new_left = (int(each or 1) for each in header.groups())
            # A side with no lines is numbered by the line before it.
            hunks.append(_Hunk(old + (not old_left), new + (not new_left), []))
    return hunks


def _through(hunks: list[_Hunk], line: int) -> tuple[int, bool]:
    """Return a line's number after these hunks, and whether they change the line."""
    shift = 0
    for old, new, lines in hunks:
        if line < old:
            break
        start = old
        for text in lines:
            if text[0] == "-" and old == line:
                added = sum(each[0] == "+" for each in lines)
                return new + min(line - start, max(added - 1, 0)), True
            if text[0] == " " and old == line:
                return new, False
            old += text[0] != "+"
            new += text[0] != "-"
        shift = new - old
    return line + shift, False
