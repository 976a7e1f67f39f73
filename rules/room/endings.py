"""How deliveries end. Each ends once, and whoever waits for it is told."""

from ...protocol import events
from ...protocol.threads import HelpNews, ThreadState
from ...protocol.values import AskKind, Message, MessageKind, Outcome, Usage
from ..chief.words import split_buttons
from ..lifecycle import DeliveryState
from ..plan import attempts
from ..stream import Context, Decision
from . import asking, chatting
from .admission import admit, held_for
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
    quiet: bool = False,
) -> Decision[None]:
    """`quiet` sends no report."""
    message, delivery = room.messages[message_id], member.deliveries[message_id]
    quiet = quiet or delivery.muted or outcome is Outcome.DISMISSED
    sender = None if quiet else awaiting_report(room, message)
    was_held = delivery.state is DeliveryState.HELD
    yield events.DeliveryEnded(
        member.who, message.id, message.sender, message.task, outcome, reply, reason, bool(sender)
    )
    if room.is_chiefs and message.about:
        yield events.PhoneOwed(text or reason or f"The Chief's turn ended as {outcome}.")
    if was_held and not any(held_for(room, message)):
        yield from asking.retire_asks(
            room, lambda ask: ask.kind is AskKind.HELD_MESSAGE and ask.subject == message.id, reason
        )
    if room.inquiries and outcome is Outcome.CANCELLED:
        yield from chatting.retire(
            room, lambda c: (c.asker, c.delivery) == (member.id, message.id), "its round was cancelled"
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
        yield from admit(room, report, context)
    elif message.kind is MessageKind.STEP and (step := attempts.step_for(room, message)):
        yield from attempts.delivery_ended(step, outcome, delivery.hop, text, reason, reply)
    elif message.kind is MessageKind.HELP and (helping := room.request_in(message)):
        replied = outcome is Outcome.DONE
        said = (text or reason) if replied else f"It ended as {outcome}. {reason}\n\n{text}".rstrip()
        state = ThreadState.REPLIED if replied else ThreadState.FAILED
        yield events.HelpAnswered(
            HelpNews(message.about, helping.turn, state, member.who, message.task, said, hop=delivery.hop + 1)
        )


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
    yield from asking.retire_asks(room, asking.of(member, AskKind.APPROVAL, AskKind.STUCK), "the round ended")
    text, buttons = split_buttons(text) if room.is_chiefs else (text, ())
    requeue = round_.requeue and outcome is Outcome.CANCELLED
    kept = tuple(m for m in round_.deliveries if requeue and not member.deliveries[m].muted)
    last = round_.deliveries[-1]
    if last in kept and text:
        yield events.Remarked(member.who, text)
    reported = last in kept or (
        not member.deliveries[last].muted and bool(awaiting_report(room, room.messages[last]))
    )
    reply = room.next_id()
    usage, seconds = usage or round_.usage, round_.seconds(context.now)
    yield events.RoundEnded(
        member.who, round_.id, round_.task, outcome, text, error, usage, reported, buttons, seconds
    )
    if kept:
        yield events.DeliveriesSuspended(member.id, kept)
    for message in round_.deliveries:
        if message not in kept:
            yield from end_delivery(
                room, member, message, outcome, context, reason=error, reply=reply, text=text
            )


def end_waiting(
    room: Room, member: Member, outcome: Outcome, reason: str, context: Context
) -> Decision[None]:
    """End what is queued for a member that cannot run it."""
    for message in member.riders + member.queue:
        yield from end_delivery(room, member, message, outcome, context, reason=reason)
