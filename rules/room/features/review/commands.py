"""The commands that write, answer, resolve and send comments."""

from collections.abc import Callable

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.branches.reviews import (
    AddComment,
    Comment,
    Commented,
    FindLine,
    ResolveComments,
    SendComments,
)
from cosd.protocol.reviews import COMMENT_CHARS, OPEN_COMMENTS, QUIET_SECONDS, CommentView
from cosd.protocol.values import OWNER, Who
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_length, check_text
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.feature import RoomCommands
from cosd.rules.room.core.model.members import Member, needs_this_disk
from cosd.rules.room.core.model.origins import check_not_stopped, origin_of
from cosd.rules.room.core.model.room_state import Room

from . import sending, views
from .events import CommentNoted, CommentOpened, CommentRequeued, CommentResolved, Dispatch
from .forges import FORGE_COMMENT_ID, forge_comments
from .state import CommentThread, Reviews, batch_key

PATH_CHARS = 4096
UNSENT_NOTES = 10
"""One message has at most this many notes of one thread."""

COMMANDS = RoomCommands()


def line_to_find(room: Room, op: Comment, context: Context) -> tuple[FindLine, int]:
    """Check a new comment. Return the search for its line, and the task whose branch is searched."""
    writer = room.calling_member(context.caller)
    if not (op.member and op.path and op.line) or op.resolve:
        raise CosdError(
            Code.INVALID,
            "A new comment needs `member`, `path`, `line` and `text`, and lines count from 1. "
            "To answer or resolve a comment, give its `id`.",
        )
    author = room.member(op.member.strip().removeprefix("@"))
    _check_new(room, op, writer, author)
    task = branches.task_seen_by(room, writer, author, op.task)
    current = branches.task_seen_by(room, writer, author)
    if branches.for_task(room, author, task) == branches.for_task(room, author, current):
        task = current  # Many tasks share the author's own branch, and the comment belongs in the latest.
    return FindLine(author.id, *views.files_of(room, author, task), op.path, op.line, op.line_text), task


def _check_new(room: Room, op: Comment, writer: Member | None, author: Member) -> None:
    _check_note(op, writer, author)
    check_length(op.path, PATH_CHARS, "The path")
    if author is writer:
        raise CosdError(Code.INVALID, "These are your own changes. To answer a comment, give its `id`.")
    if author.launch.on:
        raise needs_this_disk(author, "A comment")
    if writer and writer.launch.on:
        raise needs_this_disk(writer, "A comment")
    if not (author.launch.worktree or author.launch.cwd):
        raise CosdError(
            Code.NOT_FOUND,
            f"{author.name} is a program that joined by itself, so cosd does not know its folder. "
            "Send it a message.",
        )
    if len(Reviews.of(room).open) >= OPEN_COMMENTS:
        raise CosdError(
            Code.TOO_LARGE, f"A room has {OPEN_COMMENTS} open comments at most. Resolve some of them first."
        )


def _check_note(op: Comment, writer: Member | None, author: Member) -> None:
    _check_text(op.text)
    if writer and op.send_after is not None:
        raise CosdError(Code.FORBIDDEN, "Your comments go out when your turn ends. Leave out the time.")
    if author.leaving:
        raise CosdError(Code.CONFLICT, f"{author.name} was removed. `cos restore` brings it back.")


def _check_text(text: str) -> None:
    check_text(check_length(text, COMMENT_CHARS, "The comment"), "The comment")


@COMMANDS.on(AddComment)
def _add_comment(room: Room, op: AddComment, context: Context) -> Decision[Callable[[], Commented]]:
    writer = room.calling_member(context.caller)
    author = room.member(op.member)
    _check_new(room, op.comment, writer, author)  # The room went on while git looked for the line.
    tree = branches.for_task(room, author, op.task)
    dispatch = _dispatch(room, writer, author.id, op.task, op.comment, context)
    comment_id = f"C{Reviews.of(room).begun + 1}"
    branch = tree.branch if tree else ""
    yield CommentOpened(comment_id, _who(writer), author.who, branch, op.anchor, op.comment.text, dispatch)
    return (yield from _finish(room, Reviews.of(room).open[comment_id], op.comment, context))


@COMMANDS.on(Comment)
def _comment(room: Room, op: Comment, context: Context) -> Decision[Callable[[], Commented]]:
    """Decide a command about a comment that exists. The actor turns any other into `AddComment`."""
    caller = room.calling_member(context.caller)
    comment_id = _canonical(op.id)
    if FORGE_COMMENT_ID.fullmatch(comment_id) and caller and not op.resolve:
        _check_text(op.text)
        yield from forge_comments(room).answer(room, caller, comment_id, op.text, context)
        return lambda: Commented(comment_id, None)
    thread = _thread(room, comment_id)
    if op.resolve:
        yield from _resolve(room, thread, caller, op.text)
    else:
        yield from _add_note(room, thread, caller, op, context)
    return (yield from _finish(room, thread, op, context))


@COMMANDS.on(ResolveComments)
def _resolve_comments(room: Room, op: ResolveComments, context: Context) -> Decision[tuple[Commented, ...]]:
    caller = room.calling_member(context.caller)
    ids = dict.fromkeys(map(_canonical, op.ids))
    try:
        threads = [_thread(room, each) for each in ids]
        for thread in threads:
            _check_may_resolve(room, thread, caller)
    except CosdError as refusal:
        if len(ids) == 1:
            raise
        raise CosdError(refusal.code, f"Nothing was resolved. {refusal.message}") from None
    for thread in threads:
        yield from _resolve(room, thread, caller, op.text)
    return tuple(Commented(thread.id, views.comment_view(room, thread)) for thread in threads)


def _check_may_resolve(room: Room, thread: CommentThread, caller: Member | None) -> None:
    if caller and caller.id != thread.writer.id:
        writer = "" if thread.writer.id == OWNER.id else f"its writer, {room.name_of(thread.writer)}, or "
        advice = "Answer it without `resolve`." if caller.id == thread.author.id else "Leave it to them."
        raise CosdError(Code.FORBIDDEN, f"Only {writer}the owner may resolve {thread.id}. {advice}")


def _resolve(room: Room, thread: CommentThread, caller: Member | None, text: str) -> Decision[None]:
    _check_may_resolve(room, thread, caller)
    check_length(text, COMMENT_CHARS, "The comment")
    by = _who(caller)
    was_sent = bool(thread.messages)
    yield CommentResolved(thread.id, by, text.strip())
    if was_sent and thread.author.id in room.members:
        told = f"{by.name} resolved the review comment {thread.id}. {text}"
        yield events.MemberTold(thread.author.id, told.rstrip())


def _add_note(
    room: Room, thread: CommentThread, caller: Member | None, op: Comment, context: Context
) -> Decision[None]:
    author = room.members.get(thread.author.id)
    if caller and caller.id not in (thread.author.id, thread.writer.id):
        raise CosdError(
            Code.FORBIDDEN,
            f"{thread.id} is between {room.name_of(thread.writer)} and {room.name_of(thread.author)}. "
            "Write a comment of your own.",
        )
    if author is None:
        raise CosdError(
            Code.CONFLICT,
            f"{room.name_of(thread.author)} was removed. `cos restore` brings it back, "
            f"or `cos comment --resolve {thread.id}` closes the comment.",
        )
    _check_note(op, caller, author)
    to = thread.writer if caller is author else author.who
    batch = Reviews.of(room).unsent.get(batch_key(_who(caller).id, to.id, thread))
    if batch and len(batch.notes.get(thread.id, ())) >= UNSENT_NOTES:
        raise CosdError(
            Code.TOO_LARGE,
            f"{UNSENT_NOTES} notes of yours on {thread.id} have yet to go out. Wait for the answer.",
        )
    dispatch = _dispatch(room, caller, to.id, thread.task, op, context) if to.id in room.members else None
    yield CommentNoted(thread.id, _who(caller), to, op.text, dispatch)


def _finish(
    room: Room, thread: CommentThread, op: Comment, context: Context
) -> Decision[Callable[[], Commented]]:
    key = batch_key(OWNER.id, thread.author.id, thread)
    if op.send_after == 0 and not op.resolve and key in Reviews.of(room).unsent:
        yield from sending.send(room, key, context)
    return lambda: Commented(thread.id, views.comment_view(room, thread))


@COMMANDS.on(SendComments)
def _send_comments(
    room: Room, op: SendComments, context: Context
) -> Decision[Callable[[], tuple[CommentView, ...]]]:
    author = room.member(op.member)
    if author.leaving:
        raise CosdError(Code.CONFLICT, f"{author.name} is being removed. `cos restore` brings it back.")
    reviews = Reviews.of(room)
    keys = {k: None for k, b in reviews.unsent.items() if (b.sender.id, b.recipient) == (OWNER.id, author.id)}
    for thread in [each for each in reviews.open.values() if _is_stranded(room, each, author)]:
        task = _usable_task(room, thread.task)
        yield CommentRequeued(thread.id, Dispatch(author.id, task, 1, context.now.wall))
        keys[batch_key(thread.notes[-1].by.id, author.id, thread)] = None
    threads = {each: reviews.open[each] for key in keys for each in reviews.unsent[key].notes}
    for key in keys:
        yield from sending.send(room, key, context)
    return lambda: tuple(views.comment_view(room, thread) for thread in threads.values())


def _is_stranded(room: Room, thread: CommentThread, author: Member) -> bool:
    """Return whether a comment lacks this author's answer, and no message is on its way to get one."""
    if thread.author.id != author.id or thread.is_answered or Reviews.of(room).is_unsent(thread):
        return False
    return not any(each in room.messages for each in thread.messages)


def _dispatch(
    room: Room, sender: Member | None, recipient: str, branch_task: int, op: Comment, context: Context
) -> Dispatch:
    """Choose a note's task. The task decides which branch is checked out, so it must have the comment's.

    A member's note stays in the member's own task, if neither of the two tasks has branches of its own.
    """
    due = context.now.wall + (QUIET_SECONDS if op.send_after is None else op.send_after)
    if sender is None:
        return Dispatch(recipient, _usable_task(room, branch_task), 1, due)
    origin = origin_of(room, sender)
    if _has_own_branches(room, branch_task):
        check_not_stopped(room, branch_task)
        task = branch_task
    elif room.task(origin.task) and not _has_own_branches(room, origin.task):
        task = origin.task
    else:
        task = _usable_task(room, branch_task)
    return Dispatch(recipient, task, origin.hop + 1, due)


def _usable_task(room: Room, number: int) -> int:
    """Return 0, for a new task, in place of a stopped task whose branch any other task has too."""
    return 0 if room.is_stopped(number) and not _has_own_branches(room, number) else number


def _has_own_branches(room: Room, number: int) -> bool:
    task = room.task(number)
    return bool(task and task.branches)


def _canonical(comment_id: str) -> str:
    return comment_id.strip().removeprefix("#").upper()


def _thread(room: Room, comment_id: str) -> CommentThread:
    reviews = Reviews.of(room)
    if thread := reviews.open.get(comment_id):
        return thread
    if FORGE_COMMENT_ID.fullmatch(comment_id):
        raise CosdError(
            Code.FORBIDDEN,
            f"{comment_id} is a comment on a pull request. Here its author can only answer it, with "
            "`id` and `text`. All else is done on the forge.",
        )
    number = comment_id.removeprefix("C")
    if comment_id != number and number.isdecimal() and len(number) < 16 and 0 < int(number) <= reviews.begun:
        raise CosdError(Code.CONFLICT, f"{comment_id} is resolved already. To say more, write a new comment.")
    known = ", ".join(list(reviews.open)[-50:]) or "none"
    raise CosdError(Code.NOT_FOUND, f'No comment has the id "{comment_id[:40]}". Open comments: {known}.')


def _who(caller: Member | None) -> Who:
    return caller.who if caller else OWNER
