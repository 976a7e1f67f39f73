"""Some waits will never be ended by an answer, and are ended here.

A wait is *abandoned* when its delivery has ended. A waiting delivery is *stranded* when its last wait has
ended without an answer, as when the owner dismisses a delegation.
"""

from cosd.protocol.events import room as events
from cosd.protocol.values import Outcome
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member, wait_key
from cosd.rules.room.core.model.room_state import Room

from .admission import wake
from .endings import end_delivery

NOTHING_COMES = (
    "What you were waiting for will not come. Go on without it, and give your final reply: "
    "the result, or what stands in the way."
)


def cancel_abandoned(room: Room, context: Context) -> Decision[None]:
    """Cancel all that ended deliveries were waiting for. Each cancelled delegation may abandon more waits."""
    while room.abandoned:
        ended = room.abandoned[0]
        member = room.members[ended.member]
        for wait in waits.of(member, ended.delivery):
            if wait_key(wait.kind, wait.id) in member.waits:  # An earlier cancel may have ended this wait.
                handler = features_of(room).waits[wait.kind]
                yield from handler.cancel(room, member, wait.id, ended.reason, context)
        yield events.WaitsCancelled(member.id, ended.delivery)


def cancel_all(room: Room, member: Member, reason: str, context: Context) -> Decision[None]:
    """Cancel whatever could wake a member that the owner has stopped, even if no delivery waits for it."""
    handlers = [each for each in features_of(room).waits.values() if each.cancelled_when_member_stops]
    open_things = [(handler, thing) for handler in handlers for thing in handler.open_for(room, member)]
    # What a running delivery waits for is cancelled when its round ends. Until then, the wait shows
    # that the round's reply is only an interim reply.
    running = member.round.deliveries if member.round else []
    for handler, thing in open_things:
        if waits.delivery_for(member, handler.kind, thing) not in running:
            yield from handler.cancel(room, member, thing, reason, context)


def settle_stranded(room: Room, member: Member, context: Context) -> Decision[None]:
    """Deal with each of the member's stranded deliveries.

    If somebody awaits the result, the member is woken so that it can finish. Any other delivery, such as a
    message of the owner's, just ends.
    """
    for message in stranded(room, member):
        if waits.is_awaited(room, room.messages[message]):
            task = room.messages[message].task
            hop = member.deliveries[message].last_hop
            yield from wake(room, member, NOTHING_COMES, task, hop, context, continues=message)
        else:
            yield from end_as_it_stands(room, member, message, context)


def stranded(room: Room, member: Member) -> list[str]:
    """Return the ids of the member's waiting deliveries that have nothing left to wait for."""
    return [message for message in member.waiting if message not in member.wait_keys]


def end_as_it_stands(room: Room, member: Member, message: str, context: Context) -> Decision[None]:
    """End a stranded delivery with its interim reply as the last reply, and send no report."""
    delivery = member.deliveries[message]
    outcome = Outcome.CANCELLED if waits.is_awaited(room, room.messages[message]) else Outcome.DONE
    reason = "What it waited for was dismissed or taken back, so it went no further."
    yield from end_delivery(
        room,
        member,
        message,
        outcome,
        context,
        reason=reason,
        reply=delivery.interim_id,
        text=delivery.interim,
        quiet=True,
    )
