"""Many agents on one repository: landing, claims, budgets, and moving work."""

from typing import Annotated, ClassVar

from .. import limits
from ..fleet import CapView, Claimed, LandingView, Moved, Spending, Unclaimed, WorktreeView
from ..operation import Number, Operation, Role, doc, operation
from .roster import MemberName


@operation("room.land", Role.OWNER, Role.MEMBER, tool="room_land")
class Land(Operation[LandingView], frozen=True):
    """Have your worktree's branch rebased, checked and added to its base branch. Commit first.

    It begins when your turn ends, and may wait for the owner's yes, so end your turn. A conflict
    or a failed check comes back to you as a message. Never merge into the base or push yourself.
    """

    member: Annotated[str | None, doc("Coordinator only: land this member's branch instead.")] = None


@operation("room.unland", Role.OWNER, essential=True)
class CancelLanding(Operation[LandingView], frozen=True):
    """Take a member's landing out of the queue. One that is running may still get through."""

    member: MemberName


@operation("room.landings", Role.OWNER, Role.MEMBER, read=True)
class GetLandings(Operation[tuple[LandingView, ...]], frozen=True):
    """The last 50 landings that ended, then the open ones."""


@operation("room.worktrees", Role.OWNER, Role.MEMBER, read=True)
class GetWorktrees(Operation[tuple[WorktreeView, ...]], frozen=True):
    """Those of removed members, then those of present ones."""


@operation("room.claim", Role.OWNER, Role.MEMBER, tool="room_claim")
class TakeClaim(Operation[Claimed], frozen=True):
    """Reserve files, or something shared such as a test database, so that other members keep off.

    If another member holds any of it, you are told who and why. With `wait` you queue for it: end
    your turn, and a message wakes you when it is yours. Claim the same again to extend it, and
    call room_unclaim when you are done.
    """

    ALIASES: ClassVar = {"path": "paths", "globs": "paths"}

    reason: Annotated[str, doc("What you are doing with it. Rivals read this.")]
    paths: Annotated[
        tuple[str, ...], doc("Files, folders or globs from the repository's root, as src/auth/**.")
    ] = ()
    resource: Annotated[str, doc('A name for something else, as "the integration suite".')] = ""
    minutes: Annotated[int, doc("After this it is released by itself.", ge=1, le=1440)] = 30
    wait: Annotated[bool, doc("Queue for it if it is taken.")] = False


@operation("room.unclaim", Role.OWNER, Role.MEMBER, essential=True, tool="room_unclaim")
class ReleaseClaim(Operation[Unclaimed], frozen=True):
    """Release a claim of yours, or stop waiting for one. Whoever waits for it is woken."""

    claim: Annotated[str | None, doc("Its id, as c3, or its holder's name. By default, all yours.")] = None


@operation("room.usage", Role.OWNER, Role.MEMBER, read=True)
class GetUsage(Operation[Spending], frozen=True):
    """Tokens, cost and time, as the agents reported them."""

    rounds: Annotated[int, doc("How many of the latest rounds.", ge=0, le=limits.PAGE_ENTRIES)] = 50


@operation("room.cap", Role.OWNER, consent=True)
class SetCap(Operation[CapView], frozen=True):
    """Cap what a room or a task may use in all. What is left out stays; with `clear`, it goes."""

    task: Number | None = None
    usd: Annotated[float, doc("Dollars.", gt=0, le=1e9)] | None = None
    tokens: Number | None = None
    minutes: Annotated[float, doc("Of all its rounds together.", gt=0, le=1e7)] | None = None
    more: Annotated[bool, doc("On top of what it has used so far.")] = False
    clear: bool = False


@operation("room.move", Role.OWNER)
class MoveWork(Operation[Moved], frozen=True):
    """Give a member's open work to another. A running round is stopped first."""

    source: MemberName
    target: MemberName
