"""How usage and caps appear in `cos usage`, `cos status` and `cos log`."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from cosd.protocol.fleet import Cap, CapView, Spending, Tally, TaskUsage
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.ops.sessions import GetSpent
from cosd.protocol.values import COSD, OWNER
from cosd.protocol.views import RoomStatus, Time
from cosd.rules.amounts import in_words
from cosd.rules.decisions import Context
from cosd.rules.dispatch import DeferredRead
from cosd.rules.room.core.model.feature import ReadSource, RoomReads, TimelineLine, TimelineLines, event_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.origins import check_task
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import digest
from cosd.rules.room.core.views.usage import latest_rounds
from cosd.rules.stream import Record

from . import periods, spending
from .events import CapReached, CapSet
from .state import WHOLE_ROOM, BudgetCaps

READS = RoomReads()
TIMELINE = TimelineLines()


def cap_view(room: Room, scope: int, now: Time) -> CapView:
    capped = BudgetCaps.of(room).by_scope.get(scope)
    cap = capped.cap if capped else Cap()
    is_reached = bool(capped and capped.reached)
    unmeasured = {
        measure: spending.unmeasured(room, measure) for measure in ("usd", "tokens") if getattr(cap, measure)
    }
    return CapView(scope or None, cap, spending.used(room, scope, now), is_reached, unmeasured)


def _cap_views(room: Room, now: Time) -> tuple[CapView, ...]:
    return tuple(cap_view(room, scope, now) for scope in BudgetCaps.of(room).by_scope)


def _usage_from_state(room: Room, only_task: int | None, now: Time) -> Spending:
    """Return the room's usage without the list of its rounds, which only the journal has."""
    members: dict[str, Tally] = {}
    former = (member for member in room.former.values() if member.used.rounds)
    for member in chain(room.members.values(), former):
        used = member.used
        if member.round:
            used += spending.used_so_far(member.round, now)
        members[member.name] = members.get(member.name, Tally()) + used
    known = sorted((*room.finished_tasks.values(), *room.tasks.values()), key=lambda task: task.number)
    if only_task and (named := room.task(only_task)):
        known = [named]
    tasks = tuple(TaskUsage(task.number, task.title, spending.used(room, task.number, now)) for task in known)
    return Spending(
        room.name, spending.used(room, WHOLE_ROOM, now), members, tasks, (), _cap_views(room, now)
    )


def add_to_status(room: Room, status: RoomStatus, context: Context) -> RoomStatus:
    return replace(status, caps=_cap_views(room, context.now))


def idle_reason(room: Room, member: Member, now: Time) -> str:
    reached = {scope for scope, capped in BudgetCaps.of(room).by_scope.items() if capped.reached}
    if reached and any(reached & {WHOLE_ROOM, room.messages[each].task} for each in member.queue):
        return "held by a cap"
    return ""


def tasks_needing_owner(room: Room) -> Iterable[int]:
    """Return every open task if the room's own cap is reached, since that cap's ask names no task."""
    capped = BudgetCaps.of(room).by_scope.get(WHOLE_ROOM)
    return room.tasks if capped and capped.reached else ()


@READS.on(GetUsage)
def _get_usage(room: Room, op: GetUsage, source: ReadSource) -> DeferredRead[Spending]:
    check_task(room, op.task or 0)
    used = _usage_from_state(room, op.task, source.context.now)
    end = room.version
    recent = source.journal.between(max(end - digest.SCAN_LIMIT, 1), end, backwards=True)
    return DeferredRead(
        lambda: replace(used, rounds=latest_rounds(recent, min(op.rounds, used.total.rounds)))
    )


@READS.on(GetSpent)
def _get_spent(room: Room, op: GetSpent, source: ReadSource) -> DeferredRead[Spending]:
    running = periods.used_by_running_rounds(room, op.period, source.context.now)
    # The filter on the stored text saves decoding most other events.
    rounds = source.journal.containing("Round", last=room.version, backwards=True)
    return DeferredRead(lambda: periods.of_room(room.name, running, op.period, rounds), is_slow=True)


@TIMELINE.on(CapSet)
def _show_cap_set(record: Record, event: CapSet) -> TimelineLine:
    what = f"task {event.task}" if event.task else "the room"
    if event.cap:
        return event_line(OWNER, f"capped {what} at {in_words(event.cap)}")
    return event_line(OWNER, f"lifted the cap on {what}")


@TIMELINE.on(CapReached)
def _show_cap_reached(record: Record, event: CapReached) -> TimelineLine:
    return event_line(COSD, f"reached a cap. {event.text}")
