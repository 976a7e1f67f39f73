"""These are the events of the sessions that run cosd's hooks.

A field called `parcel` holds the id of a pending delivery, which is text that waits to enter a session.
"""

from typing import Literal

from cosd.protocol.orders import Briefing, RoundOrder
from cosd.protocol.sessions import HookReply, Seat, SessionKind, TerminalLocation, TerminalStatus
from cosd.protocol.threads import HelpNews, HelpRequest
from cosd.protocol.values import RoundResult, Trust

from .base import Event

Turn = Literal["idle", "working", "waiting"]


class SessionEvent(Event, frozen=True, tag="SessionEvent"):
    session: str


class SessionSeen(SessionEvent, frozen=True, tag="SessionSeen"):
    """The session is new, or was resumed, or goes on under another id of its agent's."""

    kind: SessionKind
    agent: str
    native: str
    where: TerminalLocation
    cwd: str
    transcript: str
    inbox: str
    attended: bool
    at: float
    lent: Seat | None = None


class SessionNamed(SessionEvent, frozen=True, tag="SessionNamed"):
    title: str
    alias: str = ""


class TurnMoved(SessionEvent, frozen=True, tag="TurnMoved"):
    turn: Turn
    at: float
    summary: str = ""
    failure: str = ""
    interrupted: bool = False
    background_work: bool = False


class SessionEnded(SessionEvent, frozen=True, tag="SessionEnded"):
    reason: str


class SessionForgotten(SessionEvent, frozen=True, tag="SessionForgotten"):
    pass


class JoinWanted(SessionEvent, frozen=True, tag="JoinWanted"):
    room: str
    name: str


class RoomFound(SessionEvent, frozen=True, tag="RoomFound"):
    room: str


class SessionJoinedRoom(SessionEvent, frozen=True, tag="SessionSeated"):
    seat: Seat
    briefing: Briefing


class SessionLeftRoom(SessionEvent, frozen=True, tag="SessionUnseated"):
    reason: str
    tell_room: bool


class TerminalStatusReported(SessionEvent, frozen=True, tag="StandingTold"):
    standing: TerminalStatus


class ContextLost(SessionEvent, frozen=True, tag="ContextLost"):
    pass


class InboxHoldChanged(SessionEvent, frozen=True, tag="InboxHoldChanged"):
    """The session has begun or ceased to hold the messages in its inbox for the owner's approval."""

    holds: bool


class SessionBriefed(SessionEvent, frozen=True, tag="SessionBriefed"):
    pass


class PendingDeliveryQueued(SessionEvent, frozen=True, tag="ParcelQueued"):
    parcel: str
    order: RoundOrder | None = None
    help: HelpRequest | None = None
    note: str = ""
    follows: str = ""
    """The delivery asks for the result of this work, whose background tasks have ended."""
    ask: str = ""
    """The delivery asks for that result in these words."""


class PendingDeliveryPushed(SessionEvent, frozen=True, tag="ParcelPushed"):
    text: str


class PendingDeliveryBounced(SessionEvent, frozen=True, tag="ParcelBounced"):
    """Pushing the delivery into the session failed, or the session did not react."""

    reason: str
    still_out: bool = False
    """The delivery is in the agent's own queue, and must not be given a second way."""


class PendingDeliveryTaken(SessionEvent, frozen=True, tag="ParcelTaken"):
    pass


class PendingDeliveryEnded(SessionEvent, frozen=True, tag="ParcelEnded"):
    parcel: str
    result: RoundResult | None = None
    news: HelpNews | None = None


class PromptShown(SessionEvent, frozen=True, tag="PromptShown"):
    code: str
    tool: str
    fingerprint: str
    at: float


class PromptEnded(SessionEvent, frozen=True, tag="PromptEnded"):
    code: str
    reply: HookReply | None = None


class SessionAppointed(SessionEvent, frozen=True, tag="SessionAppointed"):
    persona: str
    former_room: str


class SessionRelieved(SessionEvent, frozen=True, tag="SessionRelieved"):
    reason: str


class TurnTrusted(SessionEvent, frozen=True, tag="TurnTrusted"):
    turn: str
    trust: Trust | None
    text: str = ""
    """This holds the prompt while cosd checks who typed it."""


class PromptVerified(SessionEvent, frozen=True, tag="PromptVerified"):
    turn: str
    text: str


class AttentionChanged(SessionEvent, frozen=True, tag="AttentionChanged"):
    """A member's terminal needs the owner. With neither a code nor a time, the owner has seen it."""

    reason: str = ""
    code: str = ""
    due: float | None = None
    """The ask is to be raised at this time."""


# Background tasks. `work` is the id of a room's message, or names one turn of a help thread.


class TaskStarted(SessionEvent, frozen=True, tag="TaskStarted"):
    task: str
    description: str
    work: str = ""
    """This is empty for a task of the owner's own."""
    parent: str = ""
    """This subagent started the task."""


class TasksTold(SessionEvent, frozen=True, tag="TasksTold"):
    """The model has heard that these tasks have ended."""

    tasks: tuple[str, ...]


class TasksListed(SessionEvent, frozen=True, tag="TasksListed"):
    """Exactly these tasks still run."""

    running: tuple[str, ...]


class WaitBegan(SessionEvent, frozen=True, tag="WaitBegan"):
    work: str
    reply: str
    round: str = ""
    help: HelpRequest | None = None
    due: float | None = None


class WaitResumed(SessionEvent, frozen=True, tag="WaitResumed"):
    """The running turn is for this work alone. `work` is empty once anything else is said in the turn."""

    work: str


class WaitReplied(SessionEvent, frozen=True, tag="WaitReplied"):
    """A turn for this work has ended, and more of its tasks are open."""

    work: str
    reply: str


class WaitEnded(SessionEvent, frozen=True, tag="WaitEnded"):
    work: str
    result: RoundResult | None = None
    news: HelpNews | None = None
