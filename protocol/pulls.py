"""These types describe the pull requests that a room opens and follows."""

from enum import StrEnum

from .forges import ForgeIssue, ForgeTrouble, MergeMethod, PullAddress, PullSnapshot
from .values import Value, View, Worktree


class PullStage(StrEnum):
    WAITING = "waiting"
    """A push is wanted, and waits for the author's round to end."""
    PREPARING = "preparing"
    CHECKING = "checking"
    ASKED = "asked"
    PUSHING = "pushing"
    OPEN = "open"
    RETURNED = "returned"
    """The branch cannot be pushed as it is, and its author has yet to be told."""
    MENDING = "mending"
    MERGING = "merging"
    FINISHING = "finishing"
    """The pull request is merged, and the worktree is being brought up to date."""
    MERGED = "merged"
    CLOSED = "closed"
    EMPTY = "empty"
    CANCELLED = "cancelled"


class PullView(View, frozen=True):
    id: str
    member: str
    task: int
    title: str
    branch: str
    base: str
    stage: PullStage
    open: bool
    """cosd still follows the pull request."""
    status: str
    """This says in a few words what the pull request waits for, or how it ended."""
    number: int | None
    """This is the forge's number. It is null until the first push."""
    url: str
    head: str
    issue: int | None
    rounds: int
    """The author has had this many rounds of feedback."""
    ask: str | None
    """The pull request waits for the answer to the ask with this code."""
    trouble: str
    """If the last request to the forge failed, this says why."""
    returned: str
    """If the branch went back to its author, or the forge refused the last merge, this says why."""
    busy: bool
    """A request to the forge, or the room's check, is under way."""
    needs_token: bool = False


class PushPlan(Value, frozen=True):
    """This is exactly what a push will do."""

    commit: str
    branch: str
    """The commit goes to the branch with this name on the remote."""
    lease: str = ""
    """The push is refused unless the remote's branch is at this commit, or is absent if this is empty."""
    summary: str = ""
    """This lists the commits, for the owner."""
    warning: str = ""
    """If there is a warning, the owner is asked even in a room that allows pushes."""
    title: str = ""
    text: str = ""


class ForgePost(Value, frozen=True):
    key: str
    text: str
    thread: str = ""


class ForgeJob(Value, frozen=True, tag_field="kind"):
    """A job is one piece of work with a forge and its git remote. Every job is safe to repeat."""


class ReadIssueJob(ForgeJob, frozen=True, tag="read-issue"):
    number: int


class PrepareJob(ForgeJob, frozen=True, tag="prepare"):
    """Work out the next push, and change nothing on the remote."""

    branch: str = ""
    """The pull request is open already, with this branch on the remote."""
    title: str = ""
    text: str = ""


class PushJob(ForgeJob, frozen=True, tag="push"):
    plan: PushPlan
    address: PullAddress | None = None
    """The pull request is open already."""


class PollJob(ForgeJob, frozen=True, tag="poll"):
    number: int
    branch: str
    head: str
    known: tuple[str, ...] = ()
    """The room has the comments and the failed checks with these ids, and the conflict if it is listed."""


class PostJob(ForgeJob, frozen=True, tag="post"):
    number: int
    posts: tuple[ForgePost, ...]


class MergeJob(ForgeJob, frozen=True, tag="merge"):
    number: int
    head: str
    method: MergeMethod


class FinishJob(ForgeJob, frozen=True, tag="finish"):
    """Fetch the base after a merge, and let the worktree start afresh."""

    number: int
    branch: str
    head: str
    is_idle: bool
    """No round is running, so the worktree's files may be changed."""


AnyForgeJob = ReadIssueJob | PrepareJob | PushJob | PollJob | PostJob | MergeJob | FinishJob

CONFLICT = "conflict"
"""In `PollJob.known`, this word stands for the head's conflict with its base, or its being behind."""


class ForgeSite(Value, frozen=True):
    """This says where a job runs. `remote` and `url` are the room's settings."""

    worktree: Worktree
    remote: str = ""
    url: str = ""


class ForgeResult(Value, frozen=True):
    """A job fills in the fields that apply to it. With `trouble`, the job has not been completed."""

    trouble: ForgeTrouble | None = None
    remote: str = ""
    """The job used the git remote with this name."""
    issue: ForgeIssue | None = None
    plan: PushPlan | None = None
    """A `prepare` job gives no plan if there is nothing to push, or if the branch is `returned`."""
    returned: str = ""
    """The author must mend this before the branch can be pushed."""
    address: PullAddress | None = None
    """A `push` job gives no address if the remote's branch has moved since the plan was made."""
    snapshot: PullSnapshot | None = None
    """This has only the new comments. A poll gives no snapshot while the forge lags behind a push."""
    outdated: tuple[str, ...] = ()
    """These comments of the snapshot are about code that the head no longer has."""
    conflicts: tuple[str, ...] = ()
    """These files conflict with the base."""
    posted: dict[str, str] = {}
    """This maps the key of each post that is on the forge to the id of its comment."""
    remark: str = ""
