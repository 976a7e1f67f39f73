"""What the journal stores of hooked sessions."""

from typing import Literal

from .events import Event
from .orders import Briefing, RoundOrder
from .sessions import HookReply, Seat, SessionKind, Standing, Whereabouts
from .threads import HelpNews, HelpRequest
from .values import RoundResult, Trust

Turn = Literal["idle", "working", "waiting"]


class SessionEvent(Event, frozen=True):
    session: str


class SessionSeen(SessionEvent, frozen=True):
    """It is new, or resumed, or goes on under another id of its agent's."""

    kind: SessionKind
    agent: str
    native: str
    where: Whereabouts
    cwd: str
    transcript: str
    inbox: str
    attended: bool
    at: float
    lent: Seat | None = None


class SessionNamed(SessionEvent, frozen=True):
    title: str
    alias: str = ""


class TurnMoved(SessionEvent, frozen=True):
    turn: Turn
    at: float
    summary: str = ""
    failure: str = ""
    interrupted: bool = False
    background_work: bool = False


class SessionEnded(SessionEvent, frozen=True):
    reason: str


class SessionForgotten(SessionEvent, frozen=True):
    pass


class JoinWanted(SessionEvent, frozen=True):
    room: str
    name: str


class RoomFound(SessionEvent, frozen=True):
    room: str


class SessionSeated(SessionEvent, frozen=True):
    seat: Seat
    briefing: Briefing


class SessionUnseated(SessionEvent, frozen=True):
    reason: str
    tell_room: bool


class StandingTold(SessionEvent, frozen=True):
    standing: Standing


class ContextLost(SessionEvent, frozen=True):
    pass


class SessionBriefed(SessionEvent, frozen=True):
    pass


class ParcelQueued(SessionEvent, frozen=True):
    parcel: str
    order: RoundOrder | None = None
    help: HelpRequest | None = None
    note: str = ""
    follows: str = ""
    """The work whose result it asks for, since that work's background tasks have ended."""
    ask: str = ""
    """The words in which it asks."""


class ParcelPushed(SessionEvent, frozen=True):
    text: str


class ParcelBounced(SessionEvent, frozen=True):
    """The push failed, or went unnoticed."""

    reason: str
    still_out: bool = False
    """It is in the agent's own queue, and must not be given a second way."""


class ParcelTaken(SessionEvent, frozen=True):
    pass


class ParcelEnded(SessionEvent, frozen=True):
    parcel: str
    result: RoundResult | None = None
    news: HelpNews | None = None


class PromptShown(SessionEvent, frozen=True):
    code: str
    tool: str
    fingerprint: str
    at: float


class PromptEnded(SessionEvent, frozen=True):
    code: str
    reply: HookReply | None = None


class SessionAppointed(SessionEvent, frozen=True):
    persona: str
    former_room: str


class SessionRelieved(SessionEvent, frozen=True):
    reason: str


class TurnTrusted(SessionEvent, frozen=True):
    turn: str
    trust: Trust | None
    text: str = ""
    """The prompt, while it is being found out who typed it."""


class PromptVerified(SessionEvent, frozen=True):
    turn: str
    text: str


class AttentionChanged(SessionEvent, frozen=True):
    """Why a member's terminal needs the owner. With neither a code nor a time, the owner has seen it."""

    reason: str = ""
    code: str = ""
    due: float | None = None
    """When its ask is to be raised."""


# Background tasks. `work` is the id of a room's message, or names one turn of a help thread.


class TaskStarted(SessionEvent, frozen=True):
    task: str
    description: str
    work: str = ""
    """Empty for a task of the owner's own."""
    parent: str = ""
    """The subagent that started it."""


class TasksTold(SessionEvent, frozen=True):
    """The model has heard that these have ended."""

    tasks: tuple[str, ...]


class TasksListed(SessionEvent, frozen=True):
    """These still run, and no other."""

    running: tuple[str, ...]


class WaitBegan(SessionEvent, frozen=True):
    work: str
    reply: str
    round: str = ""
    help: HelpRequest | None = None
    due: float | None = None


class WaitResumed(SessionEvent, frozen=True):
    """The running turn is for this work alone. If it is empty, something else has been said in the turn."""

    work: str


class WaitReplied(SessionEvent, frozen=True):
    """A turn for this work has ended, and more of its tasks are open."""

    work: str
    reply: str


class WaitEnded(SessionEvent, frozen=True):
    work: str
    result: RoundResult | None = None
    news: HelpNews | None = None
