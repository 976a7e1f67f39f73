"""The state of a room's landings."""

from msgspec import Struct

from cosd.protocol.fleet import LandingState
from cosd.protocol.values import Who, Worktree
from cosd.rules.decisions import Context
from cosd.rules.lifecycle import LANDING
from cosd.rules.room.core.model.feature import FeatureState
from cosd.rules.room.core.model.members import WaitKind
from cosd.rules.room.core.model.room_state import Room

LANDING_WAIT = WaitKind("landing")


class Landing(Struct):
    id: str
    author: Who
    worktree: Worktree
    by: Who
    """The party that asked for the landing. For a plan's step, that is cosd."""
    task: int
    hop: int
    allowed: bool
    """The landing needs no ask."""
    step: str
    """The id of the plan's step that is being landed, or an empty string."""
    state: LandingState = LandingState.WAITING
    text: str = ""
    commit: str = ""
    files: tuple[str, ...] = ()
    run_key: str = ""
    """Names the landing's latest run, so that the run's check can be aborted."""
    cancel_reason: str = ""
    """This is set if the landing was cancelled while it ran. The run may still succeed."""
    commits: str = ""
    """The latest inspection listed the commits in this text."""
    approved: str = ""
    """This commit, which may be abbreviated, was allowed to land."""
    held_by: tuple[str, ...] = ()
    """While review comments block the landing, its ask lists those with these ids."""
    overridden: tuple[str, ...] = ()
    """The owner lets the landing go on despite the review comments with these ids."""
    is_halting: bool = False
    """The run is being aborted because of a review comment."""
    pull: str = ""
    """The landing runs as the pull request with this id, and ends when that does."""
    needs_inspection: bool = False
    """The landing is blocked, and has not been inspected against its present base."""
    author_has_worked: bool = False
    """A round of the author's has ended since the branch was last inspected."""
    resolving_member: str = ""
    """This member has resolved a comment of the ask's in its running round, and may resolve more."""
    is_rechecking: bool = False
    """The next result of an inspection is that of a recheck. A landing's inspections run in order."""

    @property
    def is_open(self) -> bool:
        return self.state in LANDING.table

    @property
    def branch_label(self) -> str:
        return f"{self.author.name}'s branch {self.worktree.branch}"

    @property
    def holds_author(self) -> bool:
        """The author may start no round, since a round could change the worktree before its inspection."""
        return self.state in (LandingState.WAITING, LandingState.INSPECTING)


class LandingQueue(FeatureState):
    open: dict[str, Landing] = {}
    past: list[Landing] = []
    """The latest landings that have ended, oldest first."""
    begun: int = 0
    """The number of landings that the room has ever had, from which the next id is made."""

    def of_author(self, member_id: str) -> Landing | None:
        """Return the member's latest open landing. It has several only if pull requests run the others."""
        return next((each for each in reversed(self.open.values()) if each.author.id == member_id), None)


def goes_by_pull_request(room: Room, tree: Worktree, context: Context) -> bool:
    """Such a landing is only inspected here. Its pull request has the asks, and waits for comments."""
    return bool(tree.home) or room.settings(context).land_by == "pull-request"
