"""The process that runs one job with a forge, and prints its result."""

import contextlib
import os
import sys
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cosd.bridges.forges import discovery
from cosd.bridges.forges.base import Forge, ForgeError
from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.forges import ForgeComment, ForgeTrouble, PullSnapshot
from cosd.protocol.pulls import (
    CONFLICT,
    FinishJob,
    ForgeResult,
    MergeJob,
    PollJob,
    PostJob,
    PrepareJob,
    PushJob,
    ReadIssueJob,
)
from cosd.rules.dispatch import Handlers
from cosd.rules.quoting import abridged
from cosd.system.git import lines
from cosd.system.git.runner import Git
from cosd.system.process import environment
from cosd.system.runners.forge import ForgeRequest

from . import merged, pushing, template
from .remote import Remote

COMMENTS_IN_A_POLL = 200
"""Further comments come with the next poll."""
_COMMENT_CHARS = 20_000

_JOBS = Handlers["_Work", [], ForgeResult]()


def main() -> int:
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=ForgeRequest)
    mark = {environment.MARK: os.environ.get(environment.MARK, "")}
    os.environ.update(request.env | mark)  # The HTTP client reads its proxies and certificates there.
    with contextlib.suppress(OSError):  # git says so if the folder is gone.
        os.chdir(request.site.worktree.repository)  # The repository may have a credential helper of its own.
    sys.stdout.buffer.write(msgspec.json.encode(run(replace(request, env=request.env | mark))))
    return 0


def run(request: ForgeRequest) -> ForgeResult:
    site = request.site
    try:
        git = Git(site.worktree.repository, request.env)
        remote = Remote(git, site.worktree.base, site.remote)
        with discovery.connect(remote.url, request.env, Path(request.cache), site.url) as forge:
            remote.token = forge.token
            return replace(_JOBS(_Work(request, git, remote, forge), request.job), remote=remote.name)
    except ForgeError as error:
        return ForgeResult(error.trouble)
    except (CosdError, OSError) as error:
        return ForgeResult(ForgeTrouble("refused", str(error)))


class _Work:
    def __init__(self, request: ForgeRequest, git: Git, remote: Remote, forge: Forge) -> None:
        self._tree = replace(request.site.worktree, remote=remote.name)
        self._env = request.env
        self._git = git
        self._remote = remote
        self._forge = forge

    @_JOBS.on(ReadIssueJob)
    def _read_issue(self, job: ReadIssueJob) -> ForgeResult:
        issue = self._forge.issue(job.number)
        self._remote.fetch_base(self._tree.base)  # The task's branch begins there.
        heard = tuple(_cut(each) for each in issue.comments if each.can_write)
        return ForgeResult(issue=replace(issue, comments=heard[-COMMENTS_IN_A_POLL:]))

    @_JOBS.on(PrepareJob)
    def _prepare(self, job: PrepareJob) -> ForgeResult:
        git, tree = self._git, self._tree
        self._remote.fetch_base(tree.base)
        try:
            plan = pushing.plan(git, self._remote, tree, job.branch, self._env)
        except pushing.ReturnedError as returned:
            return ForgeResult(returned=str(returned))
        if plan is None or (job.branch and plan.commit == plan.lease and not (job.title or job.text)):
            return ForgeResult()
        title, text = job.title, job.text
        if not job.branch:
            title = title or git("log", "-1", "--format=%s", plan.commit, "--")[:200] or tree.branch
        if text or not job.branch:
            text = template.filled(template.read(git, tree.base_ref), text)
        return ForgeResult(plan=replace(plan, title=title, text=text))

    @_JOBS.on(PushJob)
    def _push(self, job: PushJob) -> ForgeResult:
        plan = job.plan
        if not pushing.push(self._git, self._remote, self._tree, plan):
            return ForgeResult()
        if job.address is None:
            return ForgeResult(
                address=self._forge.open_pull(plan.branch, self._tree.base, plan.title, plan.text)
            )
        if plan.title or plan.text:
            self._forge.update_pull(job.address.number, plan.title, plan.text)
        return ForgeResult(address=job.address)

    @_JOBS.on(PollJob)
    def _poll(self, job: PollJob) -> ForgeResult:
        known = set(job.known)
        snapshot = self._forge.snapshot(job.number, known)
        if snapshot.state != "open":
            return ForgeResult(snapshot=replace(snapshot, comments=()))
        if snapshot.head != job.head:
            if self._remote.fetch(job.branch) != snapshot.head:
                return ForgeResult()
            pushing.note_their_push(self._git, self._remote, self._tree, job.branch, snapshot.head)
            known.discard(CONFLICT)
        new = [_cut(each) for each in snapshot.comments if each.id not in known][:COMMENTS_IN_A_POLL]
        outdated = tuple(each.id for each in new if each.can_write and self._is_outdated(each, snapshot.head))
        result = ForgeResult(snapshot=replace(snapshot, comments=tuple(new)), outdated=outdated)
        if (snapshot.has_conflict or snapshot.is_behind) and CONFLICT not in known:
            return self._with_conflicts(result)
        return result

    def _is_outdated(self, comment: ForgeComment, head: str) -> bool:
        """A comment on an older commit still counts if the head has its line unchanged."""
        if comment.commit in ("", head):
            return False
        if not (comment.line and self._git.commit_of(comment.commit)):
            return True
        if comment.is_deleted_line:
            return not self._git.passes(
                "diff", "--quiet", comment.commit, head, "--", f":(literal){comment.path}"
            )
        return lines.follow(self._git, comment.path, comment.line, comment.commit, head) is None

    def _with_conflicts(self, result: ForgeResult) -> ForgeResult:
        """Fetch the base for the author, and let git confirm the conflict, since a forge's word may lag."""
        snapshot: PullSnapshot | None = result.snapshot
        assert snapshot
        self._remote.fetch_base(snapshot.base)
        merge = pushing.try_merge(self._git, snapshot.head, self._remote.tracking_ref(snapshot.base))
        if merge.tree and snapshot.has_conflict:
            return replace(result, snapshot=replace(snapshot, has_conflict=None))
        return replace(result, conflicts=merge.conflicts[: limits.FILES_LISTED])

    @_JOBS.on(PostJob)
    def _post(self, job: PostJob) -> ForgeResult:
        posted: dict[str, str] = {}
        try:
            for post in job.posts:
                posted[post.key] = self._forge.post(job.number, post.key, post.text, post.thread)
        except ForgeError as error:
            return ForgeResult(error.trouble, posted=posted)
        return ForgeResult(posted=posted)

    @_JOBS.on(MergeJob)
    def _merge(self, job: MergeJob) -> ForgeResult:
        self._forge.merge(job.number, job.head, job.method)
        return ForgeResult()

    @_JOBS.on(FinishJob)
    def _finish(self, job: FinishJob) -> ForgeResult:
        self._remote.fetch(self._tree.base)
        try:
            return ForgeResult(remark=merged.tidy(self._git, self._remote, self._tree, job, self._env))
        except (CosdError, OSError) as error:
            return ForgeResult(remark=f"Its worktree could not be brought up to date. {error}")


def _cut(comment: ForgeComment) -> ForgeComment:
    """The text of someone without write access never leaves this process."""
    text = abridged(comment.text, _COMMENT_CHARS) if comment.can_write else ""
    return replace(comment, text=text, excerpt=comment.excerpt[-_COMMENT_CHARS:])
