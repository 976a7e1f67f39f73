"""How events change a room's comments."""

from cosd.protocol.events import room as events
from cosd.protocol.reviews import COMMENT_CHARS
from cosd.protocol.values import Outcome
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.quoting import abridged
from cosd.rules.room.core.model.feature import RoomEvents, nobody
from cosd.rules.room.core.model.room_state import Room

from .events import CommentNoted, CommentOpened, CommentRequeued, CommentResolved, CommentsSent, Dispatch
from .state import CommentThread, Note, NoteBatch, Reviews, batch_key

NOTES_KEPT = 20
"""A thread keeps its first note, and this many of the latest. The log has them all."""

EVENTS = RoomEvents()
OBSERVERS = EventHandlers[Room]()


@EVENTS.on(CommentOpened, affects=nobody)
def _opened(room: Room, event: CommentOpened, at: Time) -> None:
    reviews = Reviews.of(room)
    reviews.begun += 1
    thread = CommentThread(event.id, event.author, event.branch, event.dispatch.task, event.by, event.anchor)
    reviews.open[event.id] = thread
    _add_note(thread, Note(f"m{room.version}", event.by, event.text, at.wall))
    _add_to_batch(reviews, thread, event.dispatch)


@EVENTS.on(CommentNoted, affects=nobody)
def _noted(room: Room, event: CommentNoted, at: Time) -> None:
    reviews = Reviews.of(room)
    thread = reviews.open[event.id]
    _add_note(thread, Note(f"m{room.version}", event.by, event.text, at.wall))
    if event.dispatch:
        _add_to_batch(reviews, thread, event.dispatch)


@EVENTS.on(CommentRequeued, affects=nobody)
def _requeued(room: Room, event: CommentRequeued, at: Time) -> None:
    reviews = Reviews.of(room)
    _add_to_batch(reviews, reviews.open[event.id], event.dispatch)


def _add_note(thread: CommentThread, note: Note) -> None:
    thread.notes.append(note)
    del thread.notes[1:-NOTES_KEPT]
    if thread.is_answered:
        thread.awaits_answer = False


def _add_to_batch(reviews: Reviews, thread: CommentThread, to: Dispatch) -> None:
    """Queue the thread's latest note. The batch takes its task, hop and time from its latest note."""
    note = thread.notes[-1]
    key = batch_key(note.by.id, to.recipient, thread)
    notes = reviews.unsent[key].notes if key in reviews.unsent else {}
    notes.setdefault(thread.id, []).append(note)
    reviews.unsent[key] = NoteBatch(note.by, to.recipient, to.task, to.hop, to.due, notes)


@EVENTS.on(CommentsSent, affects=nobody)
def _sent(room: Room, event: CommentsSent, at: Time) -> None:
    reviews = Reviews.of(room)
    batch = reviews.unsent.pop(event.key)
    if (message := room.messages.get(event.message)) is None:
        return
    for thread in (reviews.open[each] for each in batch.notes):
        thread.task = thread.task or message.task
        if thread.author.id == batch.recipient:
            _await_answer(room, thread, message.id)


def _await_answer(room: Room, thread: CommentThread, message: str) -> None:
    thread.messages = [*(each for each in thread.messages if each in room.messages), message]
    thread.awaits_answer = True


@EVENTS.on(CommentResolved, affects=nobody)
def _resolved(room: Room, event: CommentResolved, at: Time) -> None:
    reviews = Reviews.of(room)
    del reviews.open[event.id]
    for key, batch in list(reviews.unsent.items()):
        batch.notes.pop(event.id, None)
        if not batch.notes:
            del reviews.unsent[key]


@OBSERVERS.on(events.RoundEnded)
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    """The author's last reply to a message of comments answers those that it did not answer by tool."""
    threads = Reviews.of(room).open.values()
    if not threads or event.outcome is not Outcome.DONE or event.waits_for or not event.text:
        return
    member = room.members[event.member.id]
    assert member.last_round
    work = {room.work_of(member, each) for each in member.last_round.deliveries}
    for thread in threads:
        if thread.awaits_answer and thread.author.id == member.id and thread.messages[-1] in work:
            reply = abridged(event.text, COMMENT_CHARS)
            _add_note(thread, Note(f"m{room.version}", event.member, reply, at.wall))


@OBSERVERS.on(events.WorkRetried)
def _work_retried(room: Room, event: events.WorkRetried, at: Time) -> None:
    """A failed message of comments has been sent again, as the room's newest message."""
    for thread in Reviews.of(room).open.values():
        if thread.awaits_answer and thread.messages[-1] == event.message and room.messages:
            _await_answer(room, thread, next(reversed(room.messages)))
