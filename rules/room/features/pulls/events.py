"""The events of pull requests."""

from cosd.protocol.events.base import Event
from cosd.protocol.forges import ForgeTrouble, PullAddress, PullSnapshot
from cosd.protocol.pulls import AnyForgeJob, MergeJob, PullStage, PushPlan
from cosd.protocol.values import Who, Worktree


class IssueTaskBegan(Event, frozen=True, tag="IssueTaskBegan"):
    task: int
    issue: int
    title: str
    remote: str


class PushRequested(Event, frozen=True, tag="PushRequested"):
    """The branch is to be pushed. A new id begins a pull request."""

    id: str
    author: Who
    worktree: Worktree
    by: Who
    task: int
    title: str = ""
    text: str = ""
    landing: str = ""
    """This landing ends when the pull request does."""


class PullMoved(Event, frozen=True, tag="PullMoved"):
    id: str
    author: Who
    stage: PullStage
    text: str = ""
    reply: str = ""
    """The author ended a round of feedback with this reply."""


class ForgeJobBegan(Event, frozen=True, tag="ForgeJobBegan"):
    id: str
    job: AnyForgeJob | None = None
    """A poll and a post are left out, since the state has all that they need."""
    remote: str = ""
    forge_url: str = ""
    posts: bool = False


class PullCheckBegan(Event, frozen=True, tag="PullCheckBegan"):
    id: str
    setup: str
    check: str
    minutes: int
    files: str | None = None


class ForgeJobFailed(Event, frozen=True, tag="ForgeJobFailed"):
    id: str
    author: Who
    kind: str
    trouble: ForgeTrouble
    retry_at: float | None = None
    is_news: bool = False
    """The job before this one did not fail in the same way."""


class ForgeJobResumed(Event, frozen=True, tag="ForgeJobResumed"):
    """The pause after trouble is over. With `is_over`, the trouble is over too."""

    id: str
    is_over: bool = False


class PushPrepared(Event, frozen=True, tag="PushPrepared"):
    id: str
    remote: str
    plan: PushPlan | None = None


class PullPushed(Event, frozen=True, tag="PullPushed"):
    id: str
    author: Who
    address: PullAddress
    commit: str


class PullSeen(Event, frozen=True, tag="PullSeen"):
    """A poll has found a change. The snapshot has only the new comments that are for the author."""

    id: str
    snapshot: PullSnapshot
    conflicts: tuple[str, ...] = ()


class CommentsPassedOver(Event, frozen=True, tag="CommentsPassedOver"):
    """These comments do not go to the author. Their texts are not stored."""

    id: str
    author: Who
    comments: tuple[str, ...]
    notes: tuple[str, ...] = ()


class FeedbackSent(Event, frozen=True, tag="FeedbackSent"):
    id: str
    problems: tuple[str, ...] = ()
    comments: int = 0
    """The first so many of the unsent comments went with it."""


class FeedbackLapsed(Event, frozen=True, tag="FeedbackLapsed"):
    """The author's round did not finish, so its feedback counts as unsent again."""

    id: str
    reason: str


class FeedbackAllowed(Event, frozen=True, tag="FeedbackAllowed"):
    """The owner allows this many more rounds of feedback."""

    id: str
    rounds: int


class ForgeAnswerQueued(Event, frozen=True, tag="ForgeAnswerQueued"):
    id: str
    comments: tuple[str, ...]
    text: str
    """If this is empty, the comments go without an answer."""
    thread: str = ""


class ForgeAnswersPosted(Event, frozen=True, tag="ForgeAnswersPosted"):
    id: str
    author: Who
    posted: dict[str, str]
    """This maps each post's key to its comment's id, or to an empty string if the post was given up."""


class PullAskDeclined(Event, frozen=True, tag="PullAskDeclined"):
    id: str
    subject: str


class MergeWanted(Event, frozen=True, tag="MergeWanted"):
    """The ask for the merge is to be raised now, whether or not the pull request is ready."""

    id: str


class MergeRefused(Event, frozen=True, tag="MergeRefused"):
    id: str
    author: Who
    text: str


class PullCancelRequested(Event, frozen=True, tag="PullCancelRequested"):
    id: str
    reason: str


class PollsHastened(Event, frozen=True, tag="PollsHastened"):
    """Every pull request is polled now, and whatever has failed is tried again."""


class MergeAllowed(Event, frozen=True, tag="MergeAllowed"):
    id: str
    job: MergeJob
