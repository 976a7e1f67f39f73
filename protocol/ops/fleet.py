"""These operations serve many agents on one repository: landing, claims, budgets, and moving work."""

from typing import Annotated, ClassVar

from msgspec import Meta

from cosd.protocol import limits
from cosd.protocol.fleet import (
    CapView,
    Claimed,
    LandingView,
    Moved,
    SharedFolder,
    Spending,
    Unclaimed,
    WorktreeView,
)
from cosd.protocol.operation import Audience, Count, Number, Operation, Role, doc, operation
from cosd.protocol.values import View, Worktree

from .roster import MemberName

COMMIT_ID = "[0-9a-fA-F]{7,64}"

IN_NO_TOOL = Meta(extra={"offered": Audience(0)})
"""This marks a field that only the owner has a use for, so that no tool's schema has it."""


@operation(
    "room.land", Role.OWNER, Role.MEMBER, tool="room_land", offered=Audience.WORKTREE | Audience.COORDINATOR
)
class Land(Operation[LandingView], frozen=True):
    """Have your branch rebased, checked and added to its base. Commit first. Never merge or push it."""

    member: Annotated[str | None, doc("Land this member's branch instead.", offered=Audience.COORDINATOR)] = (
        None
    )
    commit: Annotated[
        str,
        doc(
            "The owner was shown this commit. If the branch has moved, the owner is asked again.",
            pattern=f"^({COMMIT_ID})?$",
        ),
        IN_NO_TOOL,
    ] = ""
    override: Annotated[bool, doc("Land although comments are open. Only the owner may."), IN_NO_TOOL] = False


BranchTask = Annotated[
    Count | None, doc("Take the branch that this task is worked on, or with 0 the member's own."), IN_NO_TOOL
]


class DiffSource(View, frozen=True):
    """This says where a member's changes are. The caller runs git there, so the room never waits for git."""

    member: str
    worktree: Worktree
    task: int = 0
    """The branch belongs to this task. This is 0 for the member's own branch."""


@operation("room.diff", Role.OWNER, Role.MEMBER, read=True, tool="room_diff")
class ReadDiff(Operation[DiffSource], frozen=True):
    """Read a member's changes, committed or not, and their comments."""

    ALIASES: ClassVar = {"name": "member", "file": "path"}

    member: Annotated[str | None, doc("By default, you.")] = None
    path: Annotated[str, doc("Only this file or folder.")] = ""
    offset: Annotated[Count, doc("Where to go on.")] = 0
    task: BranchTask = None


@operation("room.shared_folder", Role.OWNER, Role.MEMBER, read=True)
class FindSharedFolder(Operation[SharedFolder | None], frozen=True):
    """Say where a member with no worktree works, so that the caller can run git there.

    The result is null for a member that has a worktree, which `room.diff` names.
    """

    member: Annotated[str | None, doc("By default, the caller.")] = None


@operation("room.unland", Role.OWNER, essential=True)
class CancelLanding(Operation[LandingView], frozen=True):
    """Take a member's landing out of the queue. A landing that is already running may still complete."""

    member: MemberName


@operation("room.landings", Role.OWNER, Role.MEMBER, read=True)
class GetLandings(Operation[tuple[LandingView, ...]], frozen=True):
    """List the last 50 landings that ended, and then the open landings."""


@operation("room.worktrees", Role.OWNER, Role.MEMBER, read=True)
class GetWorktrees(Operation[tuple[WorktreeView, ...]], frozen=True):
    """List the worktrees of removed members, and then those of present members."""


@operation("room.claim", Role.OWNER, Role.MEMBER, tool="room_claim")
class TakeClaim(Operation[Claimed], frozen=True):
    """Reserve files or a shared resource, so that others keep off. Claim again to extend."""

    ALIASES: ClassVar = {"path": "paths", "globs": "paths"}

    reason: Annotated[str, doc("Others read this.")]
    paths: Annotated[tuple[str, ...], doc("From the repository's root, as src/auth/**.")] = ()
    resource: Annotated[str, doc("Or a name, as test-db.")] = ""
    minutes: Annotated[int, doc("Until it expires.", ge=1, le=1440)] = 30
    wait: Annotated[bool, doc("Queue if it is taken, then end your turn.")] = False


@operation("room.unclaim", Role.OWNER, Role.MEMBER, essential=True, tool="room_unclaim")
class ReleaseClaim(Operation[Unclaimed], frozen=True):
    """Release a claim of yours, or stop waiting for one."""

    claim: Annotated[str | None, doc("Its id or holder. By default, all yours.")] = None


@operation("room.usage", Role.OWNER, Role.MEMBER, read=True)
class GetUsage(Operation[Spending], frozen=True):
    """Return the room's tokens, cost and time, as the agents reported them."""

    rounds: Annotated[int, doc("List this many of the latest rounds.", ge=0, le=limits.PAGE_ENTRIES)] = 50
    task: Annotated[Number | None, doc("List only this task, of any age, instead of the latest tasks.")] = (
        None
    )


@operation("room.cap", Role.OWNER, consent=True)
class SetCap(Operation[CapView], frozen=True):
    """Cap the total use of a room or a task. An omitted limit stays as it is, unless `clear` is true."""

    task: Number | None = None
    usd: Annotated[float, doc("Cap the cost, in US dollars.", gt=0, le=1e9)] | None = None
    tokens: Number | None = None
    minutes: Annotated[float, doc("Cap the total time of all rounds.", gt=0, le=1e7)] | None = None
    more: Annotated[bool, doc("Add the amounts to what has been used so far.")] = False
    clear: bool = False


@operation("room.move", Role.OWNER)
class MoveWork(Operation[Moved], frozen=True):
    """Give a member's open work to another member. A running round is stopped first."""

    source: MemberName
    target: MemberName
