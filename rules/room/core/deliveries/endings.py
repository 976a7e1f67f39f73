"""Every delivery ends here, exactly once, and whoever waits for the delivery is told."""

from cosd.protocol.events import room as events
from cosd.protocol.values import Message, MessageKind, Outcome
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.quoting import abridged
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.feature import EndedDelivery
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import REPORT_WAIT, Member
from cosd.rules.room.core.model.room_state import Room

from . import chief_replies, failures
from .admission import admit, held_for

ASKED_CHARS = 1000
"""A report repeats this much of the delegation that it is about."""


def end_delivery(
    room: Room,
    member: Member,
    message_id: str,
    outcome: Outcome,
    context: Context,
    *,
    reason: str = "",
    reply: str | None = None,
    text: str = "",
    quiet: bool = False,
) -> Decision[None]:
    """End a member's delivery, and tell whoever waits for it. A delivery that has ended is left alone.

    If a reply ends the delivery, `reply` and `text` are that reply's id and text. With `quiet`, no report is
    sent. What the delivery still waits for is cancelled later in the decision, by `cancel_abandoned`.
    """
    if message_id not in member.deliveries:  # It has ended along with an answer that continued it.
        return
    message = room.messages[message_id]
    delivery = member.deliveries[message_id]
    quiet = quiet or delivery.muted or outcome is Outcome.DISMISSED

    # `DeliveryEnded` changes the state from which these facts are read, so they are read first.
    delegator = None if quiet else waits.delegator(room, message)
    delegators_work = waits.delivery_for(delegator, REPORT_WAIT, message.id) if delegator else ""
    was_held = delivery.state is DeliveryState.HELD
    had_begun = delivery.has_begun
    abandons = bool(member.waits and waits.of(member, message.id))

    yield events.DeliveryEnded(
        member.who,
        message.id,
        message.sender,
        message.task,
        outcome,
        reply,
        reason,
        bool(delegator),
        abandons,
    )
    if room.is_chiefs and message.about:  # The message came from the owner's phone.
        yield events.PhoneReplyQueued(text or reason or f"The Chief's turn ended as {outcome}.")
    if was_held:
        yield from _retire_held_ask(room, message, reason)

    ended = EndedDelivery(member, message, outcome, text, reason, reply, delivery.last_hop)
    if delegator:
        report = _report(room, ended, delegator, continues=delegators_work, had_begun=had_begun)
        yield from admit(room, report, context)
    elif message.kind is MessageKind.RELAY and not quiet:
        yield from chief_replies.relay_ended(room, member, message, outcome, text, reason)
    else:
        for hook in features_of(room).on_delivery_ended:
            yield from hook(room, ended)
    if message.continues in member.waiting and reply is None:
        yield from _end_continued_work(room, ended, context, had_begun=had_begun)


def fail_queued(room: Room, member: Member, reason: str, context: Context, cause: str = "") -> Decision[None]:
    """Fail all that is queued for a member that cannot run. `cause` is the code of the ask that says why."""
    for message in member.batched + member.queue:
        if message in member.deliveries:
            yield from failures.record(room, member, [room.work_of(member, message)], reason, context, cause)
            yield from end_delivery(room, member, message, Outcome.FAILED, context, reason=reason)


def _retire_held_ask(room: Room, message: Message, reason: str) -> Decision[None]:
    """Close the ask about a held message, unless the message is still held for another recipient."""
    if not any(held_for(room, message)):
        yield from asking.retire(room, room.held_asks.get(message.id, ()), reason)


def _report(room: Room, ended: EndedDelivery, to: Member, *, continues: str, had_begun: bool) -> Message:
    """Return the report that tells a delegator how its delegation has ended."""
    delegation = ended.message
    return Message(
        id=room.next_id(),
        sender=ended.member.who,
        to=(to.who,),
        kind=MessageKind.REPORT,
        text="\n\n".join(part for part in (ended.reason, ended.text) if part),
        task=delegation.task,
        hop=ended.last_hop + 1,
        in_reply_to=delegation.id,
        note=delegation.note,
        outcome=ended.outcome,
        continues=continues,
        asked=abridged(delegation.text, ASKED_CHARS),
        changes=ended.member.changes if had_begun else None,
    )


def _end_continued_work(
    room: Room, ended: EndedDelivery, context: Context, *, had_begun: bool
) -> Decision[None]:
    """After an answer has ended without a reply, end the waiting work that it continued, if that must end.

    The work ends with the answer if the answer failed, or if a round had begun on the answer. The exception
    is an answer that counts as done while the work still waits for something else. Work that has lost the
    last answer that it needed is cancelled if somebody awaits its result. For other work that is left
    with nothing to wait for, see `waiting.settle_stranded`.
    """
    member, answer, outcome = ended.member, ended.message, ended.outcome
    work = answer.continues
    is_last = not waits.of(member, work)
    if outcome is Outcome.FAILED or (had_begun and (is_last or outcome is not Outcome.DONE)):
        ending = Outcome.CANCELLED if outcome is Outcome.DISMISSED else outcome
        yield from end_delivery(room, member, work, ending, context, reason=ended.reason)
    elif is_last and answer.kind is not MessageKind.NOTIFY and waits.is_awaited(room, room.messages[work]):
        why = f"It never got the {answer.kind} {answer.id} that it waited for. {ended.reason}"
        yield from end_delivery(room, member, work, Outcome.CANCELLED, context, reason=why)
