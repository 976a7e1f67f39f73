"""The scheduler chooses the deliveries of a member's next round.

A round has one reply, so it works on one delivery. Reports that belong to another delivery wait for a round
of their own, unless the replies to both deliveries go to the owner.
"""

from cosd.protocol.values import MessageKind
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import own_commands, report_batching


def next_round(room: Room, member: Member, batched: list[str], queue: list[str]) -> tuple[str, ...]:
    """Return the ids of the next round's messages, or () if none is ready. The round is for the last.

    `batched` and `queue` are the member's lists, without the deliveries that a feature keeps back.
    """
    if not (batched or member.waits):
        return tuple(queue[:1])
    held = report_batching.held(room, member)
    ready = [each for each in batched if each not in held]
    first = _first_in_line(room, member, queue)
    if not (first or ready):
        return ()

    # Work for which reports are ready goes before the queue, unless the queue's first delivery is pressing.
    is_pressing = bool(first) and (member.deliveries[first].urgent or member.deliveries[first].continued)
    reported_work = next(filter(None, (_continued(room, member, each) for each in ready)), "")
    if reported_work and not is_pressing:
        work = reported_work
        first = next((each for each in queue if each == work or room.work_of(member, each) == work), "")
    elif first:
        work = room.work_of(member, first)
    else:
        work = ""  # The ready reports continue no delivery.
    if first and own_commands.is_command(room, member, room.messages[first]):
        return (first,)

    def comes_along(message: str) -> bool:
        its_work = _continued(room, member, message)
        if its_work in ("", work) or (is_pressing and member.deliveries[message].continued):
            return True
        return message in held and _is_the_owners(room, its_work) and _is_the_owners(room, work)

    # The reports on the chosen work go last, so that the round is for that work even without `first`.
    messages = sorted(filter(comes_along, batched), key=lambda each: _continued(room, member, each) == work)
    if first:
        messages += [each for each in queue if each != first and room.messages[each].continues == first]
        messages.append(first)
    return tuple(messages)


def _first_in_line(room: Room, member: Member, queue: list[str]) -> str:
    """Return the id of the queued delivery that is to run next, or "" if the queue is empty.

    If the head of the queue is a correction or another answer whose work is queued too, that work is next,
    and the answer runs with it.
    """
    if not queue:
        return ""
    work = _continued(room, member, queue[0])
    return work if work and work in queue else queue[0]


def _continued(room: Room, member: Member, message: str) -> str:
    """Return the id of the open delivery that a message continues, or "" if it continues none."""
    work = room.work_of(member, message)
    return "" if work == message else work


def _is_the_owners(room: Room, message: str) -> bool:
    """Return whether a message is the owner's, so that the reply to it goes to the owner."""
    return bool(message) and room.messages[message].kind is MessageKind.MESSAGE
