"""These types describe a member's work: what its tools returned, its diffs, to-do lists, thinking and images.

Work is kept beside the journal, where it can expire. The kinds and states are plain strings, so that a later
release can add some.
"""

from .values import Value, View

OUTPUT = "output"
"""What a tool call returned, or what a command member wrote to stderr."""
DIFF = "diff"
"""The unified diff of one edit. The title is the file's path."""
TODO = "todo"
"""The agent's whole to-do list, with one line for each entry. A line begins with one of `TODO_MARKS`."""
THINKING = "thinking"
SUBAGENT = "subagent"
"""What a subagent said, or returned to the agent that started it."""
IMAGE = "image"
"""An image in a message or in a tool's result. It has no preview."""
MARK = "mark"
"""Something was not kept, and the title says what. A mark has no content."""

RUNNING, COMPLETED, FAILED = "running", "completed", "failed"
UNFINISHED = "unfinished"
"""The round or the agent's process ended, and the agent had not said how the call ended."""
REFUSED, CANCELLED = "refused", "cancelled"
"""The call was denied permission, or was interrupted. Agents report both as failures, which they are not."""
ENDINGS = (COMPLETED, FAILED, REFUSED, CANCELLED)

TODO_MARKS = {"pending": "[ ]", "in_progress": "[>]", "completed": "[x]", "cancelled": "[-]"}

EXPIRED, EVICTED, PRUNED, FORGOTTEN, LOST = "expired", "evicted", "pruned", "forgotten", "lost"

WHY_GONE = {
    EXPIRED: "it has expired",
    EVICTED: "it made room for newer work",
    PRUNED: "it was removed by `cos prune`",
    FORGOTTEN: "it was removed by `cos forget`",
    LOST: "its file is missing or damaged",
}
"""This maps each value of `WorkItem.gone` to a clause for people."""


class WorkItem(View, frozen=True):
    """An item is one piece of a member's work, with a preview of its content."""

    id: str
    """Ids look like w12, and grow in the order in which the items began."""
    member: str
    kind: str
    """This is output, diff, todo, thinking, subagent, image or mark."""
    after: int
    """The item follows the timeline's entry with this number (12 for m12), and precedes any later entry."""
    at: float
    call: str
    """The item belongs to the member's latest tool entry, up to `after`, that has this `call`."""
    title: str
    status: str
    """This is running, completed, failed (as with any non-zero exit status), refused, cancelled or
    unfinished."""
    exit_status: int | None
    media_type: str
    size: int
    """This many bytes are kept, which `room.work_content` returns."""
    omitted: int
    """This many more bytes were cut from the middle. A line in the content marks the place."""
    lines: int
    """The content had this many lines before any cut."""
    preview: str
    """This is the whole text if it is short, and otherwise its start and its end around a mark."""
    is_preview_whole: bool
    gone: str
    """If the content is no longer kept, this is expired, evicted, pruned, forgotten or lost."""
    is_cut_by_agent: bool = False
    """The agent sent only a part of the output. `size`, `omitted` and `lines` describe that part."""

    @property
    def position(self) -> tuple[int, int]:
        """Sort by this, and give the entry m12 the position (12, 0)."""
        return self.after, int(self.id[1:])


class WorkPage(View, frozen=True):
    items: tuple[WorkItem, ...]
    """The items are in the timeline's order."""
    cursor: int
    """Pass this as `since` to get the next page, or later the items that are new or have changed."""
    more: bool


class WorkContent(View, frozen=True):
    item: WorkItem
    text: str
    """This is one page of a text, which begins and ends between characters."""
    data: bytes
    """This is one page of an image."""
    next: int | None
    """This is the `offset` of the next page, or None after the last page."""


class WorkHeader(Value, frozen=True):
    """A bridge describes one revision of an item with this."""

    key: str
    """The bridge chooses a key that no other item has."""
    revision: int
    member: str
    """This is the member's present name."""
    kind: str
    round: str = ""
    call: str = ""
    title: str = ""
    status: str = COMPLETED
    exit_status: int | None = None
    media_type: str = "text/plain"
    total: int = 0
    """The content had this many bytes before any cut."""
    lines: int = 0
    is_cut_by_agent: bool = False


def is_text(media_type: str) -> bool:
    return media_type.startswith("text/")


def cut_mark(omitted: int) -> str:
    """Return the line that stands for the middle of a text."""
    return f"\n[cosd: {omitted:,} bytes are left out here.]\n"
