"""Ends a pull request, and tells its author and the landings that wait for it."""

from cosd.protocol.events.room import MemberTold
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.pulls import PullStage
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing import endings as landing_endings
from cosd.rules.room.features.landing.state import LandingQueue
from cosd.rules.room.features.review import blocking

from .events import PullMoved
from .state import Pull

_LANDING_BECOMES = {PullStage.MERGED: LandingState.LANDED, PullStage.EMPTY: LandingState.EMPTY}


def end(room: Room, pull: Pull, stage: PullStage, text: str, context: Context) -> Decision[None]:
    yield PullMoved(pull.id, pull.author, stage, text)
    said = f"{pull.label}: {stage}. {text}".rstrip()
    if stage is PullStage.MERGED:
        still_open = blocking.open_ids(room, pull.author.id, pull.worktree.branch)
        yield from blocking.close(room, still_open, f"Pull request #{pull.number} was merged.")
    landings = [landing for landing in LandingQueue.of(room).open.values() if landing.pull == pull.id]
    for landing in landings:
        finding = Finding(_LANDING_BECOMES.get(stage, LandingState.CANCELLED), said)
        is_quiet = finding.state is LandingState.CANCELLED
        yield from landing_endings.end(room, landing, finding, context, quiet=is_quiet)
    author = room.members.get(pull.author.id)
    if author and not author.leaving and not landings:
        yield MemberTold(author.id, said)


def cancel(room: Room, pull: Pull, context: Context) -> Decision[None]:
    """Stop following the pull request, for its `cancel_reason`."""
    if pull.stage is PullStage.FINISHING:
        text = "The base could not be fetched, so the worktree was left as it is. Run `git fetch`."
        yield from end(room, pull, PullStage.MERGED, text, context)
        return
    stays = " It stays on the forge, and cosd no longer follows it." if pull.number else ""
    yield from end(room, pull, PullStage.CANCELLED, pull.cancel_reason + stays, context)
