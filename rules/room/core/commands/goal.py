"""Decides the commands about a room as a whole: setting its goal, changing its coordinator, closing it."""

from collections.abc import Callable

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.control import ChangeCoordinator, CloseRoom, SetGoal
from cosd.protocol.values import MemberKind
from cosd.protocol.views import Presence, RoomStatus
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.names import check_length
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import orders, status

from . import roster, tasks, tool_lists

TASKS_HANDED_OVER = 20

DeferredStatus = Callable[[], RoomStatus]
"""Builds the status once all that follows from the command has been applied."""


def set_goal(room: Room, op: SetGoal, context: Context) -> Decision[DeferredStatus]:
    yield events.GoalSet(" ".join(check_length(op.text, limits.GOAL_CHARS, "The goal").split()))
    return lambda: status.room_status(room, context)


def change_coordinator(room: Room, op: ChangeCoordinator, context: Context) -> Decision[DeferredStatus]:
    """Hand the room over, provided that the roster is as the owner saw it and neither member is busy."""
    new = room.member(op.member)
    old = room.members.get(room.coordinator or "")
    if op.revision != room.revision:
        raise CosdError(
            Code.STALE,
            f"The roster has changed: its revision is now {room.revision}. Look at `cos status` again.",
        )
    if new is not old:
        problem = _why_not_ready(new) or _why_busy(new)
        if old and not problem:
            problem = _why_busy(old)
        if problem:
            raise CosdError(Code.CONFLICT, f"The coordinator was not changed: {problem}.")
        yield events.CoordinatorChanged(new.who)
        yield events.MemberTold(new.id, _hand_off_text(room, old))
        yield from tool_lists.refresh(new)
        # If a relaunch would cost the old coordinator something, it keeps listing tools that it may not use.
        if old and not any(forbids(room, old) for forbids in features_of(room).forbids_relaunch):
            yield from tool_lists.refresh(old)
    return lambda: status.room_status(room, context)


def close(room: Room, op: CloseRoom, context: Context) -> Decision[DeferredStatus]:
    """Stop every open task, and remove every member."""
    yield from tasks.stop_tasks(room, dict.fromkeys(room.tasks, "The owner closed the room."), context)
    for member in list(room.members.values()):
        yield from roster.begin_leaving(room, member, context)
    yield events.RoomClosed()
    return lambda: status.room_status(room, context)


def _why_not_ready(member: Member) -> str:
    """Say why the member cannot become the coordinator, or return an empty string.

    A member that is merely not running is ready, because its next message starts it.
    """
    if member.guest or member.leaving:
        return f"{member.name} is about to leave"
    starts_on_demand = member.presence is Presence.DOWN and member.launch.kind is not MemberKind.CLIENT
    if member.trouble or not (member.presence is Presence.UP or starts_on_demand):
        return f"{member.name} is not ready. `cos status` says why"
    return ""


def _why_busy(member: Member) -> str:
    """Say that the member is busy, or return an empty string. Waiting deliveries survive a hand-over."""
    if any(each.state is not DeliveryState.WAITING for each in member.deliveries.values()):
        return f"{member.name} has work in hand. Wait for it, or cancel it"
    return ""


def _hand_off_text(room: Room, old: Member | None) -> str:
    open_tasks = [f"{task.number}: {task.title}" for task in room.tasks.values()]
    listed = open_tasks[:TASKS_HANDED_OVER]
    if len(open_tasks) > TASKS_HANDED_OVER:
        listed.append(f"and {len(open_tasks) - TASKS_HANDED_OVER} more")
    return "\n".join(
        [
            f"Hand-off: the owner has made you the coordinator{f', in place of {old.name}' if old else ''}.",
            f"Goal: {room.goal or 'none'}",
            orders.headline(room) or "No plan is under way.",
            f"Open tasks: {'; '.join(listed) or 'none'}.",
            "room_read shows the plan and the latest replies, and pages back through the rest.",
        ]
    )
