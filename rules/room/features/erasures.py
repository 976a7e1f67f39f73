"""Settles a room's open work after `cos forget` or `cos prune` has changed the room's events.

Nobody sent the changed text of a message, and nobody asked the changed text of an approval. So work that has
not begun, or is running, is cancelled, and what the owner has yet to allow is refused.
"""

from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.orders import Verdict
from cosd.protocol.values import OWNER, Ask, AskKind, Message, MessageKind, Outcome
from cosd.protocol.views import Time
from cosd.rules import changed_asks
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import recovery, rounds
from cosd.rules.room.core.deliveries.endings import end_delivery
from cosd.rules.room.core.model.feature import (
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    event_line,
    nobody,
)
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

EVENTS = RoomEvents()
COMMANDS = RoomCommands()
TIMELINE = TimelineLines()

REASON = "The owner removed text from it with `cos forget`."

_ONLY_INFORMING = (MessageKind.REPORT, MessageKind.NOTICE, MessageKind.HELP_REPLY, MessageKind.CHAT_ANSWER)
"""These messages are delivered with the mark in them, since other work waits for them."""
_GO_AHEADS = (AskKind.HELP_GO_AHEAD, AskKind.CHAT_GO_AHEAD, AskKind.PLAN_START, AskKind.LANDING)


class ErasureState(FeatureState):
    latest: str = ""
    """This is the id of the latest removal that the room has settled."""


class TextErased(Event, frozen=True, tag="TextErased"):
    id: str
    summary: str


@EVENTS.on(TextErased, affects=nobody)
def _text_erased(room: Room, event: TextErased, at: Time) -> None:
    ErasureState.of(room).latest = event.id


@TIMELINE.on(TextErased)
def _line(record: Record, event: TextErased) -> TimelineLine:
    return event_line(OWNER, event.summary)._replace(is_always_shown=True)


def to_cancel(room: Room, message: Message) -> list[Member]:
    """Return the recipients whose delivery is cancelled if this message's text changes.

    Work that only waits for others has read the text already, and goes on.
    """
    if message.kind in _ONLY_INFORMING:
        return []
    return [member for member in room.recipients(message) if message.id not in member.waiting]


def is_refused(ask: Ask) -> bool:
    """Return whether this ask is closed if its text changes."""
    return ask.kind is AskKind.APPROVAL or ask.kind in _GO_AHEADS


@COMMANDS.on(Erased)
def _settle(room: Room, op: Erased, context: Context) -> Decision[None]:
    if ErasureState.of(room).latest == op.id:
        return
    yield TextErased(op.id, op.summary)
    for ask in changed_asks.still_open(room, op):
        if is_refused(ask):
            yield from _refuse(room, ask, context)
    for code, failure in list(room.failures.items()):
        if any(work.message.id in op.messages for work in failure.work) and len(failure.work) == 1:
            yield changed_asks.closed(room.asks[code])
    for message in filter(None, map(room.messages.get, op.messages)):
        for member in to_cancel(room, message):
            yield from _cancel(room, member, message.id, context)


def _refuse(room: Room, ask: Ask, context: Context) -> Decision[None]:
    if ask.kind is not AskKind.APPROVAL:
        yield from features_of(room).handler_of(ask).answer(room, ask, Choice("no", REASON), context)
        return
    yield changed_asks.closed(ask)
    if refusal := next((option for option in ask.options if option.partition("-")[0] == "no"), None):
        yield events.PermissionDecided(ask.member_id, ask.subject, Verdict(refusal, REASON))
    else:
        yield from rounds.begin_cancel(room, room.members[ask.member_id], context, reason=REASON)


def _cancel(room: Room, member: Member, message: str, context: Context) -> Decision[None]:
    if member.round and member.round.is_for(message):
        yield from rounds.begin_cancel(room, member, context, reason=REASON)
    elif member.interrupted and member.interrupted.is_for(message):
        yield from recovery.settle(room, member, Outcome.CANCELLED, REASON, context)
    else:
        yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=REASON)


FEATURE = Feature(
    name="erasures",
    state=ErasureState,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(),
    waits=(),
    deadlines=None,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
)
