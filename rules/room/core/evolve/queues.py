"""Several events share these changes to a member's queue, waits and expected reports."""

from cosd.protocol.values import Message, MessageKind
from cosd.rules.lifecycle import DELIVERY
from cosd.rules.room.core.model.members import ANSWER_WAIT, Delivery, Member, Wait
from cosd.rules.room.core.model.room_state import Room


def await_answer(member: Member, answer: Message) -> None:
    """Make the delivery that an answer continues wait until a round has handled the answer."""
    member.add_wait(Wait(ANSWER_WAIT, answer.id, answer.continues))


def unlink(member: Member, delivery: str) -> None:
    """Drop all of a delivery's waits, without cancelling the things that they are for."""
    for key in list(member.wait_keys.get(delivery, ())):
        member.drop_wait(key)


def move(member: Member, message: str, transition: str) -> Delivery:
    """Move a delivery along the transition of the `DELIVERY` lifecycle with this name, and return it."""
    delivery = member.deliveries[message]
    delivery.state = DELIVERY.after(delivery.state, transition)
    return delivery


def enqueue(member: Member, message: str) -> None:
    """Add a delivery to the end of the queue, or if it is urgent, behind the other urgent deliveries."""
    if member.deliveries[message].urgent:
        ahead = sum(member.deliveries[waiting].urgent for waiting in member.queue)
        member.queue.insert(ahead, message)
    else:
        member.queue.append(message)


def dequeue(member: Member, message: str) -> None:
    """Take a delivery out of the queue or the batch, and withdraw it as a steer if it was offered."""
    (member.batched if message in member.batched else member.queue).remove(message)
    if not member.batched:
        member.batch_due = None
    if member.round and message in member.round.offered:
        member.round.offered.remove(message)


def expect(room: Room, message: Message, recipient: Member, change: int) -> None:
    """For a delegation, add `change` to the number of reports that its sender expects from a recipient."""
    if message.kind is not MessageKind.DELEGATE:
        return
    if sender := room.members.get(message.sender.id):
        sender.expected_reports[recipient.id] = sender.expected_reports.get(recipient.id, 0) + change
        if not sender.expected_reports[recipient.id]:
            del sender.expected_reports[recipient.id]
