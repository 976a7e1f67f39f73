"""Background tasks that an attached terminal still runs when its round ends.

The round's reply is then only an interim one, and its delivery keeps waiting. When the tasks finish, the
terminal replies by itself, outside any round, and that reply ends the delivery unless it waits for
something else. If no reply comes within `background_minutes`, cosd wakes the member and asks for its final
reply.
"""

from msgspec import Struct

from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.ops.sessions import TellBackgroundResult
from cosd.protocol.values import Outcome, RoundResult
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import one_line, summary
from cosd.rules.room.core.deliveries import failures, replies
from cosd.rules.room.core.deliveries.admission import wake
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.feature import (
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    WaitHandler,
    its_member,
)
from cosd.rules.room.core.model.members import Member, WaitKind
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines, earliest

EVENTS = RoomEvents()
COMMANDS = RoomCommands()

TASKS_NAMED = 10
"""At most this many of a round's background tasks are recorded by name."""
BACKGROUND_WAIT = WaitKind("background")
"""The id of a wait of this kind is the id of the round that left the tasks running."""


class BackgroundAwaited(Event, frozen=True, tag="BackgroundAwaited"):
    """The round is ending while these tasks still run. `due` is an awake time."""

    member: str
    round: str
    tasks: tuple[str, ...]
    due: float


class BackgroundEnded(Event, frozen=True, tag="BackgroundEnded"):
    """cosd no longer waits for the round's background tasks, which may still be running."""

    member: str
    round: str


class RunningTasks(Struct, frozen=True):
    """The names of the tasks that one round left running, and the awake time at which the wait ends."""

    tasks: tuple[str, ...]
    due: float


class BackgroundWaits(FeatureState):
    by_member: dict[str, dict[str, RunningTasks]] = {}
    """For each member, its running background tasks, by the round that started them."""


def running_tasks(room: Room, member: Member) -> dict[str, RunningTasks]:
    """Return the background tasks for which the member waits, by the id of their round."""
    return BackgroundWaits.of(room).by_member.get(member.id, {})


def _await_tasks(
    room: Room, member: Member, result: RoundResult, outcome: Outcome, context: Context
) -> Decision[None]:
    """Keep the round's work open if the round ends while background tasks still run."""
    if not result.background or outcome is not Outcome.DONE or room.is_chiefs:
        return
    assert member.round
    due = context.now.awake + room.settings(context).background_minutes * 60
    named = tuple(map(one_line, result.background[:TASKS_NAMED]))
    yield BackgroundAwaited(member.id, member.round.id, named, due)


@COMMANDS.on(TellBackgroundResult)
def _record_result(room: Room, op: TellBackgroundResult, context: Context) -> Decision[None]:
    """Take the reply that a terminal gave outside any round. A late or repeated result changes nothing."""
    member = room.members.get(op.member)
    result = op.result
    work = waits.delivery_for(member, BACKGROUND_WAIT, result.round) if member else ""
    if member is None or work not in member.waiting:
        return
    yield BackgroundEnded(member.id, result.round)

    message = room.messages[work]
    outcome = Outcome(result.outcome)
    keeps_waiting = outcome is Outcome.DONE and bool(waits.of(member, work))
    if outcome is Outcome.FAILED:
        yield from failures.record(room, member, [work], result.error, context)
    reply = replies.RoundReply(room.next_id(), outcome, result.text, result.error)
    if keeps_waiting:
        reported = waits.is_awaited(room, message)
        waits_for = waits.describe(room, member, work) or (waits.NEXT_TURN,)
    else:
        reported = waits.delegator(room, message) is not None
        waits_for = ()
    yield events.BackgroundReplied(
        member.who, message.task, outcome, result.text, result.error, reported, waits_for
    )
    if keeps_waiting:
        yield events.DeliveryWaiting(member.who, work, message.task, reply.id, result.text)
    else:
        yield from replies.conclude(room, member, work, reply, context)


def _stop_overdue_waits(room: Room, context: Context) -> Decision[None]:
    """Wake each member whose background tasks have passed their deadline, and ask for its final reply."""
    for member in room.members.values():
        for round_id, running in list(running_tasks(room, member).items()):
            if running.due > context.now.awake:
                continue
            work = waits.delivery_for(member, BACKGROUND_WAIT, round_id)
            yield BackgroundEnded(member.id, round_id)
            text = (
                f"cosd has stopped waiting for your background tasks: {'; '.join(running.tasks)}. "
                "Give your final reply now, with the results that you have, and say what still runs."
            )
            hop = member.deliveries[work].last_hop + 1
            yield from wake(room, member, text, room.messages[work].task, hop, context, continues=work)


@EVENTS.on(BackgroundAwaited, affects=its_member)
def _background_awaited(room: Room, event: BackgroundAwaited, at: Time) -> None:
    member = room.members[event.member]
    assert member.round
    running = BackgroundWaits.of(room).by_member.setdefault(member.id, {})
    running[event.round] = RunningTasks(event.tasks, event.due)
    room.begin_wait(member, BACKGROUND_WAIT, event.round, member.round.task)


@EVENTS.on(BackgroundEnded, affects=its_member)
def _background_ended(room: Room, event: BackgroundEnded, at: Time) -> None:
    by_member = BackgroundWaits.of(room).by_member
    del by_member[event.member][event.round]
    if not by_member[event.member]:
        del by_member[event.member]
    room.end_wait(event.member, BACKGROUND_WAIT, event.round)


@EVENTS.on(events.BackgroundReplied, affects=its_member)
def _background_replied(room: Room, event: events.BackgroundReplied, at: Time) -> None:
    member = room.members[event.member.id]
    member.last_reply = summary(event.text) or member.last_reply
    member.active_at = at.wall


def _deadlines(room: Room) -> Deadlines:
    by_member = BackgroundWaits.of(room).by_member
    present = (running for member, running in by_member.items() if member in room.members)
    return Deadlines(awake=earliest(each.due for running in present for each in running.values()))


def _describe_wait(room: Room, member: Member, round_id: str) -> list[str]:
    return [f"background task {task}" for task in running_tasks(room, member)[round_id].tasks]


def _waits_in_status(room: Room, member: Member) -> list[str]:
    return [
        name for round_id in running_tasks(room, member) for name in _describe_wait(room, member, round_id)
    ]


def _cancel_wait(room: Room, member: Member, round_id: str, reason: str, context: Context) -> Decision[None]:
    yield BackgroundEnded(member.id, round_id)


FEATURE = Feature(
    name="background tasks",
    state=BackgroundWaits,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=None,
    asks=(),
    waits=(
        WaitHandler(
            kind=BACKGROUND_WAIT,
            describe=_describe_wait,
            cancel=_cancel_wait,
            open_for=lambda room, member: (),  # Some delivery always waits for a background task.
            cancelled_when_member_stops=False,
            in_status=_waits_in_status,
        ),
    ),
    deadlines=_deadlines,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
    is_active=lambda room: bool(BackgroundWaits.of(room).by_member),
    on_tick=_stop_overdue_waits,
    before_round_ends=_await_tasks,
)
