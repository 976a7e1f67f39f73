"""The state of a room's open comments."""

from msgspec import Struct

from cosd.protocol.reviews import Anchor
from cosd.protocol.values import Who
from cosd.rules.room.core.model.feature import FeatureState


class Note(Struct, frozen=True):
    id: str
    """This is the id of the note's entry in the log."""
    by: Who
    text: str
    at: float


class CommentThread(Struct):
    id: str
    author: Who
    """The comment is on this member's changes."""
    branch: str
    """This is empty for a member with no worktree."""
    task: int
    """The author works on the branch in this task. 0 means any task that has no branch of its own."""
    writer: Who
    anchor: Anchor
    notes: list[Note] = []
    messages: list[str] = []
    """These messages took notes to the author. Those that have ended are dropped when another is added."""
    awaits_answer: bool = False
    """The author has not answered since the last of `messages` was sent."""

    @property
    def is_answered(self) -> bool:
        return self.notes[-1].by.id == self.author.id


class NoteBatch(Struct):
    """These notes about one branch wait to go from one party to one member, as one message."""

    sender: Who
    recipient: str
    task: int
    """The message belongs in this task. 0 stands for a new task."""
    hop: int
    due: float
    """Outside a round, the batch waits for further notes until this wall time."""
    notes: dict[str, list[Note]] = {}
    """The key is the comment's id."""


class Reviews(FeatureState):
    open: dict[str, CommentThread] = {}
    unsent: dict[str, NoteBatch] = {}
    """The key comes from `batch_key`."""
    begun: int = 0
    """The number of comments that the room has ever had, from which the next id is made."""

    def on_branch(self, member_id: str, branch: str) -> list[CommentThread]:
        return [each for each in self.open.values() if (each.author.id, each.branch) == (member_id, branch)]

    def is_unsent(self, thread: CommentThread) -> bool:
        """Return whether a note of this thread has yet to go to the author."""
        return any(
            thread.id in each.notes and each.recipient == thread.author.id for each in self.unsent.values()
        )


def batch_key(sender: str, recipient: str, thread: CommentThread) -> str:
    return f"{sender} {recipient} {thread.author.id} {thread.branch}"
