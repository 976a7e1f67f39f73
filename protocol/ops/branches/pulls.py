"""These operations start a task from an issue, and open, follow and merge pull requests."""

from typing import Annotated

from cosd.protocol.attachments import Attachment
from cosd.protocol.forges import ForgeIssue
from cosd.protocol.operation import Audience, Number, Operation, Role, doc, operation
from cosd.protocol.ops.messages import FileKeys
from cosd.protocol.pulls import AnyForgeJob, ForgeResult, ForgeSite, PullView
from cosd.protocol.views import Receipt

TITLE_CHARS = 250
TEXT_CHARS = 20_000

PullName = Annotated[str, doc("A pull request's id as P1, its number on the forge as #7, or its author.")]
ForgeTokens = Annotated[
    dict[str, str] | None, doc("Variables that hold forges' tokens. Kept in memory, never in the journal.")
]


@operation("room.say_issue", Role.OWNER)
class SayIssue(Operation[Receipt], frozen=True):
    """Make a task of an issue on the repository's forge. The task gets its own branch and pull request."""

    issue: Number
    text: Annotated[str, doc("Leading `@name`s are the recipients, and the rest goes with the issue.")] = ""
    files: FileKeys = ()
    env: ForgeTokens = None


@operation("room.open_pull", Role.OWNER)
class OpenPull(Operation[PullView], frozen=True):
    """Push a member's branch, and open or update its pull request. The push is an ask, unless allowed."""

    member: PullName
    title: Annotated[str, doc("By default, it comes from the task.", max_length=TITLE_CHARS)] = ""
    text: Annotated[str, doc("By default, it comes from the member's reports.", max_length=TEXT_CHARS)] = ""
    task: Annotated[Number | None, doc("Take this task's branch, and not the one that is checked out.")] = (
        None
    )
    env: ForgeTokens = None


@operation("room.propose_pull", Role.MEMBER, tool="room_pr", offered=Audience.WORKTREE | Audience.COORDINATOR)
class ProposePull(Operation[PullView], frozen=True):
    """Have your commits pushed as a pull request, with your final reply as its text."""

    title: str = ""
    member: Annotated[str | None, doc("Take this member's branch instead.", offered=Audience.COORDINATOR)] = (
        None
    )


@operation("room.pulls", Role.OWNER, Role.MEMBER, read=True)
class ListPulls(Operation[tuple[PullView, ...]], frozen=True):
    """List the last 20 pull requests that ended, and then those that cosd follows."""


@operation("room.merge_pull", Role.OWNER)
class AskToMerge(Operation[PullView], frozen=True):
    """Raise the ask for a pull request's merge now, even if the pull request is not ready."""

    pull: PullName


@operation("room.cancel_pull", Role.OWNER, essential=True)
class CancelPull(Operation[PullView], frozen=True):
    """Stop following a pull request. It stays on the forge as it is, and so does its branch."""

    pull: PullName


@operation("room.refresh_pulls", Role.OWNER)
class RefreshPulls(Operation[tuple[PullView, ...]], frozen=True):
    """Look at the open pull requests on the forge now, and try again whatever has failed."""

    env: ForgeTokens = None


@operation("room.start_issue", Role.ACTOR)
class StartIssue(Operation[Receipt], frozen=True):
    """This is a `room.say_issue` whose issue has been read from the forge."""

    text: str
    issue: ForgeIssue
    remote: str
    files: tuple[Attachment, ...] = ()


@operation("effects.forge", Role.ACTOR)
class RunForgeJob(Operation[ForgeResult], frozen=True):
    """Run one job in a forge's bridge, with the environment of this member. This is safe to repeat."""

    room: str
    member: str
    site: ForgeSite
    job: AnyForgeJob
    pull: str = ""
