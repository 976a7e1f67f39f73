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
from .events import LandingHeld, LandingMoved, LandingRunHalted
from .state import Landing

_OPTIONS = {"yes": "land this commit despite the comments", "no": endings.LEAVE_THEM}


def in_the_way(room: Room, landing: Landing) -> tuple[str, ...]:
    """Return the ids of the open comments on the landing's branch that the owner has not overridden."""
    open_ids = blocking.open_ids(room, landing.author.id, landing.worktree.branch)
    return tuple(each for each in open_ids if each not in landing.overridden)


def advance(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Block a landing that a comment has come for, or let a landing go on whose comments are gone."""
    if not in_the_way(room, landing):
        if landing.held_by:
            yield from endings.retire_asks(room, landing, "no comment blocks it any more")
            yield from inspect_again(landing)
    elif landing.state in (LandingState.ASKED, LandingState.QUEUED):
        yield from endings.retire_asks(room, landing, "a review comment blocks it")
        yield from hold(room, landing, context)
    elif landing.state is LandingState.RUNNING and not (landing.is_halting or landing.cancel_reason):
        yield LandingRunHalted(landing.id)


def inspect_again(landing: Landing) -> Decision[None]:
    """The author may have committed fixes for the comments, and those must land too."""
    yield LandingMoved(landing.id, landing.author, Finding(LandingState.WAITING, "No comment blocks it now."))


def hold(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Block a landing, and offer the owner an override of exactly the comments that are open now."""
    author, branch = landing.author.id, landing.worktree.branch
    text = (
        "It has open review comments, and goes on when they are resolved:\n"
        f"{blocking.describe(room, author, branch)}"
    )
    yield LandingMoved(landing.id, landing.author, Finding(LandingState.BLOCKED, text))
    yield LandingHeld(landing.id, in_the_way(room, landing))
    question = (
        f"{landing.branch_label} is to land on {landing.worktree.base}, at commit {landing.commit[:12]}. "
        f"{text}\nIts commits:\n{landing.commits}"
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
    news = f"The landing of {landing.branch_label} is blocked. {text}"
    if author in room.members:
        yield events.MemberTold(author, news)
    for writer in blocking.idle_writers(room, author, branch):
        advice = wording.HOW_TO_RESOLVE.format(id="...")
        yield from wake(room, writer, f"{news}\n{advice}", landing.task, landing.hop + 1, context)
