"""Gitea's API is modelled on GitHub's. This module holds what the two have in common."""

import contextlib
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal, NamedTuple
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.forges import ForgeComment, ForgeIssue, MergeMethod, PullAddress

from .api import ForgeApi
from .base import Forge, ForgeError, refusal
from .cache import ForgeCache
from .excerpts import LOG_BYTES, NO_LOG
from .failures import ForgeAnswerError
from .remotes import HostedRepository

PullApproval = Literal["not-required", "missing", "given", "changes-requested"]

_MARK = re.compile(r"<!-- cosd:(\S*) -->\s*\Z")
_TITLE_CHARACTERS = 255
_TEXT_CHARACTERS = 64_000
"""GitHub refuses a text of over 65,536 characters."""


class RestUser(Struct):
    login: str


class RestPost(Struct, kw_only=True):
    """An issue, a pull request, a review and a comment all have these fields."""

    id: int
    user: RestUser | None = None
    body: str | None = None

    @property
    def author(self) -> str:
        """Return the author's name, which is empty if the account was deleted."""
        return self.user.login if self.user else ""

    @property
    def text(self) -> str:
        return (self.body or "").replace("\r\n", "\n")


class RestComment(RestPost, kw_only=True):
    created_at: datetime


class RestIssue(RestPost, kw_only=True):
    number: int
    title: str
    state: str
    html_url: str
    pull_request: dict[str, object] | None = None


class RestRepository(Struct):
    id: int


class RestBranchTip(Struct):
    ref: str
    sha: str
    repo: RestRepository | None = None


class RestPull(RestPost, kw_only=True):
    number: int
    state: str
    html_url: str
    head: RestBranchTip
    base: RestBranchTip
    title: str = ""
    draft: bool = False
    merged: bool = False
    merge_commit_sha: str | None = None
    mergeable: bool | None = None
    mergeable_state: str = ""
    """Only GitHub has this field."""
    merge_base: str = ""
    """Only Gitea has this field."""

    @property
    def outcome(self) -> Literal["open", "merged", "closed"]:
        if self.merged:
            return "merged"
        return "open" if self.state == "open" else "closed"


class RestPermission(Struct):
    permission: str

    @property
    def can_write(self) -> bool:
        """GitHub reports the role `maintain` as `write`, and `triage` as `read`."""
        return self.permission in ("write", "admin", "owner")


class DatedComment(NamedTuple):
    at: datetime
    number: int
    """This orders the comments of one second."""
    comment: ForgeComment


class RestForge(Forge):
    def __init__(self, api: ForgeApi, repository: HostedRepository, cache: ForgeCache, token: str) -> None:
        self.token = token
        self._api = api
        self._cache = cache
        self._name = f"{repository.owner}/{repository.name}"
        self._repo = f"/repos/{self._name}"
        self._writers: dict[str, bool] = {}

    def __exit__(self, *exception: object) -> None:
        self._api.close()
        self._cache.prune()

    def issue(self, number: int) -> ForgeIssue:
        self._forget_writers()
        issue = self._api.get(f"{self._repo}/issues/{number}", RestIssue, f"show {self._name}#{number}")
        if issue.pull_request is not None:
            raise refusal(f"{self._name}#{number} is a pull request. Give the number of an issue.")
        if issue.number != number:
            raise refusal(f"{self._name}#{number} has moved to {issue.html_url}. Start from that repository.")
        comments = in_order(self._general_comments(number))
        is_open = issue.state == "open"
        return ForgeIssue(
            issue.number, issue.title, issue.text, issue.author, issue.html_url, is_open, comments
        )

    def open_pull(self, branch: str, base: str, title: str, text: str) -> PullAddress:
        pull = self._pull_of(branch)
        if pull is None:
            wanted = {"head": branch, "base": base, "title": _title(title) or branch, "body": _fitted(text)}
            action = f"open a pull request from {branch} into {base} in {self._name}"
            try:
                pull = self._api.send("POST", f"{self._repo}/pulls", wanted, RestPull, action)
            except ForgeAnswerError as error:
                # An earlier request, whose answer was lost, may have got there in the meantime.
                if error.status not in (409, 422) or (pull := self._pull_of(branch)) is None:
                    raise
        return PullAddress(pull.number, pull.html_url)

    def update_pull(self, number: int, title: str, text: str) -> None:
        changes = {
            name: value for name, value in [("title", _title(title)), ("body", _fitted(text))] if value
        }
        if changes:
            action = f"change {self._name}#{number}"
            self._api.send("PATCH", f"{self._repo}/pulls/{number}", changes, RestPost, action)

    def post(self, number: int, key: str, text: str, thread: str = "") -> str:
        key = quote(key, safe="")
        # An answer may have fallen back on a general comment, so both kinds are searched.
        posted: list[tuple[str, RestPost]] = [
            (f"comment-{each.id}", each) for each in self._general_posts(number)
        ]
        if thread:
            posted += [(f"line-{each.id}", each) for each in self._line_posts(number)]
        for id_, each in posted:
            if key_of(each) == key and each.author.lower() == self._own_name(number).lower():
                return id_
        body = f"{_fitted(text)}\n\n<!-- cosd:{key} -->"
        if thread and (answer := self._answer(number, thread, body)):
            return f"line-{answer.id}"
        path, action = f"{self._repo}/issues/{number}/comments", f"comment on {self._name}#{number}"
        return f"comment-{self._api.send('POST', path, {'body': body}, RestPost, action).id}"

    def merge(self, number: int, head: str, method: MergeMethod) -> None:
        pull = self._pull(number)
        if pull.merged:
            return
        if pull.state != "open":
            raise refusal(f"{self._name}#{number} is closed. Reopen it on the forge to merge it.")
        if pull.head.sha != head:
            raise refusal(
                f"{self._name}#{number} was not merged, since its head is now {pull.head.sha[:12]} and not "
                f"{head[:12]}. Look at the new commits first."
            )
        try:
            self._merge(pull, method)
        except ForgeAnswerError as error:
            if error.trouble.kind != "refused" or not self._pull(number).merged:
                raise

    @abstractmethod
    def _open_pulls(self, branch: str) -> list[RestPull]:
        """Return open pull requests, among which is the branch's if it has one."""

    @abstractmethod
    def _line_posts(self, number: int) -> Iterable[RestPost]: ...

    @abstractmethod
    def _answer(self, number: int, thread: str, body: str) -> RestPost | None:
        """Post in a thread, or return None if that cannot be done."""

    @abstractmethod
    def _merge(self, pull: RestPull, method: MergeMethod) -> None: ...

    @abstractmethod
    def _has_write_access(self, user: str) -> bool: ...

    def _pull(self, number: int) -> RestPull:
        return self._api.get(f"{self._repo}/pulls/{number}", RestPull, f"show {self._name}#{number}")

    def _pull_of(self, branch: str) -> RestPull | None:
        """A fork may have a branch of the same name."""
        own = (each for each in self._open_pulls(branch) if each.head.repo == each.base.repo)
        return next((each for each in own if each.head.ref == branch), None)

    def _own_name(self, number: int) -> str:
        """A token that may not read its own account is taken to be that of the pull request's author."""
        with unless_refused():
            return self._api.get("/user", RestUser, "name the token's user").login
        return self._pull(number).author

    def _forget_writers(self) -> None:
        self._writers.clear()

    def _can_write(self, user: str) -> bool:
        if user not in self._writers:
            self._writers[user] = bool(user) and self._has_write_access(user)
        return self._writers[user]

    def _permission(self, user: str) -> bool:
        path = f"{self._repo}/collaborators/{quote(user, safe='')}/permission"
        with unless_refused(404):  # A bot or a deleted account is no user.
            return self._api.get(path, RestPermission, f"say who may write to {self._name}").can_write
        return False

    def _comment(self, kind: str, post: RestPost, commit: str = "") -> ForgeComment:
        text = post.text if key_of(post) is None else post.text.rpartition("<!-- cosd:")[0].rstrip()
        return ForgeComment(
            f"{kind}-{post.id}", post.author or "ghost", self._can_write(post.author), text, commit
        )

    def _review_text(self, review: RestPost, state: str, commit: str) -> ForgeComment:
        return replace(self._comment("review", review, commit), is_approval=state == "APPROVED")

    def _general_posts(self, number: int) -> list[RestComment]:
        path = f"{self._repo}/issues/{number}/comments"
        return self._api.get_all(path, RestComment, f"show the comments of {self._name}#{number}")

    def _general_comments(self, number: int) -> list[DatedComment]:
        posts = self._general_posts(number)
        return [DatedComment(each.created_at, each.id, self._comment("comment", each)) for each in posts]

    def _job_log(self, job: int) -> str:
        """A log may have expired, or lie on a host that cannot be reached. That holds up nothing else."""
        try:
            return self._api.download(f"{self._repo}/actions/jobs/{job}/logs", "show the log", LOG_BYTES)
        except ForgeError as error:
            is_forge_failing = isinstance(error, ForgeAnswerError) and error.status in (502, 503, 504)
            if error.trouble.kind in ("limited", "token") or is_forge_failing:
                raise
            return NO_LOG


@contextlib.contextmanager
def unless_refused(*statuses: int) -> Iterator[None]:
    """Leave the block if the forge refuses, with one of these statuses if any are given."""
    try:
        yield
    except ForgeAnswerError as error:
        if error.trouble.kind != "refused" or (statuses and error.status not in statuses):
            raise


def key_of(post: RestPost) -> str | None:
    """Return the key in the hidden mark that ends a post."""
    _, start, rest = post.text.rpartition("<!-- cosd:")
    mark = _MARK.match(start + rest)
    return mark[1] if mark else None


def in_order(comments: Iterable[DatedComment]) -> tuple[ForgeComment, ...]:
    """A comment shows on two pages if the list moves between the requests."""
    ordered = sorted(comments, key=lambda each: (each.at, each.number))
    return tuple({each.comment.id: each.comment for each in ordered}.values())


def as_answer(comment: ForgeComment, first: ForgeComment) -> ForgeComment:
    """Give a comment the place and the code of its thread's first comment."""
    who = {"id": comment.id, "author": comment.author, "can_write": comment.can_write}
    return replace(first, **who, text=comment.text, commit="", answers=first.id)


def approval_of(approvals: int, objections: int, required: int) -> PullApproval:
    if objections:
        return "changes-requested"
    if approvals < required:
        return "missing"
    return "given" if approvals else "not-required"


def _title(title: str) -> str:
    title = " ".join(title.split())
    return title if len(title) <= _TITLE_CHARACTERS else title[: _TITLE_CHARACTERS - 1] + "…"


def _fitted(text: str) -> str:
    """The end is kept too, since a pull request's last line may close its issue."""
    if len(text) <= _TEXT_CHARACTERS:
        return text
    return f"{text[: _TEXT_CHARACTERS - 2000]}\n\n[The middle is left out.]\n\n{text[-1900:]}"
