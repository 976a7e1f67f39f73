"""How events change a room's claims.

These handlers also run when the journal is replayed, so they decide nothing and cannot yield events. When a
claim must end because of another event, they only mark the claim, and `progress.advance` ends it.
"""

from cosd.protocol.events import room as events
from cosd.protocol.values import Outcome
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.room.core.model.feature import RoomEvents, everyone, its_member, nobody
from cosd.rules.room.core.model.room_state import Room

from .events import AgentLost, ClaimAwaited, ClaimEnded, ClaimGranted
from .state import CLAIM_WAIT, ClaimTable, OpenClaim

EVENTS = RoomEvents()
"""The handlers of the feature's own events."""
OBSERVERS = EventHandlers[Room]()
"""The handlers of the core's events that matter to claims."""


@EVENTS.on(ClaimGranted, affects=nobody)
def _claim_granted(room: Room, event: ClaimGranted, at: Time) -> None:
    claims, claim = ClaimTable.of(room), event.claim
    overlaps = claims.overlapping(claim) if event.overlaps is None else event.overlaps
    if claim.id in claims.open:
        _remove_claim(room, claim.id)
    else:
        claims.begun += 1
    _add_claim(claims, OpenClaim(claim, expires_at=at.wall + claim.minutes * 60, overlaps=list(overlaps)))


@EVENTS.on(ClaimAwaited, affects=nobody)
def _claim_awaited(room: Room, event: ClaimAwaited, at: Time) -> None:
    claims, claim = ClaimTable.of(room), event.claim
    claims.begun += 1
    overlaps = claims.overlapping(claim) if event.overlaps is None else event.overlaps
    blockers = [entry.claim.id for entry in claims.held(overlaps)]
    _add_claim(
        claims, OpenClaim(claim, None, event.task, event.hop, waits_for=blockers, overlaps=list(overlaps))
    )
    # The task and the member's delivery both stay open until `_remove_claim`.
    room.retain_task(event.task, claim.reason)
    room.begin_wait(room.members[claim.holder.id], CLAIM_WAIT, claim.id, event.task)


@EVENTS.on(ClaimEnded, affects=everyone)
def _claim_ended(room: Room, event: ClaimEnded, at: Time) -> None:
    _remove_claim(room, event.claim.id)


@EVENTS.on(AgentLost, affects=its_member)
def _agent_lost(room: Room, event: AgentLost, at: Time) -> None:
    _mark_for_ending(room, event.member, "its holder's process has ended")


@OBSERVERS.on(events.MemberLeaving)
def _member_leaving(room: Room, event: events.MemberLeaving, at: Time) -> None:
    _mark_for_ending(room, event.member, "its holder left the room")


@OBSERVERS.on(events.BridgeEnded)
def _bridge_ended(room: Room, event: events.BridgeEnded, at: Time) -> None:
    _mark_for_ending(room, event.member.id, "its holder's process has ended")


@OBSERVERS.on(events.RoundEnded)
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    if event.outcome is Outcome.FAILED:
        _mark_for_ending(room, event.member.id, "its holder's round failed")


def _mark_for_ending(room: Room, member_id: str, reason: str) -> None:
    """Mark the claims that the member holds, and also those that it waits for if the member is leaving.

    A wait outlasts the member's process, because the notice that ends the wait starts another process.
    """
    for entry in ClaimTable.of(room).open.values():
        if entry.claim.holder.id == member_id and (entry.is_held or room.members[member_id].leaving):
            entry.end_reason = reason


def _add_claim(claims: ClaimTable, added: OpenClaim) -> None:
    claims.open[added.claim.id] = added
    for entry in (claims.open[each] for each in added.overlaps):
        entry.overlaps.append(added.claim.id)
        if added.is_held and not entry.is_held:
            entry.waits_for.append(added.claim.id)


def _remove_claim(room: Room, claim_id: str) -> None:
    claims = ClaimTable.of(room)
    removed = claims.open.pop(claim_id)
    if not removed.is_held:
        room.release_task(removed.task)
        room.end_wait(removed.claim.holder.id, CLAIM_WAIT, claim_id)
    for entry in (claims.open[each] for each in removed.overlaps):
        entry.overlaps.remove(claim_id)
        if claim_id in entry.waits_for:
            entry.waits_for.remove(claim_id)
