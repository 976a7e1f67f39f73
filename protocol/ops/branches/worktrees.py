"""This operation changes the base branch of a member's worktree."""

from typing import Annotated

from cosd.protocol.fleet import WorktreeView
from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.ops.roster import MemberName


@operation("room.worktree_base", Role.OWNER)
class ChangeBase(Operation[WorktreeView], frozen=True):
    """Choose the branch that a member's worktree follows and lands on. No commit or file is changed."""

    member: MemberName
    base: Annotated[str, doc("The branch's name, such as main.", min_length=1, max_length=200)]
