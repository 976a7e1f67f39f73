"""A round in progress: what its bridge reports, and cancelling it."""

from ...protocol import events, fleet_events
from ...protocol.errors import Code, CosdError
from ...protocol.ops.bridges import Finish, RecordTool, Remark, Steered
from ...protocol.ops.messages import Cancel
from ...protocol.values import AskKind, Outcome, RoundResult
from ...protocol.views import Cancelled, Presence
from ..fleet import throttling
from ..names import check_text
from ..stream import Context, Decision
from . import asking, recovery
from .endings import end_delivery, end_round
from .state import Member, Room

CANCEL_SECONDS = 20
"""How long an agent may take to obey a cancel before its whole process is stopped."""

CANCELLED = "The round was cancelled; any output is partial."


def cancel(room: Room, op: Cancel, context: Context) -> Decision[Cancelled]:
    member = room.member(op.member)
    round_ = member.round or member.interrupted
    if op.round is not None and (round_ is None or round_.id != op.round):
        raise CosdError(Code.STALE, f"Round {op.round} of {member.name} has ended. Nothing was cancelled.")
    stopped = [message for message in member.suspended if member.deliveries[message].continued]
    if round_ is None and stopped and member.last_round:
        for message in stopped:
            yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=CANCELLED)
        return Cancelled(member.name, member.id, member.last_round.id)
    if round_ is None:
        waiting = f" It has {len(member.queue)} queued." if member.queue else ""
        raise CosdError(Code.CONFLICT, f"{member.name} is not in a round, so nothing was cancelled.{waiting}")
    if member.interrupted:
        reason = "It was interrupted, and the owner cancelled it."
        yield from recovery.settle(room, member, Outcome.CANCELLED, reason, context)
    else:
        yield from begin_cancel(room, member, context)
    return Cancelled(member.name, member.id, round_.id)


def cancel_delivery(
    room: Room, member: Member, message: str, reason: str, context: Context
) -> Decision[None]:
    """One delivery, whatever its state, with no report. What shares its round is not lost."""
    if message not in member.deliveries:
        return
    if member.round and member.round.is_for(message):
        yield events.DeliveryMuted(member.id, message)
        yield from begin_cancel(room, member, context, requeue=True)
        return
    ends_interruption = member.interrupted and member.interrupted.is_for(message)
    yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=reason, quiet=True)
    if ends_interruption:
        yield from asking.retire_asks(room, asking.of(member, AskKind.INTERRUPTED), reason)
        if member.interrupted:
            yield events.RoundContinued(member.id)


def begin_cancel(room: Room, member: Member, context: Context, *, requeue: bool = False) -> Decision[None]:
    if member.round and (not member.round.cancelled or (member.round.requeue and not requeue)):
        yield events.RoundCancelling(member.id, context.now.awake + CANCEL_SECONDS, requeue)
        yield from asking.retire_asks(
            room, asking.of(member, AskKind.APPROVAL, AskKind.STUCK), "the round was cancelled"
        )


def enforce_cancels(room: Room, context: Context) -> Decision[None]:
    for member in room.members.values():
        due = cancel_due(member)
        if due is not None and due <= context.now.awake:
            yield events.StopOrdered(member.id)


def cancel_due(member: Member) -> float | None:
    return member.round.cancel_due if member.round and member.presence is Presence.UP else None


def finish(room: Room, op: Finish, context: Context) -> Decision[None]:
    yield from take_result(room, room.behind(context.caller), op.result, context)


def take_result(room: Room, member: Member, result: RoundResult, context: Context) -> Decision[None]:
    """End the round that a result is for, unless it has ended already."""
    if member.round is None or member.round.id != result.round:
        return
    if result.cut_short and not member.round.cancelled:
        if result.text:
            yield events.Remarked(member.who, result.text)
        return
    outcome = Outcome(result.outcome)
    if result.limit and not member.leaving:
        yield from throttling.hit(room, member, result.limit, context)
        if not member.round.cancelled:
            yield from begin_cancel(room, member, context, requeue=True)
        outcome = Outcome.CANCELLED
    elif member.limited and outcome is not Outcome.CANCELLED:
        yield fleet_events.LimitLifted(member.id)
    error = result.error or (CANCELLED if outcome is Outcome.CANCELLED else "")
    if member.leaving and outcome is Outcome.CANCELLED:
        error = f"{member.name} was removed from the room; any output is partial."
    yield from end_round(room, member, outcome, context, text=result.text, error=error, usage=result.usage)


def steered(room: Room, op: Steered, context: Context) -> Decision[None]:
    member = room.behind(context.caller)
    if member.round is None or member.round.id != op.round or op.message not in member.round.offered:
        return
    if op.taken:
        yield events.SteerTaken(member.id, op.message)
    else:
        yield from begin_cancel(room, member, context)


def record_tool(room: Room, op: RecordTool, context: Context) -> Decision[None]:
    yield events.ToolCalled(room.behind(context.caller).who, op.call)


def remark(room: Room, op: Remark, context: Context) -> Decision[None]:
    yield events.Remarked(room.behind(context.caller).who, check_text(op.text, "The remark"))
