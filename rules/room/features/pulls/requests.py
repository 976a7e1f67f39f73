"""Decides when a branch is to be pushed: on request, for a landing, and when a task's work has ended."""

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.room import MemberUpdated
from cosd.protocol.fleet import LandingState
from cosd.protocol.values import COSD, Outcome, Who, Worktree
from cosd.protocol.views import Presence
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.feature import EndedDelivery
from cosd.rules.room.core.model.members import Member, needs_this_disk
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing.state import LandingQueue, goes_by_pull_request
from cosd.rules.room.features.landing.steps import step_landings

from . import feedback
from .events import PushRequested
from .state import Pull, RoomPulls


def checked_worktree(room: Room, author: Member, task: int) -> Worktree:
    """Return the author's worktree with the task's branch, or refuse if the author has none."""
    if author.launch.on:
        raise needs_this_disk(author, "A pull request")
    tree = branches.for_task(room, author, task)
    if tree is None:
        raise CosdError(
            Code.INVALID,
            f"{author.name} has no worktree, so no branch to push. `cos invite NAME --worktree` gives one.",
        )
    return tree


def request(
    room: Room,
    author: Member,
    tree: Worktree,
    by: Who,
    task: int,
    title: str = "",
    text: str = "",
    landing: str = "",
) -> Decision[Pull]:
    """Have the branch pushed to its pull request, which begins in this task if the branch has none."""
    pulls = RoomPulls.of(room)
    earlier = pulls.of_branch(tree)
    pull_id = earlier.id if earlier else f"P{pulls.begun + 1}"
    if earlier is None:
        yield from renew_older_bridges(room)
    yield PushRequested(pull_id, author.who, tree, by, task, title, text, landing)
    return pulls.open[pull_id]


def renew_older_bridges(room: Room) -> Decision[None]:
    """Relaunch the bridges of the first release, which neither change branches nor follow a remote."""
    for member in list(room.members.values()):
        is_older = member.presence is Presence.UP and not (member.takes_files or member.outdated)
        if member.launch.worktree and is_older:
            yield MemberUpdated(member.who, member.launch, member.role, member.instructions, relaunch=True)


def task_for(room: Room, tree: Worktree, wanted: int) -> int:
    """Return the task for a new pull request: that of the branch's work, or else a new task.

    The task decides on which branch the author gets its feedback.
    """
    task = room.task(wanted)
    if tree.home and task and task.stopped:
        raise CosdError(
            Code.CONFLICT,
            f"Task {wanted} was stopped. `cos say --task {wanted} TEXT` takes it up again, and its pull "
            "request follows.",
        )
    return (
        wanted if task and not task.stopped and bool(task.branches) == bool(tree.home) else room.last_task + 1
    )


def take_over_landings(room: Room, context: Context) -> Decision[None]:
    """Open a pull request for each queued landing that goes that way."""
    for landing in list(LandingQueue.of(room).open.values()):
        if landing.state is LandingState.QUEUED and goes_by_pull_request(room, landing.worktree, context):
            author = room.present_or_former(landing.author.id)
            tree = landing.worktree
            tasks = (landing.task, branches.current_task(room, author))
            if not landing.step and landing.by != landing.author:
                tasks = tasks[::-1]
            fitting = (
                t for t in tasks if not room.is_stopped(t) and _branch_of(room, author, t) == tree.branch
            )
            title = step_landings(room).title(room, landing)
            task = next(fitting, landing.task)
            yield from request(room, author, tree, landing.by, task, title, landing=landing.id)


def _branch_of(room: Room, author: Member, task: int) -> str:
    tree = branches.for_task(room, author, task)
    return tree.branch if tree and room.task(task) else ""


def delivery_ended(room: Room, ended: EndedDelivery) -> Decision[None]:
    """Push what a round of feedback has left, or what a task has added once its last delivery is done."""
    pulls = RoomPulls.of(room)
    message = ended.message
    task = room.task(message.task)
    if task is None or not (pulls.open or task.branches):
        return
    if pull := feedback.pull_of(room, message):
        yield from feedback.round_ended(pull, ended)
        return
    if task.stopped or ended.outcome is not Outcome.DONE:
        return
    was_feedback = message.sender == COSD and any(pull.id == message.about for pull in pulls.past)
    if was_feedback or any(each.task == task.number for each in room.messages.values()):
        return
    for member_id, reports in list(pulls.reports.items()):
        author = room.members.get(member_id) or room.former.get(member_id)
        tree = author and branches.for_task(room, author, task.number)
        if not (author and tree and any((r.task, r.branch) == (task.number, tree.branch) for r in reports)):
            continue
        pull = pulls.of_branch(tree)
        is_its_task = pull is not None and pull.task == task.number
        if (task.branches or is_its_task) and not step_landings(room).has_open_step(room, author):
            yield from request(room, author, tree, COSD, task.number)
    if task.branches:
        yield from _unless_requested(room, ended.member, task.number)


def _unless_requested(room: Room, last: Member, task: int) -> Decision[None]:
    """Look at the branch of an issue that nobody has reported work on, so that it does not end as done."""
    pulls = RoomPulls.of(room)
    if not any(pull.task == task for pull in (*pulls.open.values(), *pulls.past)):
        for member in (last, *room.members.values()):
            if tree := branches.for_task(room, member, task):
                yield from request(room, member, tree, COSD, task)
                return
