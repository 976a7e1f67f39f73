"""Builds the status of a room, of its members and of its tasks, as people and programs see it."""

from collections.abc import Iterable

from cosd.protocol.plans import StepState
from cosd.protocol.values import Ask, MemberKind, MemberState, Outcome, Usage
from cosd.protocol.views import (
    MemberView,
    Presence,
    RoomStatus,
    TaskList,
    TaskStatus,
    TaskView,
    Time,
    WorkView,
)
from cosd.rules.asks import by_urgency
from cosd.rules.decisions import Context
from cosd.rules.lifecycle import STALE_SECONDS
from cosd.rules.names import one_line
from cosd.rules.room.core.deliveries import outages, report_batching
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.model.task import Task

FINISHED_TASKS_SHOWN = 20
TASKS_IN_A_PAGE = 200
BEGUN_WORK_SHOWN = 20
QUEUED_WORK_SHOWN = 3


def room_status(room: Room, context: Context) -> RoomStatus:
    """Return the room's status. The fields that start out empty here are filled in by the features."""
    tasks = [*list(room.finished_tasks.values())[-FINISHED_TASKS_SHOWN:], *room.tasks.values()]
    view = RoomStatus(
        room=room.name,
        members=tuple(member_view(room, member, context.now) for member in room.members.values()),
        tasks=task_views(room, tasks),
        asks=by_urgency((*room.asks.values(), *context.outside_asks)),
        cursor=room.version,
        goal=room.goal,
        paused=room.settings(context).paused,
        closed=room.closed,
        revision=room.revision,
        plan=None,
        threads=(),
        links={},
        landings=(),
        claims=(),
        caps=(),
        task_count=room.last_task,
    )
    for add in features_of(room).add_to_status:
        view = add(room, view, context)
    return view


def summary(room: Room, context: Context) -> str:
    """Describe the room in one line, for the owner's phone."""
    status = room_status(room, context)
    words = {MemberState.YOU: "needs you", MemberState.ACTIVE: "working"}
    members = [f"{m.name} {words.get(m.state, m.state_reason or 'idle')}" for m in status.members]
    line = f"{room.name}{' (paused)' if status.paused else ''}: {', '.join(members) or 'nobody is there'}"
    if status.plan:
        steps = [step.state for step in status.plan.steps if step.assignee]
        line += f"; plan {status.plan.state}, {steps.count(StepState.ACCEPTED)} of {len(steps)} accepted"
    return line


def task_list(room: Room) -> TaskList:
    tasks = task_views(room, [*room.finished_tasks.values(), *room.tasks.values()])
    return TaskList(tasks, room.hint, room.hint_new)


def task_page(room: Room, after: int) -> TaskList:
    """Return the next tasks by number, including those in the archive."""
    last = min(after + TASKS_IN_A_PAGE, room.last_task)
    tasks = task_views(room, filter(None, map(room.task, range(after + 1, last + 1))))
    return TaskList(tasks, room.hint, room.hint_new, last if last < room.last_task else None)


def task_views(room: Room, tasks: Iterable[Task]) -> tuple[TaskView, ...]:
    # An ask about a failure is left out, so that its task still shows as failed.
    waiting = {ask.task for ask in room.asks.values() if not ask.is_about_a_failure}
    waiting |= {
        m.round.task for m in room.members.values() if m.round and m.terminal.state is MemberState.YOU
    }
    waiting |= {room.messages[each].task for member in room.members.values() for each in member.suspended}
    for needing_owner in features_of(room).tasks_needing_owner:
        waiting.update(needing_owner(room))
    return tuple(
        TaskView(
            task.number,
            task.title,
            task_status(task, task.number in waiting),
            next((each.id for each in task.words if each.is_request), None),
        )
        for task in sorted(tasks, key=lambda task: task.number)
    )


def task_status(task: Task, needs_owner: bool) -> TaskStatus:
    if task.stopped:
        return TaskStatus.STOPPED
    if needs_owner:
        return TaskStatus.ATTENTION
    if task.open:
        return TaskStatus.RUNNING
    if task.failed:
        return TaskStatus.FAILED
    return TaskStatus.STOPPED if task.last_outcome is Outcome.CANCELLED else TaskStatus.DONE


def member_view(room: Room, member: Member, now: Time) -> MemberView:
    launch = member.launch
    round_ = member.round or member.interrupted
    features = features_of(room)
    waits_for = tuple(name for handler in features.waits.values() for name in handler.in_status(room, member))
    held_reports = len(report_batching.held(room, member))
    asks = by_urgency(ask for ask in room.asks.values() if _concerns(room, ask, member))
    state, reason = _state(room, member, asks, waits_for, now)
    view = MemberView(
        name=member.name,
        id=member.id,
        kind=launch.kind,
        agent=launch.agent,
        role=member.role,
        cwd=launch.cwd,
        model=launch.model,
        effort=launch.effort,
        mode=launch.mode,
        coordinator=member.id == room.coordinator,
        state=state,
        state_reason=reason,
        presence=member.presence,
        removed=member.id not in room.members,
        trouble=member.trouble,
        round=round_.id if round_ else None,
        task=round_.task if round_ else None,
        since=round_.since if round_ else member.active_at,
        queued=len(member.queue) + len(member.batched) + len(member.suspended) - held_reports,
        waits_for=waits_for,
        held_reports=held_reports,
        preset=launch.preset,
        session=launch.session,
        rounds=member.rounds,
        usage=member.used.usage if member.used.usage != Usage() else None,
        worktree=launch.worktree,
        limit=None,
        on=launch.on.address if launch.on else None,
        unreachable=member.unreachable,
        work=_work_views(room, member),
        in_force=member.in_force,
        context=member.context,
    )
    for add in features.add_to_member_view:
        view = add(room, view)
    return view


def _concerns(room: Room, ask: Ask, member: Member) -> bool:
    """Return whether the member waits for this ask. A member that works again is past its failure."""
    if failure := room.failures.get(ask.code):
        return member.id in failure.members and member.round is None
    return ask.member_id == member.id


def _work_views(room: Room, member: Member) -> tuple[WorkView, ...]:
    """Return the member's running work, then its waiting work, and then the front of its queue."""
    round_ = member.round or member.interrupted
    states = dict.fromkeys(member.waiting, "waiting")
    if round_:
        states[room.work_of(member, round_.deliveries[-1])] = "running" if member.round else "uncertain"
    shown = sorted(states, key=lambda each: states[each] == "waiting")[:BEGUN_WORK_SHOWN]
    shown += [each for each in member.queue[:QUEUED_WORK_SHOWN] if room.work_of(member, each) == each]
    return tuple(
        WorkView(
            message.id,
            message.task,
            room.name_of(message.sender),
            one_line(message.text),
            states.get(message.id, "queued"),
            member.deliveries[message.id].since,
            waits.describe(room, member, message.id),
        )
        for message in map(room.messages.__getitem__, shown)
    )


def _state(
    room: Room, member: Member, asks: tuple[Ask, ...], waits_for: tuple[str, ...], now: Time
) -> tuple[MemberState, str]:
    """Return the member's state and the reason for it. The first condition that holds decides.

    A member that cosd runs needs the owner only if an ask says so, so that the status and the inbox agree.
    """
    failure = f"its last round failed: {member.last_failure}" if member.last_failure else ""
    trouble = f"cannot run: {member.trouble}" if member.trouble else failure
    if asks:
        ask = f"{asks[0].label} {asks[0].code}"
        return MemberState.YOU, f"{ask}: {trouble}" if trouble and asks[0].topic else ask
    if member.terminal.state is not MemberState.WAIT:
        return member.terminal.state, member.terminal.reason
    if member.unreachable:
        is_stopping = member.presence is Presence.STOPPING
        return MemberState.WAIT, "unreachable, its stop is pending" if is_stopping else "unreachable"
    if member.loan:
        return MemberState.WAIT, "open in your terminal"
    if member.round:
        return MemberState.ACTIVE, "cancelling" if member.round.cancelled else outages.describe(member, now)
    if not member.suspended and (retry := outages.describe(member, now)):
        return MemberState.ACTIVE, retry
    if member.trouble or (trouble and not waits_for):
        return MemberState.WAIT, trouble
    if member.presence in (Presence.STARTING, Presence.STOPPING):
        return MemberState.ACTIVE if member.queue else MemberState.WAIT, member.presence.value
    if member.suspended:
        return MemberState.WAIT, "paused"
    for idle_reason in features_of(room).idle_reason:
        if reason := idle_reason(room, member, now):
            return MemberState.WAIT, reason
    if waits_for:
        return MemberState.WAIT, f"waits for {', '.join(waits_for)}"
    if member.presence is Presence.DOWN and member.launch.kind is MemberKind.CLIENT:
        return MemberState.WAIT, "not connected"
    if now.wall - member.active_at >= STALE_SECONDS:
        return MemberState.STALE, "quiet for a day"
    return MemberState.WAIT, "parked" if member.parked else ""
