"""These are the parts of Gitea's answers that cosd reads. Gitea sends an empty list as null."""

from datetime import datetime

from msgspec import Struct

from .rest import RestComment, RestPost, RestUser


class GiteaBranch(Struct):
    required_approvals: int = 0
    enable_status_check: bool = False
    status_check_contexts: list[str] | None = None
    effective_branch_protection_name: str = ""
    """Only an administrator is told this name."""


class GiteaProtection(Struct):
    block_on_outdated_branch: bool = False


class GiteaStatus(Struct):
    id: int
    """This counts the statuses of one commit."""
    context: str
    status: str
    description: str = ""
    target_url: str = ""


class GiteaStatuses(Struct):
    statuses: list[GiteaStatus] | None = None


class GiteaReview(RestPost, kw_only=True):
    state: str
    submitted_at: datetime
    commit_id: str = ""
    official: bool = False
    """The verdict counts towards the approvals that the base requires."""
    dismissed: bool = False
    """Gitea also sets this when the reviewer gives a new verdict."""
    comments_count: int = 0

    @property
    def is_verdict(self) -> bool:
        return self.state in ("APPROVED", "REQUEST_CHANGES")


class GiteaLineComment(RestComment, kw_only=True):
    """Its `commit_id` is left out, since that is the commit that last changed the line."""

    path: str
    diff_hunk: str = ""
    position: int = 0
    original_position: int = 0
    """This is the line's number in the base, for a comment on that side of the diff."""
    resolver: RestUser | None = None


class GiteaObject(Struct):
    sha: str


class GiteaRef(Struct):
    object: GiteaObject


class GiteaTeam(Struct):
    id: int
    permission: str = ""
    units_map: dict[str, str] | None = None

    @property
    def can_write(self) -> bool:
        return self.permission in ("admin", "owner") or (self.units_map or {}).get("repo.code") == "write"


class GiteaJob(Struct):
    id: int
    html_url: str


class GiteaJobs(Struct):
    jobs: list[GiteaJob] | None = None


class GiteaRun(Struct):
    id: int
    html_url: str


class GiteaRuns(Struct):
    workflow_runs: list[GiteaRun] | None = None
