"""Lets a room's members follow when the folder that they work in is renamed or moved."""

from itertools import chain

from msgspec.structs import replace

from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.ops.relocation import Relocate
from cosd.protocol.values import COSD, Launch, Worktree
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.feature import (
    Feature,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    event_line,
    nobody,
)
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from . import worktree_base
from .landing.state import LandingQueue

EVENTS = RoomEvents().include(worktree_base.EVENTS)
COMMANDS = RoomCommands().include(worktree_base.COMMANDS)
TIMELINE = TimelineLines().include(worktree_base.TIMELINE)


class FolderMoved(Event, frozen=True, tag="FolderMoved"):
    """What was in `origin` is now in `folder`. Each present member that follows gets an event of its own."""

    origin: str
    folder: str

    def path(self, old: str) -> str:
        is_inside = f"{old}/".startswith(f"{self.origin}/")
        return self.folder + old.removeprefix(self.origin) if is_inside else old

    def worktree(self, old: Worktree) -> Worktree:
        return replace(
            old, repository=self.path(old.repository), path=self.path(old.path), origin=self.path(old.origin)
        )

    def launch(self, old: Launch) -> Launch:
        """The member's program may be in the folder too. A member on another machine is not affected."""
        if old.on:
            return old
        worktree = old.worktree and self.worktree(old.worktree)
        return replace(old, cwd=self.path(old.cwd), argv=tuple(map(self.path, old.argv)), worktree=worktree)


@COMMANDS.on(Relocate)
def _relocate(room: Room, op: Relocate, context: Context) -> Decision[None]:
    move = FolderMoved(op.origin, op.folder)
    everyone = chain(room.members.values(), room.former.values())
    is_own = bool(room.version) and room.folder in (op.origin, op.folder)
    if not (is_own or any(move.launch(member.launch) != member.launch for member in everyone)):
        return
    yield move
    for member in list(room.members.values()):
        if (launch := move.launch(member.launch)) != member.launch:
            # A member that is in a round is launched again once the round has ended.
            yield events.MemberUpdated(
                member.who, launch, member.role, member.instructions, member.is_launched
            )


@EVENTS.on(FolderMoved, affects=nobody)
def _folder_moved(room: Room, event: FolderMoved, at: Time) -> None:
    room.folder = room.folder and event.path(room.folder)
    for member in list(room.former.values()):
        if (launch := event.launch(member.launch)) != member.launch:
            room.former.put(member.id, replace(member, launch=launch))
    for landing in LandingQueue.of(room).open.values():
        landing.worktree = event.worktree(landing.worktree)


@TIMELINE.on(FolderMoved)
def _show_folder_moved(record: Record, event: FolderMoved) -> TimelineLine:
    return event_line(COSD, f"followed {event.origin} to {event.folder}")


FEATURE = Feature(
    name="relocation",
    state=None,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(),
    waits=(),
    deadlines=None,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
)
