"""A round's reply either ends the work that the round was for, or leaves that work waiting.

Work waits if the member has started something for it that has not ended, such as a delegation. The reply is
then an interim reply, and only the reply of a later round goes into the report.
"""

from typing import NamedTuple

from cosd.protocol.events import room as events
from cosd.protocol.values import BranchSummary, MemberKind, MessageKind, Outcome, Usage
from cosd.rules.chief.parsing import split_buttons
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.members import Member, RunningRound
from cosd.rules.room.core.model.room_state import Room

from . import failures
from .admission import wake
from .endings import end_delivery
from .mentions import split_mentions

MENTION = "mention"
"""This is the `about` of the notice which tells a member that its reply sent nothing."""

NO_LAST_REPLY = "Its last turn ended without a reply. This is what it had said before."


class RoundReply(NamedTuple):
    id: str
    outcome: Outcome
    text: str
    error: str


class _RoundWork(NamedTuple):
    """This sorts the deliveries on which a round's reply bears. Every field holds ids of deliveries."""

    answers: list[str]
    """These deliveries of the round only continued other work, and end with the round."""
    all: list[str]
    """The reply ends this work, or leaves it waiting."""
    targeted: set[str]
    """The round was started or steered for this work. The other work had a delivery that came along."""
    staying: list[str]
    """This work stays open, because it still waits for something."""
    stopped: list[str]
    """This targeted work was told to stop, which may already have ended the waits that it had."""


def end_round(
    room: Room,
    member: Member,
    outcome: Outcome,
    context: Context,
    *,
    text: str = "",
    error: str = "",
    usage: Usage | None = None,
    changes: BranchSummary | None = None,
    cause: str = "",
    needs_ask: bool = True,
) -> Decision[None]:
    """End the member's round, and then end each piece of its work or leave that work waiting.

    If the round failed because the member cannot run, `cause` is the code of the ask that says why.
    Without `needs_ask`, a failure is only the round's reply.
    """
    round_ = member.round
    assert round_
    yield from asking.retire_asks(room, asking.of_round(room, member), "the round ended")
    buttons: tuple[str, ...] = ()
    if room.is_chiefs:
        text, buttons = split_buttons(text)

    requeued = _requeued(member, round_, outcome)
    main_is_requeued = round_.deliveries[-1] in requeued
    main = room.current_work(member)
    if main_is_requeued and text:
        yield events.Remarked(member.who, text)
    if outcome is Outcome.DONE and text.lstrip().startswith("@"):
        # This comes before the work is sorted, because the work waits for the notice.
        yield from _point_out_mention(room, member, round_, text, context)

    work = _sort_work(room, member, round_, outcome, requeued)
    reported = main_is_requeued or _has_another_reader(room, member, main, work)
    if outcome is Outcome.FAILED and needs_ask:
        failed = [each for each in work.all if each not in work.staying]
        yield from failures.record(room, member, failed, error, context, cause)

    reply = RoundReply(room.next_id(), outcome, text, error)
    yield events.RoundEnded(
        member=member.who,
        round=round_.id,
        task=round_.task,
        outcome=outcome,
        text=text,
        error=error,
        usage=usage or round_.usage,
        reported=reported,
        buttons=buttons,
        seconds=round_.seconds(context.now),
        waits_for=waits.describe(room, member, main) if main in work.staying else (),
        changes=changes,
    )
    if requeued:
        yield events.DeliveriesSuspended(member.id, requeued)
    yield from _apply_reply(room, member, work, reply, context)


def conclude(
    room: Room,
    member: Member,
    message: str,
    reply: RoundReply,
    context: Context,
    *,
    was_stopped: bool = False,
) -> Decision[None]:
    """End a delivery with its last reply. `was_stopped` says that the work had been told to stop.

    Work that ends while it waits for something has not finished, so it counts as cancelled even if the round
    ended as done. If somebody awaits the work, an empty last reply is replaced by the interim reply.
    """
    delivery = member.deliveries[message]
    outcome, text, reason = reply.outcome, reply.text, reply.error
    if outcome is Outcome.DONE:
        if waits.of(member, message) or (was_stopped and delivery.has_waited):
            outcome = Outcome.CANCELLED
            reason = "It was cancelled before what it waited for had ended."
        elif not text and delivery.interim and waits.is_awaited(room, room.messages[message]):
            text = delivery.interim
            reason = NO_LAST_REPLY
    yield from end_delivery(room, member, message, outcome, context, reason=reason, reply=reply.id, text=text)


def _requeued(member: Member, round_: RunningRound, outcome: Outcome) -> tuple[str, ...]:
    """Return the round's deliveries that are to run again. A round that finished in time keeps none."""
    if round_.requeue and outcome is Outcome.CANCELLED:
        return tuple(each for each in round_.deliveries if not member.deliveries[each].muted)
    return ()


def _sort_work(
    room: Room, member: Member, round_: RunningRound, outcome: Outcome, requeued: tuple[str, ...]
) -> _RoundWork:
    """Work out what the reply does to the round's deliveries, apart from those that are requeued."""
    handled = [each for each in round_.deliveries if each not in requeued]
    work = [
        each
        for each in dict.fromkeys(room.work_of(member, message) for message in handled)
        if each in handled or member.deliveries[each].state is DeliveryState.WAITING
    ]
    targeted = {room.work_of(member, each) for each in handled if round_.is_for(each)}
    may_wait = _may_wait(round_, outcome)

    def stays(delivery: str) -> bool:
        if member.deliveries[delivery].muted or not waits.of(member, delivery, but=handled):
            return False
        # A failure or a cancel does not end waiting work whose answer only came along.
        return may_wait or (delivery not in targeted and delivery in member.waiting)

    return _RoundWork(
        answers=[each for each in handled if each not in work],
        all=work,
        targeted=targeted,
        staying=[each for each in work if stays(each)],
        stopped=[each for each in targeted if member.deliveries[each].muted or not may_wait],
    )


def _has_another_reader(room: Room, member: Member, main: str, work: _RoundWork) -> bool:
    """Return whether the result of the round's main work goes to somebody other than the owner."""
    if main not in work.all or member.deliveries[main].muted:
        return False
    if main in work.staying:
        return waits.is_awaited(room, room.messages[main])
    return waits.delegator(room, room.messages[main]) is not None


def _apply_reply(
    room: Room, member: Member, work: _RoundWork, reply: RoundReply, context: Context
) -> Decision[None]:
    """End the answers and the finished work of a round that has ended, and let the other work wait."""
    for answer in work.answers:
        yield from end_delivery(
            room, member, answer, reply.outcome, context, reason=reply.error, reply=reply.id
        )
    for each in work.all:
        if each not in work.staying:
            yield from conclude(room, member, each, reply, context, was_stopped=each in work.stopped)
        elif each in work.targeted or each not in member.waiting:
            yield events.DeliveryWaiting(member.who, each, room.messages[each].task, reply.id, reply.text)


def _may_wait(round_: RunningRound, outcome: Outcome) -> bool:
    """Return whether the round's work may go on waiting after this outcome.

    A failure or a cancel ends the work, unless the cancel only made way for an urgent message or was meant to
    requeue the work.
    """
    if outcome is Outcome.FAILED:
        return False
    if round_.cancelled:
        return round_.makes_way or round_.requeue
    return outcome is Outcome.DONE


def _point_out_mention(
    room: Room, member: Member, round_: RunningRound, text: str, context: Context
) -> Decision[None]:
    """Tell a model, once, that a reply such as "@rita please do X" has sent no message to rita."""
    work = room.current_work(member)
    is_a_model = member.launch.kind in (MemberKind.ACP, MemberKind.ATTACHED) and not room.is_chiefs
    last = room.messages[round_.deliveries[-1]]
    was_told = last.kind is MessageKind.NOTICE and last.about == MENTION
    if not is_a_model or was_told or round_.sends or round_.cancelled:
        return
    # To name somebody who reads the reply anyway is only a form of address.
    readers = {member.name, room.name_of(room.messages[work].sender), room.name_of(last.sender)}
    named = [n for n in split_mentions(text, room.ids).names if n in room.ids and n not in readers]
    if named:
        notice = (
            f"Your reply began with the name {named[0]}, but a reply sends nothing to other members. "
            f'To give {named[0]} work, call room_message(member="{named[0]}"). Otherwise, reply again.'
        )
        yield from wake(room, member, notice, round_.task, round_.hop, context, continues=work, about=MENTION)
