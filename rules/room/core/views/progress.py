"""Says how a task, or one message in it, stands, and which replies it has had.

A room forgets a message once it has ended. So the replies come from the journal, and so does the status of a
single message.
"""

from collections.abc import Iterable

from cosd.protocol.events.room import DeliveryEnded, DeliveryWaiting
from cosd.protocol.ops.messages import GetProgress
from cosd.protocol.values import Ask
from cosd.protocol.views import Progress, TaskStatus
from cosd.rules.asks import by_urgency
from cosd.rules.decisions import Context
from cosd.rules.dispatch import DeferredRead
from cosd.rules.room.core.deliveries import failures
from cosd.rules.room.core.model.feature import ReadSource
from cosd.rules.room.core.model.message_ids import message_number
from cosd.rules.room.core.model.origins import check_task
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.model.task import Task
from cosd.rules.stream import Record

from . import timeline
from .status import task_status, task_views


def of_task(room: Room, op: GetProgress, source: ReadSource) -> DeferredRead[Progress]:
    check_task(room, op.task)
    end = room.version
    finished = op.task not in room.tasks
    asks = _open_asks(room, op.task, source.context)
    after = message_number(room, op.after) if op.after else 0
    task = room.task(op.task)
    assert task
    status = task_views(room, [task])[0].status

    def read() -> Progress:
        records = source.journal.referring(op.task, end) if finished or op.partial else []
        endings = [
            each
            for each in records
            if each.version > after and isinstance(each.event, DeliveryEnded | DeliveryWaiting)
        ]
        return Progress(None, op.task, status, finished, timeline.replies(endings, source.journal.at), asks)

    return DeferredRead(read)


def of_message(room: Room, op: GetProgress, typed: str, source: ReadSource) -> DeferredRead[Progress]:
    """Consider only the endings of one message. The asks are still those of its whole task."""
    check_task(room, op.task)
    message = f"m{message_number(room, typed)}"
    end = room.version
    finished = message not in room.messages
    asks = _open_asks(room, op.task, source.context)

    def read() -> Progress:
        records = source.journal.referring(op.task, end) if finished or op.partial else []
        endings = [r for r in records if isinstance(r.event, DeliveryEnded) and r.event.message == message]
        status = _replayed_status(op.task, endings, finished, asks)
        replies = timeline.replies(endings, source.journal.at)
        return Progress(message, op.task, status, finished, replies, asks)

    return DeferredRead(read)


def _open_asks(room: Room, task: int, context: Context) -> tuple[Ask, ...]:
    """Return the task's own asks, and the asks about failures under which some of its work is filed."""
    failure_codes = failures.codes_for_task(room, task)
    asks = (*room.asks.values(), *context.outside_asks)
    return by_urgency(ask for ask in asks if ask.task == task or ask.code in failure_codes)


def _replayed_status(
    number: int, endings: Iterable[Record], finished: bool, asks: Iterable[Ask]
) -> TaskStatus:
    """Return the status that a task would have after these endings alone."""
    task = Task(number, "", open=0 if finished else 1)
    for _, _, ending in endings:
        assert isinstance(ending, DeliveryEnded)
        task.record(ending.member.id, ending.outcome)
    return task_status(task, needs_owner=not finished and any(not ask.is_about_a_failure for ask in asks))
