"""What the journal stores of a room, and of every stream.

An event's tag and fields never change; new fields get defaults.
"""

from typing import Any

from msgspec import Struct

from .chats import Inquiry
from .ops.internal import Advise
from .orders import Verdict
from .sessions import Loan, Outsider, Standing
from .threads import HelpNews, HelpRequest
from .values import (
    Advice,
    Ask,
    BranchSummary,
    Cause,
    Hold,
    Launch,
    Message,
    Outcome,
    ToolCall,
    Usage,
    Who,
)
from .views import Place

EVENTS: list[Any] = []
"""Every event type that has been imported."""


class Event(Struct, frozen=True, omit_defaults=True, tag=True):
    def __init_subclass__(cls) -> None:
        EVENTS.append(cls)


# Any stream


class DebtSettled(Event, frozen=True):
    """A message that this stream owed was answered."""

    id: str


class AskRaised(Event, frozen=True):
    ask: Ask


class AskClosed(Event, frozen=True):
    code: str
    ending: str
    about: str
    """The name of the member that it was about."""
    answer: str | None = None
    reason: str = ""


# The directory


class RoomRegistered(Event, frozen=True):
    place: Place


# A room: the roster


class MemberInvited(Event, frozen=True):
    member: Who
    by: Who
    launch: Launch
    role: str = ""
    instructions: str = ""
    guest: bool = False


class MemberUpdated(Event, frozen=True):
    member: Who
    launch: Launch
    role: str = ""
    instructions: str = ""
    relaunch: bool = False


class MemberLeaving(Event, frozen=True):
    member: str


class MemberRemoved(Event, frozen=True):
    member: Who


class MemberRestored(Event, frozen=True):
    member: Who


class CoordinatorChanged(Event, frozen=True):
    member: Who


class MemberTold(Event, frozen=True):
    """News for a member's next prompt. It wakes nobody."""

    member: str
    text: str


# A room: bridges


class LaunchOrdered(Event, frozen=True):
    member: str
    epoch: int


class StopOrdered(Event, frozen=True):
    member: str


class BridgeAttached(Event, frozen=True):
    member: str
    run: str
    """Which run of the daemon it attached to."""
    steering: bool = False


class ReachChanged(Event, frozen=True):
    member: Who
    lost: bool


class LaunchGivenUp(Event, frozen=True):
    member: str


class BridgeEnded(Event, frozen=True):
    member: Who
    cause: Cause
    detail: str = ""


# A room: messages and rounds


class MessageSent(Event, frozen=True):
    message: Message
    hold: Hold | None = None
    urgent: bool = False
    sends: int = 0
    """How many its sender had sent before in that round."""


class DeliveryReleased(Event, frozen=True):
    member: str
    message: str
    hop: int


class DeliveryEnded(Event, frozen=True):
    """The one ending of one message for one recipient."""

    member: Who
    message: str
    sender: Who
    task: int
    outcome: Outcome
    reply: str | None = None
    """The id of the round's reply, if it ran to one."""
    reason: str = ""
    reported: bool = False
    abandons: bool = False
    """It was still waiting for something, which is now to be cancelled."""


class RoundStarted(Event, frozen=True):
    member: str
    messages: tuple[str, ...]
    words: tuple[str, ...] = ()
    """The ids of the owner's other messages in this task, which go with the round."""


class RoundCancelling(Event, frozen=True):
    member: str
    due: float
    """The awake time at which the bridge is stopped if the round has not ended."""
    requeue: bool = False
    """Its deliveries go back to wait, except those that are muted."""
    reason: str = ""
    """For whoever awaits its result."""
    makes_way: bool = False
    """It only makes way for an urgent message, so what it has delegated goes on."""


class SteerOffered(Event, frozen=True):
    member: str
    message: str


class SteerTaken(Event, frozen=True):
    member: str
    message: str


class PermissionDecided(Event, frozen=True):
    member: str
    key: str
    verdict: Verdict


class ToolCalled(Event, frozen=True):
    member: Who
    call: ToolCall


class Remarked(Event, frozen=True):
    """Text of a member's that is not a round's final reply."""

    member: Who
    text: str


class RoundEnded(Event, frozen=True):
    member: Who
    round: str
    task: int
    outcome: Outcome
    text: str = ""
    error: str = ""
    usage: Usage | None = None
    reported: bool = False
    buttons: tuple[str, ...] = ()
    """The labels in the Chief's confirm line."""
    seconds: float = 0
    waits_for: tuple[str, ...] = ()
    """If there is any, the reply is an interim one."""
    changes: BranchSummary | None = None


class RoundInterrupted(Event, frozen=True):
    member: Who
    reason: str
    task: int = 0
    usage: Usage | None = None
    seconds: float = 0


class RoundContinued(Event, frozen=True):
    member: str


# A room: deliveries that wait


class DeliveryWaiting(Event, frozen=True):
    """Its round has ended with an interim reply, and the member still waits for something that it started."""

    member: Who
    message: str
    task: int
    reply: str
    text: str = ""


class WaitsCancelled(Event, frozen=True):
    """All that an ended delivery was waiting for has been cancelled."""

    member: str
    message: str


class BackgroundAwaited(Event, frozen=True):
    member: str
    round: str
    tasks: tuple[str, ...]
    due: float


class BackgroundEnded(Event, frozen=True):
    member: str
    round: str


class BackgroundReplied(Event, frozen=True):
    """A terminal's reply once its background tasks had ended. The fields are those of `RoundEnded`."""

    member: Who
    task: int
    outcome: Outcome
    text: str = ""
    error: str = ""
    reported: bool = False
    waits_for: tuple[str, ...] = ()


# A room: failures and retries


class FailureFiled(Event, frozen=True):
    """The ask with this code stands for the member, and for these deliveries of its that are failing."""

    code: str
    member: Who
    messages: tuple[str, ...]
    source: str = ""
    """The ask that they were filed under before."""


class WorkRetried(Event, frozen=True):
    task: int
    message: str
    failed: Who
    to: Who


class RetryScheduled(Event, frozen=True):
    member: Who
    message: str
    task: int
    reason: str
    number: int
    due: float


class RetryReleased(Event, frozen=True):
    member: str


class AgentRetrying(Event, frozen=True):
    """The agent program repeats a request by itself. An empty reason says that it got through."""

    member: Who
    reason: str


# A room: the owner's hand


class SettingsChanged(Event, frozen=True):
    """None puts a setting back to its default."""

    changes: dict[str, Any]


class GoalSet(Event, frozen=True):
    text: str


class RoomClosed(Event, frozen=True):
    pass


class TaskHinted(Event, frozen=True):
    task: int | None
    new: bool = False


class TaskStopped(Event, frozen=True):
    task: int
    by_owner: bool = False


class MessageEdited(Event, frozen=True):
    message: str
    replacement: str
    task: int | None = None
    cleared_failures: tuple[str, ...] = ()
    """The ids of the members whose failure at the old text no longer counts against the task."""


class DeliveryHeld(Event, frozen=True):
    member: str
    message: str
    hold: Hold
    hop: int | None = None


class DeliveryMuted(Event, frozen=True):
    """It is being cancelled, and its ending is to wake nobody."""

    member: str
    message: str


class DeliveriesSuspended(Event, frozen=True):
    member: str
    messages: tuple[str, ...]


class DeliveriesResumed(Event, frozen=True):
    member: str


class DeliveryJoined(Event, frozen=True):
    """The running round has fetched it, so it ends with that round."""

    member: str
    message: str


# A room: the report gate and the advisor


class ReportHeld(Event, frozen=True):
    member: str
    message: str
    due: float


class ReportsReleased(Event, frozen=True):
    member: str
    why: str


class JudgementSought(Event, frozen=True):
    member: str
    question: Advise


class Advised(Event, frozen=True):
    topic: str
    about: str
    advice: Advice


# A room: asking for help, and giving it


class HelpRequested(Event, frozen=True):
    request: HelpRequest
    task: int
    sends: int
    outsider: Outsider | None = None


class HelperAllowed(Event, frozen=True):
    room: str


class HelpHeld(Event, frozen=True):
    thread: str
    hold: Hold


class HelpSent(Event, frozen=True):
    thread: str
    hop: int


class HelpHeard(Event, frozen=True):
    news: HelpNews


class HelpSnoozed(Event, frozen=True):
    thread: str


class HelpWithdrawn(Event, frozen=True):
    thread: str
    reason: str


class HelpTaken(Event, frozen=True):
    thread: str
    turn: int
    message: str


class HelpAnswered(Event, frozen=True):
    news: HelpNews


# A room: its members' questions to people


class ChatRequested(Event, frozen=True):
    id: str
    asker: Who
    inquiry: Inquiry
    task: int
    hop: int
    sends: int


class ChatSent(Event, frozen=True):
    id: str
    hop: int


class ChatOver(Event, frozen=True):
    id: str
    member: str
    retire: bool
    """ChatStore still has it open."""


# A room: the owner's own terminals


class TerminalChanged(Event, frozen=True):
    member: str
    standing: Standing


class MemberLent(Event, frozen=True):
    member: str
    loan: Loan | None
    """None when it is handed back."""


class PhoneOwed(Event, frozen=True):
    """The Chief's reply to words that came from the owner's phone."""

    text: str


class MemberHalting(Event, frozen=True):
    member: str
    action: str | None
    """The guard's. None once the member's processes are gone."""


class SessionLinked(Event, frozen=True):
    session: str
    title: str | None
    """None when it is unlinked."""


class LinkHintsEnded(Event, frozen=True):
    pass
