"""The state of a room's pull requests."""

from msgspec import Struct

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.forges import ForgeCheck, ForgeComment, ForgeTrouble, PullSnapshot
from cosd.protocol.pulls import ForgePost, MergeJob, PullStage, PushPlan
from cosd.protocol.values import Value, Who, Worktree
from cosd.rules.lifecycle import PULL
from cosd.rules.room.core.model.feature import FeatureState
from cosd.rules.room.core.model.room_state import Room

AT_REST = (PullStage.ASKED, PullStage.OPEN, PullStage.RETURNED)
"""In these stages a new push can be prepared at once. In the others it waits for one of these."""


class WorkReport(Value, frozen=True):
    """A round left commits on this branch, and ended with this reply."""

    branch: str
    task: int
    text: str


class Pull(Struct):
    id: str
    author: Who
    worktree: Worktree
    task: int
    issue: int = 0
    stage: PullStage = PullStage.WAITING
    text: str = ""
    """This says why the branch was returned, or how the pull request ended."""
    cancel_reason: str = ""
    """The pull request ends for this reason once its job is over."""

    # The next push.
    is_wanted: bool = False
    """Another push was asked for while one was under way."""
    new_title: str = ""
    new_text: str = ""
    plan: PushPlan | None = None

    # The forge.
    title: str = ""
    number: int = 0
    url: str = ""
    branch: str = ""
    """This is the branch's name on the remote."""
    head: str = ""
    head_since: float = 0
    seen: PullSnapshot | None = None
    """The forge last reported this of `head`. The comments are not kept here."""
    conflicts: tuple[str, ...] = ()
    polls: int = 0
    """This many polls have begun, and have not failed, since the stage last changed."""

    # Jobs.
    job: str = ""
    """This is the id of the latest job's outbox message."""
    check_key: str = ""
    poll_due: float = 0
    quiet_polls: int = 0
    trouble: ForgeTrouble | None = None
    failed_job: str = ""
    failures: int = 0
    retry_at: float | None = None
    """After trouble, no job begins before this wall time."""

    # Feedback.
    known: dict[str, None] = {}
    """This ordered set has the ids of the comments that were read or that cosd posted."""
    unsent: list[ForgeComment] = []
    sent: list[str] = []
    """The author was told of these failed checks of the head, and of its conflict if that is listed."""
    handed: dict[str, ForgeComment] = {}
    """The author has yet to answer these comments. The key is an id such as P1.3."""
    handed_count: int = 0
    posts: list[ForgePost] = []
    answered: dict[str, str] = {}
    """For the key of each post that waits, this quotes the start of the comments that the post answers."""
    is_posting: bool = False
    """A post may have reached the forge. Its id must be known before a poll can see its comment."""
    notes: list[str] = []
    """These lines name the comments that did not go to the author. The owner reads them before a merge."""
    rounds: int = 0
    rounds_allowed: int = 0
    """The owner has raised this pull request's cap to this number."""
    halt: str = ""
    """If the author's last round of feedback did not finish or changed nothing, this says so."""
    last_return: str = ""
    """The branch was last returned for this reason, and has not been fit to push since."""
    reply: str = ""
    """The author ended its last round of feedback with this reply."""

    # The owner.
    declined: list[str] = []
    """The owner has answered the asks with these subjects, so they are not raised again."""
    merge_wanted: int = 0
    """If this is not 0, the owner wants the ask for the merge at once. It differs for each such wish."""
    merge_refusal: str = ""
    merge: MergeJob | None = None
    """The owner has said yes to exactly this merge."""

    @property
    def is_open(self) -> bool:
        return self.stage in PULL.table

    @property
    def label(self) -> str:
        if self.number:
            return f"{self.author.name}'s pull request #{self.number}"
        return f"{self.author.name}'s branch {self.worktree.branch}"

    @property
    def base(self) -> str:
        """Return the base's name as git knows it in the worktree."""
        return f"{self.worktree.remote}/{self.worktree.base}"

    @property
    def checks(self) -> tuple[ForgeCheck, ...]:
        """Return the checks that count: the required ones, or all if the base requires none."""
        checks = self.seen.checks if self.seen else ()
        return tuple(check for check in checks if check.is_required) or checks

    @property
    def holds_author(self) -> bool:
        """The author may start no round, since a job is about to read or change its worktree."""
        reads_worktree = self.stage in (PullStage.WAITING, PullStage.PREPARING, PullStage.FINISHING)
        is_due = reads_worktree or (self.is_wanted and self.stage in AT_REST)
        return is_due and self.retry_at is None and not self.is_refused

    @property
    def is_refused(self) -> bool:
        """The forge has refused a job, which is tried again only if the owner says so."""
        return self.trouble is not None and self.trouble.kind == "refused"


class RoomPulls(FeatureState):
    open: dict[str, Pull] = {}
    past: list[Pull] = []
    """These are the latest pull requests that have ended, oldest first."""
    begun: int = 0
    reports: dict[str, list[WorkReport]] = {}
    """For each member's id, these are its latest reports on work that has no pull request yet."""
    followed: dict[str, str] = {}
    """A pull request was merged into each of these bases, so worktrees follow the base on this remote."""

    def of_branch(self, tree: Worktree) -> Pull | None:
        wanted = (tree.path, tree.branch)
        return next((p for p in self.open.values() if (p.worktree.path, p.worktree.branch) == wanted), None)

    def by_id_or_number(self, name: str) -> Pull | None:
        typed = name.strip().upper()
        matching = (p for p in self.open.values() if typed in (p.id, f"#{p.number}", str(p.number)))
        return next(matching, None) if typed.strip("#0") else None


def is_busy(room: Room, pull: Pull) -> bool:
    return pull.job in room.outbox


def is_up_to_date(room: Room, pull: Pull) -> bool:
    """Return whether a poll has ended since the stage last changed."""
    return pull.polls > is_busy(room, pull)


def named(room: Room, name: str) -> Pull:
    """Return the open pull request with this id, number or author, or refuse the name."""
    pulls = RoomPulls.of(room)
    typed = name.strip().removeprefix("@")
    if pull := pulls.by_id_or_number(typed):
        return pull
    authored = [p for p in pulls.open.values() if typed in (p.author.id, room.name_of(p.author))]
    if len(authored) == 1:
        return authored[0]
    listed = ", ".join(f"{p.id} ({p.label})" for p in authored or pulls.open.values())
    if authored:
        raise CosdError(Code.CONFLICT, f"{typed} has several pull requests. Name one by its id: {listed}.")
    others = f"These are open: {listed}." if listed else "None is open. `cos pr NAME` opens one."
    raise CosdError(Code.NOT_FOUND, f'No open pull request is called "{typed[:80]}". {others}')
