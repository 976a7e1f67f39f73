"""Moving one member's open work to another member, for `cos move`.

The work is the member's deliveries and its pending plan steps. A delivery is never with both members. So if
a round is running for some of the work, that round is cancelled first, and the move is pending until the
round has ended.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.fleet import Moved
from cosd.protocol.ops.fleet import MoveWork
from cosd.protocol.plans import StepState
from cosd.protocol.values import OWNER, AskKind, MessageKind, Who
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.deliveries import rounds
from cosd.rules.room.core.evolve import queues
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.feature import (
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    event_line,
    its_member,
)
from cosd.rules.room.core.model.members import ANSWER_WAIT, Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from .plan.attempts import step_for
from .plan.events import StepRetried
from .plan.state import RoomPlans

MOVABLE_KINDS = frozenset(
    {
        MessageKind.MESSAGE,
        MessageKind.DELEGATE,
        MessageKind.NOTIFY,
        MessageKind.STEP,
        MessageKind.HELP,
        MessageKind.RELAY,
    }
)
"""Reports, notices and answers move only with the delivery that they continue."""


EVENTS = RoomEvents()
COMMANDS = RoomCommands()
TIMELINE = TimelineLines()


class MoveOrdered(Event, frozen=True, tag="MoveOrdered"):
    """The member's work is to move to the target, once the member's round has ended."""

    member: str
    target: str | None
    """This is None when the move is no longer pending."""


class DeliveryMoved(Event, frozen=True, tag="DeliveryMoved"):
    """The delivery of this message passed from `source` to `member`."""

    member: Who
    source: Who
    message: str


class PendingMoves(FeatureState):
    targets: dict[str, str] = {}
    """For each member whose round is being stopped for a move, the id of the member that gets the work."""


@COMMANDS.on(MoveWork)
def _move_work(room: Room, op: MoveWork, context: Context) -> Decision[Callable[[], Moved]]:
    source, target = room.member(op.source), room.member(op.target)
    if source is target or target.leaving or source.leaving:
        raise CosdError(Code.INVALID, "Name two different members, of whom neither is leaving.")
    messages = _movable_deliveries(room, source, target)
    steps = _pending_steps(room, source)
    if not (messages or steps):
        raise CosdError(Code.CONFLICT, f"{source.name} has no open work that {target.name} could take.")
    if source.round and any(each in messages for each in source.round.deliveries):
        if source.launch.session:
            raise CosdError(
                Code.CONFLICT,
                f"cosd cannot stop a terminal. Press Esc in {source.name}'s, then move its work.",
            )
        if not source.round.cancelled:
            yield from rounds.begin_cancel(room, source, context, requeue=True)
        yield MoveOrdered(source.id, target.id)
    else:
        yield from _transfer(room, source, target)

    def result() -> Moved:
        is_done = source.id not in PendingMoves.of(room).targets
        return Moved(source.name, target.name, tuple(messages), tuple(steps), is_done)

    return result


def _finish_pending_move(room: Room, source: Member) -> Decision[None]:
    """Move the work once the source's round has ended. If either member is leaving, the work stays."""
    target_id = PendingMoves.of(room).targets.get(source.id)
    if target_id is None or source.round:
        return
    target = room.members.get(target_id)
    yield MoveOrdered(source.id, None)
    if target and not (target.leaving or source.leaving):
        yield from _transfer(room, source, target)


def _transfer(room: Room, source: Member, target: Member) -> Decision[None]:
    messages = _movable_deliveries(room, source, target)
    if source.interrupted and any(each in messages for each in source.interrupted.deliveries):
        yield from asking.retire_asks(room, asking.of(source, AskKind.INTERRUPTED), "its work was moved")
        yield events.RoundContinued(source.id)
    begun = [each for each in messages if source.deliveries[each].has_begun]
    for message in messages:
        yield DeliveryMoved(target.who, source.who, message)
    for step in _pending_steps(room, source):
        yield StepRetried(step, target.who, "")
    if messages:
        yield from _tell_both(source, target, messages, begun)


def _tell_both(source: Member, target: Member, messages: list[str], begun: list[str]) -> Decision[None]:
    listed = ", ".join(messages)
    text = f"The owner moved {listed} from {source.name} to you."
    if begun:
        where = f"in {source.launch.where}"
        if source.launch.worktree:
            where += f", on the branch {source.launch.worktree.branch}"
        text += f" It may have done part of {', '.join(begun)}, {where}. Look there first."
    yield events.MemberTold(target.id, text)
    yield events.MemberTold(source.id, f"The owner moved {listed} to {target.name}. Do no more for it.")


def _movable_deliveries(room: Room, source: Member, target: Member) -> list[str]:
    """Return the ids of the deliveries that can move, oldest first.

    A waiting delivery stays until all its answers have come, since they go to the source. A message that
    the target sent, or also received, stays too.
    """
    open_messages = [
        room.messages[each] for each, delivery in source.deliveries.items() if not delivery.muted
    ]
    work = {
        message.id
        for message in open_messages
        if message.kind in MOVABLE_KINDS
        and room.work_of(source, message.id) == message.id
        and target.id not in (message.sender.id, *(who.id for who in message.to))
        and not (message.id in source.waiting and _awaits_more(source, message.id))
    }
    return [message.id for message in open_messages if room.work_of(source, message.id) in work]


def _awaits_more(member: Member, delivery: str) -> bool:
    """Return whether the delivery waits for anything besides answers that have already arrived."""
    return any(wait.kind != ANSWER_WAIT for wait in waits.of(member, delivery))


def _pending_steps(room: Room, source: Member) -> list[str]:
    plan = RoomPlans.of(room).open
    if plan is None:
        return []
    pending = (step for step in plan.leaves if step.state is StepState.PENDING)
    return [step.id for step in pending if step.assignee and step.assignee.id == source.id]


@EVENTS.on(MoveOrdered, affects=its_member)
def _move_ordered(room: Room, event: MoveOrdered, at: Time) -> None:
    targets = PendingMoves.of(room).targets
    if event.target is None:
        targets.pop(event.member, None)
    else:
        targets[event.member] = event.target


def _both_members(room: Room, event: DeliveryMoved) -> Iterable[str]:
    return event.member.id, event.source.id


@EVENTS.on(DeliveryMoved, affects=_both_members)
def _delivery_moved(room: Room, event: DeliveryMoved, at: Time) -> None:
    source, target = room.members[event.source.id], room.members[event.member.id]
    message = room.messages[event.message]
    delivery = source.deliveries[message.id]
    if delivery.state is DeliveryState.WAITING:
        source.waiting.remove(message.id)
        target.waiting.append(message.id)
    elif delivery.state is DeliveryState.SUSPENDED:
        source.suspended.remove(message.id)
        target.suspended.append(message.id)
    elif delivery.state is DeliveryState.QUEUED:
        queues.dequeue(source, message.id)
        target.queue.append(message.id)
    target.deliveries[message.id] = source.deliveries.pop(message.id)
    queues.unlink(source, message.id)
    room.end_wait(source.id, ANSWER_WAIT, message.id)
    if message.continues in target.deliveries:
        queues.await_answer(target, message)
    others = (who for who in message.to if who.id not in (source.id, target.id))
    room.messages[message.id] = replace(message, to=(*others, target.who))
    queues.expect(room, message, source, -1)
    queues.expect(room, message, target, 1)
    if step := step_for(room, message):
        step.assignee = step.attempt.member = target.who


@TIMELINE.on(DeliveryMoved)
def _show_delivery_moved(record: Record, event: DeliveryMoved) -> TimelineLine:
    return event_line(OWNER, f"moved {event.message} from {event.source.name} to {event.member.name}")


FEATURE = Feature(
    name="moving work",
    state=PendingMoves,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(),
    waits=(),
    deadlines=None,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
    before_member_step=_finish_pending_move,
)
