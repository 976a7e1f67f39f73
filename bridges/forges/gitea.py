"""This is the forge for Gitea, and for Forgejo, which has the same API."""

import contextlib
import functools
import re
import time
from collections.abc import Container, Iterator
from typing import Literal
from urllib.parse import quote

from msgspec.structs import replace

from cosd.protocol.forges import ForgeCheck, ForgeComment, ForgeTrouble, MergeMethod, PullSnapshot

from . import globs
from .base import ForgeError, refusal
from .excerpts import LOG_BYTES, NO_LOG, check_report, end_of_hunk
from .failures import ForgeAnswerError
from .gitea_answers import (
    GiteaBranch,
    GiteaJobs,
    GiteaLineComment,
    GiteaProtection,
    GiteaRef,
    GiteaReview,
    GiteaRuns,
    GiteaStatus,
    GiteaStatuses,
    GiteaTeam,
)
from .rest import (
    DatedComment,
    RestForge,
    RestPost,
    RestPull,
    RestUser,
    approval_of,
    as_answer,
    in_order,
    key_of,
    unless_refused,
)

_STATES: dict[str, Literal["pending", "passed", "failed"]] = {
    "pending": "pending",
    "success": "passed",
    "skipped": "passed",
    "warning": "passed",
}
_CHECKING_SECONDS = 3
"""Gitea gets at least this long to look for conflicts."""
_FRESH_REVIEWS = 10
_OLD_REVIEW_SECONDS = 600
"""Each review's comments take a request, so an older review is read only this often, or when it has grown."""
_FILE_BYTES = 2**22
_JOB_PAGE = re.compile(r"/actions/runs/(\d{1,18})/jobs/\d+$")


class Gitea(RestForge):
    HEADERS = {"Accept": "application/json"}
    PAGE_SIZE = ("limit", 50)

    _may_read_permissions = True
    _official_reviewers: Container[str] = ()

    def snapshot(self, number: int, known_checks: Container[str] = ()) -> PullSnapshot:
        self._forget_writers()
        # The comments are read first, so that none is about a later commit than the head.
        reviews = self._reviews(number)
        self._official_reviewers = {each.author for each in reviews if each.official and each.is_verdict}
        comments = in_order([*self._general_comments(number), *self._review_comments(number, reviews)])
        pull, has_conflict = self._with_conflict(self._pull(number))
        if pull.outcome != "open":
            merge_commit = (pull.merged and pull.merge_commit_sha) or ""
            head = self._last_head(pull)
            return PullSnapshot(
                pull.outcome, head, pull.base.ref, comments=comments, merge_commit=merge_commit
            )
        rules = self._rules(pull.base.ref)
        latest = {each.author: each for each in reviews if each.is_verdict}.values()
        verdicts = [each for each in latest if not each.dismissed and self._can_write(each.author)]
        approvals = sum(each.state == "APPROVED" and each.official for each in verdicts)
        objections = sum(each.state == "REQUEST_CHANGES" for each in verdicts)
        return PullSnapshot(
            "open",
            pull.head.sha,
            pull.base.ref,
            title=pull.title,
            is_draft=pull.draft,
            has_conflict=has_conflict,
            is_behind=self._is_behind(pull, rules),
            approval=approval_of(approvals, objections, rules.required_approvals),
            checks=tuple(self._checks(pull.head.sha, rules, known_checks)),
            comments=comments,
        )

    def _key(self, *parts: object) -> str:
        return " ".join(map(str, [self._api.account, self._name, *parts]))

    def _last_head(self, pull: RestPull) -> str:
        """The head of a closed pull request follows its branch, but this ref stays where it was."""
        with unless_refused(404):
            path = f"{self._repo}/git/refs/pull/{pull.number}/head"
            for ref in self._api.get(path, list[GiteaRef], f"show the head of {self._name}#{pull.number}"):
                return ref.object.sha
        return pull.head.sha

    def _with_conflict(self, pull: RestPull) -> tuple[RestPull, bool | None]:
        """`mergeable` is also false for a draft, and while Gitea checks after a push to either branch.

        So it means a conflict only if an earlier poll found it false for the same two commits.
        """
        if pull.mergeable or pull.outcome != "open":
            return pull, False
        if pull.draft or pull.merge_base == pull.base.sha:
            return pull, None
        key = self._key("unmergeable", pull.number, pull.head.sha, pull.base.sha)
        since = self._cache.read(key, float)
        if since is None:
            self._cache.write(key, time.time())
            return pull, None
        if 0 < (left := since + _CHECKING_SECONDS - time.time()) <= _CHECKING_SECONDS:
            time.sleep(left)
            return self._with_conflict(self._pull(pull.number))
        return pull, True

    def _rules(self, base: str) -> GiteaBranch:
        path = f"{self._repo}/branches/{quote(base)}"
        with unless_refused(404):
            return self._api.get(path, GiteaBranch, f"show the branch {base}")
        return GiteaBranch()

    def _is_behind(self, pull: RestPull, rules: GiteaBranch) -> bool:
        """Only an administrator may read this rule. Anyone else learns of it when a merge is refused."""
        if pull.merge_base == pull.base.sha or not pull.mergeable:
            return False
        if name := rules.effective_branch_protection_name:
            path = f"{self._repo}/branch_protections/{quote(name, safe='')}"
            with unless_refused():
                return self._api.get(path, GiteaProtection, "show the base's rules").block_on_outdated_branch
        return bool(self._cache.read(self._key("behind", pull.number, pull.head.sha), bool))

    def _checks(self, head: str, rules: GiteaBranch, known: Container[str]) -> Iterator[ForgeCheck]:
        # A rule that names no check requires every check, and at least one.
        patterns = (rules.status_check_contexts or ["*"]) if rules.enable_status_check else []
        path, action = f"{self._repo}/commits/{head}/status", f"show the checks of {self._name}"
        statuses = self._api.get_pages(path, GiteaStatuses, lambda page: page.statuses or [], action)
        latest = {each.context: each for each in sorted(statuses, key=lambda each: each.id)}
        for name, status in latest.items():
            id_, state = f"status-{head[:12]}-{status.id}", _STATES.get(status.status, "failed")
            log = ""
            if state == "failed":
                log = check_report(status.description, "" if id_ in known else self._log_of(head, status))
            is_required = any(globs.matches(pattern, name) for pattern in patterns)
            yield ForgeCheck(id_, name, state, is_required, self._absolute(status.target_url), log)
        for pattern in patterns:
            if not any(globs.matches(pattern, name) for name in latest):
                yield ForgeCheck("", pattern, "pending", True)

    def _absolute(self, url: str) -> str:
        """Gitea Actions gives only the path of a job's page."""
        return self._api.origin + url if url.startswith("/") else url

    def _log_of(self, head: str, status: GiteaStatus) -> str:
        """A status of Gitea Actions links to a job's page, whose numbers need not be the API's ids."""
        page = self._absolute(status.target_url)
        found = _JOB_PAGE.search(page)
        if not found or not page.startswith(f"{self._api.origin}/"):
            return ""
        for run in self._run_ids(head, int(found[1])):
            with unless_refused():
                path = f"{self._repo}/actions/runs/{run}/jobs"
                for job in self._api.get_pages(path, GiteaJobs, lambda page: page.jobs or [], "show a run"):
                    if job.html_url.endswith(found[0]):
                        return self._job_log(job.id)
        return self._api.download_public(f"{page}/logs", LOG_BYTES) or NO_LOG

    def _run_ids(self, head: str, number: int) -> Iterator[int]:
        """Yield the ids that the run with this number may have. Only the repository's owner may list runs."""
        yield number
        runs, path = [], f"{self._repo}/actions/runs"
        with unless_refused():
            runs = self._api.get_pages(
                path, GiteaRuns, lambda page: page.workflow_runs or [], "list runs", head_sha=head
            )
        yield from (each.id for each in runs if each.html_url.endswith(f"/runs/{number}"))

    def _reviews(self, number: int) -> list[GiteaReview]:
        path = f"{self._repo}/pulls/{number}/reviews"
        reviews = self._api.get_all(path, GiteaReview, f"show the reviews of {self._name}#{number}")
        return sorted(reviews, key=lambda each: each.id)

    def _lines_of(self, number: int, review: GiteaReview, *, is_old: bool = False) -> list[GiteaLineComment]:
        if not review.comments_count:
            return []
        key = self._key("review", number, review.id, review.submitted_at, review.comments_count)
        known = self._cache.read(key, tuple[float, list[GiteaLineComment]]) if is_old else None
        if known and abs(time.time() - known[0]) < _OLD_REVIEW_SECONDS:
            return known[1]
        path, lines = f"{self._repo}/pulls/{number}/reviews/{review.id}/comments", []
        with unless_refused(404):  # The review was deleted a moment ago.
            lines = sorted(
                self._api.get(path, list[GiteaLineComment], "show a review"), key=lambda each: each.id
            )
        if is_old:
            self._cache.write(key, (time.time(), lines))
        return lines

    def _with_lines(
        self, number: int, reviews: list[GiteaReview]
    ) -> Iterator[tuple[GiteaReview, list[GiteaLineComment]]]:
        submitted = [each for each in reviews if each.state != "PENDING"]
        fresh = [each.id for each in submitted if each.comments_count][-_FRESH_REVIEWS:]
        for review in submitted:
            yield review, self._lines_of(number, review, is_old=review.id not in fresh)

    def _line_posts(self, number: int) -> list[GiteaLineComment]:
        return [each for _, lines in self._with_lines(number, self._reviews(number)) for each in lines]

    def _review_comments(self, number: int, reviews: list[GiteaReview]) -> Iterator[DatedComment]:
        """An answer from the web page joins the review of its thread. An answer by cosd is a new review."""
        last_verdicts = {each.author: each.id for each in reviews if each.is_verdict}
        by_place: dict[str, ForgeComment] = {}
        for review, lines in self._with_lines(number, reviews):
            if review.dismissed and last_verdicts.get(review.author) == review.id:
                continue
            if review.text.strip():
                yield DatedComment(
                    review.submitted_at, 0, self._review_text(review, review.state, review.commit_id)
                )
            threads: dict[str, ForgeComment] = {}
            for post in lines:
                place = f"{review.commit_id}:{post.position or -post.original_position}:{post.path}"
                comment = self._comment("line", post)
                first = threads.get(place) or (by_place.get(place) if key_of(post) is not None else None)
                if first:
                    comment = as_answer(comment, first)
                else:
                    comment = first = by_place[place] = replace(
                        comment,
                        commit=review.commit_id,
                        path=post.path,
                        line=post.position or post.original_position,
                        is_deleted_line=bool(post.original_position),
                        excerpt=end_of_hunk(post.diff_hunk or self._unchanged_code(review.commit_id, post)),
                        thread=place,
                        is_resolved=post.resolver is not None,
                    )
                threads[place] = first
                yield DatedComment(post.created_at, post.id, comment)

    def _unchanged_code(self, commit: str, post: GiteaLineComment) -> str:
        """Gitea has no hunk for a line that lies outside the diff."""
        key = self._key("code", commit, post.position, post.path)
        code = self._cache.read(key, str)
        if code is None and post.position:
            code = ""
            with unless_refused():
                path = f"{self._repo}/raw/{quote(post.path)}"
                text = self._api.download(path, "show a file", _FILE_BYTES, ref=commit)
                lines = text.split("\n")
                if post.position <= len(lines) and len(text.encode()) < _FILE_BYTES:
                    code = end_of_hunk("".join(f" {line}\n" for line in lines[: post.position]))
            self._cache.write(key, code)
        return code or ""

    def _answer(self, number: int, thread: str, body: str) -> RestPost | None:
        """The API cannot answer a comment, but Gitea shows the comments on one line as one conversation."""
        commit, line, file = thread.split(":", 2)
        path, action = f"{self._repo}/pulls/{number}/reviews", f"comment on {self._name}#{number}"
        if not self._clear_draft(number):
            return None
        side = "old_position" if line.startswith("-") else "new_position"
        comment = {"path": file, "body": body, side: abs(int(line))}
        wanted = {"event": "COMMENT", "commit_id": commit, "comments": [comment]}
        try:
            review = self._api.send("POST", path, wanted, GiteaReview, action)
        except ForgeAnswerError as error:
            if error.status not in (
                404,
                422,
                500,
            ):  # Gitea fails in these ways if the line or commit is gone.
                raise
            self._clear_draft(number)
            posted = self._line_posts(number)
        else:
            posted = self._lines_of(number, review)
        own_name = self._own_name(number)
        return next((each for each in posted if each.body == body and each.author == own_name), None)

    def _clear_draft(self, number: int) -> bool:
        """Return whether a review can be posted. It would publish a draft that the owner is writing.

        A request that was cut off leaves a draft with only cosd's comment, which is deleted here.
        """
        for draft in self._reviews(number):
            if draft.state == "PENDING" and draft.author == self._own_name(number):
                if draft.text or any(key_of(each) is None for each in self._lines_of(number, draft)):
                    return False
                path = f"{self._repo}/pulls/{number}/reviews/{draft.id}"
                self._api.send("DELETE", path, {}, object, "delete an unfinished answer")
        return True

    def _open_pulls(self, branch: str) -> list[RestPull]:
        action = f"list the pull requests of {self._name}"
        return self._api.get_all(f"{self._repo}/pulls", RestPull, action, state="open")

    def _merge(self, pull: RestPull, method: MergeMethod) -> None:
        path, action = f"{self._repo}/pulls/{pull.number}/merge", f"merge {self._name}#{pull.number}"
        deadline = time.monotonic() + _CHECKING_SECONDS
        while True:
            try:
                self._api.send("POST", path, {"Do": method, "head_commit_id": pull.head.sha}, object, action)
                return
            except ForgeAnswerError as error:
                if "is behind" in error.message:
                    self._cache.write(self._key("behind", pull.number, pull.head.sha), True)
                if error.status != 405 or "try again later" not in error.message:
                    raise
            if time.monotonic() > deadline:
                raise self._why_unmergeable(pull.number)
            time.sleep(0.5)

    def _why_unmergeable(self, number: int) -> ForgeError:
        """Each merge makes Gitea check the other pull requests again, which must not cost them their turn."""
        pull, has_conflict = self._with_conflict(self._pull(number))
        if has_conflict:
            return refusal(
                f"{self._name}#{number} cannot be merged, since it conflicts with {pull.base.ref}. Bring its "
                "branch up to date first."
            )
        text = f"{self._api.host} is still checking #{number} for conflicts. cosd tries again by itself."
        return ForgeError(ForgeTrouble("down", text))

    def _has_write_access(self, user: str) -> bool:
        """Only an administrator may ask for a permission. Anyone else gets the list of assignees.

        That list has the people with write access, but also the members of teams that only read.
        """
        if self._may_read_permissions:
            with unless_refused(403):
                return self._permission(user)
            self._may_read_permissions = False
        if user not in self._assignees:
            return False
        if all(team.can_write for team in self._teams) or user in self._official_reviewers:
            return True
        with unless_refused(403):  # Everyone may ask for their own permission.
            return self._permission(user)
        return any(self._is_in(team, user) for team in self._teams if team.can_write)

    def _forget_writers(self) -> None:
        super()._forget_writers()
        for name in ("_assignees", "_teams"):
            with contextlib.suppress(AttributeError):
                delattr(self, name)

    @functools.cached_property
    def _assignees(self) -> set[str]:
        action = f"say who may write to {self._name}"
        return {each.login for each in self._api.get(f"{self._repo}/assignees", list[RestUser], action)}

    @functools.cached_property
    def _teams(self) -> list[GiteaTeam]:
        with unless_refused(405):  # The repository belongs to a person.
            return self._api.get_all(f"{self._repo}/teams", GiteaTeam, f"list the teams of {self._name}")
        return []

    def _is_in(self, team: GiteaTeam, user: str) -> bool:
        with unless_refused():
            return bool(self._api.get(f"/teams/{team.id}/members/{quote(user)}", RestUser, "show a team"))
        return False
