"""Ending a landing, and telling those whom the result concerns."""

from cosd.protocol.events import room as events
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.values import AskKind, Outcome
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.deliveries.admission import wake
from cosd.rules.room.core.deliveries.endings import end_delivery
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review import blocking

from .events import LandingAbortRequested, LandingMoved
from .state import LANDING_WAIT, Landing
from .steps import step_landings

ASK_KINDS = (AskKind.LANDING, AskKind.LANDING_BLOCKED)
"""The subject of an ask of these kinds is the id of its landing."""

SUCCESSES = (LandingState.LANDED, LandingState.EMPTY)

LEAVE_THEM = "leave them on the branch; a reason goes to its author"
"""This is the label of a no to any ask about a landing."""


def retire_asks(room: Room, landing: Landing, reason: str) -> Decision[None]:
    yield from asking.retire_asks(
        room, lambda ask: ask.kind in ASK_KINDS and ask.subject == landing.id, reason
    )


def cancel(room: Room, landing: Landing, reason: str, context: Context) -> Decision[None]:
    """End a landing without waking anyone. A running landing ends only when its result comes."""
    if landing.state is LandingState.INSPECTING:
        yield LandingAbortRequested(landing.id, reason)
    if landing.state is not LandingState.RUNNING:
        yield from end(room, landing, Finding(LandingState.CANCELLED, reason), context, quiet=True)
    elif not landing.cancel_reason:
        yield LandingAbortRequested(landing.id, reason)


def end(
    room: Room, landing: Landing, finding: Finding, context: Context, *, quiet: bool = False
) -> Decision[None]:
    """End a landing, and pass its result to the plan, or else to its author and its requester.

    An author is woken only if it has something to mend, and another member that asked for the landing is
    woken in any case. With `quiet`, nobody is woken, and both read the result with their next message.
    """
    yield from retire_asks(room, landing, "it ended")
    requester = room.members.get(landing.by.id)
    waiting = waits.delivery_for(requester, LANDING_WAIT, landing.id) if requester else ""
    yield LandingMoved(landing.id, landing.author, finding)
    if finding.state in SUCCESSES:
        yield from blocking.close(
            room, landing.overridden, f"The owner overrode it, and {landing.id} landed."
        )

    text = f"The landing of {landing.branch_label}: {finding.state}. {finding.text}"
    steps = step_landings(room)
    if steps.is_awaited(room, landing):
        yield from steps.ended(room, landing, finding, text)
        return
    for member_id in dict.fromkeys((landing.author.id, landing.by.id)):
        member = room.members.get(member_id)
        if member is None or member.leaving:
            continue
        is_author = member.id == landing.author.id
        work = waiting if member is requester else ""
        if quiet or (is_author and finding.state in SUCCESSES):
            yield events.MemberTold(member.id, text)
            yield from _end_waiting_delivery(room, member, work, text, context)
        else:
            advice = "\nWhen it is mended and committed, call room_land again." if is_author else ""
            yield from wake(
                room, member, text + advice, landing.task, landing.hop + 1, context, continues=work
            )


def _end_waiting_delivery(
    room: Room, member: Member, work: str, text: str, context: Context
) -> Decision[None]:
    """End a delivery that waited only for the landing, with its last reply and the landing's result."""
    delivery = member.deliveries.get(work)
    if delivery and delivery.state is DeliveryState.WAITING and not waits.of(member, work):
        yield from end_delivery(
            room,
            member,
            work,
            Outcome.DONE,
            context,
            reason=text,
            reply=delivery.interim_id,
            text=delivery.interim,
        )
