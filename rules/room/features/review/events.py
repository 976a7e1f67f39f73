"""The events of review comments."""

from cosd.protocol.events.base import Event
from cosd.protocol.reviews import Anchor
from cosd.protocol.values import Value, Who


class Dispatch(Value, frozen=True):
    """This says where a note is to go. `NoteBatch` explains the fields."""

    recipient: str
    task: int
    hop: int
    due: float


class CommentOpened(Event, frozen=True, tag="CommentOpened"):
    id: str
    by: Who
    author: Who
    branch: str
    anchor: Anchor
    text: str
    dispatch: Dispatch


class CommentNoted(Event, frozen=True, tag="CommentNoted"):
    """The author answered a comment, or its writer or the owner followed it up."""

    id: str
    by: Who
    to: Who
    text: str
    dispatch: Dispatch | None
    """This is None if the note is for the owner, who reads it in the log."""


class CommentRequeued(Event, frozen=True, tag="CommentRequeued"):
    """The owner sends a comment's latest note again, because its message ended without an answer."""

    id: str
    dispatch: Dispatch


class CommentsSent(Event, frozen=True, tag="CommentsSent"):
    key: str
    """This batch has gone out."""
    message: str
    """This is empty if the recipient is told with its next message."""
    notes: tuple[str, ...]
    """These are the log ids of the notes that the message repeats."""


class CommentResolved(Event, frozen=True, tag="CommentResolved"):
    id: str
    by: Who
    text: str = ""
