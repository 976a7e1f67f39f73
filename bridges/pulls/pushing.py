"""Works out what a push of a member's branch would do, and makes that push.

A ref records the last commit that cosd pushed to each branch. A push replaces commits only if the remote is
still at that commit, and nobody else has ever pushed to the branch. Otherwise its commits are merged.
"""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

from cosd.bridges.forges.base import ForgeError, refusal
from cosd.protocol.fleet import LandingState
from cosd.protocol.pulls import PushPlan
from cosd.protocol.values import Worktree
from cosd.system.git import task_branches, worktrees
from cosd.system.git.runner import Git, head, text
from cosd.system.git.worktrees import Checkout, listed

from .remote import Remote


class ReturnedError(Exception):
    """The branch's author must mend something before the branch can be pushed."""


class Merge(NamedTuple):
    tree: str
    """This is empty if the commits conflict, or if git is too old to tell without a checkout."""
    conflicts: tuple[str, ...]


def try_merge(git: Git, ours: str, theirs: str) -> Merge:
    ran = git.run("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs)
    tree, *files = text(ran.stdout).split("\0")
    return Merge("" if ran.returncode else tree, tuple(filter(None, files)))


def pushed_ref(remote: Remote, branch: str) -> str:
    return f"refs/cosd-pushed/{remote.name}/{branch}"


def plan(git: Git, remote: Remote, tree: Worktree, branch: str, env: Mapping[str, str]) -> PushPlan | None:
    """Return the next push, or None if the branch has no commit of its own. The base has been fetched.

    `branch` is the open pull request's branch on the remote, or empty for a new pull request.
    """
    finding = Checkout(tree, env).inspect()
    if finding.state is LandingState.EMPTY:
        return None
    if finding.state is LandingState.BLOCKED:  # Only the owner can mend this.
        raise refusal(finding.text)
    if finding.state is not LandingState.QUEUED:
        raise ReturnedError(finding.text)
    commit = finding.commit
    fork = worktrees.fork_point(git, tree, commit)
    if not (git.has(fork, within=tree.base_ref) or git.has(fork, within=head(tree.base))):
        raise ReturnedError(
            f"Its commits up to {fork[:12]} have been merged already, under other ids. "
            f"Run `git rebase --onto {remote.name}/{tree.base} {fork[:12]}`."
        )
    branch = branch or _free_name(git, remote, tree, commit)
    theirs = remote.fetch(branch)
    remark = ""
    if theirs and not git.has(theirs, within=commit):
        is_own = theirs == git.commit_of(pushed_ref(remote, branch))
        if is_own and not git.commit_of(task_branches.shared_ref(tree.branch)):
            replaced = _commits(git, theirs, commit, tree.base_ref)
            remark = (
                f"It replaces these commits, which cosd had pushed:\n{listed(replaced)}" if replaced else ""
            )
        else:
            git("update-ref", task_branches.shared_ref(tree.branch), theirs)
            commit = _with_their_commits(git, commit, theirs, f"{remote.name}/{branch}")
    new = _commits(git, commit, theirs, tree.base_ref)
    summary = "\n".join(filter(None, [listed(new) or "  There is no new commit.", remark]))
    return PushPlan(commit, branch, theirs, summary, _unpushed_base(git, remote, tree, commit, theirs))


def push(git: Git, remote: Remote, tree: Worktree, planned: PushPlan) -> bool:
    """Make the push, unless it was made already. Return False if someone else has moved the branch."""
    if planned.branch == tree.base:
        raise refusal(f"cosd pushes only its members' branches, and {tree.base} is their base.")

    def their_tip() -> str:
        return remote.tips(planned.branch).get(planned.branch, "")

    if (tip := their_tip()) != planned.commit:
        if tip != planned.lease:
            return False
        try:
            remote.push(planned.commit, planned.branch, planned.lease)
        except ForgeError as error:
            if error.trouble.kind == "refused" and their_tip() != planned.lease:
                return False
            raise
    if git.commit_of(shared := task_branches.shared_ref(tree.branch)):
        git("update-ref", shared, planned.commit)
    git("update-ref", pushed_ref(remote, planned.branch), planned.commit)
    return True


def note_their_push(git: Git, remote: Remote, tree: Worktree, branch: str, tip: str) -> None:
    """Record a commit that the remote's branch has been seen at, if cosd did not push it."""
    if tip != git.commit_of(pushed_ref(remote, branch)):
        git("update-ref", task_branches.shared_ref(tree.branch), tip)


def _free_name(git: Git, remote: Remote, tree: Worktree, commit: str) -> str:
    """Return the branch's own name, unless the remote has somebody else's branch of that name."""
    tips = remote.tips(f"{tree.branch}*")
    own = git("rev-list", commit, f"^{tree.base_ref}", "--").split()

    def is_free(name: str) -> bool:
        if any(other.startswith(f"{name}/") for other in tips):
            return False
        return name not in tips or tips[name] in own or bool(git.commit_of(pushed_ref(remote, name)))

    return next(
        filter(is_free, itertools.chain([tree.branch], (f"{tree.branch}-{n}" for n in itertools.count(2))))
    )


def _with_their_commits(git: Git, ours: str, theirs: str, name: str) -> str:
    """Return a commit that has both, without touching the member's worktree."""
    if git.has(ours, within=theirs):
        return theirs
    merge = try_merge(git, ours, theirs)
    if not merge.tree:
        files = (
            f", and they conflict with yours in:\n{listed(merge.conflicts)}\n" if merge.conflicts else ". "
        )
        raise ReturnedError(
            f"Someone else has pushed commits to {name}, which must be kept{files}"
            f"Run `git merge {name}`, and resolve any conflicts."
        )
    signing = ["-S"] if git.is_set("commit.gpgSign") else []
    author = git if git.passes("var", "GIT_COMMITTER_IDENT") else git.at(**task_branches.COSD_IDENTITY)
    return author("commit-tree", *signing, "-p", ours, "-p", theirs, "-m", f"Merge {name}", merge.tree)


def _unpushed_base(git: Git, remote: Remote, tree: Worktree, commit: str, theirs: str) -> str:
    """Warn of commits that the branch has only because the owner's local base has them."""
    shared = text(git.run("merge-base", commit, head(tree.base)).stdout).strip()
    if shared and (commits := _commits(git, shared, theirs, tree.base_ref)):
        return (
            f"The push would also publish these commits of your {tree.base}, which {remote.name} lacks:\n"
            f"{listed(commits)}"
        )
    return ""


def _commits(git: Git, tip: str, *without: str) -> tuple[str, ...]:
    lines = git.names(
        "log", "--reverse", "--format=%h %s", tip, *(f"^{each}" for each in without if each), "--"
    )
    return tuple(line[:200] for line in lines)
