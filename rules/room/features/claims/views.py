"""How claims appear in `cos status`, `cos claims` and `cos log`."""

from msgspec.structs import replace

from cosd.protocol.fleet import Claim, ClaimView
from cosd.protocol.views import RoomStatus
from cosd.rules.decisions import Context
from cosd.rules.quoting import quoted
from cosd.rules.room.core.model.feature import TimelineLine, TimelineLines, event_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from .events import ClaimEnded, ClaimGranted
from .state import ClaimTable, OpenClaim

TIMELINE = TimelineLines()


def claim_view(room: Room, entry: OpenClaim) -> ClaimView:
    claim = entry.claim
    return ClaimView(
        claim.id,
        room.name_of(claim.holder),
        claim.paths,
        claim.resource,
        claim.reason,
        entry.expires_at,
        tuple(entry.waits_for),
    )


def add_to_status(room: Room, status: RoomStatus, context: Context) -> RoomStatus:
    claims = ClaimTable.of(room).open.values()
    return replace(status, claims=tuple(claim_view(room, entry) for entry in claims))


def describe_wait(room: Room, member: Member, claim_id: str) -> list[str]:
    """Name the claim for which a delivery waits."""
    claim = ClaimTable.of(room).open[claim_id].claim
    return [f"claim {claim.id} on {', '.join(filter(None, (*claim.paths[:3], claim.resource)))}"]


def waits_in_status(room: Room, member: Member) -> list[str]:
    """Name the claims of others that block the member."""
    claims = ClaimTable.of(room).of_member(member)
    return [f"claim {blocker}" for entry in claims for blocker in entry.waits_for]


def reminders(room: Room, member: Member) -> list[str]:
    held = (entry.claim for entry in ClaimTable.of(room).of_member(member) if entry.is_held)
    return [f"[cosd] You hold this claim:\n{quoted(f'{_label(claim)}: {claim.reason}')}" for claim in held]


@TIMELINE.on(ClaimGranted)
def _show_claim_granted(record: Record, event: ClaimGranted) -> TimelineLine:
    return event_line(event.claim.holder, f"holds {_label(event.claim)}: {event.claim.reason}")


@TIMELINE.on(ClaimEnded)
def _show_claim_ended(record: Record, event: ClaimEnded) -> TimelineLine:
    return event_line(event.claim.holder, f"no longer claims {_label(event.claim)}: {event.why}")


def _label(claim: Claim) -> str:
    return f"{', '.join(filter(None, (*claim.paths, claim.resource)))} ({claim.id})"
