"""These operations write, answer, resolve and list review comments."""

from typing import Annotated, ClassVar

from cosd.protocol.fleet import SharedFolder
from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.ops.fleet import IN_NO_TOOL, BranchTask
from cosd.protocol.ops.roster import MemberName
from cosd.protocol.reviews import Anchor, CommentList, CommentView
from cosd.protocol.values import View, Worktree


class Commented(View, frozen=True):
    id: str
    comment: CommentView | None
    """This is null after an answer to a comment that came from a forge."""


@operation("room.comment", Role.OWNER, Role.MEMBER, tool="room_comment")
class Comment(Operation[Commented], frozen=True):
    """Comment on a line of a member's changes. With a comment's `id`: answer it, or resolve your own."""

    ALIASES: ClassVar = {"name": "member", "file": "path", "comment": "id", "body": "text", "answer": "text"}

    text: str = ""
    member: str = ""
    path: str = ""
    line: Annotated[int, doc("Negative for a deleted line, by its old number.")] = 0
    id: str = ""
    resolve: bool = False
    line_text: Annotated[str | None, doc("Refuse unless the line has this text."), IN_NO_TOOL] = None
    send_after: Annotated[
        Annotated[float, doc("Wait this many seconds for the owner's further comments.", ge=0, le=3600)]
        | None,
        IN_NO_TOOL,
    ] = None
    task: BranchTask = None


@operation("room.resolve_comments", Role.OWNER, Role.MEMBER)
class ResolveComments(Operation[tuple[Commented, ...]], frozen=True):
    """Resolve all of these comments, or none if any of them cannot be resolved."""

    ids: tuple[str, ...]
    text: Annotated[str, doc("A closing remark on each.")] = ""


@operation("room.comments", Role.OWNER, Role.MEMBER, read=True)
class ListComments(Operation[tuple[CommentList, ...]], frozen=True):
    """List the open comments of each branch that has any."""

    member: Annotated[str | None, doc("List only those on the changes that `room.diff` shows for it.")] = None
    task: BranchTask = None


@operation("room.send_comments", Role.OWNER)
class SendComments(Operation[tuple[CommentView, ...]], frozen=True):
    """Send the owner's waiting comments to a member now, with any whose message ended without an answer."""

    member: MemberName


@operation("effects.anchor", Role.ACTOR)
class FindLine(Operation[Anchor], frozen=True):
    """Find a line in a member's changes, or refuse. Exactly one of `worktree` and `shared` is given."""

    member: str
    worktree: Worktree | None
    shared: SharedFolder | None
    path: str
    line: int
    line_text: str | None = None


@operation("room.add_comment", Role.ACTOR)
class AddComment(Operation[Commented], frozen=True):
    """This is a `room.comment` whose line has been found."""

    comment: Comment
    member: str
    task: int
    """The line was looked for on this task's branch."""
    anchor: Anchor
