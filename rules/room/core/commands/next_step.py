"""Decides what a member does next: start a round, be launched, be stopped, or leave.

No operation leads here. `fixpoint.py` calls `take` for each member that an event has affected.
"""

from cosd.protocol.events import room as events
from cosd.protocol.values import MemberKind
from cosd.protocol.views import Presence
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import outages, own_commands, report_batching, scheduling, waiting
from cosd.rules.room.core.deliveries.endings import fail_queued
from cosd.rules.room.core.model import owner_words, waits
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import roster


def take(room: Room, member: Member, context: Context) -> Decision[None]:
    """Do whatever the member can do now that something about it has changed."""
    features = features_of(room)
    for before in features.before_member_step:
        yield from before(room, member)
    if member.suspended and not member.leaving and not room.settings(context).paused:
        yield events.DeliveriesResumed(member.id)
    if member.halting:
        yield from waiting.cancel_all(room, member, "the member was stopped", context)
    elif member.waiting:
        yield from waiting.settle_stranded(room, member, context)
    if member.retry:
        yield from outages.end_back_off(member, context)
    batched, queue = member.batched, member.queue
    for filter_ready in features.filter_ready:
        batched, queue = filter_ready(room, (batched, queue), context)
    messages = () if member.round else scheduling.next_round(room, member, batched, queue)
    if batched and not messages and member.round is None:
        yield from report_batching.seek_judgement(room, member, context)
    if messages and _must_wait(room, member):
        messages = ()
    if member.halting and member.presence is Presence.DOWN:
        yield events.MemberHalting(member.id, None)  # The stop that the guard asked for is complete.
    yield from _launch_stop_or_start_round(room, member, messages, context)
    for after in features.after_member_step:
        yield from after(room, member, context)


def _launch_stop_or_start_round(
    room: Room, member: Member, messages: tuple[str, ...], context: Context
) -> Decision[None]:
    """Take at most one step. `messages` are those of the next round, or empty if no round may start."""
    if member.leaving:
        if member.presence is Presence.DOWN:
            yield from roster.finish_leaving(room, member)
        elif member.presence is not Presence.STOPPING:
            yield events.StopOrdered(member.id)
    elif member.loan or member.halting:
        if (member.halting or member.round is None) and member.presence in (Presence.UP, Presence.STARTING):
            yield events.StopOrdered(member.id)
    elif member.guest and waits.is_quiet(room, member):
        yield from roster.begin_leaving(room, member, context)
    elif member.presence is Presence.DOWN and member.launch.kind is MemberKind.CLIENT:
        if messages:
            reason = f"{member.name}'s program is not connected. Start it, then send this again."
            yield from fail_queued(room, member, reason, context)
    elif member.presence is Presence.DOWN:
        if messages or member.wanted:
            yield events.LaunchOrdered(member.id, member.epoch + 1)
    elif member.presence is Presence.UP and member.round is None:
        if member.outdated:
            yield events.StopOrdered(member.id)
        # A bridge that has not attached to this run of the daemon may be dead, and a round
        # given to it would become uncertain for nothing.
        elif messages and (member.run == context.run or member.launch.session):
            is_command = own_commands.is_command(room, member, room.messages[messages[-1]])
            words = () if is_command else owner_words.for_round(room, member, messages)
            run = "" if member.run == context.run else context.run
            yield events.RoundStarted(member.id, messages, words, run, is_command)


def _must_wait(room: Room, member: Member) -> bool:
    """Return whether the member may not start a round, even though a message is ready for it."""
    backs_off = member.retry is not None and member.retry.due is not None
    if member.interrupted or member.unreachable or backs_off:
        return True
    return any(holds(room, member) for holds in features_of(room).holds_member)
