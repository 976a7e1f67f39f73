"""Words review comments for a model: the result of `room_comment`, and the list that follows a diff."""

from cosd.protocol import limits
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.branches.reviews import Comment, Commented, ListComments
from cosd.protocol.reviews import CommentList, PlacedComment
from cosd.rules.quoting import abridged, inert, quoted
from cosd.system.git import anchors

from .audience import own_view


def describe(op: Comment, result: Commented) -> str:
    comment = result.comment
    if comment is None:
        return f"Your answer to {result.id} is kept, and will be posted on the pull request."
    if op.resolve:
        return f"Resolved {comment.id}."
    if comment.notes[-1].by == comment.member:
        return f"Answered {comment.id}. It stays open until its writer or the owner resolves it."
    heading = inert(
        f"{comment.id} is noted. {comment.member} gets all your comments as one message when your turn ends, "
        "so do not send them again. Its answers will wake you: then resolve those that are settled."
    )
    return heading if op.id else f"{heading} The line:\n{quoted(comment.anchor.numbered)}"


def open_on(client: Client, member: str | None) -> str:
    """Return the open comments on a member's changes at their present lines, or an empty string."""
    placed = [each for listed in _listed(client, member) for each in anchors.place(listed)]
    if not placed:
        return ""
    text = abridged("\n".join(map(_thread, placed)), limits.PROMPT_REPLY_CHARS)
    return f"Open review comments:\n{quoted(text)}"


def blocking(client: Client, member: str | None) -> str:
    """Return a sentence that names the comments which block a landing, or an empty string."""
    ids = ", ".join(comment.id for listed in _listed(client, member) for comment in listed.comments)
    return f"It waits until these review comments are resolved: {ids}. room_diff shows them." if ids else ""


def _listed(client: Client, member: str | None) -> tuple[CommentList, ...]:
    if not member and (caller := own_view(client)):
        member = caller.id
    try:
        return client.call(ListComments(member))
    except CosdError as refusal:
        if refusal.code == Code.UNKNOWN_OP:  # The daemon is of a release that has no comments.
            return ()
        raise


def _thread(placed: PlacedComment) -> str:
    changed = ", whose line has changed since" if placed.outdated else ""
    notes = (f"  {note.by}: {note.text}" for note in placed.comment.notes)
    return "\n".join([f"{placed.comment.id} at {placed.label}{changed}", *notes])
