"""The watchdog, which looks after the members whose processes cosd runs.

It does two things:

- While a round runs, it samples the member's processes. If they show no activity for `stuck_minutes`,
  it asks the owner what to do.
- When an ACP member has been idle for `park_minutes`, it parks the member. The bridge then ends the
  agent's process, and starts another for the next round.

Rules do no I/O, so a sample takes a round trip. `SampleRequested` puts `SampleActivity` into the outbox,
the Effects actor reads the processes, and `_record_sample` gets the result.

The room has one timer for all members, and a timer that is set only moves to an earlier time. So a busy
room does not store a new timer with each round. When the timer fires, every member is checked.

The module has the layout that any small feature follows: state, events, the handlers that apply the events,
the decisions that yield them, and the declaration.
"""

from collections.abc import Iterable

from msgspec import Struct

from cosd.protocol import addresses
from cosd.protocol.errors import CosdError
from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.fleet import ActivitySample
from cosd.protocol.ops.internal import SampleActivity
from cosd.protocol.values import Ask, AskKind, MemberKind
from cosd.protocol.views import Presence, Time
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import EventHandlers
from cosd.rules.room.core.deliveries import rounds
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.feature import (
    AskHandler,
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    RoomResponses,
    its_member,
)
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines

from .claims.state import ClaimTable

SAMPLES_PER_PERIOD = 2
"""A running round is sampled this many times in each period of `stuck_minutes`."""

BUSY_CPU_SHARE = 0.05
"""Processes that use more than this share of one core are busy. Waiting for a model takes less."""

STUCK_OPTIONS = {
    "continue": "interrupt it, and have it go on",
    "cancel": "cancel the round",
    "wait": "leave it, and ask again after as long",
}


EVENTS = RoomEvents()
OBSERVERS = EventHandlers[Room]()
RESPONSES = RoomResponses()


# State. All times are awake times, so that a round does not count as stuck because the machine slept.


class RoundActivity(Struct):
    """What the watchdog knows of one running round."""

    sampled_at: float
    """The time at which the latest sample was requested."""
    quiet_since: float
    """The time of the latest sample that did not count as quiet."""
    sample: ActivitySample | None = None
    awaits_sample: bool = False


class WatchdogState(FeatureState):
    timer: float | None = None
    """The time at which every member is checked next."""
    rounds: dict[str, RoundActivity] = {}
    """The activity of each running round that has been sampled, by the id of its member."""


# Events. The journal stores their tags and field names, so those stay when a class is renamed.


class WatchdogTimerSet(Event, frozen=True, tag="WatchTimed"):
    due: float | None
    """This is None when the timer has fired."""


class SampleRequested(Event, frozen=True, tag="PulseSought"):
    member: str


class SampleRecorded(Event, frozen=True, tag="PulseTaken"):
    member: str
    pulse: ActivitySample | None
    """The sample, or None if the processes could not be read."""
    quiet: bool
    """The member has shown no activity since the previous sample, and does not wait for an approval."""


class MemberParked(Event, frozen=True, tag="MemberParked"):
    member: str


# Applying events. Only these handlers change the state, and they also run when the journal is replayed.


def _everyone_if_fired(room: Room, event: WatchdogTimerSet) -> Iterable[str]:
    return room.members if event.due is None else ()


@EVENTS.on(WatchdogTimerSet, affects=_everyone_if_fired)
def _timer_set(room: Room, event: WatchdogTimerSet, at: Time) -> None:
    WatchdogState.of(room).timer = event.due


@EVENTS.on(SampleRequested, affects=its_member)
def _sample_requested(room: Room, event: SampleRequested, at: Time) -> None:
    member = room.members[event.member]
    assert member.round
    activity = WatchdogState.of(room).rounds.setdefault(member.id, RoundActivity(at.awake, at.awake))
    activity.sampled_at = at.awake
    activity.awaits_sample = True
    request = SampleActivity(member.id, member.epoch, member.round.id, member.launch.on)
    room.enqueue(addresses.EFFECTS, request, lane=member.id)


@EVENTS.on(SampleRecorded, affects=its_member)
def _sample_recorded(room: Room, event: SampleRecorded, at: Time) -> None:
    activity = WatchdogState.of(room).rounds[event.member]
    activity.sample = event.pulse
    activity.awaits_sample = False
    if not event.quiet:
        activity.quiet_since = activity.sampled_at


@EVENTS.on(MemberParked, affects=its_member, changes_orders=True)
def _member_parked(room: Room, event: MemberParked, at: Time) -> None:
    room.members[event.member].parked = True


@OBSERVERS.on(events.RoundEnded)
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    WatchdogState.of(room).rounds.pop(event.member.id, None)


@OBSERVERS.on(events.RoundInterrupted)
def _round_interrupted(room: Room, event: events.RoundInterrupted, at: Time) -> None:
    WatchdogState.of(room).rounds.pop(event.member.id, None)


# Decisions. Each event is applied as it is yielded, so the lines after a `yield` see the new state.


def _deadlines(room: Room) -> Deadlines:
    return Deadlines(awake=WatchdogState.of(room).timer)


def _fire_timer(room: Room, context: Context) -> Decision[None]:
    """Clear a timer that is due. That event affects everyone, so `_check_member` runs for each member."""
    timer = WatchdogState.of(room).timer
    if timer is not None and timer <= context.now.awake:
        yield WatchdogTimerSet(None)


def _check_member(room: Room, member: Member, context: Context) -> Decision[None]:
    """Sample or park the member if that is due, and otherwise see that the timer fires in time."""
    if not member.is_launched or member.presence is not Presence.UP:
        return
    due = _sample_due(room, member, context) if member.round else _parking_due(room, member, context)
    if due is None:
        return
    if due > context.now.awake:
        timer = WatchdogState.of(room).timer
        if timer is None or due < timer:
            yield WatchdogTimerSet(due)
    elif member.round:
        yield SampleRequested(member.id)
    else:
        yield MemberParked(member.id)


def _sample_due(room: Room, member: Member, context: Context) -> float | None:
    """Return when to sample the member's running round, or None if no sample is to be requested."""
    assert member.round
    stuck_minutes = room.settings(context).stuck_minutes
    activity = WatchdogState.of(room).rounds.get(member.id)
    if not stuck_minutes or (activity and activity.awaits_sample):
        return None
    since = activity.sampled_at if activity else member.round.began
    return since + stuck_minutes * 60 / SAMPLES_PER_PERIOD


def _parking_due(room: Room, member: Member, context: Context) -> float | None:
    """Return when to park an idle member, or None if the member is not to be parked."""
    park_minutes = room.settings(context).park_minutes
    if not park_minutes or member.launch.kind is not MemberKind.ACP or member.parked:
        return None
    if any(claim.is_held for claim in ClaimTable.of(room).of_member(member)):
        return None  # A claim lasts only as long as its holder's process.
    return member.idle_since + park_minutes * 60


@RESPONSES.on(SampleActivity)
def _record_sample(
    room: Room, op: SampleActivity, result: ActivitySample | CosdError | None, context: Context
) -> Decision[None]:
    """Compare a sample with the previous one, and raise or close the ask about a stuck round."""
    member = room.members.get(op.member)
    activity = WatchdogState.of(room).rounds.get(op.member)
    if not (member and member.round and member.round.id == op.round and activity):
        return  # The round ended while the sample was being taken.
    previous = activity.sample
    sample = result if isinstance(result, ActivitySample) else None
    if previous and sample and _is_quiet(previous, sample) and not _has_ask(room, member, AskKind.APPROVAL):
        yield SampleRecorded(member.id, sample, quiet=True)
        yield from _ask_if_stuck(room, member, previous, sample, context)
    else:
        yield SampleRecorded(member.id, sample, quiet=False)
        yield from asking.retire_asks(room, asking.of(member, AskKind.STUCK), "it is working again")


def _is_quiet(before: ActivitySample, after: ActivitySample) -> bool:
    """Return whether there was no output, no change of processes and little CPU time between two samples."""
    if before.output != after.output or before.pids != after.pids:
        return False
    return after.cpu_seconds - before.cpu_seconds <= BUSY_CPU_SHARE * (after.at - before.at)


def _has_ask(room: Room, member: Member, kind: AskKind) -> bool:
    return any(map(asking.of(member, kind), room.asks.values()))


def _ask_if_stuck(
    room: Room, member: Member, previous: ActivitySample, sample: ActivitySample, context: Context
) -> Decision[None]:
    round_ = member.round
    assert round_
    activity = WatchdogState.of(room).rounds[member.id]
    quiet_minutes = round((activity.sampled_at - activity.quiet_since) / 60, 3)
    is_stuck = 0 < room.settings(context).stuck_minutes <= quiet_minutes
    if not is_stuck or round_.cancelled or _has_ask(room, member, AskKind.STUCK):
        return
    pids = ", ".join(map(str, sample.pids[:12]))
    cpu_seconds = sample.cpu_seconds - previous.cpu_seconds
    text = (
        f"{member.name} looks stuck. For {quiet_minutes:.0f} min it has written nothing, and started no "
        f"process. Between the last two looks its processes (pids {pids}) used {cpu_seconds:.1f} s of CPU."
    )
    yield asking.raise_ask(
        room, context, AskKind.STUCK, member.who, text, STUCK_OPTIONS, subject=round_.id, task=round_.task
    )


def _answer_stuck(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    """Carry out the owner's choice among `STUCK_OPTIONS`."""
    member = room.members[ask.member_id]
    ending = {"continue": "continued", "cancel": "cancelled", "wait": "left"}[choice.option]
    yield asking.answered(ask, choice, ending)
    if choice.option == "wait":
        # Recording the latest sample again, as not quiet, restarts the period.
        yield SampleRecorded(member.id, WatchdogState.of(room).rounds[member.id].sample, quiet=False)
    elif choice.option == "continue":
        yield from rounds.begin_cancel(room, member, context, requeue=True)
        yield events.MemberTold(member.id, "Your round was interrupted, since it had shown no sign of life.")
    else:
        yield from rounds.begin_cancel(room, member, context, requeue=False)
    return ending


# The declaration, which `registry.py` lists.


FEATURE = Feature(
    name="watchdog",
    state=WatchdogState,
    events=EVENTS,
    commands=RoomCommands(),
    reads=None,
    responses=RESPONSES,
    timeline=None,
    asks=(AskHandler(kinds=(AskKind.STUCK,), answer=_answer_stuck, ends_with_round=True),),
    waits=(),
    deadlines=_deadlines,
    advance=None,
    on_task_stopped=None,  # The watchdog keeps nothing beyond a round, and the observers see each round end.
    on_member_leaving=None,
    observers=OBSERVERS,
    on_tick=_fire_timer,
    after_member_step=_check_member,
)
