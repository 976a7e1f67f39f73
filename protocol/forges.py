"""These types hold what a forge reports. A forge is a service that hosts repositories and pull requests."""

from collections.abc import Mapping
from typing import Literal

from .values import Value

MergeMethod = Literal["squash", "merge", "rebase"]

GITHUB_VARIABLES = ("GH_TOKEN", "GITHUB_TOKEN")
ENTERPRISE_VARIABLES = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
GITEA_VARIABLES = ("GITEA_TOKEN", "FORGEJO_TOKEN", "GITEA_SERVER_TOKEN", "GITEA_ACCESS_TOKEN")
TOKEN_VARIABLES = (*GITHUB_VARIABLES, *ENTERPRISE_VARIABLES, *GITEA_VARIABLES)
"""A forge's token may be in these environment variables."""


def forge_tokens(environ: Mapping[str, str]) -> dict[str, str] | None:
    """Return a shell's tokens, or None if it has none, so that those of an earlier command stay."""
    return {name: environ[name] for name in TOKEN_VARIABLES if environ.get(name)} or None


class ForgeTrouble(Value, frozen=True):
    """A request to a forge has failed."""

    kind: Literal["down", "limited", "token", "refused"]
    """`down` and `limited` pass by themselves. `token` is a missing or expired token."""
    text: str
    """This names the cause and the next step. It never holds the token."""
    seconds: float = 0
    """The forge wants no request for this long."""


class ForgeComment(Value, frozen=True):
    """This is a comment on a line, on a whole pull request or on an issue, or the text of a review."""

    id: str
    """No two comments of one pull request have the same id, whatever their kinds."""
    author: str
    can_write: bool
    """The author has write access to the repository."""
    text: str
    commit: str = ""
    """The pull request's head was this commit for the author.

    It is empty for a general comment, and for an answer in a thread, which may come many pushes later.
    """
    path: str = ""
    line: int = 0
    """This is the line's number in `commit`, or for a deleted line its number in the base."""
    is_deleted_line: bool = False
    excerpt: str = ""
    """This is the end of the diff's hunk, up to and including the line."""
    thread: str = ""
    """The forge needs this text to put an answer under the comment. Only the forge's code reads it."""
    is_resolved: bool = False
    answers: str = ""
    """An answer in a thread has the id of the thread's first comment, and that comment's line and code."""
    is_approval: bool = False
    """This is the text of a review that approves."""


class ForgeIssue(Value, frozen=True):
    number: int
    title: str
    text: str
    author: str
    url: str
    is_open: bool = True
    comments: tuple[ForgeComment, ...] = ()


class ForgeCheck(Value, frozen=True):
    """This is the latest run of one check on a commit."""

    id: str
    """A run that is repeated gets a new id. The id is empty for a required check that has not begun."""
    name: str
    state: Literal["pending", "passed", "failed"]
    is_required: bool
    """The base branch's rules require the check."""
    url: str = ""
    log: str = ""
    """For a failed check, this is its description, and the end of its log if the forge gives one."""


class PullAddress(Value, frozen=True):
    number: int
    url: str


class PullSnapshot(Value, frozen=True):
    """This is how a pull request stands on its forge."""

    state: Literal["open", "merged", "closed"]
    head: str
    base: str
    is_draft: bool = False
    has_conflict: bool | None = False
    """This is None while the forge has not worked it out."""
    is_behind: bool = False
    """The base has moved, and its rules refuse a branch that lacks its latest commits."""
    approval: Literal["not-required", "missing", "given", "changes-requested"] = "not-required"
    checks: tuple[ForgeCheck, ...] = ()
    """These are the checks of `head`."""
    comments: tuple[ForgeComment, ...] = ()
    """The oldest comment comes first. A review that is still a draft, or was dismissed, is left out."""
    merge_commit: str = ""
    title: str = ""
