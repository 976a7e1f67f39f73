"""Decides the commands about members in the owner's own terminals.

An attached member is a terminal session that has joined the room. A lent member is one that cosd normally
runs, but whose conversation the owner has opened in a terminal.
"""

from collections.abc import Callable
from itertools import count

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.internal import ReportEnding
from cosd.protocol.sessions import Loan, Seat
from cosd.protocol.values import OWNER, Cause, Launch, MemberKind, RoundResult
from cosd.protocol.views import MemberView, Time
from cosd.rules import names
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import rounds
from cosd.rules.room.core.model.feature import RoomEvents, its_member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import orders, status

from . import chief, presence, roster

EVENTS = RoomEvents()

NOT_STOPPED = (
    "It was cancelled here. cosd cannot stop a terminal, so the agent may go on until Esc is pressed there."
)


def enlist(room: Room, op: ops.AddTerminalMember, context: Context) -> Decision[ops.TerminalMemberAdded]:
    """Attach a terminal session as a member. A name that is taken gets a number."""
    if op.persona:
        yield from chief.remove_former_chief(room, context)
    taken = {names.lookalike(name) for name in room.ids}
    numbered = (op.name if number == 1 else f"{op.name[:58]}-{number}" for number in count(1))
    name = next(each for each in numbered if names.lookalike(each) not in taken)
    who = roster.new_member(room, roster.check_can_add(room, name), context)
    yield events.MemberInvited(
        who,
        OWNER,
        Launch(MemberKind.ATTACHED, op.cwd, agent=op.agent, session=op.session),
        instructions=op.persona,
    )
    yield events.LaunchOrdered(who.id, 1)
    yield events.BridgeAttached(who.id, context.run)
    yield from roster.ensure_coordinator(room)
    return ops.TerminalMemberAdded(
        Seat(room.name, who.id, who.name), orders.briefing_for(room, room.members[who.id])
    )


def depart(room: Room, op: ops.Depart, context: Context) -> Decision[None]:
    """Remove an attached member whose session has ended or left. A round that was running fails."""
    if member := room.members.get(op.member):
        if member.round:
            yield from rounds.take_result(
                room, member, RoundResult(member.round.id, "failed", error=op.reason), context
            )
        yield from roster.begin_leaving(room, member, context)


def take_status(room: Room, op: ops.TellTerminalStatus, context: Context) -> Decision[None]:
    if op.member in room.members:
        yield events.TerminalChanged(op.member, op.standing)


def take_result(room: Room, op: ops.TellResult, context: Context) -> Decision[None]:
    if member := room.members.get(op.member):
        yield from rounds.take_result(room, member, op.result, context)


def round_recalled(
    room: Room, op: ops.RecallRound, result: CosdError | None, context: Context
) -> Decision[None]:
    """End a cancelled round, now that the Terminals actor has stopped waiting for it."""
    if member := room.members.get(op.member):
        yield from rounds.take_result(
            room, member, RoundResult(op.round, "cancelled", error=NOT_STOPPED), context
        )


def dismissed(room: Room, op: ops.Dismiss, result: CosdError | None, context: Context) -> Decision[None]:
    """Finish stopping an attached member. It has no bridge, so nothing else reports that it has ended."""
    if member := room.members.get(op.member):
        yield from roster.begin_leaving(room, member, context)
        yield from presence.launch_ended(room, ReportEnding(member.id, member.epoch, Cause.STOPPED), context)


def lend(room: Room, op: ops.LendFound, context: Context) -> Decision[Loan]:
    """Lend a member to the owner's terminal. `next_step` stops its agent once its round has ended."""
    member = room.members[op.member]
    if member.loan:
        raise CosdError(Code.CONFLICT, f"{member.name} is open in another terminal.")
    if member.leaving:
        raise CosdError(Code.CONFLICT, f"{member.name} is leaving.")
    loan = Loan(room.name, member.id, op.conversation, op.holder)
    yield events.MemberLent(member.id, loan)
    return loan


def reclaim(room: Room, op: ops.Reclaim, context: Context) -> Decision[Callable[[], MemberView]]:
    member = room.member(op.member)
    if member.loan:
        yield events.MemberLent(member.id, None)
    return lambda: status.member_view(room, member, context.now)


@EVENTS.on(events.TerminalChanged, affects=its_member)
def _terminal_changed(room: Room, event: events.TerminalChanged, at: Time) -> None:
    member = room.members[event.member]
    member.terminal = event.standing
    member.active_at = at.wall


@EVENTS.on(events.MemberLent, affects=its_member)
def _member_lent(room: Room, event: events.MemberLent, at: Time) -> None:
    room.members[event.member].loan = event.loan
