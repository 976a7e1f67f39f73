"""Lays out review comments as plain text."""

from collections.abc import Iterable

from cosd.protocol.reviews import CommentView, PlacedComment
from cosd.rules.names import legible

_STATES = {"unsent": "not sent yet", "sent": "not answered"}


def threads(placed: Iterable[PlacedComment]) -> str:
    return "\n\n".join(map(_thread, placed))


def heading(comment: CommentView, label: str) -> str:
    where = legible(label).replace("\n", "\\n")
    return f"{comment.id} on {comment.member}'s {where}"


def code(comment: CommentView) -> str:
    """Return the code as it was when the comment was written."""
    return "\n".join(f"  {legible(line)}" for line in comment.anchor.numbered.split("\n"))


def _thread(placed: PlacedComment) -> str:
    comment = placed.comment
    anchor = comment.anchor
    remarks = [
        f"{comment.member} was removed" if comment.removed else _STATES.get(comment.state, comment.state)
    ]
    if placed.outdated:
        remarks.append("the line has changed since")
    elif placed.deleted:
        remarks.append("a deleted line")
    line = anchor.excerpt[anchor.line - anchor.first_line]
    # A note's further lines are indented, so that no note can pass for another party's.
    notes = (f"  {note.by}: " + "\n      ".join(note.text.splitlines()) for note in comment.notes)
    return "\n".join(
        [f"{heading(comment, placed.label)} ({', '.join(remarks)})", f"  | {legible(line)}", *notes]
    )
