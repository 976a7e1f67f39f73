"""Lets the owner change the base branch of a member's worktree, even after the member was removed."""

import re

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.fleet import LandingState, WorktreeView
from cosd.protocol.ops.branches.worktrees import ChangeBase
from cosd.protocol.values import OWNER, Who
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.feature import (
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    event_line,
    nobody,
)
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from .landing.state import Landing, LandingQueue

EVENTS = RoomEvents()
COMMANDS = RoomCommands()
TIMELINE = TimelineLines()

_NOT_IN_A_BRANCH_NAME = re.compile(
    r"^[-/.]|[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|[/.]$|\.lock(/|$)|^(HEAD|@)$"
)
"""These are the rules of `git check-ref-format --branch`."""


class WorktreeBaseChanged(Event, frozen=True, tag="WorktreeBaseChanged"):
    member: Who
    base: str


@COMMANDS.on(ChangeBase)
def _change_base(room: Room, op: ChangeBase, context: Context) -> Decision[WorktreeView]:
    member = room.present_or_former(op.member)
    tree = member.launch.worktree
    if tree is None:
        raise CosdError(
            Code.NOT_FOUND,
            f"{member.name} has no worktree, so no base. `cos invite NAME --worktree` gives one.",
        )
    if _NOT_IN_A_BRANCH_NAME.search(op.base):
        raise CosdError(Code.INVALID, f"git takes no branch called {op.base!r}. `git branch` lists them.")
    if op.base == tree.branch or op.base.startswith(f"{tree.branch}-issue-"):
        raise CosdError(Code.INVALID, f"{op.base} is {member.name}'s own branch. Name the one to land on.")
    if op.base != tree.base:
        if landing := next((each for each in _landings(room, member.id) if not _can_follow(each)), None):
            raise CosdError(
                Code.CONFLICT,
                f"{landing.id} is landing {member.name}'s branch on {tree.base}. "
                f"Wait for that, or end it with `cos land {member.name} --cancel`.",
            )
        yield WorktreeBaseChanged(member.who, op.base)
    return WorktreeView(member.name, member.id, member.id not in room.members, replace(tree, base=op.base))


def _landings(room: Room, member_id: str) -> list[Landing]:
    return [each for each in LandingQueue.of(room).open.values() if each.author.id == member_id]


def _can_follow(landing: Landing) -> bool:
    """Such a landing's ask only offers to try again, and so promises nothing about the old base."""
    return landing.state is LandingState.BLOCKED and not (landing.held_by or landing.pull)


@EVENTS.on(WorktreeBaseChanged, affects=nobody)
def _base_changed(room: Room, event: WorktreeBaseChanged, at: Time) -> None:
    """The member's bridge needs no new launch, since each round's order names the worktree."""
    member = room.present_or_former(event.member.id)
    assert member.launch.worktree
    launch = replace(member.launch, worktree=replace(member.launch.worktree, base=event.base))
    for landing in filter(_can_follow, _landings(room, member.id)):
        landing.worktree = replace(landing.worktree, base=event.base)
        landing.needs_inspection = True
    if member.id in room.members:
        member.launch = launch
        room.revision += 1
    else:
        room.former.put(member.id, replace(member, launch=launch))


@TIMELINE.on(WorktreeBaseChanged)
def _show_base_changed(record: Record, event: WorktreeBaseChanged) -> TimelineLine:
    return event_line(OWNER, f"changed the base of {event.member.name}'s worktree to {event.base}")
