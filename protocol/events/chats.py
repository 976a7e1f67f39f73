"""These are the events of ChatStore, and of the Escalator's standing chat with the owner."""

from typing import Literal

from cosd.protocol.chats import (
    ChatOutcome,
    ChatView,
    Escalation,
    Facts,
    Group,
    Heard,
    Inquiry,
    Post,
    Posted,
    Response,
)

from .base import Event

JobKind = Literal["make", "post", "fetch", "check", "dissolve"]


class PolicyChanged(Event, frozen=True, tag="PolicyChanged"):
    auto: bool
    retention_hours: float


class ChannelConnected(Event, frozen=True, tag="ChannelConnected"):
    """A channel has connected. Messages that were written before now may have been missed."""

    channel: str


class FolderUsed(Event, frozen=True, tag="FolderUsed"):
    folder: str
    channel: str
    trusted: bool


class FileSkipped(Event, frozen=True, tag="FileSkipped"):
    folder: str
    id: str
    problem: str
    """The problem is empty once the file is mended or gone."""


class ChatOpened(Event, frozen=True, tag="ChatOpened"):
    key: str
    id: str
    channel: str
    facts: Facts
    allowed: bool
    folder: str | None = None
    template: str = ""
    """This is the JSON of the chat's file, without the fields that `facts` holds."""
    inquiry: Inquiry | None = None
    room: str | None = None
    fallback: bool = False
    """The chat is on the local channel only because no other was chosen or installed."""


class ChatAllowed(Event, frozen=True, tag="ChatAllowed"):
    key: str


class ChatAmended(Event, frozen=True, tag="ChatAmended"):
    """An edit of the chat's file has changed the chat."""

    key: str
    facts: Facts


class TryWanted(Event, frozen=True, tag="TryWanted"):
    key: str


class JobOrdered(Event, frozen=True, tag="JobOrdered"):
    key: str
    job: JobKind
    name: str = ""
    """This is the group's name, in the form that the service accepts."""
    post: Post | None = None


class JobFailed(Event, frozen=True, tag="JobFailed"):
    key: str
    error: str
    pause: float


class GroupMade(Event, frozen=True, tag="GroupMade"):
    key: str
    group: Group


class QuestionPosted(Event, frozen=True, tag="QuestionPosted"):
    key: str
    posted: Posted


class ChatActivated(Event, frozen=True, tag="ChatActivated"):
    key: str


class HeardEarly(Event, frozen=True, tag="HeardEarly"):
    """This message waits until the group's history is fetched, which may hold an earlier answer."""

    key: str
    heard: Heard


class CaughtUp(Event, frozen=True, tag="CaughtUp"):
    key: str
    connection: int


class ChatAnswered(Event, frozen=True, tag="ChatAnswered"):
    key: str
    response: Response
    message: str = ""


class NoteOrdered(Event, frozen=True, tag="NoteOrdered"):
    key: str
    post: Post
    to: str = ""


class DeadlineCame(Event, frozen=True, tag="DeadlineCame"):
    key: str
    until: float


class ChatEnded(Event, frozen=True, tag="ChatEnded"):
    key: str
    outcome: ChatOutcome
    reason: str
    dissolve: bool


class AskerTold(Event, frozen=True, tag="AskerTold"):
    key: str
    view: ChatView
    responder: str


class GroupDissolved(Event, frozen=True, tag="GroupDissolved"):
    key: str


class SearchAbandoned(Event, frozen=True, tag="SearchAbandoned"):
    """cosd has stopped searching for a group to dissolve, which may never have been made."""

    key: str


class FileSeen(Event, frozen=True, tag="FileSeen"):
    key: str
    text: str
    facts: Facts


class FileOrdered(Event, frozen=True, tag="FileOrdered"):
    key: str
    text: str | None
    """The text is None if the file is to be removed."""


class FileWritten(Event, frozen=True, tag="FileWritten"):
    key: str


class FileNotWritten(Event, frozen=True, tag="FileNotWritten"):
    key: str


class FileStuck(Event, frozen=True, tag="FileStuck"):
    key: str
    problem: str
    pause: float | None = None


class FileLost(Event, frozen=True, tag="FileLost"):
    key: str


class ChatForgotten(Event, frozen=True, tag="ChatForgotten"):
    key: str
    view: ChatView


# Escalation


class PhoneChanged(Event, frozen=True, tag="PhoneChanged"):
    """The escalation settings or the standing chat have changed. A new `key` begins a new chat."""

    escalation: Escalation | None
    key: str


class PhoneDue(Event, frozen=True, tag="PhoneDue"):
    wall: float | None


class PhoneOrdered(Event, frozen=True, tag="PhoneOrdered"):
    job: Literal["make", "fetch"]


class PhoneFailed(Event, frozen=True, tag="PhoneFailed"):
    error: str
    pause: float
    code: str = ""
    """This is the code of the ask that could not be posted."""


class PhoneRested(Event, frozen=True, tag="PhoneRested"):
    pass


class PhoneMade(Event, frozen=True, tag="PhoneMade"):
    group: str


class AskEscalated(Event, frozen=True, tag="AskEscalated"):
    code: str
    post: Post


class AskShown(Event, frozen=True, tag="AskShown"):
    code: str
    posted: Posted


class AskWithheld(Event, frozen=True, tag="AskWithheld"):
    """The service refused an ask's text, so the ask is posted without its text from now on."""

    code: str


class AskDropped(Event, frozen=True, tag="AskDropped"):
    code: str


class PhoneNoted(Event, frozen=True, tag="PhoneNoted"):
    post: Post


class PhoneBuffered(Event, frozen=True, tag="PhoneBuffered"):
    heard: Heard


class PhoneCaughtUp(Event, frozen=True, tag="PhoneCaughtUp"):
    connection: int
    fetched: bool


class PhoneHeard(Event, frozen=True, tag="PhoneHeard"):
    heard: Heard
    by_owner: bool


class PhoneAnswered(Event, frozen=True, tag="PhoneAnswered"):
    code: str
    answer: str


class ChiefAddressed(Event, frozen=True, tag="ChiefAddressed"):
    text: str


class PhoneAnswerRefused(Event, frozen=True, tag="PhoneAnswerRefused"):
    code: str


class StatusWanted(Event, frozen=True, tag="StatusWanted"):
    rooms: tuple[str, ...]


class RoomSummarized(Event, frozen=True, tag="RoomSummarized"):
    line: str


class StatusGiven(Event, frozen=True, tag="StatusGiven"):
    pass
