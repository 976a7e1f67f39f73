"""What the journal stores of ChatStore, and of the owner's standing chat."""

from typing import Literal

from .chats import ChatOutcome, ChatView, Escalation, Facts, Group, Heard, Inquiry, Post, Posted, Response
from .events import Event

JobKind = Literal["make", "post", "fetch", "check", "dissolve"]


class PolicyChanged(Event, frozen=True):
    auto: bool
    retention_hours: float


class ChannelConnected(Event, frozen=True):
    """What was written before now may have been missed."""

    channel: str


class FolderUsed(Event, frozen=True):
    folder: str
    channel: str
    trusted: bool


class FileSkipped(Event, frozen=True):
    folder: str
    id: str
    problem: str
    """Empty once it is mended or gone."""


class ChatOpened(Event, frozen=True):
    key: str
    id: str
    channel: str
    facts: Facts
    allowed: bool
    folder: str | None = None
    template: str = ""
    """Its file's text, but for the facts."""
    inquiry: Inquiry | None = None
    room: str | None = None


class ChatAllowed(Event, frozen=True):
    key: str


class ChatAmended(Event, frozen=True):
    """By an edit of its file."""

    key: str
    facts: Facts


class TryWanted(Event, frozen=True):
    key: str


class JobOrdered(Event, frozen=True):
    key: str
    job: JobKind
    name: str = ""
    """The group's, as the service takes it."""
    post: Post | None = None


class JobFailed(Event, frozen=True):
    key: str
    error: str
    pause: float


class GroupMade(Event, frozen=True):
    key: str
    group: Group


class QuestionPosted(Event, frozen=True):
    key: str
    posted: Posted


class ChatActivated(Event, frozen=True):
    key: str


class HeardEarly(Event, frozen=True):
    """It waits for the history, in which an earlier answer may be."""

    key: str
    heard: Heard


class CaughtUp(Event, frozen=True):
    key: str
    connection: int


class ChatAnswered(Event, frozen=True):
    key: str
    response: Response
    message: str = ""


class NoteOrdered(Event, frozen=True):
    key: str
    post: Post
    to: str = ""


class DeadlineCame(Event, frozen=True):
    key: str
    until: float


class ChatEnded(Event, frozen=True):
    key: str
    outcome: ChatOutcome
    reason: str
    dissolve: bool


class AskerTold(Event, frozen=True):
    key: str
    view: ChatView
    responder: str


class GroupDissolved(Event, frozen=True):
    key: str


class SearchAbandoned(Event, frozen=True):
    """For a group that may never have been made."""

    key: str


class FileSeen(Event, frozen=True):
    key: str
    text: str
    facts: Facts


class FileOrdered(Event, frozen=True):
    key: str
    text: str | None
    """None removes it."""


class FileWritten(Event, frozen=True):
    key: str


class FileNotWritten(Event, frozen=True):
    key: str


class FileStuck(Event, frozen=True):
    key: str
    problem: str
    pause: float | None = None


class FileLost(Event, frozen=True):
    key: str


class ChatForgotten(Event, frozen=True):
    key: str
    view: ChatView


# Escalation


class PhoneChanged(Event, frozen=True):
    """A new standing chat begins, unless only the delay is different."""

    escalation: Escalation | None
    key: str


class PhoneDue(Event, frozen=True):
    wall: float | None


class PhoneOrdered(Event, frozen=True):
    job: Literal["make", "fetch"]


class PhoneFailed(Event, frozen=True):
    error: str
    pause: float
    code: str = ""
    """The ask that could not be posted."""


class PhoneRested(Event, frozen=True):
    pass


class PhoneMade(Event, frozen=True):
    group: str


class AskEscalated(Event, frozen=True):
    code: str
    post: Post


class AskShown(Event, frozen=True):
    code: str
    posted: Posted


class AskDropped(Event, frozen=True):
    code: str


class PhoneNoted(Event, frozen=True):
    post: Post


class PhoneBuffered(Event, frozen=True):
    heard: Heard


class PhoneCaughtUp(Event, frozen=True):
    connection: int
    fetched: bool


class PhoneHeard(Event, frozen=True):
    heard: Heard
    by_owner: bool


class PhoneAnswered(Event, frozen=True):
    code: str
    answer: str


class ChiefAddressed(Event, frozen=True):
    text: str


class PhoneAnswerRefused(Event, frozen=True):
    code: str


class StatusWanted(Event, frozen=True):
    rooms: tuple[str, ...]


class RoomSummarized(Event, frozen=True):
    line: str


class StatusGiven(Event, frozen=True):
    pass
