"""Gives the core's deadlines, and decides what happens when one comes or the daemon restarts."""

from cosd.protocol.ops.internal import Recover, Tick
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import outages, report_batching, rounds
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines, earlier


def deadlines(room: Room) -> Deadlines:
    """Return when the next ask expires, and when the next cancel, batch of reports or retry is due."""
    wall = awake = None
    for ask in room.asks.values():
        wall = earlier(wall, ask.expires_at)
    for member in room.members.values():
        if member.round and member.round.cancelled:
            awake = earlier(awake, rounds.cancel_due(member))
        if member.batch_due is not None:
            awake = earlier(awake, member.batch_due)
        if member.retry:
            awake = earlier(awake, member.retry.due)
    return Deadlines(wall, awake)


def tick(room: Room, op: Tick, context: Context) -> Decision[None]:
    features = features_of(room)
    yield from rounds.enforce_cancels(room, context)
    yield from report_batching.expire(room, context)
    for hook in features.on_tick:
        yield from hook(room, context)
    for member in room.members.values():
        yield from outages.end_back_off(member, context)
    for ask in [ask for ask in room.asks.values() if ask.expires_at and ask.expires_at <= context.now.wall]:
        expire = features.handler_of(ask).expire
        assert expire
        yield from expire(room, ask, context)


def recover(room: Room, op: Recover, context: Context) -> Decision[None]:
    """Release every batch of reports after a restart of the daemon."""
    for member in room.members.values():
        yield from report_batching.release_batch(member, "the daemon was restarted")
