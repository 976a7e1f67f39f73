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
