"""Every event stream has a state that extends `Stream`, and pure rules that extend `Rules`.

The rules decide which events a command causes, and apply those events to the state. A `StreamActor` runs the
rules, commits the events, and then sends what the events have put into the outbox.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from cosd.protocol.addresses import Address
from cosd.protocol.errors import CosdError
from cosd.protocol.events.base import AskClosed, AskRaised, Event, OutboxMessageAnswered
from cosd.protocol.operation import Operation, arguments
from cosd.protocol.values import Ask
from cosd.protocol.views import Time

from .archive import Archive
from .decisions import Context, Decision
from .dispatch import Handlers

R = TypeVar("R")

CLOSED_ASKS_KEPT = 200


class Record(NamedTuple):
    """A record is an event as the journal stored it."""

    version: int
    at: Time
    event: Event


class Deadlines(NamedTuple):
    """A stream next needs a tick at the earlier of these times. None means that there is no such deadline.

    The time for the owner's consent runs on the wall clock. Timeouts of processes run on awake time, which
    stands still while the machine sleeps.
    """

    wall: float | None = None
    awake: float | None = None

    def passed(self, now: Time) -> bool:
        """Return whether either deadline has come."""
        if self.wall is not None and self.wall <= now.wall:
            return True
        return self.awake is not None and self.awake <= now.awake


class ProjectionKind(StrEnum):
    """Through these projections, the daemon finds things without loading a stream.

    The journal stores these values, so they never change.
    """

    ROOM_BY_NAME = "room"
    ROOM_BY_FOLDER = "folder"
    ROOM_BY_PREFIX = "prefix"
    USED_ROOM = "used"
    CLOSED_ROOM = "closed"
    CHAT_FOLDER = "chat-folder"
    STANDING_CHAT = "phone"
    SESSION = "session"
    LOAN = "loan"
    CHIEF = "chief"
    CHIEF_TURN = "turn"
    SESSION_PARENT = "parent"
    ASK = "ask"
    LAUNCH = "launch"


class ProjectionRow(NamedTuple):
    """This is a change to one row of a projection. A value of None deletes the row."""

    kind: ProjectionKind
    key: str
    value: Struct | None


class DecidedChanges(NamedTuple):
    """Decisions add their changes to these lists, which are then committed together."""

    events: list[Event]
    projection_rows: list[ProjectionRow]


class OutboxMessage(Struct, frozen=True):
    """A stream sends this operation to another actor, again and again until an answer is in the journal."""

    id: str
    version: int
    """The event with this version enqueued the message, which is not sent before that event is on disk."""
    to: str
    op: str
    args: dict[str, Any]
    lane: str = ""
    """Messages with the same address and lane are sent in order, each after the answer to the one before.

    Messages in different lanes do not wait for each other. Give a message a lane of its own if its answer may
    take long, and its order does not matter.
    """


class Stream(Struct, kw_only=True, dict=True):
    """Every stream has this state."""

    address: str
    version: int = 0
    """This counts the events that have been applied."""
    outbox: dict[str, OutboxMessage] = {}
    """These messages have yet to be answered. They are in the order in which they were enqueued."""
    asks: dict[str, Ask] = {}
    """These are the stream's open asks, by code."""
    asks_raised: int = 0
    """This counts all the asks that the stream has raised, so that no code is used twice."""
    closed_asks: dict[str, AskClosed] = {}
    """The most recently closed asks are kept, so that whoever answers late can be told how the ask ended."""

    @functools.cached_property
    def archive(self) -> Archive:
        """Return the part of the state that stays on disk. It is no field, so it is not encoded."""
        return Archive()

    def enqueue(self, to: Address, op: Operation[Any], lane: str = "") -> str:
        """Put an operation into the outbox, and return the message's id. Only event handlers call this.

        The message is stored in the commit of its event. What a replay enqueues is discarded in favour of the
        stored messages. The id is made of the version, the operation's name and the address, so one event can
        send an operation only once to each address.
        """
        message_id = f"{self.version}:{op.spec.name}:{to}"
        self.outbox[message_id] = OutboxMessage(
            message_id, self.version, to, op.spec.name, arguments(op), lane
        )
        return message_id


S = TypeVar("S", bound=Stream)


def earliest(times: Iterable[float | None]) -> float | None:
    """Return the earliest of the times that are not None, or None if there is no such time."""
    return functools.reduce(earlier, times, None)


def earlier(one: float | None, other: float | None) -> float | None:
    """Return the earlier of two times, either of which may be None."""
    if one is None or (other is not None and other < one):
        return other
    return one


class Rules(ABC, Generic[S]):
    """The rules define one kind of stream. They do no I/O, and read no clock."""

    state_type: type[S]
    revision = 1
    """Increase this number when `evolve` changes its meaning, so that old snapshots are dropped."""

    @abstractmethod
    def initial(self) -> S:
        """Return the state before the first event."""

    @abstractmethod
    def decide(self, state: S, op: Operation[Any], context: Context) -> Decision[Any]:
        """Return the decision that carries out a command, or refuses it."""

    @abstractmethod
    def evolve(self, state: S, event: Event, at: Time) -> None:
        """Apply one of the stream's own events to the state, in place. The state has the event's version."""

    def answered(
        self, state: S, op: Operation[Any], answer: Any | CosdError, context: Context
    ) -> Decision[None]:
        """Decide what follows from the answer to an outbox message. By default, nothing follows.

        `op` is the operation that was sent, and `answer` is its result, or the error with which it was
        refused. A transient or internal error does not come here: the message is sent again instead. The
        message has already left the outbox, and these events are in the same commit as that removal, so each
        answer takes effect once.
        """
        yield from ()

    def deadlines(self, state: S) -> Deadlines:
        """Return when the stream next needs a `Tick`."""
        return Deadlines()

    def projection_rows(self, state: S, event: Event) -> Iterable[ProjectionRow]:
        """Return the rows that an event changes. The event has just been applied to the state."""
        if isinstance(event, AskRaised):
            return (ProjectionRow(ProjectionKind.ASK, event.ask.code, event.ask),)
        if isinstance(event, AskClosed):
            return (ProjectionRow(ProjectionKind.ASK, event.code, None),)
        return ()

    def reference(self, event: Event) -> int | None:
        """Return a number under which the journal can find this event again, or None if none is needed."""
        return None

    def apply(self, state: S, event: Event, at: Time) -> None:
        """Apply any event, whether it was just decided or is being replayed."""
        state.version += 1
        if type(event) in _SHARED:
            self.before_shared(state, event)
            _SHARED(state, event)
        else:
            self.evolve(state, event, at)

    def before_shared(self, state: S, event: Event) -> None:
        """Update the stream's own state for one of the events that all streams share.

        Those events are `AskRaised`, `AskClosed` and `OutboxMessageAnswered`, and they never reach `evolve`.
        This method runs before the shared handler, so a closing ask is still in `state.asks`, and a new ask
        is not there yet. Like `evolve`, it also runs in a replay.
        """

    def run(self, state: S, decision: Decision[R], at: Time, changes: DecidedChanges) -> R:
        """Apply a decision's events as it yields them, add them to `changes`, and return its result.

        If the decision returns a function, the result is what that function returns. A decision can thus
        describe the state after all the events, including those that follow from its own.
        """
        events, projection_rows = changes
        while True:
            try:
                event = next(decision)
            except StopIteration as stop:
                result: R = stop.value() if callable(stop.value) else stop.value
                return result
            self.apply(state, event, at)
            events.append(event)
            projection_rows += self.projection_rows(state, event)


_SHARED = Handlers[Stream, [], None]()
"""These handlers apply the events that all streams share."""


@_SHARED.on(OutboxMessageAnswered)
def _outbox_message_answered(state: Stream, event: OutboxMessageAnswered) -> None:
    state.outbox.pop(event.id, None)  # In a replay, a handler that has changed may not have enqueued it.


@_SHARED.on(AskRaised)
def _ask_raised(state: Stream, event: AskRaised) -> None:
    state.asks[event.ask.code] = event.ask
    state.asks_raised += 1


@_SHARED.on(AskClosed)
def _ask_closed(state: Stream, event: AskClosed) -> None:
    del state.asks[event.code]
    state.closed_asks[event.code] = event
    if len(state.closed_asks) > CLOSED_ASKS_KEPT:
        del state.closed_asks[next(iter(state.closed_asks))]
