"""The commands that take and release claims.

A command checks everything before it yields its first event. Each event is applied as it is yielded, so the
lines after a `yield` see the new state.
"""

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Claim, Claimed, Unclaimed
from cosd.protocol.ops.bridges import LoseAgent
from cosd.protocol.ops.fleet import ReleaseClaim, TakeClaim
from cosd.protocol.values import OWNER
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_length, lookalike
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.feature import RoomCommands
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.origins import origin_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views.for_models import describe_claim

from . import globs, progress, views
from .events import AgentLost, ClaimAwaited, ClaimGranted
from .state import CLAIM_WAIT, ClaimTable, OpenClaim

COMMANDS = RoomCommands()


@COMMANDS.on(TakeClaim)
def take_claim(room: Room, op: TakeClaim, context: Context) -> Decision[Claimed]:
    """Grant a claim, let the member wait for it, or refuse it. Taking a held claim again extends it."""
    claims = ClaimTable.of(room)
    member = room.calling_member(context.caller)
    claim = _new_claim(room, member, op)
    earlier = next((entry for entry in claims.open.values() if _repeats(room, member, claim, entry)), None)
    if earlier:
        claim = replace(claim, id=earlier.claim.id)
    elif len(claims.open) >= limits.CLAIMS:
        raise CosdError(Code.TOO_LARGE, f"A room has {limits.CLAIMS} claims at most. Release some first.")

    overlaps = claims.overlapping(claim)
    blockers = claims.held(overlaps)
    if not blockers:
        yield ClaimGranted(claim, overlaps)
    elif member is None or not (op.wait or earlier):
        raise _blocked_error(room, member, blockers, context)
    elif earlier is None:
        origin = origin_of(room, member)
        yield ClaimAwaited(claim, origin.task, origin.hop, overlaps)
    return Claimed(
        views.claim_view(room, claims.open[claim.id]),
        tuple(views.claim_view(room, blocker) for blocker in blockers),
    )


@COMMANDS.on(ReleaseClaim)
def release_claim(room: Room, op: ReleaseClaim, context: Context) -> Decision[Unclaimed]:
    """End the claim with the given id, or all claims of the named holder, who by default is the caller."""
    member = room.calling_member(context.caller)
    caller = member.who if member else OWNER
    typed = lookalike((op.claim or caller.name).strip())
    matches = [
        entry
        for entry in ClaimTable.of(room).open.values()
        if typed in (entry.claim.id, lookalike(room.name_of(entry.claim.holder)))
    ]
    if op.claim and not matches:
        raise CosdError(
            Code.NOT_FOUND, f'No claim or holder is called "{op.claim[:80]}". It may have expired.'
        )
    if member and any(entry.claim.holder.id != member.id for entry in matches):
        raise CosdError(Code.FORBIDDEN, "Only its holder and the owner release a claim. Ask its holder.")

    released = Unclaimed(tuple(views.claim_view(room, entry) for entry in matches))
    for entry in matches:
        yield from progress.end_claim(room, entry, f"{caller.name} released it", tell_holder=member is None)
    return released


@COMMANDS.on(LoseAgent)
def record_lost_agent(room: Room, op: LoseAgent, context: Context) -> Decision[None]:
    """Record a bridge's word that its agent's process has ended, which ends the claims that it holds."""
    yield AgentLost(room.member_for_bridge(context.caller).id)


def _new_claim(room: Room, member: Member | None, op: TakeClaim) -> Claim:
    """Check the request, and return it as a claim with the room's next id. The owner has no `member`."""
    if not (op.paths or op.resource.strip()) or not op.reason.strip():
        raise CosdError(Code.INVALID, "A claim needs a reason, and paths or a resource.")
    if len(op.paths) > limits.CLAIM_PATHS:
        raise CosdError(Code.TOO_LARGE, f"A claim has {limits.CLAIM_PATHS} paths at most. Use a glob.")
    worktree = member.launch.worktree if member else None
    roots = [folder for folder in (worktree.path if worktree else None, room.folder) if folder]
    paths = tuple(sorted({globs.normalize(path, roots) for path in op.paths}))
    resource = " ".join(check_length(op.resource, limits.CLAIM_PATH_CHARS, "The resource's name").split())
    reason = " ".join(check_length(op.reason, limits.GOAL_CHARS, "The reason").split())
    holder = member.who if member else OWNER
    return Claim(f"c{ClaimTable.of(room).begun + 1}", holder, paths, resource, reason, op.minutes)


def _repeats(room: Room, member: Member | None, claim: Claim, earlier: OpenClaim) -> bool:
    """Return whether a new claim only repeats an open one.

    A grant continues one delivery. So a member that asks again for another delivery begins a second wait.
    """
    if _identity(earlier.claim) != _identity(claim):
        return False
    if member is None or earlier.is_held:
        return True
    return room.current_work(member) in ("", waits.delivery_for(member, CLAIM_WAIT, earlier.claim.id))


def _identity(claim: Claim) -> tuple[str, tuple[str, ...], str]:
    return claim.holder.id, claim.paths, lookalike(claim.resource)


def _blocked_error(
    room: Room, member: Member | None, blockers: list[OpenClaim], context: Context
) -> CosdError:
    held = "; ".join(
        describe_claim(views.claim_view(room, entry), context.now.wall) for entry in blockers[:5]
    )
    if member:
        advice = "Do other work, or claim it again with `wait`."
    else:
        advice = "`cos claims --release ID` frees it."
    return CosdError(Code.CONFLICT, f"Nothing was claimed. {held}. {advice}")
