"""Decides which branch of a member's worktree a task is worked on.

Most tasks share the member's own branch, which `Launch.worktree` names. A task that came from an issue has a
branch of its own. The member's bridge checks out the right branch before each round.
"""

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import Worktree

from .members import Member
from .room_state import Room


def for_task(room: Room, member: Member, number: int) -> Worktree | None:
    tree = member.launch.worktree
    task = room.task(number) if tree else None
    if not (tree and task and task.branches):
        return tree
    branch = f"{tree.branch}-issue-{task.branches.issue}"
    return replace(tree, branch=branch, remote=task.branches.remote, home=tree.branch)


def current_task(room: Room, member: Member) -> int:
    """Return the task of the member's running or last round, or 0 if it has had no round.

    A message that is steered into a round changes the round's task, but cannot change its branch.
    """
    round_ = member.round or member.interrupted or member.last_round
    return (round_.first_task or round_.task) if round_ else 0


def current(room: Room, member: Member) -> Worktree | None:
    """Return the member's worktree, with the branch that is checked out there."""
    return for_task(room, member, current_task(room, member)) if member.launch.worktree else None


def seen_by(room: Room, reader: Member | None, author: Member, named: int | None = None) -> Worktree | None:
    """Return the author's worktree, with the branch that a reader means. A reader of None is the owner.

    A member means the author's work in its own task, even if the author has gone on to another task.
    """
    return for_task(room, author, task_seen_by(room, reader, author, named))


def task_seen_by(room: Room, reader: Member | None, author: Member, named: int | None = None) -> int:
    """Return the task whose branch `seen_by` gives. A message about that branch belongs in this task.

    The reader may have `named` a task instead, or 0 for the author's own branch.
    """
    if named and not room.task(named):
        raise CosdError(Code.NOT_FOUND, f"There is no task {named}. `cos tasks` lists them.")
    if named is not None:
        return named
    task = room.task(current_task(room, reader)) if reader else None
    return task.number if task and task.branches else current_task(room, author)
