"""These handlers apply the events of the roster, of the owner's controls and of members' bridges."""

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskClosed, AskRaised, Event
from cosd.protocol.ops.chief import Vacated
from cosd.protocol.ops.internal import LaunchMember, StopMember
from cosd.protocol.ops.sessions import Dismiss
from cosd.protocol.values import AskKind, Cause
from cosd.protocol.views import Presence, Time
from cosd.rules.lifecycle import PRESENCE
from cosd.rules.room.core.model import owner_words
from cosd.rules.room.core.model.feature import RoomEvents, everyone, its_member, nobody
from cosd.rules.room.core.model.members import CARD_WAIT, Member
from cosd.rules.room.core.model.room_state import Room

from . import queues

NEWS_KEPT = 50
TRANSIENT_MEMBERS_KEPT = 20
"""A room remembers this many removed members that were guests or terminals, or that never started.

A member with a worktree does not count among them. It stays restorable, as all other members do.
"""


EVENTS = RoomEvents()


# The roster


@EVENTS.on(events.MemberInvited, affects=its_member)
def _invited(room: Room, event: events.MemberInvited, at: Time) -> None:
    who = event.member
    member = Member(who.id, who.name, event.launch, event.role, event.instructions, event.guest, at.wall)
    member.joined_at = at.wall
    _add_to_roster(room, member)
    if event.by.id in room.members:
        member.invited_by = event.by.id


@EVENTS.on(events.MemberUpdated, affects=its_member)
def _updated(room: Room, event: events.MemberUpdated, at: Time) -> None:
    member = room.members[event.member.id]
    member.name = event.member.name
    member.launch = event.launch
    member.role = event.role
    member.instructions = event.instructions
    if event.relaunch and member.presence is not Presence.DOWN:
        member.outdated = True
    elif event.relaunch and member.trouble:  # The change may have mended what kept the member from running.
        member.wanted = True
    room.revision += 1
    room.ids = {each.name: each.id for each in room.members.values()}


@EVENTS.on(events.MemberLeaving, affects=its_member)
def _leaving(room: Room, event: events.MemberLeaving, at: Time) -> None:
    member = room.members[event.member]
    member.leaving = True
    member.loan = None
    if room.is_chiefs and not member.launch.session:
        room.enqueue(addresses.CHIEF_GUARD, Vacated(member.id, member.trouble or "it was removed"))


@EVENTS.on(events.MemberRemoved, affects=its_member)
def _removed(room: Room, event: events.MemberRemoved, at: Time) -> None:
    member = room.members.pop(event.member.id)
    member.expected_reports = {}  # A restore counts them again.
    room.former.put(member.id, member)
    del room.ids[member.name]
    room.revision += 1
    if room.coordinator == member.id:
        room.coordinator = None
    if (member.guest or member.launch.session or not member.ever_up) and not member.launch.worktree:
        room.transient.append(member.id)
        if len(room.transient) > TRANSIENT_MEMBERS_KEPT:
            room.former.take(room.transient.pop(0))


@EVENTS.on(events.MemberRestored, affects=its_member)
def _restored(room: Room, event: events.MemberRestored, at: Time) -> None:
    member = room.former.take(event.member.id)
    assert member
    room.transient = [each for each in room.transient if each != member.id]
    member.leaving = False
    member.guest = False
    member.wanted = True
    member.active_at = at.wall
    _add_to_roster(room, member)
    for message in room.messages.values():
        if message.sender.id == member.id:
            for recipient in room.recipients(message):
                queues.expect(room, message, recipient, 1)


@EVENTS.on(events.CoordinatorChanged, affects=its_member)
def _coordinator_changed(room: Room, event: events.CoordinatorChanged, at: Time) -> None:
    room.coordinator = event.member.id
    room.revision += 1


@EVENTS.on(events.MemberTold, affects=its_member)
def _told(room: Room, event: events.MemberTold, at: Time) -> None:
    member = room.members[event.member]
    member.news = [*member.news, event.text][-NEWS_KEPT:]


def _add_to_roster(room: Room, member: Member) -> None:
    room.members[member.id] = member
    room.ids[member.name] = member.id
    room.revision += 1
    room.closed = False


# The owner's controls


@EVENTS.on(events.SettingsChanged, affects=everyone)
def _settings_changed(room: Room, event: events.SettingsChanged, at: Time) -> None:
    room.overrides = {
        key: value for key, value in (room.overrides | event.changes).items() if value is not None
    }


@EVENTS.on(events.GoalSet, affects=nobody)
def _goal_set(room: Room, event: events.GoalSet, at: Time) -> None:
    room.goal = event.text


@EVENTS.on(events.RoomClosed, affects=nobody)
def _closed(room: Room, event: events.RoomClosed, at: Time) -> None:
    room.closed = True


@EVENTS.on(events.TaskHinted, affects=nobody)
def _hinted(room: Room, event: events.TaskHinted, at: Time) -> None:
    room.hint = event.task
    room.hint_new = event.new


@EVENTS.on(events.TaskStopped, affects=everyone)
def _task_stopped(room: Room, event: events.TaskStopped, at: Time) -> None:
    if task := room.recall_task(event.task):
        task.stopped = True


@EVENTS.on(events.MessageEdited, affects=nobody)
def _edited(room: Room, event: events.MessageEdited, at: Time) -> None:
    room.edited.put(event.message, event.replacement)
    task = room.tasks[room.messages[event.replacement].task]
    owner_words.replace_edited(task, event)
    task.clear_failures(event.cleared_failures)


@EVENTS.on(events.Advised, affects=nobody)
def _advised(room: Room, event: events.Advised, at: Time) -> None:
    """The event is only a record for the log, and changes nothing."""


def ask_changed(room: Room, event: Event) -> None:
    """Update what the room keeps beside an ask, just before the ask is added to the state or removed.

    An open question card keeps its task open, and makes the delivery for which it was asked wait.
    """
    if isinstance(event, AskRaised) and event.ask.kind is AskKind.QUESTION and event.ask.task:
        member = room.members[event.ask.member_id]
        round_ = member.round or member.last_round
        room.card_hops[event.ask.code] = round_.hop if round_ else 1
        room.retain_task(event.ask.task, event.ask.questions[0].text)
        room.begin_wait(member, CARD_WAIT, event.ask.code, event.ask.task)
    elif isinstance(event, AskClosed) and event.code in room.card_hops:
        del room.card_hops[event.code]
        room.release_task(room.asks[event.code].task or 0)
        room.end_wait(room.asks[event.code].member_id, CARD_WAIT, event.code)
    elif isinstance(event, AskRaised) and event.ask.kind is AskKind.HELD_MESSAGE:
        room.held_asks.setdefault(event.ask.subject, []).append(event.ask.code)
    elif isinstance(event, AskClosed):
        room.failures.pop(event.code, None)
        subject = room.asks[event.code].subject
        if others := [code for code in room.held_asks.pop(subject, ()) if code != event.code]:
            room.held_asks[subject] = others


# Bridges


@EVENTS.on(events.LaunchOrdered, affects=its_member)
def _launch_ordered(room: Room, event: events.LaunchOrdered, at: Time) -> None:
    member = room.members[event.member]
    member.presence = PRESENCE.after(member.presence, "launch")
    member.epoch = event.epoch
    member.wanted = False
    member.trouble = ""
    if not member.launch.session:
        room.enqueue(addresses.member(member.id), LaunchMember(room.name, member.epoch, member.launch))


@EVENTS.on(events.StopOrdered, affects=its_member, changes_orders=True)
def _stop_ordered(room: Room, event: events.StopOrdered, at: Time) -> None:
    member = room.members[event.member]
    member.presence = PRESENCE.after(member.presence, "stop")
    if member.round:
        member.round.cancel_due = None
    if member.launch.session:
        room.enqueue(addresses.TERMINALS, Dismiss(member.launch.session, member.id, room.name))
    else:
        room.enqueue(addresses.member(member.id), StopMember(member.epoch))


@EVENTS.on(events.BridgeAttached, affects=its_member, changes_orders=True)
def _attached(room: Room, event: events.BridgeAttached, at: Time) -> None:
    member = room.members[event.member]
    if member.presence is Presence.STARTING:
        member.idle_since = at.awake
    member.presence = PRESENCE.after(member.presence, "attach")
    member.run = event.run
    member.steering = event.steering
    member.takes_files = event.files
    member.ever_up = True


@EVENTS.on(events.BridgeEnded, affects=its_member)
def _bridge_ended(room: Room, event: events.BridgeEnded, at: Time) -> None:
    member = room.members[event.member.id]
    member.presence = PRESENCE.after(member.presence, "end")
    if event.cause in (Cause.FAILED, Cause.EXHAUSTED):
        member.trouble = event.detail
    else:
        member.wanted = member.outdated or event.cause is Cause.CRASHED or not member.ever_up
    member.outdated = member.parked = member.unreachable = False
