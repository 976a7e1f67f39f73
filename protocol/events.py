"""What the journal stores. An event's tag and fields never change; new fields get defaults."""

from typing import Any

from msgspec import Struct

from .orders import Verdict
from .values import Ask, Cause, Hold, Launch, Message, Outcome, Process, RoundResult, ToolCall, Usage, Who
from .views import Place

EVENTS: list[Any] = []
"""Every event type, in order of declaration."""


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


class BridgeEnded(Event, frozen=True):
    member: Who
    cause: Cause
    detail: str = ""


# A room: messages and rounds


class MessageSent(Event, frozen=True):
    message: Message
    hold: Hold | None = None
    urgent: bool = False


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


class RoundStarted(Event, frozen=True):
    member: str
    messages: tuple[str, ...]


class RoundCancelling(Event, frozen=True):
    member: str
    due: float
    """The awake time at which the bridge is stopped if the round has not ended."""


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


class RoundInterrupted(Event, frozen=True):
    member: Who
    reason: str


class RoundContinued(Event, frozen=True):
    member: str


# A member's process


class LaunchBegan(Event, frozen=True):
    room: str
    epoch: int
    launch: Launch
    not_before: float | None = None


class SpawnOrdered(Event, frozen=True):
    pass


class BridgeSpawned(Event, frozen=True):
    process: Process
    missing: tuple[str, ...] = ()
    """Variables of the inviter's that the login shell did not have."""


class BridgeGreeted(Event, frozen=True):
    process: Process


class BridgeMissed(Event, frozen=True):
    """It is not connected, so its process is looked at."""

    if_dead: Cause
    patience: float = 0
    """How many seconds the look waits for it to die."""


class EndingBegan(Event, frozen=True):
    cause: Cause
    detail: str = ""


class LaunchEnded(Event, frozen=True):
    cause: Cause
    detail: str = ""
    result: RoundResult | None = None
