"""What a landing or a push needs to know about the open comments on a branch."""

from collections.abc import Iterable

from cosd.protocol.values import COSD
from cosd.rules.decisions import Decision
from cosd.rules.names import one_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from .events import CommentResolved
from .state import CommentThread, Reviews

LISTED = 20
"""A description has a line for at most this many comments, and only names the others."""


def open_ids(room: Room, member_id: str, branch: str) -> tuple[str, ...]:
    return tuple(thread.id for thread in Reviews.of(room).on_branch(member_id, branch))


def describe(room: Room, member_id: str, branch: str) -> str:
    """List the open comments that block a member's branch, one on each line, or return an empty string."""
    return describe_these(room, open_ids(room, member_id, branch))


def describe_these(room: Room, ids: Iterable[str]) -> str:
    threads = [Reviews.of(room).open[each] for each in ids]
    lines = [f"  {_line(room, thread)}" for thread in threads[:LISTED]]
    if others := threads[LISTED:]:
        lines.append(f"  and {', '.join(thread.id for thread in others)}")
    return "\n".join(lines)


def _line(room: Room, thread: CommentThread) -> str:
    where = " ".join(thread.anchor.label.split())
    answered = ", answered" if thread.is_answered else ""
    writer = room.name_of(thread.writer)
    return f"{thread.id} ({writer}{answered}), written at {where}: {one_line(thread.notes[0].text)}"


def written_by(room: Room, writer: Member, ids: Iterable[str]) -> list[str]:
    return [each for each in ids if Reviews.of(room).open[each].writer.id == writer.id]


def is_gathering(room: Room, comment_id: str) -> bool:
    """Return whether a comment waits for further comments, with which it will go to its author."""
    reviews = Reviews.of(room)
    thread = reviews.open[comment_id]
    return thread.author.id in room.members and reviews.is_unsent(thread)


def close(room: Room, ids: Iterable[str], reason: str) -> Decision[None]:
    """Close those of these comments that are still open, as when their branch has landed despite them."""
    for comment_id in [each for each in ids if each in Reviews.of(room).open]:
        yield CommentResolved(comment_id, COSD, reason)


def is_message_of_comments(room: Room, message: str) -> bool:
    """Return whether a message took comments that are still open to their author."""
    return any(message in thread.messages for thread in Reviews.of(room).open.values())


def idle_writers(room: Room, member_id: str, branch: str) -> list[Member]:
    """Return the members that have an answered comment on the branch, and nothing that would wake them."""
    reviews = Reviews.of(room)
    threads = reviews.on_branch(member_id, branch)
    writers = {thread.writer.id: None for thread in threads if thread.is_answered}
    expecting = {batch.recipient for batch in reviews.unsent.values()}
    expecting |= {t.writer.id for t in threads if any(each in room.messages for each in t.messages)}
    present = (room.members[each] for each in writers if each in room.members and each not in expecting)
    return [each for each in present if not each.leaving and len(each.deliveries) == len(each.waiting)]
