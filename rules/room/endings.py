"""How deliveries end. Each ends once, and whoever waits for it is told."""

from collections.abc import Iterator

from ...protocol import events
from ...protocol.values import Ask, AskKind, Hold, Message, MessageKind, Outcome, Usage
from ..asks import Choice
from ..lifecycle import DeliveryState
from ..stream import Context, Decision
from . import asking
from .admission import admit
from .state import Member, Room


def awaiting_report(room: Room, message: Message) -> Member | None:
    """The member that gets a report when a delivery of this message ends."""
    sender = room.members.get(message.sender.id)
    if message.kind is MessageKind.DELEGATE and sender and not sender.leaving:
        return sender
    return None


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
) -> Decision[None]:
    message, delivery = room.messages[message_id], member.deliveries[message_id]
    sender = awaiting_report(room, message) if outcome is not Outcome.DISMISSED else None
    was_held = delivery.state is DeliveryState.HELD
    yield events.DeliveryEnded(
        member.who, message.id, message.sender, message.task, outcome, reply, reason, bool(sender)
    )
    if was_held and not any(_held_for(room, message)):
        yield from asking.retire_asks(
            room, lambda ask: ask.kind is AskKind.HELD_MESSAGE and ask.subject == message.id, reason
        )
    if sender:
        report = Message(
            id=room.next_id(),
            sender=member.who,
            to=(sender.who,),
            kind=MessageKind.REPORT,
            text="\n\n".join(part for part in (reason, text) if part),
            task=message.task,
            hop=delivery.hop + 1,
            in_reply_to=message.id,
            note=message.note,
            outcome=outcome,
        )
        yield from admit(room, member, report, context)


def end_round(
    room: Room,
    member: Member,
    outcome: Outcome,
    context: Context,
    *,
    text: str = "",
    error: str = "",
    usage: Usage | None = None,
) -> Decision[None]:
    round_ = member.round
    assert round_
    yield from asking.retire_asks(room, asking.of(member, AskKind.APPROVAL), "the round ended")
    reply = room.next_id()
    reported = awaiting_report(room, room.messages[round_.deliveries[-1]]) is not None
    yield events.RoundEnded(member.who, round_.id, round_.task, outcome, text, error, usage, reported)
    for message in round_.deliveries:
        yield from end_delivery(room, member, message, outcome, context, reason=error, reply=reply, text=text)


def end_waiting(
    room: Room, member: Member, outcome: Outcome, reason: str, context: Context
) -> Decision[None]:
    """End what is queued for a member that cannot run it."""
    for message in member.riders + member.queue:
        yield from end_delivery(room, member, message, outcome, context, reason=reason)


def answer_held(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    """Yes delivers a held message, whatever the rules. No dismisses it, and wakes nobody."""
    message = room.messages[ask.subject]
    ending = "delivered" if choice.option == "yes" else "dismissed"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes":
        for member in list(_held_for(room, message)):
            delivery = member.deliveries[message.id]
            hop = 1 if delivery.hold is Hold.HOP_LIMIT else delivery.hop
            yield events.DeliveryReleased(member.id, message.id, hop)
        return ending
    because = f": {choice.reason}" if choice.reason else "."
    for member in list(_held_for(room, message)):
        reason = f"The owner dismissed it{because}"
        yield from end_delivery(room, member, message.id, Outcome.DISMISSED, context, reason=reason)
        what = f"{message.kind} {message.id}"
        if message.sender.id in room.members:
            told = f"The owner dismissed your {what} to {member.name}{because}"
            yield events.MemberTold(message.sender.id, told)
        if message.kind is MessageKind.REPORT:
            told = f"The owner dismissed {message.sender.name}'s report on {message.in_reply_to}{because}"
            yield events.MemberTold(member.id, told)
    return ending


def _held_for(room: Room, message: Message) -> Iterator[Member]:
    for who in message.to:
        member = room.members.get(who.id)
        delivery = member.deliveries.get(message.id) if member else None
        if member and delivery and delivery.state is DeliveryState.HELD:
            yield member
