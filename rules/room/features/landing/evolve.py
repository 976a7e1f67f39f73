"""How events change a room's landings."""

from cosd.protocol import addresses
from cosd.protocol.events.room import RoundEnded
from cosd.protocol.fleet import LandingState
from cosd.protocol.ops.internal import AbortCheck, InspectWorktree, RunLanding
from cosd.protocol.values import Outcome
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.lifecycle import LANDING
from cosd.rules.room.core.model.feature import RoomEvents, everyone, nobody
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review.events import CommentResolved

from .events import (
    LandingAbortRequested,
    LandingBegan,
    LandingHeld,
    LandingMoved,
    LandingOverridden,
    LandingRecheckBegan,
    LandingRechecked,
    LandingRequested,
    LandingRunHalted,
)
from .state import LANDING_WAIT, Landing, LandingQueue

LANDINGS_KEPT = 50

EVENTS = RoomEvents()
OBSERVERS = EventHandlers[Room]()

_OUTCOMES = {LandingState.RETURNED: Outcome.FAILED, LandingState.CANCELLED: Outcome.CANCELLED}


@EVENTS.on(LandingRequested, affects=nobody)
def _landing_requested(room: Room, event: LandingRequested, at: Time) -> None:
    landings = LandingQueue.of(room)
    landings.begun += 1
    landings.open[event.id] = Landing(
        event.id, event.author, event.worktree, event.by, event.task, event.hop, event.allowed, event.step
    )
    landings.open[event.id].approved = event.commit
    room.retain_task(event.task, f"Land {event.worktree.branch}")
    if event.awaited:
        room.begin_wait(room.members[event.by.id], LANDING_WAIT, event.id, event.task)


@EVENTS.on(LandingMoved, affects=everyone)
def _landing_moved(room: Room, event: LandingMoved, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    finding = event.finding
    if landing.state is LandingState.INSPECTING:
        landing.commits = finding.text
    is_blocked = finding.state is LandingState.BLOCKED
    landing.needs_inspection = is_blocked and landing.state is LandingState.INSPECTING
    landing.state = LANDING.after(landing.state, finding.state)
    landing.text = finding.text or landing.text
    landing.commit = finding.commit or landing.commit
    landing.files = finding.files
    landing.held_by = ()
    landing.is_halting = False
    if landing.state is LandingState.QUEUED:
        landing.approved = landing.commit
    if landing.state is LandingState.INSPECTING:
        landing.author_has_worked = False
        inspection = InspectWorktree(landing.id, landing.worktree, event.environment_of)
        room.enqueue(addresses.EFFECTS, inspection, lane=landing.id)
    elif not landing.is_open:
        _close(room, landing)


def _close(room: Room, landing: Landing) -> None:
    landings = LandingQueue.of(room)
    del landings.open[landing.id]
    landings.past = [*landings.past, landing][-LANDINGS_KEPT:]
    if not landing.step:  # A plan decides the outcome of its own task.
        room.tasks[landing.task].record(landing.worktree.path, _OUTCOMES.get(landing.state, Outcome.DONE))
    room.release_task(landing.task)
    room.end_wait(landing.by.id, LANDING_WAIT, landing.id)


@EVENTS.on(LandingBegan, affects=nobody)
def _landing_began(room: Room, event: LandingBegan, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    landing.state = LANDING.after(landing.state, "running")
    landing.run_key = f"{room.prefix}{room.version}"
    run = RunLanding(
        landing=landing.id,
        key=landing.run_key,
        member=landing.author.id,
        worktree=landing.worktree,
        commit=landing.commit,
        setup=event.setup,
        check=event.check,
        minutes=event.minutes,
        each_commit=event.each_commit,
        files=event.files,
    )
    room.enqueue(addresses.EFFECTS, run, lane=landing.id)


@EVENTS.on(LandingAbortRequested, affects=nobody)
def _abort_requested(room: Room, event: LandingAbortRequested, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    landing.cancel_reason = event.reason
    if landing.pull:
        return
    is_inspected = landing.state is LandingState.INSPECTING
    key = InspectWorktree(landing.id, landing.worktree).key if is_inspected else landing.run_key
    room.enqueue(addresses.EFFECTS, AbortCheck(key))


@EVENTS.on(LandingHeld, affects=nobody)
def _landing_held(room: Room, event: LandingHeld, at: Time) -> None:
    LandingQueue.of(room).open[event.id].held_by = event.comments


@EVENTS.on(LandingRecheckBegan, affects=nobody)
def _recheck_began(room: Room, event: LandingRecheckBegan, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    landing.is_rechecking = True
    landing.author_has_worked = False
    inspection = InspectWorktree(landing.id, landing.worktree, landing.author.id)
    room.enqueue(addresses.EFFECTS, inspection, lane=landing.id)


@EVENTS.on(LandingRechecked, affects=nobody)
def _rechecked(room: Room, event: LandingRechecked, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    landing.is_rechecking = False
    if event.commit:
        landing.commit, landing.commits = event.commit, event.commits


@EVENTS.on(LandingOverridden, affects=nobody)
def _landing_overridden(room: Room, event: LandingOverridden, at: Time) -> None:
    LandingQueue.of(room).open[event.id].overridden += event.comments


@EVENTS.on(LandingRunHalted, affects=nobody)
def _run_halted(room: Room, event: LandingRunHalted, at: Time) -> None:
    landing = LandingQueue.of(room).open[event.id]
    landing.is_halting = True
    room.enqueue(addresses.EFFECTS, AbortCheck(landing.run_key))


@OBSERVERS.on(CommentResolved)
def _comment_resolved(room: Room, event: CommentResolved, at: Time) -> None:
    resolver = room.members.get(event.by.id)
    for landing in LandingQueue.of(room).open.values():
        if event.id in landing.held_by:
            landing.resolving_member = resolver.id if resolver and resolver.round else ""


@OBSERVERS.on(RoundEnded)
def _round_ended(room: Room, event: RoundEnded, at: Time) -> None:
    for landing in LandingQueue.of(room).open.values():
        if landing.author.id == event.member.id:
            landing.author_has_worked = True
        if landing.resolving_member == event.member.id:
            landing.resolving_member = ""
