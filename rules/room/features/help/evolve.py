"""How the events of help threads change a room."""

from msgspec.structs import replace

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.ops.internal import MoveThread, OpenThread, SnoozeThread, WithdrawThread
from cosd.protocol.threads import HelpNews, ThreadState
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.names import one_line
from cosd.rules.room.core.model.feature import RoomEvents, everyone, nobody
from cosd.rules.room.core.model.room_state import Room

from .events import (
    HelpAnswered,
    HelpDelivered,
    HelperAllowed,
    HelpHeld,
    HelpNewsReceived,
    HelpRequested,
    HelpSent,
    HelpSnoozed,
    HelpWithdrawn,
)
from .state import HELP_WAIT, HelpState, HelpThread, IncomingRequest, reply_counts

ENDED_THREADS_KEPT = 100

EVENTS = RoomEvents()
OBSERVERS = EventHandlers[Room]()


@EVENTS.on(HelpRequested, affects=nobody)
def _help_requested(room: Room, event: HelpRequested, at: Time) -> None:
    state, request = HelpState.of(room), event.request
    title = one_line(request.text)
    # Inserting the thread again keeps the threads in the order of their latest request.
    thread = state.threads.pop(request.thread, None) or HelpThread(request.thread, request.to, title)
    state.threads[thread.id] = thread
    if request.turn == 1:
        state.threads_begun += 1
    thread.asker = request.asker.id
    thread.task = event.task
    thread.turn = request.turn
    thread.hop = request.hop
    thread.since = at.wall
    thread.waiting = True
    thread.unsent = request
    thread.sends = event.sends
    thread.session = event.outsider

    asker = room.members[thread.asker]
    room.retain_task(event.task, title)
    asker.count_send()
    room.begin_wait(asker, HELP_WAIT, thread.id, event.task)
    _forget_old_threads(state)


def _forget_old_threads(state: HelpState) -> None:
    ended = [thread.id for thread in state.threads.values() if not thread.is_open]
    for thread_id in ended[:-ENDED_THREADS_KEPT]:
        del state.threads[thread_id]


@EVENTS.on(HelperAllowed, affects=nobody)
def _helper_allowed(room: Room, event: HelperAllowed, at: Time) -> None:
    HelpState.of(room).allowed_targets[event.room] = None


@EVENTS.on(HelpHeld, affects=nobody)
def _help_held(room: Room, event: HelpHeld, at: Time) -> None:
    HelpState.of(room).threads[event.thread].hold = event.hold


@EVENTS.on(HelpSent, affects=nobody)
def _help_sent(room: Room, event: HelpSent, at: Time) -> None:
    state = HelpState.of(room)
    thread = state.threads[event.thread]
    assert thread.unsent
    room.enqueue(addresses.HELP_BROKER, OpenThread(replace(thread.unsent, hop=event.hop)))
    state.allowed_targets[thread.to] = None
    thread.state = ThreadState.QUEUED
    thread.hop = event.hop
    thread.unsent = thread.hold = None


@EVENTS.on(HelpNewsReceived, affects=nobody)
def _news_received(room: Room, event: HelpNewsReceived, at: Time) -> None:
    state, news = HelpState.of(room), event.news
    thread = state.threads[news.thread]
    thread.state = news.state
    if news.helper:
        thread.helper = news.helper.name
    if thread.session and news.state is ThreadState.REPLIED:
        counts = reply_counts(room)
        counts.put(thread.session.id, (counts.get(thread.session.id) or 0) + 1)
    if news.state is not ThreadState.RUNNING:
        _stop_waiting(room, thread)


@EVENTS.on(HelpSnoozed, affects=nobody)
def _help_snoozed(room: Room, event: HelpSnoozed, at: Time) -> None:
    room.enqueue(addresses.HELP_BROKER, SnoozeThread(event.thread))


@EVENTS.on(HelpWithdrawn, affects=everyone)
def _help_withdrawn(room: Room, event: HelpWithdrawn, at: Time) -> None:
    thread = HelpState.of(room).threads[event.thread]
    _stop_waiting(room, thread)
    if thread.state is None:  # The broker has never seen this thread.
        del HelpState.of(room).threads[thread.id]
    else:
        thread.state = ThreadState.FAILED
        thread.unsent = thread.hold = None
        room.enqueue(addresses.HELP_BROKER, WithdrawThread(thread.id))


def _stop_waiting(room: Room, thread: HelpThread) -> None:
    if thread.waiting:
        thread.waiting = False
        room.release_task(thread.task)
        room.end_wait(thread.asker, HELP_WAIT, thread.id)


@EVENTS.on(HelpDelivered, affects=nobody)
def _help_delivered(room: Room, event: HelpDelivered, at: Time) -> None:
    HelpState.of(room).helping[event.thread] = IncomingRequest(event.message, event.turn)


@EVENTS.on(HelpAnswered, affects=nobody)
def _help_answered(room: Room, event: HelpAnswered, at: Time) -> None:
    del HelpState.of(room).helping[event.news.thread]
    room.enqueue(addresses.HELP_BROKER, MoveThread(event.news))


@OBSERVERS.on(events.RoundStarted)
def _round_started(room: Room, event: events.RoundStarted, at: Time) -> None:
    """Tell the broker that the helper has begun to work on a request."""
    state, member = HelpState.of(room), room.members[event.member]
    for message_id in event.messages:
        message = room.messages[message_id]
        if helping := state.request_in(message):
            news = HelpNews(message.about, helping.turn, ThreadState.RUNNING, member.who, message.task)
            room.enqueue(addresses.HELP_BROKER, MoveThread(news))
