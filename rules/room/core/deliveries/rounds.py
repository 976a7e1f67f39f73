"""These decisions follow a running round: they take what its bridge reports, and they cancel it."""

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.bridges import Finish, RecordTool, Remark, Steered
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.values import AskKind, Fault, MemberKind, Outcome, RoundResult
from cosd.protocol.views import Cancelled, Presence
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_size, check_text
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import failures, lost_logins, outages, own_commands, recovery, round_time
from .endings import end_delivery
from .replies import end_round

CANCEL_SECONDS = 20
"""An agent has this long to obey a cancel, before its whole process is stopped."""

CANCELLED = "The round was cancelled; any output is partial."
BY_THE_OWNER = "The owner cancelled it."
UNCONFIRMED = "Its program has not said that it stopped, and cosd cannot end that program, so it may go on."


def cancel(room: Room, op: Cancel, context: Context) -> Decision[Cancelled]:
    """Carry out `cos cancel`: cancel the member's round, or without a round the work that it has begun."""
    member = room.member(op.member)
    round_ = member.round or member.interrupted
    if op.round is not None and (round_ is None or round_.id != op.round):
        raise CosdError(Code.STALE, f"Round {op.round} of {member.name} has ended. Nothing was cancelled.")
    if round_ is None and member.last_round and (begun := _begun_work(room, member)):
        for message in begun:
            yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=BY_THE_OWNER)
        return Cancelled(member.name, member.id, member.last_round.id)
    if round_ is None:
        queued = f" It has {len(member.queue)} queued." if member.queue else ""
        raise CosdError(Code.CONFLICT, f"{member.name} is not in a round, so nothing was cancelled.{queued}")
    if member.interrupted:
        reason = "It was interrupted, and the owner cancelled it."
        yield from recovery.settle(room, member, Outcome.CANCELLED, reason, context)
    else:
        yield from begin_cancel(room, member, context, reason=BY_THE_OWNER)
    return Cancelled(member.name, member.id, round_.id, may_go_on=not member.is_launched)


def _begun_work(room: Room, member: Member) -> list[str]:
    """Return the work that a cancel is meant for when the member has no round.

    That is the work which was begun and then requeued, as by a pause or a back-off. If there is none, it is
    the waiting work, provided that all of it is in one task.
    """
    requeued = [
        each
        for each, delivery in member.deliveries.items()
        if delivery.continued and each not in member.waiting
    ]
    if requeued:
        return requeued
    tasks = sorted({room.messages[each].task for each in member.waiting})
    if len(tasks) > 1:
        raise CosdError(
            Code.CONFLICT,
            f"{member.name} is not in a round, and has work waiting in tasks {', '.join(map(str, tasks))}. "
            "Nothing was cancelled: `cos cancel --task N` stops one of them.",
        )
    return list(member.waiting)


def cancel_delivery(
    room: Room, member: Member, message: str, reason: str, context: Context
) -> Decision[None]:
    """Cancel one delivery, whatever its state, and send no report on it.

    If a round is running for the delivery, that round is cancelled, and its other deliveries are requeued.
    """
    if message not in member.deliveries:
        return
    if member.round and member.round.is_for(message):
        yield events.DeliveryMuted(member.id, message)
        yield from begin_cancel(room, member, context, requeue=True, reason=reason)
        return
    ends_interruption = member.interrupted and member.interrupted.is_for(message)
    yield from end_delivery(room, member, message, Outcome.CANCELLED, context, reason=reason, quiet=True)
    if ends_interruption:
        yield from asking.retire_asks(room, asking.of(member, AskKind.INTERRUPTED), reason)
        if member.interrupted:  # The round had other deliveries, which go back to the queue.
            yield events.RoundContinued(member.id)


def begin_cancel(
    room: Room,
    member: Member,
    context: Context,
    *,
    requeue: bool = False,
    reason: str = "",
    makes_way: bool = False,
) -> Decision[None]:
    """Tell the member's bridge to cancel the running round, if there is one. The round ends later.

    `RunningRound` explains `requeue` and `makes_way`. A second cancel counts only if it ends work that the
    first cancel would have kept.
    """
    round_ = member.round
    if round_ is None:
        return
    ends_requeued_work = round_.requeue and not requeue
    ends_waiting_work = round_.makes_way and not (requeue or makes_way)
    if not round_.cancelled or ends_requeued_work or ends_waiting_work:
        due = context.now.awake + CANCEL_SECONDS
        yield events.RoundCancelling(member.id, due, requeue, reason, makes_way)
        yield from asking.retire_asks(room, asking.of_round(room, member), "the round was cancelled")


def make_way(room: Room, member: Member, context: Context) -> Decision[None]:
    """Cancel a round for an urgent message of the owner's."""
    reason = "The owner interrupted it with an urgent message."
    yield from begin_cancel(room, member, context, reason=reason, makes_way=True)


def why_cancelled(member: Member) -> str:
    """Return the text that tells whoever awaits a cancelled round's result why there is none."""
    assert member.round
    if member.leaving:
        return f"{member.name} was removed from the room; any output is partial."
    reason = f"The owner stopped {member.name}." if member.halting else member.round.cancel_reason
    return f"{reason} {CANCELLED}".lstrip()


def enforce_cancels(room: Room, context: Context) -> Decision[None]:
    """Stop the bridges that have not obeyed a cancel in time."""
    for member in room.members.values():
        due = cancel_due(member)
        if due is not None and due <= context.now.awake:
            yield events.StopOrdered(member.id)


def cancel_due(member: Member) -> float | None:
    """Return the awake time at which the member's bridge is to be stopped for ignoring a cancel."""
    return member.round.cancel_due if member.round and member.presence is Presence.UP else None


def finish(room: Room, op: Finish, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    # cosd's own bridges shorten their output themselves, and would not send a refused result again.
    if member.launch.kind is MemberKind.CLIENT:
        check_size(op.result.text + op.result.error, "The result's text")
    yield from take_result(room, member, op.result, context)


def take_result(room: Room, member: Member, result: RoundResult, context: Context) -> Decision[None]:
    """End the round that a result is for, unless that round has ended already."""
    round_ = member.round
    if round_ is None or round_.id != result.round:
        return
    yield from round_time.catch_up(member, context, result.seconds, result.ended_at)
    if result.cut_short and not round_.cancelled:
        # The bridge is ending in mid-round. The round becomes interrupted when that ending is reported.
        if result.text:
            yield events.Remarked(member.who, result.text)
        return
    outcome = Outcome(result.outcome)
    fault = result.fault if outcome is Outcome.FAILED and not round_.cancelled else None
    cause = ""
    if (yield from _arrange_another_try(room, member, result, fault, context)):
        # The work goes back to the queue in the same way as after a cancel that requeues it.
        if not round_.cancelled:
            yield from begin_cancel(room, member, context, requeue=True)
        outcome = Outcome.CANCELLED
    elif fault and fault.kind == "login" and (lost := lost_logins.find(room, member)):
        result = replace(result, error=lost.explain(result.error, fault.remedy))
        cause = yield from lost_logins.ask(room, member, lost, result.error, context)
    elif fault and fault.kind != "transient":
        cause = yield from failures.cannot_run(room, member, fault.kind, result.error, fault.remedy, context)
    for hook in features_of(room).before_round_ends:
        yield from hook(room, member, result, outcome, context)
    yield from end_round(
        room,
        member,
        outcome,
        context,
        text=result.text,
        error=_error(member, result, outcome),
        usage=result.usage,
        changes=result.changes,
        cause=cause,
        needs_ask=fault is not None or not own_commands.ran_in_round(room, member),
    )
    if room.failures and outcome is Outcome.DONE:
        yield from failures.can_run_again(room, member, context)


def _arrange_another_try(
    room: Room, member: Member, result: RoundResult, fault: Fault | None, context: Context
) -> Decision[bool]:
    """Return whether the work is to run again, because a feature keeps it or a retry was scheduled."""
    for keeps_work in features_of(room).keeps_work:
        if (yield from keeps_work(room, member, result, context)):
            return True
    if fault and fault.kind == "transient":
        return (yield from outages.schedule_retry(room, member, result.error, context))
    return False


def _error(member: Member, result: RoundResult, outcome: Outcome) -> str:
    """Return a round's error text: the bridge's own, with what the room knows of a cancel or of retries."""
    assert member.round
    if outcome is Outcome.CANCELLED and (member.leaving or not result.error):
        return why_cancelled(member)
    if outcome is Outcome.CANCELLED:
        return f"{member.round.cancel_reason} {result.error}".lstrip()
    if outcome is Outcome.FAILED and result.fault and result.fault.kind == "transient" and member.retry:
        return f"{result.error} cosd tried again {member.retry.number} times."
    return result.error


def steered(room: Room, op: Steered, context: Context) -> Decision[None]:
    """Take the bridge's answer to a steer. If the agent did not take the steer, cancel the round for it."""
    member = room.member_for_bridge(context.caller)
    if member.round is None or member.round.id != op.round or op.message not in member.round.offered:
        return
    if op.taken:
        yield events.SteerTaken(member.id, op.message)
    elif room.messages[op.message].continues:  # It is a correction, with which the work starts again.
        yield from begin_cancel(room, member, context, requeue=True)
    else:
        yield from make_way(room, member, context)


def record_tool(room: Room, op: RecordTool, context: Context) -> Decision[None]:
    yield events.ToolCalled(room.member_for_bridge(context.caller).who, op.call)


def remark(room: Room, op: Remark, context: Context) -> Decision[None]:
    yield events.Remarked(room.member_for_bridge(context.caller).who, check_text(op.text, "The remark"))
