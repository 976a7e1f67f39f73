"""Makes a task of an issue. The task's work gets a branch and a pull request of its own."""

from collections.abc import Callable

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.branches.pulls import TITLE_CHARS, RunForgeJob, SayIssue, StartIssue
from cosd.protocol.pulls import ForgeSite, ReadIssueJob
from cosd.protocol.views import Receipt
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_size, one_line
from cosd.rules.room.core.commands import messages
from cosd.rules.room.core.deliveries.mentions import split_mentions
from cosd.rules.room.core.model.feature import RoomCommands
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import requests, wording
from .events import IssueTaskBegan

COMMANDS = RoomCommands()


def job_for(room: Room, op: SayIssue, context: Context) -> RunForgeJob:
    """Return the job that reads the issue, or refuse what would be refused once the issue has been read."""
    check_size(op.text, "The message")
    recipient, _ = _recipient(room, op.text, op.issue)
    candidates = (recipient, *room.members.values())
    member = next(each for each in candidates if each.launch.worktree)
    assert member.launch.worktree
    settings = room.settings(context)
    site = ForgeSite(member.launch.worktree, settings.remote, settings.forge_url)
    return RunForgeJob(room.name, member.id, site, ReadIssueJob(op.issue))


@COMMANDS.on(StartIssue)
def _start_issue(room: Room, op: StartIssue, context: Context) -> Decision[Callable[[], Receipt]]:
    issue = op.issue
    recipient, added = _recipient(room, op.text, issue.number)
    if not issue.is_open:
        raise CosdError(Code.CONFLICT, f"Issue #{issue.number} is closed. Open it again first: {issue.url}")
    text = wording.issue_request(issue, added)
    messages.check_message(room, text, op.files)
    yield from requests.renew_older_bridges(room)
    task = room.last_task + 1
    receipt = yield from messages.send_from_owner(room, [recipient], text, context, task=task, files=op.files)
    yield IssueTaskBegan(task, issue.number, one_line(issue.title, TITLE_CHARS), op.remote)
    hint = f'It is "{one_line(issue.title)}", by {one_line(issue.author)}.'
    return lambda: replace(receipt(), hint=hint)


def _recipient(room: Room, said: str, issue: int) -> tuple[Member, str]:
    """Return who gets the issue, and what the owner adds to it."""
    names, added = split_mentions(said, room.ids)
    recipient, *others = messages.find_recipients(room, names, None)
    if others:
        raise CosdError(
            Code.INVALID, "An issue goes to one member, since it gets one pull request. Name one."
        )
    with_worktrees = [member.name for member in room.members.values() if member.launch.worktree]
    if not (recipient.launch.worktree or (with_worktrees and recipient.id == room.coordinator)):
        instead = f"These have one: {', '.join(with_worktrees)}." if with_worktrees else ""
        raise CosdError(
            Code.CONFLICT,
            f"{recipient.name} has no worktree, and an issue needs one for its branch. "
            f"`cos invite NAME --worktree` gives one. {instead}".rstrip(),
        )
    for task in room.tasks.values():
        if task.branches and task.branches.issue == issue:
            raise CosdError(
                Code.CONFLICT,
                f"Issue #{issue} is task {task.number} already. `cos say --task {task.number}` adds to it, "
                f"and `cos cancel --task {task.number}` stops it.",
            )
    return recipient, added
