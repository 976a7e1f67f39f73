"""How comments appear in reads, in `cos log` and in a fresh conversation."""

from collections import defaultdict
from collections.abc import Iterable

from cosd.protocol.fleet import SharedFolder
from cosd.protocol.ops.branches.reviews import ListComments
from cosd.protocol.reviews import CommentList, CommentView, NoteView
from cosd.protocol.values import OWNER, Worktree
from cosd.rules.quoting import quoted
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.feature import ReadSource, RoomReads, TimelineLine, TimelineLines, event_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from . import blocking
from .events import CommentNoted, CommentOpened, CommentResolved
from .state import CommentThread, Reviews

READS = RoomReads()
TIMELINE = TimelineLines()


def comment_view(room: Room, thread: CommentThread) -> CommentView:
    reviews = Reviews.of(room)
    if thread.id not in reviews.open:
        state = "resolved"
    elif reviews.is_unsent(thread):
        state = "unsent"
    else:
        state = "answered" if thread.is_answered else "sent"
    notes = tuple(NoteView(room.name_of(note.by), note.text, note.at) for note in thread.notes)
    author, writer = room.name_of(thread.author), room.name_of(thread.writer)
    removed = thread.author.id not in room.members
    return CommentView(thread.id, author, thread.branch, writer, thread.anchor, notes, state, removed)


def files_of(room: Room, author: Member, task: int) -> tuple[Worktree | None, SharedFolder | None]:
    """Return the author's worktree with this task's branch, or else the folder that the author shares."""
    if tree := branches.for_task(room, author, task):
        return tree, None
    on = author.launch.on.address if author.launch.on else None
    return None, SharedFolder(author.name, author.launch.cwd, author.joined_at, on=on)


@READS.on(ListComments)
def _list_comments(room: Room, op: ListComments, source: ReadSource) -> tuple[CommentList, ...]:
    by_branch = defaultdict[tuple[str, str], list[CommentThread]](list)
    threads: Iterable[CommentThread] = Reviews.of(room).open.values()
    if op.member is not None:
        author = room.present_or_former(op.member.strip().removeprefix("@"))
        tree = branches.seen_by(room, room.calling_member(source.context.caller), author, op.task)
        threads = Reviews.of(room).on_branch(author.id, tree.branch if tree else "")
    for thread in threads:
        by_branch[thread.author.id, thread.branch].append(thread)
    return tuple(_comment_list(room, each) for each in by_branch.values())


def _comment_list(room: Room, threads: list[CommentThread]) -> CommentList:
    author = room.present_or_former(threads[0].author.id)
    comments = tuple(comment_view(room, thread) for thread in threads)
    return CommentList(author.name, comments, *files_of(room, author, threads[0].task))


def reminders(room: Room, member: Member) -> Iterable[str]:
    """Name the open comments that a member wrote or was sent, after it has lost its conversation."""
    threads = Reviews.of(room).open.values()
    involved = {(t.author, t.branch): None for t in threads if member.id in (t.author.id, t.writer.id)}
    for author, branch in involved:
        listed = f"On {room.name_of(author)}'s changes:\n{blocking.describe(room, author.id, branch)}"
        yield f"[cosd] These review comments are open. room_diff shows them in full.\n{quoted(listed)}"


@TIMELINE.on(CommentOpened)
def _show_opened(record: Record, event: CommentOpened) -> TimelineLine:
    return event_line(event.by, f"{event.id} on {event.author.name}'s {event.anchor.label}: {event.text}")


@TIMELINE.on(CommentNoted)
def _show_noted(record: Record, event: CommentNoted) -> TimelineLine:
    """No message carries an answer to the owner, so the log shows that answer with the conversation."""
    line = event_line(event.by, f"wrote on {event.id}: {event.text}")
    return line._replace(is_always_shown=event.to.id == OWNER.id)


@TIMELINE.on(CommentResolved)
def _show_resolved(record: Record, event: CommentResolved) -> TimelineLine:
    return event_line(event.by, f"resolved {event.id}. {event.text}".rstrip())
