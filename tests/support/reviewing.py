"""Writes review comments in a simulated room, where no git finds their lines."""

from cosd.protocol.ops.branches.reviews import AddComment, Comment, ListComments
from cosd.protocol.reviews import Anchor
from cosd.rules.room.features.review import commands

from .streams import OWNER


def comment(room, author, text, by=None, line=2, code="return @total", **options):
    """Comment as the member called `by`, or else as the owner. Returns the comment's id."""
    caller = room.member(by).caller if by else OWNER
    op = Comment(text, author, "cart.py", line, **options)
    search, task = commands.line_to_find(room.state, op, room.context(caller))
    anchor = Anchor("cart.py", abs(line), ("def total():", code), abs(line) - 1, line < 0)
    return room.do(AddComment(op, search.member, task, anchor), caller).id


def threads(room):
    """Each open comment's notes, as `NAME: TEXT`."""
    listed = (each for one in room.read(ListComments()) for each in one.comments)
    return {each.id: [f"{note.by}: {note.text}" for note in each.notes] for each in listed}
