"""What each event does to a room. Nothing here decides, refuses or looks at a clock."""

from ...protocol import events
from ...protocol.ops.internal import LaunchMember, StopMember
from ...protocol.values import Cause, Message, MessageKind, Outcome, Usage
from ...protocol.views import Presence, Time
from ..lifecycle import DELIVERY, PRESENCE, DeliveryState
from ..names import one_line
from ..stream import Table
from .state import Delivery, Member, Room, Round, Task

FINISHED_TASKS_KEPT = 100
PASSERS_BY_KEPT = 20
"""Removed members that were guests or never started. All others stay restorable."""


EVOLVE = Table()


# The roster


@EVOLVE
def _invited(room: Room, event: events.MemberInvited, at: Time) -> None:
    who = event.member
    _seat(room, Member(who.id, who.name, event.launch, event.role, event.instructions, event.guest, at.wall))


@EVOLVE
def _updated(room: Room, event: events.MemberUpdated, at: Time) -> None:
    member = room.members[event.member.id]
    member.name, member.launch = event.member.name, event.launch
    member.role, member.instructions = event.role, event.instructions
    if event.relaunch and member.presence is Presence.DOWN:
        member.wanted |= bool(member.trouble)
    else:
        member.outdated |= event.relaunch
    room.ids = {each.name: each.id for each in room.members.values()}


@EVOLVE
def _leaving(room: Room, event: events.MemberLeaving, at: Time) -> None:
    room.members[event.member].leaving = True


@EVOLVE
def _removed(room: Room, event: events.MemberRemoved, at: Time) -> None:
    member = room.former[event.member.id] = room.members.pop(event.member.id)
    del room.ids[member.name]
    if room.coordinator == member.id:
        room.coordinator = None
    passers_by = [each.id for each in room.former.values() if each.guest or not each.ever_up]
    for forgotten in passers_by[:-PASSERS_BY_KEPT]:
        del room.former[forgotten]


@EVOLVE
def _restored(room: Room, event: events.MemberRestored, at: Time) -> None:
    member = room.former.pop(event.member.id)
    member.leaving, member.guest, member.wanted, member.active_at = False, False, True, at.wall
    _seat(room, member)


@EVOLVE
def _coordinator_changed(room: Room, event: events.CoordinatorChanged, at: Time) -> None:
    room.coordinator = event.member.id


@EVOLVE
def _told(room: Room, event: events.MemberTold, at: Time) -> None:
    room.members[event.member].news.append(event.text)


def _seat(room: Room, member: Member) -> None:
    room.members[member.id] = member
    room.ids[member.name] = member.id


# Bridges


@EVOLVE
def _launch_ordered(room: Room, event: events.LaunchOrdered, at: Time) -> None:
    member = room.members[event.member]
    member.presence = PRESENCE.after(member.presence, "launch")
    member.epoch, member.wanted, member.trouble = event.epoch, False, ""
    room.owe(f"member/{member.id}", LaunchMember(room.name, member.epoch, member.launch))


@EVOLVE
def _stop_ordered(room: Room, event: events.StopOrdered, at: Time) -> None:
    member = room.members[event.member]
    member.presence = PRESENCE.after(member.presence, "stop")
    if member.round:
        member.round.cancel_due = None
    room.owe(f"member/{member.id}", StopMember(member.epoch))


@EVOLVE
def _attached(room: Room, event: events.BridgeAttached, at: Time) -> None:
    member = room.members[event.member]
    member.presence = PRESENCE.after(member.presence, "attach")
    member.run, member.steering, member.ever_up = event.run, event.steering, True


@EVOLVE
def _bridge_ended(room: Room, event: events.BridgeEnded, at: Time) -> None:
    member = room.members[event.member.id]
    member.presence = PRESENCE.after(member.presence, "end")
    if event.cause in (Cause.FAILED, Cause.EXHAUSTED):
        member.trouble = event.detail
    else:
        member.wanted = member.outdated or event.cause is Cause.CRASHED or not member.ever_up
    member.outdated = False


# Messages


@EVOLVE
def _sent(room: Room, event: events.MessageSent, at: Time) -> None:
    message = room.messages[event.message.id] = event.message
    room.backlog_chars += len(message.text)
    _open_task(room, message).open += len(message.to)
    sender = room.members.get(message.sender.id)
    for recipient in message.to:
        member = room.members[recipient.id]
        state = DeliveryState.HELD if event.hold else DeliveryState.QUEUED
        member.deliveries[message.id] = Delivery(state, message.hop, event.hold, event.urgent)
        if not event.hold:
            _enqueue(member, message.id)
        if sender and message.kind is MessageKind.DELEGATE:
            sender.expects[member.id] = sender.expects.get(member.id, 0) + 1
    round_ = sender and (sender.round or sender.last_round)
    if round_ and message.kind in (MessageKind.DELEGATE, MessageKind.NOTIFY):
        round_.sends += 1


@EVOLVE
def _released(room: Room, event: events.DeliveryReleased, at: Time) -> None:
    member = room.members[event.member]
    delivery = _move(member, event.message, "release")
    delivery.hop, delivery.hold = event.hop, None
    _enqueue(member, event.message)


@EVOLVE
def _delivery_ended(room: Room, event: events.DeliveryEnded, at: Time) -> None:
    member = room.members[event.member.id]
    message = room.messages[event.message]
    if member.deliveries[message.id].state is DeliveryState.QUEUED:
        _dequeue(member, message.id)
    _move(member, message.id, event.outcome)
    del member.deliveries[message.id]
    if member.interrupted and not any(m in member.deliveries for m in member.interrupted.deliveries):
        member.interrupted = None

    sender = room.members.get(message.sender.id) or room.former.get(message.sender.id)
    if sender and message.kind is MessageKind.DELEGATE:
        sender.expects[member.id] -= 1
        if not sender.expects[member.id]:
            del sender.expects[member.id]
    recipients = (room.members.get(who.id) for who in message.to)
    if not any(each and message.id in each.deliveries for each in recipients):
        room.backlog_chars -= len(room.messages.pop(message.id).text)

    task = room.tasks[message.task]
    task.record(member.id, event.outcome)
    task.open -= 1
    if not task.open:
        room.finished_tasks[task.number] = room.tasks.pop(task.number)
        if len(room.finished_tasks) > FINISHED_TASKS_KEPT:
            del room.finished_tasks[next(iter(room.finished_tasks))]


def _open_task(room: Room, message: Message) -> Task:
    if message.task not in room.tasks:
        reopened = room.finished_tasks.pop(message.task, None)
        room.tasks[message.task] = reopened or Task(message.task, one_line(message.text))
        room.last_task = max(room.last_task, message.task)
    return room.tasks[message.task]


def _move(member: Member, message: str, happening: str) -> Delivery:
    delivery = member.deliveries[message]
    delivery.state = DELIVERY.after(delivery.state, happening)
    return delivery


def _enqueue(member: Member, message: str) -> None:
    if member.deliveries[message].urgent:
        ahead = sum(member.deliveries[waiting].urgent for waiting in member.queue)
        member.queue.insert(ahead, message)
    else:
        member.queue.append(message)


def _dequeue(member: Member, message: str) -> None:
    (member.riders if message in member.riders else member.queue).remove(message)
    if member.round and message in member.round.offered:
        member.round.offered.remove(message)


# Rounds


@EVOLVE
def _round_started(room: Room, event: events.RoundStarted, at: Time) -> None:
    member = room.members[event.member]
    for message in event.messages:
        _dequeue(member, message)
    started = [_move(member, message, "start") for message in event.messages]
    main = room.messages[event.messages[-1]]
    hop = 1 if main.kind is MessageKind.MESSAGE else max(delivery.hop for delivery in started)
    resumed = any(delivery.continued for delivery in started)
    member.round = Round(
        f"r{room.version}", list(event.messages), main.task, hop, at.wall, resumed, member.news
    )
    member.news, member.last_failure = [], ""
    member.rounds += 1


@EVOLVE
def _cancelling(room: Room, event: events.RoundCancelling, at: Time) -> None:
    round_ = _round_of(room, event.member)
    round_.cancelled, round_.cancel_due, round_.offered = True, event.due, []


@EVOLVE
def _steer_offered(room: Room, event: events.SteerOffered, at: Time) -> None:
    _round_of(room, event.member).offered.append(event.message)


@EVOLVE
def _steer_taken(room: Room, event: events.SteerTaken, at: Time) -> None:
    member, round_ = room.members[event.member], _round_of(room, event.member)
    _dequeue(member, event.message)
    round_.hop = _move(member, event.message, "start").hop
    round_.task = room.messages[event.message].task
    round_.steered.append(event.message)


@EVOLVE
def _permission_decided(room: Room, event: events.PermissionDecided, at: Time) -> None:
    _round_of(room, event.member).verdicts[event.key] = event.verdict


@EVOLVE
def _tool_called(room: Room, event: events.ToolCalled, at: Time) -> None:
    room.members[event.member.id].active_at = at.wall


@EVOLVE
def _remarked(room: Room, event: events.Remarked, at: Time) -> None:
    room.members[event.member.id].active_at = at.wall


@EVOLVE
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    member = room.members[event.member.id]
    member.last_round, member.round, member.active_at = member.round, None, at.wall
    if event.outcome is Outcome.FAILED and not event.reported:
        member.last_failure = one_line(event.error) or "no reason given"
    if event.usage:
        member.usage = (member.usage or Usage()) + event.usage


@EVOLVE
def _round_interrupted(room: Room, event: events.RoundInterrupted, at: Time) -> None:
    member, round_ = room.members[event.member.id], _round_of(room, event.member.id)
    for message in round_.deliveries:
        _move(member, message, "lose its bridge")
    member.interrupted, member.round, member.active_at = round_, None, at.wall


@EVOLVE
def _round_continued(room: Room, event: events.RoundContinued, at: Time) -> None:
    member = room.members[event.member]
    assert member.interrupted
    *riders, main = (m for m in member.interrupted.deliveries if m in member.deliveries)
    for message in (*riders, main):
        _move(member, message, "continue").continued = True
    member.riders[:0] = riders
    member.queue.insert(0, main)
    member.news[:0] = member.interrupted.news
    member.interrupted = None


def _round_of(room: Room, member: str) -> Round:
    round_ = room.members[member].round
    assert round_
    return round_
