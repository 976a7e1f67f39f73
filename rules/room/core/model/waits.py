"""A delivery waits for the things that its member started for it, until those things have ended.

`Member.waits` links each such thing to the delivery. The thing's answer is a message that `continues` the
delivery. The delivery then waits for that message too, until a round has handled it.
"""

from collections.abc import Container

from cosd.protocol.values import Message, MessageKind

from .features import features_of
from .members import ANSWER_WAIT, REPORT_WAIT, Member, Wait, WaitKind, wait_key
from .room_state import Room

NEXT_TURN = "its next turn"
"""A delivery is said to wait for this when all its answers have come, but no round has handled them."""


def delivery_for(member: Member, kind: WaitKind, id: str) -> str:
    """Return the id of the open delivery that waits for this thing, or "" if none does."""
    wait = member.waits.get(wait_key(kind, id))
    return wait.delivery if wait and wait.delivery in member.deliveries else ""


def of(member: Member, delivery: str, *, but: Container[str] = ()) -> list[Wait]:
    """Return a delivery's waits. `but` names answers to leave out, because a round is handling them."""
    its_waits = (member.waits[key] for key in member.wait_keys.get(delivery, ()))
    return [wait for wait in its_waits if not (wait.kind == ANSWER_WAIT and wait.id in but)]


def describe(room: Room, member: Member, delivery: str) -> tuple[str, ...]:
    """Return in words what a delivery waits for, apart from the answers that are in the running round."""
    open_waits = of(member, delivery, but=member.round.deliveries if member.round else ())
    handlers = features_of(room).waits
    names = tuple(
        dict.fromkeys(
            name for wait in open_waits for name in handlers[wait.kind].describe(room, member, wait.id)
        )
    )
    if open_waits and not names:
        return (NEXT_TURN,)
    return names


def delegator(room: Room, message: Message) -> Member | None:
    """Return the member that gets a report when a delivery of this message ends, if any does.

    No report goes to a sender that is leaving, or that delegated for a delivery which has ended since.
    """
    sender = room.members.get(message.sender.id)
    if message.kind is not MessageKind.DELEGATE or sender is None or sender.leaving:
        return None
    wait = sender.waits.get(wait_key(REPORT_WAIT, message.id))
    if wait and wait.delivery not in sender.deliveries:
        return None
    return sender


def is_awaited(room: Room, message: Message) -> bool:
    """Return whether a member, the plan or another room acts on how a delivery of this message ends."""
    if delegator(room, message) or message.is_of_a_step:
        return True
    return any(awaits(room, message) for awaits in features_of(room).awaits_delivery)


def is_quiet(room: Room, member: Member) -> bool:
    """Return whether the member has no work, and nothing is on its way that would wake the member."""
    if member.deliveries or member.expected_reports:
        return False
    return not any(any(handler.open_for(room, member)) for handler in features_of(room).waits.values())


def coordinator_is_quiet(room: Room) -> bool:
    coordinator = room.acting_coordinator()
    return coordinator is None or is_quiet(room, coordinator)
