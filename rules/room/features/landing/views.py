"""How landings and worktrees appear in reads, in `cos status` and in `cos log`."""

from itertools import chain

from msgspec.structs import replace

from cosd.protocol.fleet import LandingState, LandingView, SharedFolder, WorktreeView
from cosd.protocol.ops.fleet import DiffSource, FindSharedFolder, GetLandings, GetWorktrees, ReadDiff
from cosd.protocol.values import OWNER
from cosd.protocol.views import RoomStatus
from cosd.rules.decisions import Context
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.feature import ReadSource, RoomReads, TimelineLine, TimelineLines, event_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from . import comments, diffs
from .events import LandingMoved, LandingOverridden
from .state import Landing, LandingQueue

READS = RoomReads()
TIMELINE = TimelineLines()


def landing_view(room: Room, landing: Landing) -> LandingView:
    worktree = landing.worktree
    return LandingView(
        landing.id,
        room.name_of(landing.author),
        worktree.branch,
        worktree.base,
        landing.state,
        landing.is_open,
        landing.task,
        comments.why_blocked(room, landing) if landing.held_by else landing.text,
        landing.commit,
        landing.files,
    )


@READS.on(GetWorktrees)
def _get_worktrees(room: Room, op: GetWorktrees, source: ReadSource) -> tuple[WorktreeView, ...]:
    return tuple(
        WorktreeView(member.name, member.id, member.id not in room.members, worktree)
        for member in chain(room.former.values(), room.members.values())
        if (worktree := branches.current(room, member))
    )


@READS.on(GetLandings)
def _get_landings(room: Room, op: GetLandings, source: ReadSource) -> tuple[LandingView, ...]:
    queue = LandingQueue.of(room)
    return tuple(landing_view(room, landing) for landing in (*queue.past, *queue.open.values()))


@READS.on(ReadDiff)
def _read_diff(room: Room, op: ReadDiff, source: ReadSource) -> DiffSource:
    return diffs.source(room, op, source.context)


@READS.on(FindSharedFolder)
def _find_shared_folder(room: Room, op: FindSharedFolder, source: ReadSource) -> SharedFolder | None:
    return diffs.shared_folder(room, op, source.context)


def add_to_status(room: Room, status: RoomStatus, context: Context) -> RoomStatus:
    landings = LandingQueue.of(room).open.values()
    return replace(status, landings=tuple(landing_view(room, landing) for landing in landings))


def describe_wait(room: Room, member: Member, landing_id: str) -> list[str]:
    return [f"landing {landing_id}"]


def waits_in_status(room: Room, member: Member) -> list[str]:
    landings = LandingQueue.of(room).open.values()
    return [f"landing {landing.id}" for landing in landings if landing.author.id == member.id]


@TIMELINE.on(LandingMoved)
def _show_landing_moved(record: Record, event: LandingMoved) -> TimelineLine | None:
    state = event.finding.state
    if state in (LandingState.INSPECTING, LandingState.ASKED, LandingState.QUEUED):
        return None
    return event_line(event.author, f"{event.id} {state}. {event.finding.text}")


@TIMELINE.on(LandingOverridden)
def _show_override(record: Record, event: LandingOverridden) -> TimelineLine:
    return event_line(OWNER, f"let {event.id} go on despite the comments {', '.join(event.comments)}")
