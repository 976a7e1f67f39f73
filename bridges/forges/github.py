"""This is the forge for github.com, GitHub Enterprise Cloud and GitHub Enterprise Server."""

import time
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from cosd.protocol.forges import ForgeCheck, ForgeComment, ForgeTrouble, MergeMethod, PullSnapshot

from .base import ForgeError
from .excerpts import check_report, end_of_hunk
from .failures import ForgeAnswerError
from .github_answers import (
    GitHubBranch,
    GitHubCheckRun,
    GitHubCheckRuns,
    GitHubLineComment,
    GitHubRequirement,
    GitHubReview,
    GitHubRule,
    GitHubStatuses,
)
from .rest import (
    DatedComment,
    RestForge,
    RestPost,
    RestPull,
    approval_of,
    as_answer,
    in_order,
    unless_refused,
)

_STATES: dict[str, Literal["pending", "passed", "failed"]] = {
    "pending": "pending",
    "success": "passed",
    "neutral": "passed",
    "skipped": "passed",
}
_TRIAL_MERGE_SECONDS = 1


class _BaseRules(NamedTuple):
    checks: list[GitHubRequirement]
    approvals: int
    may_want_more: bool
    """The rules may want approvals that cannot be counted, such as a code owner's."""


class GitHub(RestForge):
    HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
    PAGE_SIZE = ("per_page", 100)

    def snapshot(self, number: int, known_checks: Container[str] = ()) -> PullSnapshot:
        self._forget_writers()
        # The comments are read first, so that none is about a later commit than the head.
        action = f"show the reviews of {self._name}#{number}"
        reviews = self._api.get_all(f"{self._repo}/pulls/{number}/reviews", GitHubReview, action)
        comments = in_order([*self._general_comments(number), *self._review_comments(number, reviews)])
        pull = self._pull(number)
        if pull.outcome == "open" and pull.mergeable is None:
            # The request has started GitHub's trial merge. On a busy base, each poll would start a new one.
            time.sleep(_TRIAL_MERGE_SECONDS)
            pull = self._pull(number)
        head, base = pull.head.sha, pull.base.ref
        if pull.outcome != "open":
            merge_commit = (pull.merged and pull.merge_commit_sha) or ""
            return PullSnapshot(pull.outcome, head, base, comments=comments, merge_commit=merge_commit)
        rules = self._rules(base)
        checks = tuple(self._checks(head, rules.checks, known_checks))
        latest = {each.author: each.state for each in reviews if each.state not in ("COMMENTED", "PENDING")}
        verdicts = [state for author, state in latest.items() if self._can_write(author)]
        approvals, required = verdicts.count("APPROVED"), rules.approvals
        is_green = all(each.state == "passed" for each in checks if each.is_required)
        if rules.may_want_more and is_green and pull.mergeable_state in ("blocked", "unknown"):
            required = max(required, approvals + 1)
        is_known = pull.mergeable is not None and pull.mergeable_state != "unknown"
        return PullSnapshot(
            "open",
            head,
            base,
            title=pull.title,
            is_draft=pull.draft,
            has_conflict=not pull.mergeable if is_known else None,
            is_behind=pull.mergeable_state == "behind",
            approval=approval_of(approvals, verdicts.count("CHANGES_REQUESTED"), required),
            checks=checks,
            comments=comments,
        )

    def _rules(self, base: str) -> _BaseRules:
        """Of classic protection, a writer sees only the checks. Its approvals show as a blocked merge."""
        name, action = quote(base, safe=""), f"show the rules of {base}"
        branch, rules = GitHubBranch(), []
        with unless_refused(404):
            branch = self._api.get(f"{self._repo}/branches/{name}", GitHubBranch, action)
        with unless_refused(403, 404):  # A free private repository and an old server have no rulesets.
            rules = self._api.get_all(f"{self._repo}/rules/branches/{name}", GitHubRule, action)
        parameters = [each.parameters for each in rules if each.parameters]
        checks = [check for each in parameters for check in each.required_status_checks]
        classic = branch.protection.required_status_checks if branch.protection else None
        if classic and classic.enforcement_level != "off":
            checks += classic.checks or [GitHubRequirement(each) for each in classic.contexts]
        return _BaseRules(
            checks,
            max((each.required_approving_review_count for each in parameters), default=0),
            bool(branch.protection and branch.protection.enabled)
            or any(each.type == "pull_request" for each in rules),
        )

    def _checks(
        self, head: str, required: list[GitHubRequirement], known: Container[str]
    ) -> Iterator[ForgeCheck]:
        path, action = f"{self._repo}/commits/{head}", f"show the checks of {self._name}"
        runs = self._api.get_pages(
            f"{path}/check-runs", GitHubCheckRuns, lambda page: page.check_runs, action
        )
        statuses = self._api.get_pages(f"{path}/status", GitHubStatuses, lambda page: page.statuses, action)
        # A workflow that is started again leaves its earlier runs in the list.
        runs.sort(key=lambda each: each.id)
        latest = {(each.name, each.app.id if each.app else None): each for each in runs}
        for source, run in latest.items():
            id_ = f"run-{run.id}"
            state = _STATES.get(run.conclusion or "", "failed") if run.status == "completed" else "pending"
            log = self._report_of(run, with_log=id_ not in known) if state == "failed" else ""
            is_required = any(each.accepts(*source) for each in required)
            yield ForgeCheck(id_, run.name, state, is_required, run.html_url or "", log)
        for status in statuses:
            state = _STATES.get(status.state, "failed")
            log = check_report(status.description or "") if state == "failed" else ""
            is_required = any(each.accepts(status.context, None) for each in required)
            yield ForgeCheck(
                f"status-{status.id}", status.context, state, is_required, status.target_url or "", log
            )
        reported = [*latest, *((each.context, None) for each in statuses)]
        missing = [each.context for each in required if not any(each.accepts(*source) for source in reported)]
        for name in dict.fromkeys(missing):
            yield ForgeCheck("", name, "pending", True)

    def _report_of(self, run: GitHubCheckRun, *, with_log: bool) -> str:
        """A job of GitHub Actions has the id of its check run."""
        ending = "" if run.conclusion == "failure" else f"The check ended as {run.conclusion}."
        description = "\n".join(filter(None, [ending, run.output.title, run.output.summary, run.output.text]))
        has_log = with_log and run.app is not None and run.app.slug == "github-actions"
        return check_report(description, self._job_log(run.id) if has_log else "")

    def _line_posts(self, number: int) -> list[GitHubLineComment]:
        path = f"{self._repo}/pulls/{number}/comments"
        return self._api.get_all(path, GitHubLineComment, f"show the comments of {self._name}#{number}")

    def _review_comments(self, number: int, reviews: list[GitHubReview]) -> Iterator[DatedComment]:
        """A review that was submitted after `reviews` were read waits, whole, for the next snapshot."""
        shown = {each.id: each for each in reviews if each.state not in ("PENDING", "DISMISSED")}
        for each in shown.values():
            if each.text.strip() and each.submitted_at:
                yield DatedComment(
                    each.submitted_at, 0, self._review_text(each, each.state, each.commit_id or "")
                )
        threads: dict[int, ForgeComment] = {}
        for post in sorted(self._line_posts(number), key=lambda each: each.id):
            review = shown.get(post.pull_request_review_id or 0)
            comment = threads[post.id] = self._line_comment(post, review)
            if post.in_reply_to_id:
                comment = as_answer(comment, threads.get(post.in_reply_to_id, comment))
            if review or post.pull_request_review_id is None:
                yield DatedComment(post.created_at, post.id, comment)

    def _line_comment(self, post: GitHubLineComment, review: GitHubReview | None) -> ForgeComment:
        commit, line = post.original_commit_id, post.original_line or 0
        lines_meant = line - (post.original_start_line or line) + 1
        if review and review.commit_id == post.commit_id != commit and post.line:
            commit, line = post.commit_id, post.line  # The reviewer was reading one of the earlier commits.
        is_on_file = post.subject_type == "file"
        return replace(
            self._comment("line", post, commit),
            path=post.path,
            line=0 if is_on_file else line,
            is_deleted_line=post.side == "LEFT" and not is_on_file,
            excerpt="" if is_on_file else end_of_hunk(post.diff_hunk, lines_meant),
            thread=str(post.in_reply_to_id or post.id),
        )

    def _answer(self, number: int, thread: str, body: str) -> RestPost | None:
        path = f"{self._repo}/pulls/{number}/comments/{thread}/replies"
        with unless_refused(404, 422):  # The thread was deleted, or the owner is writing a review.
            return self._api.send("POST", path, {"body": body}, RestPost, f"comment on {self._name}#{number}")
        return None

    def _open_pulls(self, branch: str) -> list[RestPull]:
        head, action = f"{self._name.partition('/')[0]}:{branch}", f"list the pull requests of {self._name}"
        return self._api.get_all(f"{self._repo}/pulls", RestPull, action, state="open", head=head)

    def _merge(self, pull: RestPull, method: MergeMethod) -> None:
        path, action = f"{self._repo}/pulls/{pull.number}/merge", f"merge {self._name}#{pull.number}"
        try:
            self._api.send("PUT", path, {"sha": pull.head.sha, "merge_method": method}, object, action)
        except ForgeAnswerError as error:
            if error.status != 405 or "Base branch was modified" not in error.message:
                raise
            text = f"{pull.base.ref} moved while {self._api.host} was merging. cosd tries again by itself."
            raise ForgeError(ForgeTrouble("down", text)) from None

    def _has_write_access(self, user: str) -> bool:
        return self._permission(user)
