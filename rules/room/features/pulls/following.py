"""Keeps track of members' worktrees for pull requests: their reports, and which remote they follow.

Only event handlers call this module.
"""

from msgspec.structs import replace

from cosd.protocol.events import room as events
from cosd.protocol.pulls import PullStage
from cosd.protocol.values import MessageKind, Outcome, Worktree
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing.events import LandingBegan
from cosd.rules.room.features.landing.state import LandingQueue
from cosd.rules.room.features.relocation import FolderMoved
from cosd.rules.room.features.worktree_base import WorktreeBaseChanged

from .state import Pull, RoomPulls, WorkReport

REPORTS_KEPT = 20
"""This many reports are kept for each member."""
REPORT_CHARS = 6000

OBSERVERS = EventHandlers[Room]()


def follow_remote(room: Room, pull: Pull) -> None:
    """Compare the author's own branch with the base that its pull request has."""
    if not pull.worktree.home and (author := room.members.get(pull.author.id)):
        _follow(author, pull.worktree.base, pull.worktree.remote)


def base_was_merged_into(room: Room, tree: Worktree) -> None:
    """The local base lacks the merge, so every worktree follows the remote's from now on."""
    RoomPulls.of(room).followed[tree.base] = tree.remote
    for member in room.members.values():
        _follow(member, tree.base, tree.remote)


def drop_reports(room: Room, member_id: str, branch: str) -> None:
    reports = RoomPulls.of(room).reports
    if kept := [report for report in reports.pop(member_id, ()) if report.branch != branch]:
        reports[member_id] = kept


def _follow(member: Member, base: str, remote: str) -> None:
    tree = member.launch.worktree
    if tree and tree.base == base and tree.remote != remote:
        member.launch = replace(member.launch, worktree=replace(tree, remote=remote))


@OBSERVERS.on(events.MemberInvited)
def _member_invited(room: Room, event: events.MemberInvited, at: Time) -> None:
    for base, remote in RoomPulls.of(room).followed.items():
        _follow(room.members[event.member.id], base, remote)


@OBSERVERS.on(LandingBegan)
def _landing_began(room: Room, event: LandingBegan, at: Time) -> None:
    """The remote's base will lack this landing, so worktrees follow the local base again."""
    base = LandingQueue.of(room).open[event.id].worktree.base
    RoomPulls.of(room).followed.pop(base, None)
    for member in room.members.values():
        _follow(member, base, "")


@OBSERVERS.on(WorktreeBaseChanged)
def _base_changed(room: Room, event: WorktreeBaseChanged, at: Time) -> None:
    """A pull request that is open keeps the base that it has on the forge."""
    pulls = RoomPulls.of(room)
    if member := room.members.get(event.member.id):
        _follow(member, event.base, pulls.followed.get(event.base, ""))
    for pull in pulls.open.values():
        if pull.author.id == event.member.id and not pull.number:
            pull.worktree = replace(pull.worktree, base=event.base)
            pull.is_wanted = pull.stage is not PullStage.WAITING


@OBSERVERS.on(events.RoundEnded)
def _round_ended(room: Room, event: events.RoundEnded, at: Time) -> None:
    member = room.members[event.member.id]
    if member.launch.worktree is None:
        return
    task = branches.current_task(room, member)
    tree = branches.for_task(room, member, task)
    assert tree
    if event.changes and not (event.changes.commits or event.changes.files):
        drop_reports(room, member.id, tree.branch)
    elif event.outcome is Outcome.DONE:
        reports = RoomPulls.of(room).reports
        assert member.last_round
        answered = (room.messages.get(each) for each in member.last_round.messages)
        # A reply to a notice is about some repair, and does not describe the work.
        is_repair = any(each and each.kind is MessageKind.NOTICE and not each.continues for each in answered)
        earlier = reports.get(member.id, [])
        report = WorkReport(
            tree.branch, task, "" if event.waits_for or is_repair else event.text[:REPORT_CHARS]
        )
        if report not in earlier:
            reports[member.id] = [*earlier, report][-REPORTS_KEPT:]


def _member_renewed(room: Room, event: events.MemberUpdated | events.MemberRestored, at: Time) -> None:
    """The owner may have mended what made a round of feedback fail, so that feedback is sent again."""
    for pull in RoomPulls.of(room).open.values():
        if pull.author.id == event.member.id:
            pull.halt = ""


OBSERVERS.add(events.MemberUpdated, _member_renewed)
OBSERVERS.add(events.MemberRestored, _member_renewed)


@OBSERVERS.on(events.MemberRemoved)
def _member_removed(room: Room, event: events.MemberRemoved, at: Time) -> None:
    """Only the reports on an issue stay, since they show that its branch needs a pull request."""
    reports = RoomPulls.of(room).reports
    tasks = (room.tasks.get(report.task) for report in reports.get(event.member.id, ()))
    if not any(task and task.branches for task in tasks):
        reports.pop(event.member.id, None)


@OBSERVERS.on(FolderMoved)
def _folder_moved(room: Room, event: FolderMoved, at: Time) -> None:
    for pull in RoomPulls.of(room).open.values():
        pull.worktree = event.worktree(pull.worktree)
