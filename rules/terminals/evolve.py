"""Applies events to the hooked sessions, and puts the messages that they order into the outbox."""

from msgspec.structs import replace

from cosd.protocol import addresses
from cosd.protocol.events import sessions as events
from cosd.protocol.ops import chief
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.internal import MoveThread
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.sessions import TerminalStatus
from cosd.protocol.threads import HelpNews, ThreadState
from cosd.protocol.values import Trust, Who
from cosd.protocol.views import Time
from cosd.rules.dispatch import Handlers

from .state import (
    Attention,
    BackgroundWait,
    DeliveryProgress,
    OpenDialog,
    PendingDelivery,
    RunningTask,
    Session,
    TerminalsState,
)

NOTICE_SECONDS = 10
"""An idle session gets this long to show that it has a message, or has heard of a task's end."""
VERDICTS_KEPT = 8
HEARD_KEPT = 200

_SESSION_EVENTS = Handlers[Session, [TerminalsState, Time], None]()


def evolve(state: TerminalsState, event: events.SessionEvent, at: Time) -> None:
    if isinstance(event, events.SessionSeen) and event.session not in state.sessions:
        state.sessions[event.session] = Session(
            event.session, event.kind, event.agent, event.native, event.where, event.cwd
        )
    session = state.sessions[event.session]
    _SESSION_EVENTS(session, event, state, at)
    _update_deadlines(session, at)


def _update_deadlines(session: Session, at: Time) -> None:
    if delivery := session.current_delivery:
        # A hook that waits to wake the session gets the same time as a push.
        on_its_way = delivery.progress is DeliveryProgress.PUSHED or (
            delivery.progress is DeliveryProgress.WAITING and session.traits.has_wake_hook
        )
        if session.turn != "idle" or not on_its_way:
            delivery.due = None
        elif delivery.due is None and not delivery.bounced:
            delivery.due = at.awake + NOTICE_SECONDS
    for wait in session.waits.values():
        is_running = any(task.running for task in session.open_tasks(wait.work))
        if session.turn != "idle" or session.deliveries or is_running:
            wait.ask_at = None
        elif wait.ask_at is None:
            wait.ask_at = at.awake + NOTICE_SECONDS


@_SESSION_EVENTS.on(events.SessionSeen)
def _seen(session: Session, event: events.SessionSeen, state: TerminalsState, at: Time) -> None:
    state.ids.pop(session.native, None)
    state.ids[event.native] = session.id
    if session.native != event.native:
        session.known_briefing = None
    session.native = event.native
    session.cwd = event.cwd
    session.ended = ""
    session.where = replace(event.where, room=session.where.room) if session.joining else event.where
    session.transcript = event.transcript
    session.inbox = event.inbox
    session.attended = event.attended
    session.at = max(session.at, event.at)
    if event.lent:
        session.seat = event.lent
        session.lent = True


@_SESSION_EVENTS.on(events.SessionNamed)
def _named(session: Session, event: events.SessionNamed, state: TerminalsState, at: Time) -> None:
    session.title = event.title
    session.alias = event.alias


@_SESSION_EVENTS.on(events.TurnMoved)
def _moved(session: Session, event: events.TurnMoved, state: TerminalsState, at: Time) -> None:
    session.turn = event.turn
    session.at = max(session.at, event.at)
    session.summary = event.summary or session.summary
    session.failure = event.failure
    session.interrupted = event.interrupted
    session.background_work = event.background_work
    if event.turn == "idle":
        session.trust = Trust.NONE
        session.resumed = ""
        session.stopped_at = session.at
        _forget_ended_tasks(session)


@_SESSION_EVENTS.on(events.SessionEnded)
def _ended(session: Session, event: events.SessionEnded, state: TerminalsState, at: Time) -> None:
    session.ended = event.reason
    session.turn = "idle"
    session.failure = ""
    session.background_work = False
    session.tasks = {}
    session.waits = {}
    session.resumed = ""
    state.sessions[session.id] = state.sessions.pop(session.id)


@_SESSION_EVENTS.on(events.SessionForgotten)
def _forgotten(session: Session, event: events.SessionForgotten, state: TerminalsState, at: Time) -> None:
    del state.sessions[session.id], state.ids[session.native]


# Joining and leaving a room


@_SESSION_EVENTS.on(events.JoinWanted)
def _join_wanted(session: Session, event: events.JoinWanted, state: TerminalsState, at: Time) -> None:
    session.joining = event.name
    session.where = replace(session.where, room=event.room)
    state.enqueue(addresses.ROOM_DISPATCHER, OpenRoom(event.room))


@_SESSION_EVENTS.on(events.RoomFound)
def _room_found(session: Session, event: events.RoomFound, state: TerminalsState, at: Time) -> None:
    session.where = replace(session.where, room=event.room)
    session.enlisting = True
    state.enqueue(
        addresses.room(event.room),
        ops.AddTerminalMember(session.id, session.agent, session.joining or "", session.cwd, session.persona),
    )


@_SESSION_EVENTS.on(events.SessionJoinedRoom)
def _seated(session: Session, event: events.SessionJoinedRoom, state: TerminalsState, at: Time) -> None:
    session.seat = event.seat
    session.joining = None
    session.enlisting = False
    session.briefing = event.briefing
    session.known_briefing = None
    session.reported_status = TerminalStatus()


@_SESSION_EVENTS.on(events.SessionLeftRoom)
def _unseated(session: Session, event: events.SessionLeftRoom, state: TerminalsState, at: Time) -> None:
    if session.seat and event.tell_room:
        state.enqueue(addresses.room(session.seat.room), ops.Depart(session.seat.member, event.reason))
    if session.persona:
        state.enqueue(addresses.CHIEF_GUARD, chief.Vacated(session.id, event.reason))
    session.persona = ""
    session.trust = Trust.NONE
    session.deliveries = [delivery for delivery in session.deliveries if delivery.order is None]
    for wait in [each for each in session.waits.values() if each.round]:
        _drop_wait(session, wait.work)
    for task in session.tasks.values():  # Another room may have messages with the same ids.
        if task.work not in session.waits and task.work != session.work:
            task.work = ""
    if session.is_member:
        session.former_name = session.name
    session.seat = None
    session.briefing = None
    session.known_briefing = None
    session.lent = False
    session.joining = None
    session.enlisting = False


@_SESSION_EVENTS.on(events.TerminalStatusReported)
def _told(session: Session, event: events.TerminalStatusReported, state: TerminalsState, at: Time) -> None:
    assert session.seat
    session.reported_status = event.standing
    state.enqueue(
        addresses.room(session.seat.room), ops.TellTerminalStatus(session.seat.member, event.standing)
    )


@_SESSION_EVENTS.on(events.InboxHoldChanged)
def _inbox_hold_changed(
    session: Session, event: events.InboxHoldChanged, state: TerminalsState, at: Time
) -> None:
    session.holds_inbox = event.holds


@_SESSION_EVENTS.on(events.ContextLost)
def _context_lost(session: Session, event: events.ContextLost, state: TerminalsState, at: Time) -> None:
    session.known_briefing = None


@_SESSION_EVENTS.on(events.SessionBriefed)
def _briefed(session: Session, event: events.SessionBriefed, state: TerminalsState, at: Time) -> None:
    if not session.known_briefing:
        session.heard = []
    session.known_briefing = session.briefing
    session.farewell = ""


# The Chief's role


@_SESSION_EVENTS.on(events.SessionAppointed)
def _appointed(session: Session, event: events.SessionAppointed, state: TerminalsState, at: Time) -> None:
    session.persona = event.persona
    session.former_room = event.former_room
    session.farewell = ""


@_SESSION_EVENTS.on(events.SessionRelieved)
def _relieved(session: Session, event: events.SessionRelieved, state: TerminalsState, at: Time) -> None:
    session.persona = ""
    session.farewell = f"[cosd] You are no longer the Chief: {event.reason}."


@_SESSION_EVENTS.on(events.TurnTrusted)
def _trusted(session: Session, event: events.TurnTrusted, state: TerminalsState, at: Time) -> None:
    session.turn_id = event.turn
    session.trust = event.trust
    if event.trust is None:
        state.enqueue(
            addresses.EFFECTS,
            chief.CheckOrigin(session.id, session.transcript, event.turn, event.text),
            lane="origin",
        )


@_SESSION_EVENTS.on(events.PromptVerified)
def _verified(session: Session, event: events.PromptVerified, state: TerminalsState, at: Time) -> None:
    state.enqueue(addresses.CHIEF_GUARD, chief.HearTyped(session.id, event.turn, event.text))


# Deliveries


@_SESSION_EVENTS.on(events.PendingDeliveryQueued)
def _queued(session: Session, event: events.PendingDeliveryQueued, state: TerminalsState, at: Time) -> None:
    session.deliveries.append(
        PendingDelivery(
            event.parcel, event.order, event.help, event.note, follows=event.follows, ask=event.ask
        )
    )
    if event.follows:
        session.waits[event.follows].asked = True
        for task in session.open_tasks(event.follows):
            task.told = True
    if event.order and session.seat:
        session.briefing = event.order.briefing
        session.seat = replace(session.seat, name=event.order.briefing.name)


@_SESSION_EVENTS.on(events.PendingDeliveryPushed)
def _pushed(session: Session, event: events.PendingDeliveryPushed, state: TerminalsState, at: Time) -> None:
    delivery = session.deliveries[0]
    delivery.progress = DeliveryProgress.PUSHED
    delivery.pushed = event.text if session.persona else ""
    push = ops.Inject(
        session.id, delivery.id, session.agent, session.native, session.where.host, session.inbox, event.text
    )
    state.enqueue(addresses.EFFECTS, push, lane=session.id)


@_SESSION_EVENTS.on(events.PendingDeliveryBounced)
def _bounced(session: Session, event: events.PendingDeliveryBounced, state: TerminalsState, at: Time) -> None:
    delivery = session.deliveries[0]
    delivery.progress = DeliveryProgress.PUSHED if event.still_out else DeliveryProgress.WAITING
    delivery.bounced = True
    if session.inbox:
        session.unnoticed = [*session.unnoticed, delivery.id][-HEARD_KEPT:]
    delivery.due = None


@_SESSION_EVENTS.on(events.PendingDeliveryTaken)
def _taken(session: Session, event: events.PendingDeliveryTaken, state: TerminalsState, at: Time) -> None:
    delivery = session.deliveries[0]
    delivery.progress = DeliveryProgress.TAKEN
    if order := delivery.order:
        heard = [*(session.heard if session.known_briefing else ()), *(each.id for each in order.letters)]
        heard += [*(each.id for each in order.words), *(each.letter.id for each in order.continued)]
        session.known_briefing = order.briefing
        session.heard = list(dict.fromkeys(reversed(heard)))[:HEARD_KEPT][::-1]
    if asked := delivery.help:
        state.enqueue(
            addresses.HELP_BROKER,
            MoveThread(HelpNews(asked.thread, asked.turn, ThreadState.RUNNING, who(session))),
        )


@_SESSION_EVENTS.on(events.PendingDeliveryEnded)
def _parcel_ended(
    session: Session, event: events.PendingDeliveryEnded, state: TerminalsState, at: Time
) -> None:
    session.deliveries = [delivery for delivery in session.deliveries if delivery.id != event.parcel]
    if event.result and session.seat:
        state.enqueue(addresses.room(session.seat.room), ops.TellResult(session.seat.member, event.result))
    if event.news:
        state.enqueue(addresses.HELP_BROKER, MoveThread(event.news))


def who(session: Session) -> Who:
    return Who(session.id, session.agent)


# Background tasks


@_SESSION_EVENTS.on(events.TaskStarted)
def _task_started(session: Session, event: events.TaskStarted, state: TerminalsState, at: Time) -> None:
    session.tasks[event.task] = RunningTask(
        event.description, event.work, event.parent, told=bool(event.parent)
    )


@_SESSION_EVENTS.on(events.TasksTold)
def _tasks_told(session: Session, event: events.TasksTold, state: TerminalsState, at: Time) -> None:
    for name, task in session.tasks.items():
        if name in event.tasks or task.parent in event.tasks:
            task.running = False
            task.told = True


@_SESSION_EVENTS.on(events.TasksListed)
def _tasks_listed(session: Session, event: events.TasksListed, state: TerminalsState, at: Time) -> None:
    for name, task in session.tasks.items():
        task.running = name in event.running
        task.told = task.told and not task.running


@_SESSION_EVENTS.on(events.WaitBegan)
def _wait_began(session: Session, event: events.WaitBegan, state: TerminalsState, at: Time) -> None:
    session.waits[event.work] = BackgroundWait(event.work, event.reply, event.round, event.help, event.due)


@_SESSION_EVENTS.on(events.WaitResumed)
def _wait_resumed(session: Session, event: events.WaitResumed, state: TerminalsState, at: Time) -> None:
    session.resumed = event.work


@_SESSION_EVENTS.on(events.WaitReplied)
def _wait_replied(session: Session, event: events.WaitReplied, state: TerminalsState, at: Time) -> None:
    session.waits[event.work].reply = event.reply


@_SESSION_EVENTS.on(events.WaitEnded)
def _wait_ended(session: Session, event: events.WaitEnded, state: TerminalsState, at: Time) -> None:
    _drop_wait(session, event.work)
    if event.result and session.seat:
        state.enqueue(
            addresses.room(session.seat.room), ops.TellBackgroundResult(session.seat.member, event.result)
        )
    if event.news:
        state.enqueue(addresses.HELP_BROKER, MoveThread(event.news))


def _forget_ended_tasks(session: Session) -> None:
    """Forget the tasks that no longer matter.

    A subagent is kept while a task of its own is, because the subagent goes on when that task ends, and then
    reports its own end a second time.
    """
    kept = {
        name
        for name, task in session.tasks.items()
        if task.running or (task.is_open and task.work in session.waits)
    }
    kept |= {session.tasks[name].parent for name in kept}
    session.tasks = {name: task for name, task in session.tasks.items() if name in kept}


def _drop_wait(session: Session, work: str) -> None:
    del session.waits[work]
    session.deliveries = [delivery for delivery in session.deliveries if delivery.follows != work]
    if session.resumed == work:
        session.resumed = ""


# Dialogs, and other needs for the owner


@_SESSION_EVENTS.on(events.AttentionChanged)
def _attention(session: Session, event: events.AttentionChanged, state: TerminalsState, at: Time) -> None:
    session.attention = Attention(event.reason, event.code, event.due) if event.reason else None


@_SESSION_EVENTS.on(events.PromptShown)
def _prompt_shown(session: Session, event: events.PromptShown, state: TerminalsState, at: Time) -> None:
    session.dialogs[event.code] = OpenDialog(event.code, event.tool, event.fingerprint, event.at)


@_SESSION_EVENTS.on(events.PromptEnded)
def _prompt_ended(session: Session, event: events.PromptEnded, state: TerminalsState, at: Time) -> None:
    del session.dialogs[event.code]
    if event.reply:
        session.verdicts = dict([*session.verdicts.items(), (event.code, event.reply)][-VERDICTS_KEPT:])
