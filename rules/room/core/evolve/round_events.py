"""These handlers apply the events of rounds."""

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.fleet import Tally
from cosd.protocol.ops.sessions import HandRound, RecallRound
from cosd.protocol.values import OWNER, MessageKind, Outcome
from cosd.protocol.views import Time
from cosd.rules.names import one_line, summary
from cosd.rules.room.core.model.feature import RoomEvents, its_member
from cosd.rules.room.core.model.members import Member, RunningRound
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views.orders import orders_for

from . import queues

EVENTS = RoomEvents()


@EVENTS.on(events.RoundStarted, affects=its_member, changes_orders=True)
def _round_started(room: Room, event: events.RoundStarted, at: Time) -> None:
    member = room.members[event.member]
    for message in event.messages:
        queues.dequeue(member, message)
    started = [queues.move(member, message, "start") for message in event.messages]
    main = room.messages[event.messages[-1]]
    if main.sender.id == OWNER.id or main.kind is MessageKind.STEP:
        hop = 1  # The owner's message and a plan's step each start a new chain.
    else:
        hop = max(delivery.hop for delivery in started)
    resumed = any(delivery.continued for delivery in started)
    for message, delivery in zip(event.messages, started, strict=True):
        if not delivery.continued:
            delivery.since = at.wall
        if (work := room.work_of(member, message)) != message:
            member.deliveries[work].round_hop = hop
    member.round = RunningRound(
        id=f"r{room.version}",
        messages=list(event.messages),
        task=main.task,
        hop=hop,
        since=at.wall,
        resumed=resumed,
        news=[] if event.command else member.news,
        command=event.command,
        began=at.awake,
        run=event.run or member.run,
        words=[each for each in room.tasks[main.task].words if each.id in event.words],
    )
    if not event.command:
        member.news = []
    member.last_failure = ""
    member.parked = False
    member.rounds += 1
    # A terminal has no bridge that would fetch its orders, so the round is sent to the Terminals actor.
    if member.launch.session and (order := orders_for(room, member).round):
        room.enqueue(addresses.TERMINALS, HandRound(member.launch.session, order))


@EVENTS.on(events.RoundTimeAdded, affects=its_member)
def _time_added(room: Room, event: events.RoundTimeAdded, at: Time) -> None:
    _round_of(room, event.member).began -= event.seconds


@EVENTS.on(events.RoundCancelling, affects=its_member, changes_orders=True)
def _cancelling(room: Room, event: events.RoundCancelling, at: Time) -> None:
    round_ = _round_of(room, event.member)
    session = room.members[event.member].launch.session
    if session and not round_.cancelled:
        room.enqueue(addresses.TERMINALS, RecallRound(session, event.member, round_.id))
    round_.cancelled = True
    round_.cancel_due = round_.cancel_due or event.due  # A second cancel does not extend the time.
    round_.offered = []
    round_.requeue = event.requeue
    round_.makes_way = event.makes_way
    round_.cancel_reason = event.reason or round_.cancel_reason


@EVENTS.on(events.DeliveryJoined, affects=its_member)
def _joined(room: Room, event: events.DeliveryJoined, at: Time) -> None:
    member = room.members[event.member]
    queues.dequeue(member, event.message)
    queues.move(member, event.message, "start")
    _round_of(room, event.member).joined.append(event.message)


@EVENTS.on(events.SteerOffered, affects=its_member, changes_orders=True)
def _steer_offered(room: Room, event: events.SteerOffered, at: Time) -> None:
    _round_of(room, event.member).offered.append(event.message)


@EVENTS.on(events.SteerTaken, affects=its_member)
def _steer_taken(room: Room, event: events.SteerTaken, at: Time) -> None:
    member = room.members[event.member]
    round_ = _round_of(room, member.id)
    queues.dequeue(member, event.message)
    round_.hop = queues.move(member, event.message, "start").hop
    round_.first_task = round_.first_task or round_.task
    round_.task = room.messages[event.message].task
    round_.steered.append(event.message)


@EVENTS.on(events.PermissionDecided, affects=its_member, changes_orders=True)
def _permission_decided(room: Room, event: events.PermissionDecided, at: Time) -> None:
    _round_of(room, event.member).verdicts[event.key] = event.verdict


@EVENTS.on(events.ToolCalled, affects=its_member)
def _tool_called(room: Room, event: events.ToolCalled, at: Time) -> None:
    room.members[event.member.id].active_at = at.wall


@EVENTS.on(events.Remarked, affects=its_member)
def _remarked(room: Room, event: events.Remarked, at: Time) -> None:
    room.members[event.member.id].active_at = at.wall


@EVENTS.on(events.RoundEnded, affects=its_member)
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    member = room.members[event.member.id]
    round_ = _round_of(room, member.id)
    has_another_reader = event.reported or bool(room.messages[round_.deliveries[-1]].about)
    _add_usage(room, member, Tally.of_round(event.usage, event.seconds), at)
    if event.outcome is Outcome.DONE:
        _mark_words_read(room, member)
    if member.retry and member.retry.due is None:  # This round was the retry, and scheduled no other.
        member.retry = None
    round_.words = []  # The texts can be long, and `last_round` has no use for them.
    member.changes = event.changes
    member.last_round = round_
    member.round = None
    member.active_at = at.wall
    if event.outcome is Outcome.FAILED and not has_another_reader:
        member.last_failure = one_line(event.error) or "no reason given"
    member.last_reply = summary(event.text) or member.last_reply


@EVENTS.on(events.RoundInterrupted, affects=its_member)
def _round_interrupted(room: Room, event: events.RoundInterrupted, at: Time) -> None:
    member = room.members[event.member.id]
    round_ = _round_of(room, member.id)
    for message in round_.deliveries:
        queues.move(member, message, "lose its bridge")
    _add_usage(room, member, Tally.of_round(event.usage, event.seconds), at)
    member.interrupted = round_
    member.round = None
    member.active_at = at.wall


@EVENTS.on(events.RoundUsageAdded, affects=its_member)
def _usage_added(room: Room, event: events.RoundUsageAdded, at: Time) -> None:
    used = Tally(event.usage)
    room.used += used
    room.members[event.member.id].used += used
    if task := room.recall_task(event.task):
        task.used += used


@EVENTS.on(events.RoundContinued, affects=its_member)
def _round_continued(room: Room, event: events.RoundContinued, at: Time) -> None:
    """Put an interrupted round's deliveries and news back, so that the next round has them again."""
    member = room.members[event.member]
    assert member.interrupted
    *batched, main = member.interrupted.deliveries
    for message in (*batched, main):
        queues.move(member, message, "continue").continued = True
    member.batched[:0] = batched
    member.queue.insert(0, main)
    member.news[:0] = member.interrupted.news
    member.interrupted = None


def _mark_words_read(room: Room, member: Member) -> None:
    """Record which of the owner's words the member has read, now that its round has ended as done."""
    round_ = _round_of(room, member.id)
    if task := room.recall_task(round_.task):
        read = {*task.words_read.get(member.id, ()), *round_.deliveries, *(each.id for each in round_.words)}
        task.words_read[member.id] = [each.id for each in task.words if each.id in read]


def _add_usage(room: Room, member: Member, used: Tally, at: Time) -> None:
    """Add a round's usage to the room, the member and the task, and start the member's idle time."""
    room.used += used
    member.used += used
    member.idle_since = at.awake
    if task := room.recall_task(_round_of(room, member.id).task):
        task.used += used


def _round_of(room: Room, member: str) -> RunningRound:
    round_ = room.members[member].round
    assert round_
    return round_
