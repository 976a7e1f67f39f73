"""This module anchors a review comment to a line of a member's changes, and finds that line again later.

git follows a committed line from its commit. A line that was not committed, or that git reports as changed,
is looked for by its text and its neighbours, so nothing has to be written into the repository.
"""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping
from functools import cache, partial

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import SharedFolder
from cosd.protocol.ops.branches.reviews import FindLine
from cosd.protocol.reviews import Anchor, CommentList, CommentView, PlacedComment
from cosd.protocol.values import Worktree

from . import lines, shared_folder, submodules, task_branches
from .changes import naming_new_files
from .runner import Git
from .worktrees import Checkout

GIT_SECONDS = 30
NEIGHBOURS = 3
"""An excerpt has this many lines on each side of the comment's line."""
LINE_CHARS = 300


def find_line(op: FindLine, env: Mapping[str, str] | None = None) -> Anchor:
    """Return the anchor for a new comment, or refuse a path or a line that is not there."""
    with _open(op.worktree, op.shared, env) as files:
        return files.anchor(op.path, op.line, op.line_text)


def place(listed: CommentList) -> tuple[PlacedComment, ...]:
    """Return each comment with the place that its line has now, in the order of files and lines.

    If the files cannot be read, the comments count as outdated, since they must still be shown.
    """
    if not listed.comments:
        return ()
    try:
        with _open(listed.worktree, listed.shared, None) as files:
            placed = [files.place(comment) for comment in listed.comments]
    except CosdError:
        placed = [_as_written(comment) for comment in listed.comments]
    return tuple(sorted(placed, key=lambda each: (each.file, each.line)))


class _Files:
    """A member's files before its changes, and now."""

    def __init__(self, git: Git, since: str, tip: str, now: str) -> None:
        """`now` is a commit for a branch that is set aside, and is empty for the files on disk."""
        self._git = git
        self._since = since
        self._tip = tip
        self._now = now
        # Many comments share a file and a commit, so git is asked each question once.
        self._commit_of = cache(git.commit_of)
        self._read = cache(partial(lines.read, git))
        self._renamed = cache(partial(lines.renamed, git))
        self._compare = cache(partial(lines.compare, git))

    def anchor(self, typed: str, line: int, expected: str | None) -> Anchor:
        path = _relative(typed, self._git.folder)
        is_deleted = line < 0 or self._read(path, self._now) is None
        if is_deleted:  # The diff shows a renamed file's deleted lines under its new name.
            old_paths = {new: old for old, new in self._renamed(self._since, self._now).items()}
            path = old_paths.get(path, path)
        text = self._read(path, self._since if is_deleted else self._now)
        number = abs(line)
        self._check_line(path, number, text, is_deleted)
        assert text
        if expected is not None and text[number - 1] != expected.removesuffix("\r"):
            raise CosdError(Code.STALE, f"{path}:{line} has changed since it was shown. Read the diff again.")
        first = max(number - NEIGHBOURS, 1)
        excerpt = tuple(map(_cut, text[first - 1 : number + NEIGHBOURS]))
        if is_deleted:
            now = self._changes_to(path).position(number)
            if not now.is_changed:
                place = now.line if now.path == path else f"{now.path}:{now.line}"
                raise CosdError(
                    Code.INVALID,
                    f"The old line {number} of {path} was not deleted. Give its new number, {place}.",
                )
            return Anchor(path, number, excerpt, first, True, self._since, number)
        if self._tip:
            committed = self._compare(path, path, self._tip, self._now, reverse=True).position(number)
            if not committed.is_changed:
                return Anchor(path, number, excerpt, first, False, self._tip, committed.line)
        return Anchor(path, number, excerpt, first)

    def _changes_to(self, old_path: str) -> lines.FileDiff:
        """Return the member's changes to a file, which it may also have renamed."""
        new_path = self._renamed(self._since, self._now).get(old_path, old_path)
        return self._compare(old_path, new_path, self._since, self._now)

    def _check_line(self, path: str, number: int, text: list[str] | None, is_deleted: bool) -> None:
        if text is None and self._read(path, self._now) is not None:
            raise CosdError(Code.NOT_FOUND, f"{path} is new, so it has no deleted line. Leave out the minus.")
        if text is None:
            modules = submodules.declared(self._git, self._now or self._tip) if self._tip else {}
            if module := next((each for each in modules if path.startswith(f"{each}/")), None):
                raise CosdError(
                    Code.INVALID,
                    f"{path[:200]} is in the submodule {module}, which takes no comments. Send a message.",
                )
            raise CosdError(
                Code.NOT_FOUND,
                f"There is no file {path[:200]}, or git ignores it. Give a path from the repository's root, "
                "as the diff shows it.",
            )
        if not text:
            raise CosdError(Code.INVALID, f"{path} is empty or binary, so it has no lines. Send a message.")
        if number > len(text):
            problem = (
                f"{path} had {len(text):,} lines before the changes, so it had no line {number}. "
                "Take the number from the diff's old side."
                if is_deleted
                else f"{path} has {len(text):,} lines, so it has no line {number}. "
                "For a deleted line, give its old number with a minus before it."
            )
            raise CosdError(Code.NOT_FOUND, problem)

    def place(self, comment: CommentView) -> PlacedComment:
        anchor = comment.anchor
        if anchor.deleted:
            return self._place_deleted(comment)
        if anchor.commit and self._commit_of(anchor.commit):
            path = self._renamed(anchor.commit, self._now).get(anchor.file, anchor.file)
            now = self._compare(anchor.file, path, anchor.commit, self._now).position(anchor.line_in_commit)
            if not now.is_changed:
                return PlacedComment(comment, now.path, now.line)
            line = now.line
        else:
            path, line = self._present_path(anchor), anchor.line
        text = self._read(path, self._now) or []
        if found := _search(anchor, text, line):
            return PlacedComment(comment, path, found)
        return PlacedComment(comment, path, max(min(line, len(text)), 1), outdated=True)

    def _place_deleted(self, comment: CommentView) -> PlacedComment:
        """The base may have moved since, and the member may have put the line back."""
        anchor = comment.anchor
        before = lines.Position(anchor.file, anchor.line, is_changed=False)
        if anchor.commit != self._since:
            if not self._commit_of(anchor.commit):
                return _as_written(comment)
            path = self._renamed(anchor.commit, self._since).get(anchor.file, anchor.file)
            before = self._compare(anchor.file, path, anchor.commit, self._since).position(anchor.line)
        if before.is_changed:
            return PlacedComment(comment, before.path, before.line, deleted=True, outdated=True)
        now = self._changes_to(before.path).position(before.line)
        if now.is_changed:
            return PlacedComment(comment, now.path, before.line, deleted=True)
        return PlacedComment(comment, now.path, now.line)

    def _present_path(self, anchor: Anchor) -> str:
        """Find the file of a line that no commit is known to have. git cannot see a new file's renaming."""
        if self._read(anchor.file, self._now) is not None:
            return anchor.file
        if renamed := self._renamed(self._since, self._now).get(anchor.file):
            return renamed
        ends = filter(None, (self._since, self._now))
        wanted = f"-S{anchor.excerpt[anchor.line - anchor.first_line]}"
        options = ("--name-only", "--no-renames", "--no-textconv", "--diff-filter=A")
        added = self._git.names("diff", *options, wanted, *ends, "--") if wanted != "-S" else ()
        matching = (each for each in added if _search(anchor, self._read(each, self._now) or [], anchor.line))
        return next(matching, anchor.file)


@contextlib.contextmanager
def _open(
    tree: Worktree | None, shared: SharedFolder | None, env: Mapping[str, str] | None
) -> Iterator[_Files]:
    """Open the files that the member's diff compares."""
    if tree:
        git = Git(tree.path, env).within(GIT_SECONDS)
        changes = Checkout(tree, env, seconds=GIT_SECONDS).changes(patch=False)
        if task_branches.is_set_aside(git, tree):
            now = task_branches.set_aside_work(git, tree.branch) or changes.tip
            yield _Files(git, changes.since, changes.tip, now)
            return
    else:
        assert shared
        git = Git(shared_folder.root_of(shared), env).within(GIT_SECONDS)
        changes = shared_folder.changes_in(shared, patch=False, seconds=GIT_SECONDS)
    with naming_new_files(git) as copied:
        yield _Files(copied, changes.since, git.commit_of("HEAD"), "")


def _search(anchor: Anchor, text: list[str], near: int) -> int:
    """Return the number of the line that best matches an anchor, or 0 if no line does.

    A line such as `}` occurs many times, so a match needs its neighbours too, unless its text is unique.
    """
    index = anchor.line - anchor.first_line
    excerpt = [each.strip() for each in anchor.excerpt]
    stripped = [_cut(each).strip() for each in text]

    def neighbours(number: int) -> int:
        others = ((number - 1 - index + n, each) for n, each in enumerate(excerpt) if each and n != index)
        return sum(0 <= at < len(stripped) and stripped[at] == each for at, each in others)

    matches = [number for number, each in enumerate(stripped, 1) if each == excerpt[index]]
    best = max(matches, key=lambda number: (neighbours(number), -abs(number - near)), default=0)
    is_unique = len(matches) == 1 and excerpt.count(excerpt[index]) == 1
    return best if best and (is_unique or neighbours(best) >= 2) else 0


def _as_written(comment: CommentView) -> PlacedComment:
    anchor = comment.anchor
    return PlacedComment(comment, anchor.file, anchor.line, anchor.deleted, outdated=True)


def _cut(line: str) -> str:
    return line if len(line) <= LINE_CHARS else f"{line[: LINE_CHARS - 1]}…"


def _relative(typed: str, root: str) -> str:
    path = posixpath.normpath(typed.removeprefix(f"{root}/"))
    if posixpath.isabs(path) or path.split("/")[0] in (".", "..") or "\0" in path:
        raise CosdError(Code.INVALID, "Give a file's path from the repository's root, as src/app.py.")
    return path
