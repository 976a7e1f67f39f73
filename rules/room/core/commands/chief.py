"""Decides the commands that the Chief's guard sends, to the Chief's reserved room or to any other room."""

from collections.abc import Callable
from typing import Any

from cosd.protocol import addresses
from cosd.protocol.chief import ROOM, ChiefTurn, PauseResult
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import chief as chief_events
from cosd.protocol.events import room as events
from cosd.protocol.operation import Operation
from cosd.protocol.ops import chief as ops
from cosd.protocol.ops import control, fleet, internal, sessions
from cosd.protocol.ops.messages import Say
from cosd.protocol.ops.plans import CreatePlan
from cosd.protocol.ops.roster import Join, Restore
from cosd.protocol.values import COSD, OWNER, Launch, MemberKind, Message, MessageKind, Outcome, Trust, Who
from cosd.protocol.views import Invited, Receipt, Time
from cosd.rules.chief import confinement
from cosd.rules.chief.state import PHONE
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import recovery, rounds
from cosd.rules.room.core.deliveries.admission import admit
from cosd.rules.room.core.deliveries.endings import end_delivery
from cosd.rules.room.core.model.feature import RoomEvents, its_member, nobody
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import holds, messages, roster

EVENTS = RoomEvents()

_NEED_AN_ORDINARY_ROOM = (
    internal.AddMember,
    internal.DeliverHelp,
    internal.Revise,
    internal.SayAdvised,
    Join,
    Restore,
    Say,
    sessions.LendFound,
    sessions.LinkFound,
    fleet.Land,
    fleet.MoveWork,
    fleet.TakeClaim,
    CreatePlan,
)
"""These commands of the owner and of other rooms would bring members or work into the reserved room."""


def check_allowed(op: Operation[Any], context: Context) -> None:
    """Refuse, in the reserved room, what the Chief may not call and what only an ordinary room can hold."""
    confinement.check(context.caller, op.spec)
    if isinstance(op, _NEED_AN_ORDINARY_ROOM) or (
        isinstance(op, sessions.AddTerminalMember) and not op.persona
    ):
        raise CosdError(
            Code.FORBIDDEN,
            f'The room "{ROOM}" is the Chief\'s alone. It reaches sessions with cos_act, and the owner '
            "in its reply. `cos chief --help` has the owner's commands.",
        )


def turn_of(room: Room, member: Member) -> ChiefTurn | None:
    """Return what the guard must know of the Chief's running round, or None if no round is running.

    A turn is trusted only as far as the least trusted of its messages.
    """
    if member.round is None or member.round.cancelled:
        return None
    inputs = [room.messages[each] for each in member.round.deliveries]
    by_phone = any(each.about == PHONE for each in inputs)
    return ChiefTurn(Trust.least(each.trust for each in inputs), member.round.task, by_phone)


def install(room: Room, op: ops.Install, context: Context) -> Decision[Invited]:
    """Make a new member the Chief, in place of any former Chief."""
    yield from remove_former_chief(room, context)
    who = roster.new_member(room, op.enrol.name, context)
    yield events.MemberInvited(who, OWNER, op.enrol.launch, instructions=op.enrol.instructions)
    yield events.CoordinatorChanged(who)
    return Invited(who.name, who.id, room.name, True)


def vacate(room: Room, op: ops.Vacate, context: Context) -> Decision[None]:
    """Remove a Chief that cosd runs. A Chief in a terminal leaves through the Terminals actor."""
    for member in [each for each in room.members.values() if not each.launch.session]:
        yield from roster.begin_leaving(room, member, context)


def remove_former_chief(room: Room, context: Context) -> Decision[None]:
    """Begin to remove the former Chief, and rename it, since it stays until its processes are gone."""
    for member in list(room.members.values()):
        yield from roster.begin_leaving(room, member, context)
        yield events.MemberUpdated(Who(member.id, f"former-{member.id}"), member.launch)


def prompt(room: Room, op: ops.PromptChief, context: Context) -> Decision[Callable[[], Receipt]]:
    """Send the Chief a message as a task of its own, so that no turn mixes the owner's words with others."""
    chief = next((member for member in room.members.values() if not member.leaving), None)
    if chief is None:
        raise CosdError(
            Code.CONFLICT, "The Chief has no seat just now. `cos chief status` says how it stands."
        )
    if op.trust is Trust.NONE and (room.settings(context).paused or (chief.queue and not op.queue)):
        raise CosdError(Code.CONFLICT, "The Chief is paused, or behind.")
    messages.check_message(room, op.text)
    if op.by_owner and chief.interrupted:
        yield from recovery.settle(
            room, chief, Outcome.CANCELLED, "It was interrupted, and the owner moved on.", context
        )
    sender = OWNER if op.by_owner else COSD
    kind = MessageKind.MESSAGE if op.by_owner else MessageKind.NOTICE
    message = Message(
        room.next_id(),
        sender,
        (chief.who,),
        kind,
        op.text,
        room.last_task + 1,
        1,
        note=op.note,
        about=op.about,
        trust=op.trust,
    )
    yield events.MessageSent(message, urgent=op.now)
    if op.now:
        yield from rounds.begin_cancel(room, chief, context)
    return lambda: messages.receipt(room, message, None, context)


def relay(room: Room, op: ops.Relay, context: Context) -> Decision[Callable[[], Receipt]]:
    """Carry out a `reply` action, which sends a member a message."""
    _check_deadline(op.until, context)
    (member,) = messages.find_recipients(room, [op.member], None)
    _check_can_send(room, op.text, op.chief, context)
    return (yield from _send(room, member, op.text, op.chief, context))


def start(room: Room, op: ops.StartMember, context: Context) -> Decision[Invited]:
    """Carry out a `start` action, which invites a member and sends the member its task."""
    _check_deadline(op.until, context)
    _check_can_send(room, op.deed.text, op.chief, context)
    who = roster.new_member(room, roster.check_can_add(room, op.name), context)
    yield events.MemberInvited(who, OWNER, op.launch or Launch(MemberKind.ACP, op.deed.cwd))
    yield from roster.ensure_coordinator(room)
    yield from _send(room, room.members[who.id], op.deed.text, op.chief, context)
    return Invited(who.name, who.id, room.name, room.coordinator == who.id)


def halt(room: Room, op: ops.Halt, context: Context) -> Decision[None]:
    """Carry out a `stop` or `archive` action. The guard is told once the member's processes are gone."""
    member = room.member(op.member)
    _check_deadline(op.until, context)
    if member.loan:
        raise CosdError(Code.CONFLICT, "It is open in a terminal of the owner.")
    if member.halting:
        raise CosdError(Code.CONFLICT, "It is being stopped.")
    if (member.round or member.queue) and not op.even_if_busy:
        raise CosdError(Code.STALE, "It has begun to work since.")
    if member.expected_reports and member.deliveries and not op.even_if_busy:
        raise CosdError(Code.STALE, "It waits for work that it delegated, which would be cancelled too.")
    yield events.MemberHalting(member.id, op.action)
    if op.archive:
        yield from roster.begin_leaving(room, member, context)
        return
    reason = f"{member.name} was stopped on the owner's word."
    yield from rounds.begin_cancel(room, member, context)
    if member.interrupted:
        yield from recovery.settle(room, member, Outcome.CANCELLED, reason, context)
    running = member.round.deliveries if member.round else []
    for message in [each for each in member.deliveries if each not in running]:
        yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=reason)


def set_paused(room: Room, op: ops.SetPaused, context: Context) -> Decision[Callable[[], PauseResult]]:
    """Carry out a `pause` or `resume` action."""
    _check_deadline(op.until, context)
    if op.paused:
        pause_view = yield from holds.pause(room, control.Pause(op.now), context)
    else:
        pause_view = yield from holds.resume(room, control.Resume(), context)

    def result() -> PauseResult:
        # Terminals are left out. cosd cannot stop their turns, and the guard says so itself.
        members = [each for each in room.members.values() if not each.launch.session]
        affected = tuple(each.name for each in members if each.name in pause_view().interrupted)
        return PauseResult(affected, tuple(m.name for m in members if m.round and not m.round.cancelled))

    return result


def _check_deadline(until: float, context: Context) -> None:
    if until <= context.now.wall:
        raise CosdError(Code.TIMEOUT, "Its time ran out before it could be carried out. Nothing was done.")


def _check_can_send(room: Room, text: str, chief: str | None, context: Context) -> None:
    """Refuse a text that is no valid message, and refuse the Chief's words while the room is paused."""
    messages.check_message(room, text)
    if chief and room.settings(context).paused:
        raise CosdError(
            Code.CONFLICT, f"The room {room.name} is paused. The owner's `cos resume` lets it go on."
        )


def _send(
    room: Room, member: Member, text: str, chief: str | None, context: Context
) -> Decision[Callable[[], Receipt]]:
    """Send the text as the owner's if `chief` is None. The Chief's words go as a relay, which can be held."""
    if chief is None:
        return (yield from messages.send_from_owner(room, [member], text, context))
    message = Message(
        room.next_id(), Who(ROOM, ROOM), (member.who,), MessageKind.RELAY, text, room.last_task + 1, 1
    )
    hold = yield from admit(room, message, context)
    return lambda: messages.receipt(room, message, hold, context)


@EVENTS.on(events.MemberHalting, affects=its_member)
def _halting(room: Room, event: events.MemberHalting, at: Time) -> None:
    """Note that a stop has begun, or, if the event names no action, tell the guard that the stop is done."""
    member = room.members[event.member]
    if event.action is None:
        room.enqueue(addresses.CHIEF_GUARD, ops.Halted(member.halting))
        member.wanted = False
    member.halting = event.action or ""


@EVENTS.on(events.PhoneReplyQueued, affects=nobody)
def _phone_reply_queued(room: Room, event: events.PhoneReplyQueued, at: Time) -> None:
    room.enqueue(addresses.ESCALATOR, ops.TellPhone(event.text))


@EVENTS.on(chief_events.RelayQuestioned, affects=nobody)
def _relay_questioned(room: Room, event: chief_events.RelayQuestioned, at: Time) -> None:
    room.enqueue(addresses.CHIEF_GUARD, ops.HearQuestion(event.question))
