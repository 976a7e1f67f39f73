"""Lets a member's worktree start afresh once its pull request has been merged."""

from collections.abc import Mapping

from msgspec.structs import replace

from cosd.protocol.pulls import FinishJob
from cosd.protocol.values import Worktree
from cosd.system.git import task_branches, worktrees
from cosd.system.git.runner import Git, head
from cosd.system.git.worktrees import Checkout

from .pushing import pushed_ref
from .remote import Remote


def tidy(git: Git, remote: Remote, tree: Worktree, job: FinishJob, env: Mapping[str, str]) -> str:
    """Record the merge, and move the worktree to the new base. Return what stays behind, or "".

    The base has been fetched. This is safe to repeat.
    """
    if not git.commit_of(job.head):
        remote.fetch_pull(job.number)
    merged = git.commit_of(job.head)
    name = Checkout(tree, env).branch()
    tip = git.commit_of(head(name))
    if merged:
        git("update-ref", pushed_ref(remote, job.branch), merged)
    git("update-ref", "-d", task_branches.shared_ref(tree.branch))
    own = replace(tree, branch=tree.home or tree.branch, home="")
    if not (tip and Checkout(own, env).exists):
        return ""
    is_all_merged = git.has(tip, within=merged) or git.has(tip, within=tree.base_ref)
    if not tree.home and (is_all_merged or git.has(merged, within=tip)):
        source, result = (worktrees.own_ref(tree, name) for name in ("source", "result"))
        updates = f"update {source} {tip if is_all_merged else merged}\nupdate {result} {tree.base_ref}\n"
        git("update-ref", "--stdin", stdin=updates)
    inside = git.at(tree.path)
    if not is_all_merged:
        return f"The branch {tree.branch} has later commits, which stay on it."
    if Checkout(tree, env).uncommitted():
        return f"The branch {tree.branch} has uncommitted work, which stays."
    if job.is_idle and not task_branches.is_set_aside(inside, tree):
        Checkout(own, env).enter()
        Checkout(own, env).catch_up()
    if tree.home and task_branches.is_set_aside(inside, tree):
        git.run("branch", "-D", "--", name)
    return ""
