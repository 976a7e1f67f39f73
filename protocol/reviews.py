"""These types describe review comments on a member's changes."""

from .fleet import SharedFolder
from .values import Value, View, Worktree

COMMENT_CHARS = 4_000
"""This limits a comment, and each later note in its thread."""
OPEN_COMMENTS = 500
"""One room may have this many open comments."""
QUIET_SECONDS = 15
"""Comments that are written outside a round wait this long for further comments."""


class Anchor(Value, frozen=True):
    """An anchor says which line a comment was written on, with enough detail to find the line again."""

    file: str
    line: int
    """The line had this number when the comment was written."""
    excerpt: tuple[str, ...]
    """This is the line with its neighbours. A long line is cut."""
    first_line: int
    """This is the number of the excerpt's first line."""
    deleted: bool = False
    """The changes delete the line, so the numbers are those of the file before the changes."""
    commit: str = ""
    """This commit has the line. It is empty if the line was not committed."""
    line_in_commit: int = 0

    @property
    def label(self) -> str:
        return f"{self.file}:{-self.line if self.deleted else self.line}"

    @property
    def numbered(self) -> str:
        """Return the excerpt with its line numbers, and an arrow at the line of the comment."""
        width = len(str(self.first_line + len(self.excerpt) - 1))
        return "\n".join(
            f"{'->' if number == self.line else '  '} {number:>{width}} | {text}".rstrip()
            for number, text in enumerate(self.excerpt, self.first_line)
        )


class NoteView(View, frozen=True):
    by: str
    text: str
    at: float


class CommentView(View, frozen=True):
    id: str
    member: str
    """The comment is on this member's changes."""
    branch: str
    """This is empty for a member with no worktree."""
    writer: str
    anchor: Anchor
    notes: tuple[NoteView, ...]
    """The first note is the comment itself. The others are answers and follow-ups, oldest first."""
    state: str
    """This is `unsent`, `sent`, `answered` or `resolved`."""
    removed: bool = False
    """The member was removed, and a present member may have its name."""


class CommentList(View, frozen=True):
    """These are the open comments on one member's changes. The caller runs git to find their lines."""

    member: str
    comments: tuple[CommentView, ...]
    worktree: Worktree | None = None
    shared: SharedFolder | None = None


class PlacedComment(View, frozen=True):
    """This is a comment with the place that its line has now."""

    comment: CommentView
    file: str
    line: int
    deleted: bool = False
    """The line is deleted, so `line` counts the lines of the file before the changes."""
    outdated: bool = False
    """The line has been changed or removed since, so `line` is only the nearest place."""

    @property
    def label(self) -> str:
        return f"{self.file}:{-self.line if self.deleted else self.line}"
