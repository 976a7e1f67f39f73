"""With these operations the owner controls a room: its settings, pauses, tasks, goal and coordinator."""

from typing import Annotated, Any, ClassVar

from cosd.protocol.operation import Count, Number, Operation, Role, doc, operation
from cosd.protocol.values import Settings
from cosd.protocol.views import Paused, Receipt, Released, RoomStatus, TaskList, TaskView, Withdrawn

from .roster import MemberName

MessageId = Annotated[str, doc("Its id, as m12.")]


@operation("room.settings", Role.OWNER, Role.MEMBER, read=True)
class GetSettings(Operation[Settings], frozen=True):
    """Return the settings that apply in this room."""


@operation("room.set", Role.OWNER)
class ChangeSettings(Operation[Settings], frozen=True):
    """Change the room's settings. If any value is invalid, nothing is changed."""

    changes: Annotated[
        dict[str, Any], doc("This maps each key to its new value, or to null for its default.")
    ]


@operation("room.pause", Role.OWNER, essential=True)
class Pause(Operation[Paused], frozen=True):
    """Pause the room: hold the messages that agents cause, including those already queued."""

    now: Annotated[bool, doc("Interrupt the running rounds too.")] = False


@operation("room.resume", Role.OWNER, consent=True)
class Resume(Operation[Paused], frozen=True):
    """Resume the room: continue interrupted rounds, and check the held messages again in order."""


@operation("room.release", Role.OWNER)
class Release(Operation[Released], frozen=True):
    """Deliver batched reports now, without waiting for the remaining reports."""

    member: Annotated[str | None, doc("Deliver only the reports for this member.")] = None


@operation("room.tasks", Role.OWNER, Role.MEMBER, read=True)
class GetTasks(Operation[TaskList], frozen=True):
    """List the open tasks and the last 100 that finished, or else one page of all tasks."""

    after: Annotated[
        Count | None,
        doc("List the next 200 tasks of any age after this number. Begin with 0."),
    ] = None


@operation("room.hint", Role.OWNER)
class Hint(Operation[TaskList], frozen=True):
    """File the owner's next message under this task, unless the message names another task."""

    task: Annotated[Number | None, doc("Pass null to clear the hint.")]
    new: Annotated[bool, doc("With a null `task`, make the next message start a new task.")] = False


@operation("room.stop_task", Role.OWNER, essential=True)
class StopTask(Operation[TaskView], frozen=True):
    """Cancel a task's deliveries, asks, help threads and plan. No member is woken."""

    task: Number


@operation("room.edit", Role.OWNER)
class Edit(Operation[Receipt], frozen=True):
    """Cancel the open deliveries of an owner's message, and send new text under the same task."""

    message: MessageId
    text: Annotated[str, doc("Without leading @names, the text goes to the same recipients.")]


@operation("room.withdraw", Role.OWNER, Role.MEMBER, essential=True, tool="room_withdraw")
class Withdraw(Operation[Withdrawn], frozen=True):
    """Take back a message of yours. No report follows."""

    ALIASES: ClassVar = {"id": "message"}

    message: MessageId
    stop: Annotated[bool, doc("Even if the work has begun.")] = False


@operation("room.goal", Role.OWNER)
class SetGoal(Operation[RoomStatus], frozen=True):
    """Set the room's goal, the line at the top of every member's briefing. A blank text clears the goal."""

    text: str


@operation("room.coordinator", Role.OWNER)
class ChangeCoordinator(Operation[RoomStatus], frozen=True):
    """Make another member the coordinator. Both members must be idle, and the new coordinator ready."""

    member: MemberName
    revision: Annotated[Count, doc("Pass the `revision` that `room.status` returned.")]


@operation("room.close", Role.OWNER, essential=True)
class CloseRoom(Operation[RoomStatus], frozen=True):
    """Stop every task and remove every member. The history stays, and an invitation reopens the room."""
