"""The journal stores these events for the core of a room. Each feature declares its own events.

An event's tag and fields never change, and a new field gets a default. A `member` that is a string is a
member's id, a `message` that is a string is a message's id, and `due` is in awake time.
"""

from typing import Any

from cosd.protocol.ops.internal import Advise
from cosd.protocol.orders import Verdict
from cosd.protocol.sessions import Loan, TerminalStatus
from cosd.protocol.values import (
    Advice,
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

from .base import Event

# The roster


class MemberInvited(Event, frozen=True, tag="MemberInvited"):
    member: Who
    by: Who
    launch: Launch
    role: str = ""
    instructions: str = ""
    guest: bool = False


class MemberUpdated(Event, frozen=True, tag="MemberUpdated"):
    member: Who
    launch: Launch
    role: str = ""
    instructions: str = ""
    relaunch: bool = False
    """The change takes effect only with a new launch of the member."""


class MemberLeaving(Event, frozen=True, tag="MemberLeaving"):
    """The member's removal has begun. `MemberRemoved` follows when its processes are gone."""

    member: str


class MemberRemoved(Event, frozen=True, tag="MemberRemoved"):
    member: Who


class MemberRestored(Event, frozen=True, tag="MemberRestored"):
    member: Who


class CoordinatorChanged(Event, frozen=True, tag="CoordinatorChanged"):
    member: Who


class MemberTold(Event, frozen=True, tag="MemberTold"):
    """The text goes into the member's next prompt. It starts no round."""

    member: str
    text: str


# Bridges


class LaunchOrdered(Event, frozen=True, tag="LaunchOrdered"):
    member: str
    epoch: int


class StopOrdered(Event, frozen=True, tag="StopOrdered"):
    member: str


class BridgeAttached(Event, frozen=True, tag="BridgeAttached"):
    member: str
    run: str
    """The bridge attached to this run of the daemon."""
    steering: bool = False
    files: bool = False


class ReachChanged(Event, frozen=True, tag="ReachChanged"):
    """The machine on which the member runs has stopped answering, or answers again."""

    member: Who
    lost: bool


class LaunchGivenUp(Event, frozen=True, tag="LaunchGivenUp"):
    """The owner counts a member that cannot be reached as gone."""

    member: str


class BridgeEnded(Event, frozen=True, tag="BridgeEnded"):
    member: Who
    cause: Cause
    detail: str = ""


# Messages and rounds


class MessageSent(Event, frozen=True, tag="MessageSent"):
    message: Message
    hold: Hold | None = None
    urgent: bool = False
    sends: int = 0
    """The sender had sent this many messages earlier in its round."""


class DeliveryReleased(Event, frozen=True, tag="DeliveryReleased"):
    """A held delivery is queued, and goes on with this hop."""

    member: str
    message: str
    hop: int


class DeliveryEnded(Event, frozen=True, tag="DeliveryEnded"):
    """This is the one ending of one message for one recipient."""

    member: Who
    message: str
    sender: Who
    task: int
    outcome: Outcome
    reply: str | None = None
    """If a reply ended the delivery, this is the id of that reply."""
    reason: str = ""
    reported: bool = False
    """A report on this ending goes to the sender."""
    abandons: bool = False
    """The delivery was still waiting for something, which is now to be cancelled."""


class RoundStarted(Event, frozen=True, tag="RoundStarted"):
    member: str
    messages: tuple[str, ...]
    words: tuple[str, ...] = ()
    """The round's prompt repeats the owner's other messages in the task that have these ids."""
    run: str = ""
    """This run of the daemon began the round. It is left out if the member's bridge attached to that run."""
    command: bool = False
    """The round is for one of the agent's own commands, so the member's news wait for the next round."""


class RoundTimeAdded(Event, frozen=True, tag="RoundTimeAdded"):
    """The member's round ran for this long while no daemon was counting."""

    member: str
    seconds: float


class RoundCancelling(Event, frozen=True, tag="RoundCancelling"):
    member: str
    due: float
    """If the round has not ended by this time, the bridge is stopped."""
    requeue: bool = False
    """The round's deliveries are to run again, except for those that are muted."""
    reason: str = ""
    """Whoever awaits the round's result is given this reason."""
    makes_way: bool = False
    """The cancel only makes way for an urgent message, so what the member has delegated goes on."""


class SteerOffered(Event, frozen=True, tag="SteerOffered"):
    """The bridge is asked to put a queued message into the running round."""

    member: str
    message: str


class SteerTaken(Event, frozen=True, tag="SteerTaken"):
    member: str
    message: str


class PermissionDecided(Event, frozen=True, tag="PermissionDecided"):
    member: str
    key: str
    verdict: Verdict


class ToolCalled(Event, frozen=True, tag="ToolCalled"):
    member: Who
    call: ToolCall


class Remarked(Event, frozen=True, tag="Remarked"):
    """The member said this text, which is not the final reply of a round."""

    member: Who
    text: str


class RoundEnded(Event, frozen=True, tag="RoundEnded"):
    member: Who
    round: str
    task: int
    outcome: Outcome
    text: str = ""
    error: str = ""
    usage: Usage | None = None
    reported: bool = False
    """The result is not for the owner: somebody else awaits it, or the work is to run again."""
    buttons: tuple[str, ...] = ()
    """These are the labels in the confirm line of the Chief's reply."""
    seconds: float = 0
    waits_for: tuple[str, ...] = ()
    """The work still waits for these things. If there are any, the reply is an interim reply."""
    changes: BranchSummary | None = None


class RoundInterrupted(Event, frozen=True, tag="RoundInterrupted"):
    """The bridge died during the round, so nobody knows how far the work got."""

    member: Who
    reason: str
    task: int = 0
    usage: Usage | None = None
    seconds: float = 0


class RoundUsageAdded(Event, frozen=True, tag="RoundUsageAdded"):
    """The member's agent used this after its last round had ended. That round was in this task."""

    member: Who
    task: int
    usage: Usage


class RoundContinued(Event, frozen=True, tag="RoundContinued"):
    """The deliveries of the interrupted round go back to the front of the queue."""

    member: str


# Deliveries that wait


class DeliveryWaiting(Event, frozen=True, tag="DeliveryWaiting"):
    """The delivery has had an interim reply, and stays open for something that its member started."""

    member: Who
    message: str
    task: int
    reply: str
    text: str = ""


class WaitsCancelled(Event, frozen=True, tag="WaitsCancelled"):
    """All that an ended delivery was waiting for has been cancelled."""

    member: str
    message: str


class BackgroundReplied(Event, frozen=True, tag="BackgroundReplied"):
    """A terminal replied after its background tasks had ended. The fields are as in `RoundEnded`."""

    member: Who
    task: int
    outcome: Outcome
    text: str = ""
    error: str = ""
    reported: bool = False
    waits_for: tuple[str, ...] = ()


# Failures and retries


class FailureFiled(Event, frozen=True, tag="FailureFiled"):
    """The ask with this code now stands for the member, and for these failed deliveries to that member."""

    code: str
    member: Who
    messages: tuple[str, ...]
    source: str = ""
    """If the deliveries were under another ask before, this is the code of that ask."""


class FailureOptionsChanged(Event, frozen=True, tag="FailureOptionsChanged"):
    """The ask about a failure now offers these answers, because a member has come or gone."""

    code: str
    options: tuple[str, ...]
    labels: tuple[str, ...]


class WorkRetried(Event, frozen=True, tag="WorkRetried"):
    """The owner has sent a failed message again, to the same member or to another."""

    task: int
    message: str
    failed: Who
    to: Who


class RetryScheduled(Event, frozen=True, tag="RetryScheduled"):
    """After a vendor's transient error, the message is to be tried again at `due`."""

    member: Who
    message: str
    task: int
    reason: str
    number: int
    due: float


class RetryReleased(Event, frozen=True, tag="RetryReleased"):
    """The back-off of the member's retry is over."""

    member: str


class AgentRetrying(Event, frozen=True, tag="AgentRetrying"):
    """The agent program repeats a request by itself. An empty reason says that the request got through."""

    member: Who
    reason: str


# The owner's controls


class SettingsChanged(Event, frozen=True, tag="SettingsChanged"):
    """The room's settings change. A value of None puts a setting back to its default."""

    changes: dict[str, Any]


class GoalSet(Event, frozen=True, tag="GoalSet"):
    text: str


class RoomClosed(Event, frozen=True, tag="RoomClosed"):
    pass


class TaskHinted(Event, frozen=True, tag="TaskHinted"):
    """The owner's next message is to join this task, or with `new` to start a task."""

    task: int | None
    new: bool = False


class TaskStopped(Event, frozen=True, tag="TaskStopped"):
    task: int
    by_owner: bool = False


class MessageEdited(Event, frozen=True, tag="MessageEdited"):
    message: str
    replacement: str
    task: int | None = None
    cleared_failures: tuple[str, ...] = ()
    """The members with these ids failed at the old text, which no longer counts against the task."""


class DeliveryHeld(Event, frozen=True, tag="DeliveryHeld"):
    member: str
    message: str
    hold: Hold
    hop: int | None = None


class DeliveryMuted(Event, frozen=True, tag="DeliveryMuted"):
    """The running delivery is being cancelled, and no report is to be sent on its ending."""

    member: str
    message: str


class DeliveriesSuspended(Event, frozen=True, tag="DeliveriesSuspended"):
    """These running or queued deliveries are set aside. They resume as soon as the room is not paused."""

    member: str
    messages: tuple[str, ...]


class DeliveriesResumed(Event, frozen=True, tag="DeliveriesResumed"):
    member: str


class DeliveryJoined(Event, frozen=True, tag="DeliveryJoined"):
    """The running round has fetched this queued message, so the delivery ends with that round."""

    member: str
    message: str


# Report batching and the advisor


class ReportHeld(Event, frozen=True, tag="ReportHeld"):
    """A queued report joins the member's batch. If it is the first there, the batch may wait until `due`."""

    member: str
    message: str
    due: float


class ReportsReleased(Event, frozen=True, tag="ReportsReleased"):
    """The member's batched reports no longer wait for further reports."""

    member: str
    why: str


class JudgementSought(Event, frozen=True, tag="JudgementSought"):
    """The advisor is asked whether the member's batched reports should be delivered now."""

    member: str
    question: Advise


class Advised(Event, frozen=True, tag="Advised"):
    topic: str
    about: str
    advice: Advice


# The owner's own terminals


class TerminalChanged(Event, frozen=True, tag="TerminalChanged"):
    member: str
    standing: TerminalStatus


class MemberLent(Event, frozen=True, tag="MemberLent"):
    """The owner opens the member's conversation in the agent's own UI, or hands the member back."""

    member: str
    loan: Loan | None
    """The loan is None when the member is handed back."""


class PhoneReplyQueued(Event, frozen=True, tag="PhoneOwed"):
    """The Chief has replied to words that came from the owner's phone, and the reply is to go there."""

    text: str


class MemberHalting(Event, frozen=True, tag="MemberHalting"):
    member: str
    action: str | None
    """This is the id of the guard's action that stops the member, or None once its processes are gone."""
