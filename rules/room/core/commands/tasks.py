"""Decides the commands that steer or take back work: hints, stopping a task, edits and withdrawals."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import takewhile

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.operation import Role
from cosd.protocol.ops.control import Hint, StopTask, Withdraw
from cosd.protocol.ops.internal import Revise
from cosd.protocol.values import Ask, Message, MessageKind, Outcome
from cosd.protocol.views import TaskList, TaskView, Withdrawn
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import failures, recovery, rounds
from cosd.rules.room.core.deliveries.endings import end_delivery
from cosd.rules.room.core.deliveries.mentions import split_mentions
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.message_ids import message_number
from cosd.rules.room.core.model.origins import check_task
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import status

from . import messages, task_choice


def hint(room: Room, op: Hint, context: Context) -> Decision[TaskList]:
    """Note which task the owner's next message joins."""
    task_choice.check_choice(room, op.task, new=op.new)
    yield events.TaskHinted(op.task, op.new)
    return status.task_list(room)


def stop(room: Room, op: StopTask, context: Context) -> Decision[Callable[[], TaskView]]:
    check_task(room, op.task)
    task = room.task(op.task)
    has_other_work = any(has_work(room, op.task) for has_work in features_of(room).has_work_in_task)
    if task is None or not (task.open or task.stopped or has_other_work):
        raise CosdError(Code.CONFLICT, f"Task {op.task} has finished, so nothing was stopped.")
    yield from stop_task(room, op.task, f"The owner stopped task {op.task}.", context)
    return lambda: status.task_views(room, [room.task(op.task) or task])[0]


def stop_task(room: Room, number: int, reason: str, context: Context) -> Decision[None]:
    """Cancel all of a task's deliveries and asks, and tell its delegators that no reports will come."""
    return stop_tasks(room, {number: reason}, context)


def stop_tasks(room: Room, reasons: Mapping[int, str], context: Context) -> Decision[None]:
    """Stop each of these tasks for its reason, going through the room's messages and asks only once."""
    message_ids, ask_codes = _KeysByTask(room.messages), _KeysByTask(room.asks)
    for number, reason in reasons.items():
        yield events.TaskStopped(number, by_owner=context.caller.role is Role.OWNER)
        for hook in features_of(room).on_task_stopped:
            yield from hook(room, number, reason, context)
        in_task = [room.messages[each] for each in message_ids.of(number)]
        delegators = {m.sender.id for m in in_task if m.kind is MessageKind.DELEGATE}
        for message in in_task:
            for member in room.recipients(message):
                yield from rounds.cancel_delivery(room, member, message.id, reason, context)
        yield from asking.retire(room, ask_codes.of(number), "the task was stopped")
        for member in room.members.values() if delegators else ():
            if member.id in delegators:
                yield events.MemberTold(member.id, f"{reason} No reports will come for it.")


class _KeysByTask:
    """Groups the keys of a room's messages or asks by task, including those that are added meanwhile."""

    def __init__(self, table: dict[str, Message] | dict[str, Ask]) -> None:
        self._table = table
        self._seen: set[str] = set()
        self._by_task: dict[int | None, list[str]] = defaultdict(list)

    def of(self, task: int) -> list[str]:
        added = list(takewhile(lambda key: key not in self._seen, reversed(self._table)))
        self._seen.update(added)
        for key in reversed(added):
            self._by_task[self._table[key].task].append(key)
        return [key for key in self._by_task[task] if key in self._table]


def revise(room: Room, op: Revise, context: Context) -> Decision[messages.DeferredReceipt]:
    """Cancel a message of the owner's, and send the edited text in its place under the same task."""
    original = op.original
    if original.kind is not MessageKind.MESSAGE:
        raise CosdError(
            Code.INVALID, f"{original.id} is not a message of yours. `cos withdraw` can take it back."
        )
    if later := room.edited.get(original.id):
        raise CosdError(Code.CONFLICT, f"{original.id} was already edited into {later}. Edit that one.")
    names, text = split_mentions(op.text, room.ids)
    recipients = messages.find_recipients(room, names or [room.name_of(who) for who in original.to], None)
    messages.check_message(room, text, original.files)
    open_for = room.recipients(original)
    was_running = any(member.deliveries[original.id].has_begun for member in open_for)
    for member in open_for:
        yield from rounds.cancel_delivery(room, member, original.id, "The owner edited it.", context)
    yield from failures.moved_on(room, original.task, original.to)
    receipt = yield from messages.send_from_owner(
        room, recipients, text, context, task=original.task, first=was_running, files=original.files
    )
    failed = tuple(who.id for who in original.to if who.id in room.tasks[original.task].failed)
    yield events.MessageEdited(original.id, receipt().id, original.task, failed)
    return receipt


def withdraw(room: Room, op: Withdraw, context: Context) -> Decision[Withdrawn]:
    """Take back the deliveries of a message that have not begun. With `stop`, cancel the others too."""
    caller = room.calling_member(context.caller)
    message = room.messages.get(f"m{message_number(room, op.message)}")
    if (
        message
        and caller
        and (message.sender.id != caller.id or message.kind not in messages.MEMBER_MESSAGE_KINDS)
    ):
        raise CosdError(Code.FORBIDDEN, f"You did not send {message.id}, so you cannot withdraw it.")
    open_for = room.recipients(message) if message else []
    begun = [member for member in open_for if message and member.deliveries[message.id].has_begun]
    unbegun = [member for member in open_for if member not in begun]
    stopped = begun if op.stop else []
    if message is None or not (unbegun or stopped):
        instead = (
            "With stop=true, the work is cancelled." if caller else "With --stop, the work is cancelled."
        )
        state = f"already started. {instead}" if begun else "already ended, so there is nothing to take back."
        raise CosdError(Code.CONFLICT, f"{op.message} has {state}")
    reason = f"{caller.name if caller else 'The owner'} withdrew it."
    for member in unbegun:
        yield from end_delivery(
            room, member, message.id, Outcome.CANCELLED, context, reason=reason, quiet=bool(caller)
        )
    for member in stopped:
        yield events.MemberTold(member.id, f"{message.id} was cancelled. {reason} Do no more for it.")
        if caller:
            yield from rounds.cancel_delivery(room, member, message.id, reason, context)
        elif member.round and member.round.is_for(message.id):
            yield from rounds.begin_cancel(room, member, context, reason=rounds.BY_THE_OWNER)
        elif member.interrupted and member.interrupted.is_for(message.id):
            yield from recovery.settle(room, member, Outcome.CANCELLED, rounds.BY_THE_OWNER, context)
        else:
            yield from end_delivery(
                room, member, message.id, Outcome.CANCELLED, context, reason=rounds.BY_THE_OWNER
            )
    return Withdrawn(message.id, tuple(m.name for m in unbegun), tuple(m.name for m in stopped))
