"""Decides when a batch of notes goes out, and sends it as one message."""

from collections import defaultdict
from collections.abc import Iterator

from cosd.protocol.events import room as events
from cosd.protocol.values import OWNER, Message, MessageKind, Outcome, RoundResult
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries.admission import admit
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines

from . import blocking, wording
from .events import CommentsSent
from .state import CommentThread, NoteBatch, Reviews


def deadlines(room: Room) -> Deadlines:
    return Deadlines(wall=min((batch.due for _, batch in _waiting_for_time(room)), default=None))


def advance(room: Room, context: Context) -> Decision[None]:
    for key, batch in list(_waiting_for_time(room)):
        if batch.due <= context.now.wall:
            yield from send(room, key, context)


def _waiting_for_time(room: Room) -> Iterator[tuple[str, NoteBatch]]:
    """Yield the batches that go out at their time. The others go out when a round ends.

    A member's batch waits for the member's own round. The owner's waits for the recipient's round, because
    the recipient could not read it sooner, and further comments can still join it.
    """
    for key, batch in Reviews.of(room).unsent.items():
        busy = room.members.get(batch.recipient if batch.sender.id == OWNER.id else batch.sender.id)
        if _is_present(room, batch.recipient) and not (busy and busy.round):
            yield key, batch


def before_round_ends(
    room: Room, member: Member, result: RoundResult, outcome: Outcome, context: Context
) -> Decision[None]:
    """Send a member's notes while its round still runs, so that its work waits for the author's report.

    Work that fails or is cancelled would take that message back. Its notes are left to `advance`.
    """
    reviews = Reviews.of(room)
    if not reviews.open:
        return
    assert member.round
    is_done = outcome is Outcome.DONE and not member.round.cancelled
    for key, batch in list(reviews.unsent.items()):
        is_own = is_done and batch.sender.id == member.id
        is_owners = (batch.sender.id, batch.recipient) == (OWNER.id, member.id)
        if (is_own or (is_owners and batch.due <= context.now.wall)) and _is_present(room, batch.recipient):
            yield from send(room, key, context)
    if is_done and result.text:
        yield from _point_to_reply(room, member)


def _point_to_reply(room: Room, author: Member) -> Decision[None]:
    """Tell each writer which of its comments the coming report answers."""
    work = room.current_work(author)
    assert author.round
    if waits.of(author, work, but=author.round.deliveries):
        return
    by_writer = defaultdict[str, list[CommentThread]](list)
    for thread in Reviews.of(room).open.values():
        if thread.awaits_answer and thread.messages[-1] == work and _report_will_come(room, thread):
            by_writer[thread.writer.id].append(thread)
    for writer, threads in by_writer.items():
        yield events.MemberTold(writer, wording.answered_by_reply(room, threads))


def send(room: Room, key: str, context: Context) -> Decision[None]:
    """Send a batch. A member is not woken for a task that was stopped, nor ahead of a report."""
    reviews = Reviews.of(room)
    batch = reviews.unsent[key]
    threads = [reviews.open[each] for each in batch.notes]
    are_answers = batch.sender.id == threads[0].author.id
    is_owners = batch.sender.id == OWNER.id
    if (room.is_stopped(batch.task) and not is_owners) or (
        are_answers and any(_report_will_come(room, thread) for thread in threads)
    ):
        yield from _tell(room, key)
        return
    sender = room.members.get(batch.sender.id)
    if is_owners:
        kind = MessageKind.MESSAGE
    else:
        kind = MessageKind.DELEGATE if sender and not are_answers else MessageKind.NOTIFY
    message = Message(
        room.next_id(),
        sender.who if sender else batch.sender,
        (room.members[batch.recipient].who,),
        kind,
        _text(room, batch),
        batch.task or room.last_task + 1,
        batch.hop,
    )
    if is_owners:
        yield events.MessageSent(message)
    else:
        round_ = sender and (sender.round or sender.last_round)
        yield from admit(room, message, context, sends=round_.sends if round_ else 0)
    yield CommentsSent(key, message.id, _note_ids(batch))


def on_task_stopped(room: Room, number: int, reason: str, context: Context) -> Decision[None]:
    """The task's unsent notes must not start it again, so their recipients read them with a later message."""
    for key, batch in list(Reviews.of(room).unsent.items()):
        if batch.task == number and _is_present(room, batch.recipient):
            yield from _tell(room, key)


def on_member_leaving(room: Room, member: Member, reason: str) -> Decision[None]:
    """A removed member's branch can still land, so only the comments on a shared folder are closed."""
    yield from blocking.close(room, blocking.open_ids(room, member.id, ""), reason)


def _tell(room: Room, key: str) -> Decision[None]:
    batch = Reviews.of(room).unsent[key]
    yield events.MemberTold(batch.recipient, _text(room, batch))
    yield CommentsSent(key, "", _note_ids(batch))


def _text(room: Room, batch: NoteBatch) -> str:
    author = Reviews.of(room).open[next(iter(batch.notes))].author
    return wording.answers(room, batch) if batch.sender.id == author.id else wording.comments(room, batch)


def _note_ids(batch: NoteBatch) -> tuple[str, ...]:
    return tuple(note.id for notes in batch.notes.values() for note in notes)


def _report_will_come(room: Room, thread: CommentThread) -> bool:
    """Return whether the thread's writer will be woken by the author's report on a message of comments."""
    messages = (room.messages[each] for each in thread.messages if each in room.messages)
    return any(each.sender.id == thread.writer.id and waits.delegator(room, each) for each in messages)


def _is_present(room: Room, member_id: str) -> bool:
    """A batch for a removed member waits until the member is restored, or its comments are resolved."""
    return member_id in room.members and not room.members[member_id].leaving
