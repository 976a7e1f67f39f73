"""Open review comments block a landing, until they are resolved or the owner overrides them."""

from cosd.protocol.events import room as events
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.values import COSD, AskKind
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries.admission import wake
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review import blocking, wording

from . import endings
from .events import LandingHeld, LandingMoved, LandingRecheckBegan, LandingRechecked, LandingRunHalted
from .state import Landing
from .steps import step_landings

_OPTIONS = {"yes": "land this commit despite the comments", "no": endings.LEAVE_THEM}


def in_the_way(room: Room, landing: Landing) -> tuple[str, ...]:
    """Return the ids of the open comments on the landing's branch that the owner has not overridden."""
    open_ids = blocking.open_ids(room, landing.author.id, landing.worktree.branch)
    return tuple(each for each in open_ids if each not in landing.overridden)


def advance(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Block a landing that a comment has come for, keep its ask current, or let it go on without comments."""
    if not in_the_way(room, landing):
        if landing.held_by:
            yield from endings.retire_asks(room, landing, "no comment blocks it any more")
            yield from inspect_again(landing, "No comment blocks it now.")
    elif landing.held_by:
        if not landing.is_rechecking and (landing.author_has_worked or _is_list_outdated(room, landing)):
            yield LandingRecheckBegan(landing.id)
    elif landing.state in (LandingState.ASKED, LandingState.QUEUED):
        yield from endings.retire_asks(room, landing, "a review comment blocks it")
        yield from hold(room, landing, context)
    elif landing.state is LandingState.RUNNING and not (landing.is_halting or landing.cancel_reason):
        yield LandingRunHalted(landing.id)


def _is_list_outdated(room: Room, landing: Landing) -> bool:
    """Return whether the ask lists the wrong comments. A run of changes counts only once it is over."""
    ids = in_the_way(room, landing)
    if not landing.resolving_member and not set(landing.held_by).issubset(ids):
        return True
    return any(each not in landing.held_by and not blocking.is_gathering(room, each) for each in ids)


def after_recheck(room: Room, landing: Landing, finding: Finding, context: Context) -> Decision[None]:
    """Replace the ask if its commit or its comments have changed, and otherwise leave the owner alone."""
    author = room.members.get(landing.author.id)
    is_ready = finding.state is LandingState.QUEUED
    if is_ready:
        must_restart = step_landings(room).differs_from_review(room, landing, finding.commit)
    else:  # Uncommitted files are usual during a round.
        must_restart = not (author and author.round)
    if not landing.held_by:  # The landing went on meanwhile.
        yield LandingRechecked(landing.id)
    elif must_restart:
        yield LandingRechecked(landing.id)
        yield from endings.retire_asks(room, landing, "the branch has changed")
        yield from inspect_again(landing, "The branch has changed.")
    elif is_ready and finding.commit != landing.commit:
        yield LandingRechecked(landing.id, finding.commit, finding.text)
        yield from endings.retire_asks(room, landing, "the branch has moved")
        yield from _ask(room, landing, context)
    else:
        yield LandingRechecked(landing.id)
        if _is_list_outdated(room, landing):
            yield from endings.retire_asks(room, landing, "the open comments have changed")
            yield from _ask(room, landing, context)


def inspect_again(landing: Landing, reason: str) -> Decision[None]:
    """The author may have committed fixes for the comments, and those must land too."""
    yield LandingMoved(landing.id, landing.author, Finding(LandingState.WAITING, reason))


def why_blocked(room: Room, landing: Landing) -> str:
    listed = blocking.describe_these(room, in_the_way(room, landing))
    return f"It has open review comments, and goes on when they are resolved:\n{listed}"


def hold(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Block a landing, ask the owner, and tell the members who can deal with the comments."""
    author, branch = landing.author.id, landing.worktree.branch
    text = why_blocked(room, landing)
    yield LandingMoved(landing.id, landing.author, Finding(LandingState.BLOCKED, text))
    yield from _ask(room, landing, context)
    heading = f"The landing of {landing.branch_label} is blocked."
    if author in room.members:
        yield events.MemberTold(author, f"{heading} {text}")
    for writer in blocking.idle_writers(room, author, branch):
        if own := blocking.written_by(room, writer, landing.held_by):
            news = (
                f"{heading} These review comments of yours are open:\n{blocking.describe_these(room, own)}\n"
                f"{wording.HOW_TO_RESOLVE.format(id=own[0])}"
            )
            yield from wake(room, writer, news, landing.task, landing.hop + 1, context)


def _ask(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Offer the owner an override of exactly the comments that are in the way now."""
    yield LandingHeld(landing.id, in_the_way(room, landing))
    question = (
        f"{landing.branch_label} is to land on {landing.worktree.base}, at commit {landing.commit[:12]}. "
        f"{why_blocked(room, landing)}\nIts commits:\n{landing.commits}"
    )
    yield asking.raise_ask(
        room,
        context,
        AskKind.LANDING_BLOCKED,
        COSD,
        question,
        _OPTIONS,
        subject=landing.id,
        task=landing.task,
    )
