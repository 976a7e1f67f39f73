"""These handlers apply the events of messages and their deliveries."""

from collections.abc import Iterable

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.values import OWNER, Hold, MessageKind, Outcome
from cosd.protocol.views import Time
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.names import one_line
from cosd.rules.room.core.model import given_files, owner_words
from cosd.rules.room.core.model.feature import RoomEvents, its_member
from cosd.rules.room.core.model.members import ANSWER_WAIT, REPORT_WAIT, Delivery, Member
from cosd.rules.room.core.model.room_state import Abandoned, Room

from . import queues

EVENTS = RoomEvents()


def _recipients(room: Room, event: events.MessageSent) -> Iterable[str]:
    return [who.id for who in event.message.to]


def _recipient_and_sender(room: Room, event: events.DeliveryEnded) -> Iterable[str]:
    return event.member.id, event.sender.id


@EVENTS.on(events.MessageSent, affects=_recipients)
def _sent(room: Room, event: events.MessageSent, at: Time) -> None:
    message = room.messages[event.message.id] = event.message
    room.backlog_chars += len(message.text)
    title = message.text or ", ".join(file.name for file in message.files)
    task = room.retain_task(message.task, title, len(message.to))
    if message.kind is MessageKind.MESSAGE:  # A new message of the owner's lets a stopped task go on.
        task.stopped = False
    if message.sender.id == OWNER.id:
        owner_words.record(task, message)
    sender = room.members.get(message.sender.id)
    for recipient in message.to:
        member = room.members[recipient.id]
        state = DeliveryState.HELD if event.hold else DeliveryState.QUEUED
        member.deliveries[message.id] = Delivery(
            state, message.hop, event.hold, event.urgent, sends=event.sends, since=at.wall
        )
        if message.continues:
            queues.await_answer(member, message)
        if not event.hold:
            queues.enqueue(member, message.id)
        queues.expect(room, message, member, 1)
    if sender and message.kind in (MessageKind.DELEGATE, MessageKind.NOTIFY):
        sender.count_send()
    if sender and message.kind is MessageKind.DELEGATE:
        room.begin_wait(sender, REPORT_WAIT, message.id, message.task)
    if event.hold is Hold.HOP_LIMIT:
        room.past_limit[message.id] = message.task


@EVENTS.on(events.DeliveryHeld, affects=its_member)
def _held(room: Room, event: events.DeliveryHeld, at: Time) -> None:
    member = room.members[event.member]
    delivery = member.deliveries[event.message]
    if delivery.state is DeliveryState.QUEUED:
        delivery.admitted = True
        queues.dequeue(member, event.message)
    queues.move(member, event.message, "hold")
    delivery.hold = event.hold
    delivery.hop = event.hop or delivery.hop
    if event.hold is Hold.HOP_LIMIT:
        room.past_limit[event.message] = room.messages[event.message].task
    else:
        room.past_limit.pop(event.message, None)


@EVENTS.on(events.DeliveryMuted, affects=its_member)
def _muted(room: Room, event: events.DeliveryMuted, at: Time) -> None:
    room.members[event.member].deliveries[event.message].muted = True


@EVENTS.on(events.DeliveriesSuspended, affects=its_member)
def _suspended(room: Room, event: events.DeliveriesSuspended, at: Time) -> None:
    member = room.members[event.member]
    were_running = member.deliveries[event.messages[0]].state is DeliveryState.RUNNING
    if were_running:
        for message in event.messages:
            queues.move(member, message, "suspend").continued = True
        member.suspended = [*event.messages, *member.suspended]  # Work that has begun resumes first.
    else:
        for message in event.messages:
            queues.dequeue(member, message)
            queues.move(member, message, "suspend")
        member.suspended = [*member.suspended, *event.messages]


@EVENTS.on(events.DeliveriesResumed, affects=its_member)
def _resumed(room: Room, event: events.DeliveriesResumed, at: Time) -> None:
    member = room.members[event.member]
    for message in member.suspended:
        queues.move(member, message, "resume")
    batched = [
        m for m in member.suspended if room.messages[m].kind in (MessageKind.REPORT, MessageKind.CARD_ANSWER)
    ]
    member.batched[:0] = batched
    member.queue[:0] = [message for message in member.suspended if message not in batched]
    member.suspended = []
    member.batch_due = None


@EVENTS.on(events.ReportHeld, affects=its_member)
def _report_held(room: Room, event: events.ReportHeld, at: Time) -> None:
    member = room.members[event.member]
    queues.dequeue(member, event.message)
    if not member.batched:
        member.batch_due = event.due
    member.batched.append(event.message)


@EVENTS.on(events.ReportsReleased, affects=its_member)
def _reports_released(room: Room, event: events.ReportsReleased, at: Time) -> None:
    room.members[event.member].batch_due = None


@EVENTS.on(events.JudgementSought, affects=its_member)
def _judgement_sought(room: Room, event: events.JudgementSought, at: Time) -> None:
    room.members[event.member].judged_report = event.question.about
    room.enqueue(addresses.EFFECTS, event.question, lane=event.question.about)


@EVENTS.on(events.DeliveryReleased, affects=its_member)
def _released(room: Room, event: events.DeliveryReleased, at: Time) -> None:
    member = room.members[event.member]
    delivery = queues.move(member, event.message, "release")
    delivery.hop = event.hop
    delivery.hold = None
    room.past_limit.pop(event.message, None)
    queues.enqueue(member, event.message)


@EVENTS.on(events.DeliveryEnded, affects=_recipient_and_sender)
def _delivery_ended(room: Room, event: events.DeliveryEnded, at: Time) -> None:
    member = room.members[event.member.id]
    message = room.messages[event.message]
    delivery = member.deliveries[message.id]
    if not delivery.has_begun and event.outcome is Outcome.CANCELLED and len(message.to) == 1:
        owner_words.forget(room.tasks[message.task], message.id)  # Nobody has acted on these words.
    if message.files and delivery.has_begun:
        given_files.remember(member, message)
    _remove_delivery(member, message.id, event.outcome)
    room.end_wait(member.id, ANSWER_WAIT, message.id)
    if event.abandons:
        room.abandoned.append(Abandoned(member.id, message.id, _why_abandoned(event)))
    elif member.waits:
        queues.unlink(member, message.id)

    queues.expect(room, message, member, -1)
    if not room.has_recipient(message):
        room.backlog_chars -= len(room.messages.pop(message.id).text)
        room.past_limit.pop(message.id, None)
        room.end_wait(message.sender.id, REPORT_WAIT, message.id)
    # Three endings do not say how the task went: a step's, because the plan judges those; that of work which
    # was taken back, although it may come last; and an answer's, while the work that it continued is open.
    if not (message.is_of_a_step or delivery.muted or message.continues in member.deliveries):
        room.tasks[message.task].record(member.id, event.outcome)
    room.release_task(message.task)


def _remove_delivery(member: Member, message: str, outcome: Outcome) -> None:
    """Take an ended delivery out of the member's state, and out of whichever list or round has it."""
    state = member.deliveries[message].state
    if state is DeliveryState.QUEUED:
        queues.dequeue(member, message)
    elif state is DeliveryState.WAITING:
        member.waiting.remove(message)
    elif state is DeliveryState.SUSPENDED:
        member.suspended.remove(message)
    elif round_ := member.round or member.interrupted:
        round_.forget(message)
    queues.move(member, message, outcome)  # This checks that the lifecycle allows such an ending.
    del member.deliveries[message]
    if member.interrupted and not member.interrupted.deliveries:
        member.interrupted = None


@EVENTS.on(events.DeliveryWaiting, affects=its_member)
def _waiting(room: Room, event: events.DeliveryWaiting, at: Time) -> None:
    member = room.members[event.member.id]
    delivery = queues.move(member, event.message, "wait")
    if event.text or not delivery.interim:
        delivery.interim = event.text
        delivery.interim_id = event.reply
    if event.message not in member.waiting:
        member.waiting.append(event.message)


@EVENTS.on(events.WaitsCancelled, affects=its_member)
def _waits_cancelled(room: Room, event: events.WaitsCancelled, at: Time) -> None:
    for index, ended in enumerate(room.abandoned):
        if (ended.member, ended.delivery) == (event.member, event.message):
            del room.abandoned[index]
            break
    queues.unlink(room.members[event.member], event.message)


def _why_abandoned(event: events.DeliveryEnded) -> str:
    """Return the reason with which to cancel the things that an ended delivery was waiting for.

    The reason names the work at the top of a chain of delegations, however deep the chain is. A delegation
    that is cancelled for this reason ends with the reason in its own `DeliveryEnded`, and may abandon further
    delegations. The event has no field that marks such an ending, so this function recognises its own
    sentence by `marker`, and passes the sentence on instead of wrapping it again. Stored events hold the
    sentence, so the marker must not be reworded.
    """
    marker = ", which it was for, ended as "
    if event.outcome is Outcome.CANCELLED and marker in event.reason:
        return one_line(event.reason, 400)
    ending = f"{event.member.name}'s work on {event.message}{marker}{event.outcome}."
    return f"{ending} {one_line(event.reason, 200)}".rstrip()
