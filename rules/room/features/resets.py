"""`cos reset` gives a member a fresh conversation.

The room only counts the resets, in the member's launch. Every launch and every round carries the count to the
bridge, which keeps a conversation only if it was begun at that count. So a reset takes effect once, wherever
the member runs, and whatever crashes in between.
"""

from collections.abc import Callable

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.agent_settings import GrantsDropped
from cosd.protocol.events.base import Event
from cosd.protocol.ops.roster import Reset
from cosd.protocol.values import OWNER, MemberKind, Who
from cosd.protocol.views import MemberView, Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.commands import tool_lists
from cosd.rules.room.core.deliveries import own_commands, rounds
from cosd.rules.room.core.model.feature import (
    Feature,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    its_member,
)
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import status
from cosd.rules.stream import Record

EVENTS = RoomEvents()
COMMANDS = RoomCommands()
TIMELINE = TimelineLines()

_REFUSALS = {
    MemberKind.COMMAND: "{} runs its command afresh for each message, so it has no conversation to reset.",
    MemberKind.CLIENT: "{} is a program that joined by itself, so cosd cannot reset it. Restart it.",
    MemberKind.ATTACHED: "{} is a terminal of yours. Clear the conversation there, and it is briefed again.",
}


class ConversationReset(Event, frozen=True, tag="ConversationReset"):
    """The member's next round is to begin a fresh conversation."""

    member: Who


@EVENTS.on(ConversationReset, affects=its_member)
def _conversation_reset(room: Room, event: ConversationReset, at: Time) -> None:
    member = room.members[event.member.id]
    member.launch = replace(member.launch, resets=member.launch.resets + 1)
    member.context = None
    if member.trouble:  # The old conversation may be what kept the member from running.
        member.wanted = True


@COMMANDS.on(Reset)
def _reset(room: Room, op: Reset, context: Context) -> Decision[Callable[[], MemberView]]:
    member = room.member(op.member)
    if refusal := _REFUSALS.get(member.launch.kind):
        raise CosdError(Code.CONFLICT, refusal.format(member.name))
    if member.leaving:
        raise CosdError(Code.CONFLICT, f"{member.name} is being removed. Reset it after `cos restore`.")
    if member.loan:
        raise CosdError(Code.CONFLICT, f"{member.name} is open in a terminal. Leave that terminal first.")
    yield ConversationReset(member.who)
    if grants := member.choices.grants:  # The owner gave them for the conversation that now ends.
        yield GrantsDropped(member.who, tuple(grant.id for grant in grants))
    if own_commands.has_older_bridge(member):
        yield from tool_lists.refresh(member)
    if op.now:
        yield from rounds.begin_cancel(room, member, context, requeue=True)
    return lambda: status.member_view(room, member, context.now)


@TIMELINE.on(ConversationReset)
def _show_reset(record: Record, event: ConversationReset) -> TimelineLine:
    text = f"gave {event.member.name} a fresh conversation"
    return TimelineLine(OWNER, (event.member,), "event", text, is_always_shown=True)


FEATURE = Feature(
    name="resets",
    state=None,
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
