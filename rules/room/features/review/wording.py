"""The texts that carry comments and answers to members.

A prompt quotes a member's whole message, but gives the owner's as it is. So the owner's message itself quotes
all that the owner did not write.
"""

from cosd.protocol.values import OWNER
from cosd.rules.names import one_line
from cosd.rules.quoting import inert, quoted
from cosd.rules.room.core.model.room_state import Room

from .state import CommentThread, Note, NoteBatch, Reviews

HOW_TO_RESOLVE = (
    'Resolve each comment that is settled with room_comment(id="{id}", resolve=true), or write again with '
    "`id` and `text`. An open comment blocks the landing."
)


def comments(room: Room, batch: NoteBatch) -> str:
    """Return the message to an author, which has each comment with its code."""
    threads = [Reviews.of(room).open[each] for each in batch.notes]
    first = threads[0]
    is_owners = batch.sender.id == OWNER.id
    count = f"{len(threads)} review comment{'' if len(threads) == 1 else 's'}"
    where = f" on the branch {first.branch}" if first.branch else ""
    heading = f"{count} on {room.name_of(first.author)}'s changes{where}."
    parts = [inert(heading) if is_owners else heading]
    parts += [_comment(room, each, batch.notes[each.id], is_owners) for each in threads]
    parts.append(
        f"Deal with each comment{', commit' if first.branch else ''}, and answer each with "
        f'room_comment(id="{first.id}", text="..."). Your final reply counts as the answer to the others. '
        "The line numbers are from when each comment was written."
    )
    return "\n\n".join(parts)


def _comment(room: Room, thread: CommentThread, new: list[Note], is_owners: bool) -> str:
    anchor = thread.anchor
    code = f"{anchor.file}:{anchor.line}\n{anchor.numbered}"
    # A member's message is shown as Markdown, which keeps indentation only within a fence.
    shown = [code if is_owners else f"```\n{code}\n```"]
    earlier = [note for note in thread.notes if note not in new]
    shown += [
        f"Earlier, {room.name_of(note.by)} wrote: {note.text}" for note in earlier[:1] + earlier[1:][-1:]
    ]
    heading = f"{thread.id}, on a deleted line:" if anchor.deleted else f"{thread.id}:"
    context = "\n".join(shown)
    return "\n".join([heading, quoted(context) if is_owners else context, *(note.text for note in new)])


def answers(room: Room, batch: NoteBatch) -> str:
    """Return the text that gives a writer the author's answers."""
    parts = [f"{room.name_of(batch.sender)} has answered your review comments."]
    for comment_id, notes in batch.notes.items():
        parts.append("\n".join([_subject(Reviews.of(room).open[comment_id]), *(note.text for note in notes)]))
    return "\n\n".join([*parts, HOW_TO_RESOLVE.format(id=next(iter(batch.notes)))])


def answered_by_reply(room: Room, threads: list[CommentThread]) -> str:
    heading = f"{room.name_of(threads[0].author)}'s reply is its answer to these review comments of yours:"
    return "\n".join([heading, *map(_subject, threads), HOW_TO_RESOLVE.format(id=threads[0].id)])


def _subject(thread: CommentThread) -> str:
    return f"{thread.id}, written at {thread.anchor.label} ({one_line(thread.notes[0].text)})"
