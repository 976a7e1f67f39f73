"""The interface between a room's core and its features.

A feature declares all that it adds to a room in one `Feature`. The core calls the declared hooks in the
order of the registry, and never imports a feature. A feature cannot forget a hook silently:

- The hooks on which every feature must decide have no default, so mypy reports a missing one.
- Registering an event takes `affects`, and a kind of wait or ask takes all of its handlers at once.
- `Features` refuses at start-up an event without a handler, and a deadline that nothing acts on.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from cosd.protocol.attachments import Attachment
from cosd.protocol.events.base import Event
from cosd.protocol.ops.messages import Read
from cosd.protocol.values import Ask, AskKind, BranchSummary, Message, Outcome, RoundResult, Who
from cosd.protocol.views import MemberView, RoomStatus, Time
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import CommandHandlers, EventHandlers, Handlers, OperationHandlers, ResponseHandlers
from cosd.rules.stream import Deadlines, Record

from .members import Member, WaitKind
from .room_state import Room

E = TypeVar("E", bound=Event)


class FeatureState(Struct):
    """The part of a room's state that one feature owns. Every field needs a default."""

    def __init_subclass__(cls) -> None:
        # Every decision calls `of` many times, and an attrgetter costs a fraction of a Python call.
        cls.of = attrgetter(cls.__name__)  # type: ignore[method-assign, assignment]

    if TYPE_CHECKING:

        @classmethod
        def of(cls, room: Room) -> Self:
            """Return this feature's state in a room."""


class _NamesAMember(Protocol):
    @property
    def member(self) -> str | Who: ...


def nobody(room: Room, event: Event) -> Iterable[str]:
    return ()


def everyone(room: Room, event: Event) -> Iterable[str]:
    return room.members


def its_member(room: Room, event: _NamesAMember) -> Iterable[str]:
    member = event.member
    return (member if isinstance(member, str) else member.id,)


class RoomEvents:
    """The events that a feature owns, each with the function that applies it to the room."""

    def __init__(self) -> None:
        self.handlers = EventHandlers[Room]()
        self.affects: dict[type[Event], Callable[[Room, Any], Iterable[str]]] = {}
        self.changing_orders: set[type[Event]] = set()

    def on(
        self, kind: type[E], *, affects: Callable[[Room, E], Iterable[str]], changes_orders: bool = False
    ) -> Callable[[Callable[[Room, E, Time], None]], Callable[[Room, E, Time], None]]:
        """Register the handler of an event.

        `affects` gives the ids of the members that may be able to go on after the event: usually
        `its_member`, `everyone` or `nobody`. The core looks at those members again in the same commit.
        With `changes_orders`, the affected members' bridges are also sent their orders again.
        """
        self.affects[kind] = affects
        if changes_orders:
            self.changing_orders.add(kind)
        return self.handlers.on(kind)

    def include(self, *others: Self) -> Self:
        for other in others:
            self.handlers.include(other.handlers)
            self.affects |= other.affects
            self.changing_orders |= other.changing_orders
        return self


class JournalReader(Protocol):
    """Reads the room's committed events. Only a `DeferredRead` may call these methods."""

    def between(self, first: int, last: int, *, backwards: bool = False) -> Iterator[Record]: ...

    def at(self, version: int) -> Record: ...

    def referring(self, reference: int, last: int) -> list[Record]: ...

    def containing(self, *texts: str, last: int, backwards: bool = False) -> Iterator[Record]: ...


class ReadSource(NamedTuple):
    """What a read may use besides the room's state."""

    context: Context
    journal: JournalReader


class TimelineLine(NamedTuple):
    """How one event appears in `cos log`."""

    sender: Who
    to: tuple[Who, ...]
    kind: str
    text: str
    task: int | None = None
    outcome: str | None = None
    detail: str = ""
    buttons: tuple[str, ...] = ()
    waits_for: tuple[str, ...] = ()
    changes: BranchSummary | None = None
    is_always_shown: bool = False
    """`cos log` shows this line with the conversation, whatever its kind."""
    call: str = ""
    files: tuple[Attachment, ...] = ()


def event_line(by: Who, text: str) -> TimelineLine:
    """Return a line that `cos log` shows only when it is asked for everything."""
    return TimelineLine(by, (), "event", text)


RoomCommands = CommandHandlers[Room]
RoomReads = OperationHandlers[Room, ReadSource]
RoomResponses = ResponseHandlers[Room]
TimelineLines = Handlers[Record, [], TimelineLine | None]


@dataclass(frozen=True, kw_only=True)
class AskHandler:
    """How the room deals with asks of some kinds. An ask of a kind without a handler cannot be raised."""

    kinds: tuple[AskKind, ...]
    answer: Callable[[Room, Ask, Choice, Context], Decision[str]]
    """Closes the ask, carries out the owner's choice, and returns the word for how the ask ended."""
    expire: Callable[[Room, Ask, Context], Decision[None]] | None = None
    """Closes the ask at its deadline. Without this handler, an ask with a deadline cannot be raised."""
    topics: tuple[str, ...] = ()
    """It also handles the asks with these topics, which only borrow a kind that released clients know."""
    ends_with_round: bool = False
    """The ask is closed when the round of its member ends or is cancelled."""
    waiting_member: Callable[[Room, Ask], str | None] | None = None
    """For an ask that cosd raises in its own name, gives the id of the member whose work waits for it."""


@dataclass(frozen=True, kw_only=True)
class WaitHandler:
    """A kind of thing that a member starts, and for which the member's delivery then waits."""

    kind: WaitKind
    describe: Callable[[Room, Member, str], Iterable[str]]
    """Names the thing with this id, for the `waits_for` of a delivery."""
    cancel: Callable[[Room, Member, str, str, Context], Decision[None]]
    """Ends the thing with this id, for the given reason, because its delivery no longer waits."""
    open_for: Callable[[Room, Member], Iterable[str]]
    """Gives the ids of the things that may still wake the member, even if no delivery waits for them."""
    cancelled_when_member_stops: bool
    """Whatever `open_for` gives is cancelled when the owner stops the member, as with `cos stop`."""
    in_status: Callable[[Room, Member], Iterable[str]]
    """Names what the member waits for, for `cos status`."""


class EndedDelivery(NamedTuple):
    member: Member
    message: Message
    outcome: Outcome
    text: str
    reason: str
    reply: str | None
    """The id of the reply that ended the delivery, if a reply did."""
    last_hop: int


Ready = tuple[list[str], list[str]]
"""The ids of a member's batched deliveries, and the ids of those in its queue."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that one feature adds to a room."""

    name: str

    # Every feature states each of these, with None or () if it has no use for one.

    state: type[FeatureState] | None
    events: RoomEvents
    commands: RoomCommands
    reads: RoomReads | None
    responses: RoomResponses | None
    """Reacts to the results of the operations that the feature's events put into the outbox."""
    timeline: TimelineLines | None
    asks: Sequence[AskHandler]
    waits: Sequence[WaitHandler]
    deadlines: Callable[[Room], Deadlines] | None
    """Gives the next times at which `advance` or `on_tick` has something to do."""
    advance: Callable[[Room, Context], Decision[None]] | None
    """Does what follows from the present state. It runs after every decision, until it yields nothing."""
    on_task_stopped: Callable[[Room, int, str, Context], Decision[None]] | None
    """Ends the feature's part of the task with this number, for the given reason."""
    on_member_leaving: Callable[[Room, Member, str], Decision[None]] | None
    """Ends what belongs to a member that is being removed, for the given reason."""

    # The other hooks change what the core does. Without them, the core behaves as if the feature were absent.

    observers: EventHandlers[Room] | None = None
    """Updates the feature's state after events that the core or another feature owns."""
    provides: Sequence[object] = ()
    """Implementations of interfaces that other features look up with `Features.find`."""
    is_active: Callable[[Room], bool] | None = None
    """Saves time. The core skips `deadlines` while this is false, and `advance` if it was never true in
    the present decision."""
    on_tick: Callable[[Room, Context], Decision[None]] | None = None
    """Runs when any deadline of the room has come, before members take their next step."""
    on_unpaused: Callable[[Room, Context], Decision[None]] | None = None
    """Runs after each resume or change of settings that leaves the room unpaused."""
    on_task_archived: Callable[[Room, int], None] | None = None
    """Moves what the feature keeps for a task that finished long ago to the archive, as part of an event."""
    on_task_recalled: Callable[[Room, int], None] | None = None
    """Undoes `on_task_archived`, because an event opens or changes the task."""
    has_open_work: Callable[[Room], bool] | None = None
    """If true, a room that was restored from a backup is paused."""
    has_work_in_task: Callable[[Room, int], bool] | None = None
    """If true, the owner can still stop the task, although the task has finished."""

    before_member_step: Callable[[Room, Member], Decision[None]] | None = None
    filter_ready: Callable[[Room, Ready, Context], Ready] | None = None
    """Leaves out the deliveries for which no round may start now."""
    holds_member: Callable[[Room, Member], bool] | None = None
    """The member starts no round while this hook returns true."""
    after_member_step: Callable[[Room, Member, Context], Decision[None]] | None = None
    forbids_relaunch: Callable[[Room, Member], bool] | None = None
    """The core skips an optional relaunch if this hook says that the member would lose something."""

    keeps_work: Callable[[Room, Member, RoundResult, Context], Decision[bool]] | None = None
    """Sees a round's result first. If it returns true, the round's deliveries are queued again."""
    before_round_ends: Callable[[Room, Member, RoundResult, Outcome, Context], Decision[None]] | None = None
    awaits_delivery: Callable[[Room, Message], bool] | None = None
    """If true, the feature acts on how a delivery of this message ends, so the owner is not told."""
    on_delivery_ended: Callable[[Room, EndedDelivery], Decision[None]] | None = None
    """Runs when a delivery has ended for which no member gets a report."""
    on_held_answered: Callable[[Room, Ask, Choice], Decision[None]] | None = None
    """Carries out the answer to a `held-message` ask whose subject is not a message of this room."""
    on_held_rechecked: Callable[[Room, Ask, Context], Decision[None]] | None = None
    """Checks such an ask again, because the room is no longer paused."""

    add_to_status: Callable[[Room, RoomStatus, Context], RoomStatus] | None = None
    add_to_member_view: Callable[[Room, MemberView], MemberView] | None = None
    idle_reason: Callable[[Room, Member, Time], str] | None = None
    """Says in `cos status` why the feature keeps a member from working, or gives an empty string."""
    tasks_needing_owner: Callable[[Room], Iterable[int]] | None = None
    """Gives the tasks that wait for the owner although they have no ask."""
    headline: Callable[[Room], str] | None = None
    """Gives a sentence that the coordinator reads in each round, or an empty string."""
    reminders: Callable[[Room, Member], Iterable[str]] | None = None
    """Gives paragraphs on what a member has open, which it reads after a reset or a compaction."""
    read_part: Callable[[Room, Read], str | None] | None = None
    """Answers a `room_read` that asks for something of the feature's, and gives None for any other."""
    digest_events: Sequence[type[Event]] = ()
    """The events whose timeline lines `cos digest` repeats."""
