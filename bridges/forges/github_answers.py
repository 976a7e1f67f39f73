"""These are the parts of GitHub's answers that cosd reads."""

from datetime import datetime

from msgspec import Struct

from .rest import RestComment, RestPost


class GitHubRequirement(Struct):
    context: str
    app_id: int | None = None
    """Classic protection names the app that must report the check in this field."""
    integration_id: int | None = None
    """A ruleset names the app in this field."""

    def accepts(self, name: str, app: int | None) -> bool:
        """A commit status does not say which app made it, so only its name is compared."""
        wanted = self.app_id or self.integration_id
        return name == self.context and (app is None or wanted in (None, -1, app))


class GitHubRequiredChecks(Struct):
    enforcement_level: str = ""
    contexts: list[str] = []
    checks: list[GitHubRequirement] = []


class GitHubProtection(Struct):
    enabled: bool = False
    required_status_checks: GitHubRequiredChecks | None = None


class GitHubBranch(Struct):
    protection: GitHubProtection | None = None


class GitHubRuleParameters(Struct):
    required_status_checks: list[GitHubRequirement] = []
    required_approving_review_count: int = 0


class GitHubRule(Struct):
    type: str
    parameters: GitHubRuleParameters | None = None


class GitHubApp(Struct):
    id: int
    slug: str = ""


class GitHubOutput(Struct):
    title: str | None = None
    summary: str | None = None
    text: str | None = None


class GitHubCheckRun(Struct):
    id: int
    name: str
    status: str
    output: GitHubOutput
    conclusion: str | None = None
    html_url: str | None = None
    app: GitHubApp | None = None


class GitHubCheckRuns(Struct):
    check_runs: list[GitHubCheckRun]


class GitHubStatus(Struct):
    id: int
    context: str
    state: str
    description: str | None = None
    target_url: str | None = None


class GitHubStatuses(Struct):
    statuses: list[GitHubStatus]


class GitHubReview(RestPost, kw_only=True):
    state: str
    commit_id: str | None = None
    submitted_at: datetime | None = None


class GitHubLineComment(RestComment, kw_only=True):
    """`commit_id` and `line` follow later pushes, while the original fields stay as they were."""

    path: str
    diff_hunk: str
    commit_id: str
    original_commit_id: str
    pull_request_review_id: int | None = None
    in_reply_to_id: int | None = None
    line: int | None = None
    original_line: int | None = None
    original_start_line: int | None = None
    side: str | None = None
    subject_type: str | None = None
