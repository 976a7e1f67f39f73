"""Deciding whose changes a caller may read, and in which worktree or folder they are."""

from pathlib import PurePosixPath

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import SharedFolder
from cosd.protocol.ops.fleet import DiffSource, FindSharedFolder, ReadDiff
from cosd.rules.decisions import Context
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room


def source(room: Room, op: ReadDiff, context: Context) -> DiffSource:
    """Return the worktree to read, or refuse. A removed member's worktree is kept, so it can be read too."""
    author = _author(room, op.member, context)
    task = branches.task_seen_by(room, room.calling_member(context.caller), author, op.task)
    worktree = branches.for_task(room, author, task)
    if worktree is None:
        others = ", ".join(each.name for each in room.members.values() if each.launch.worktree)
        raise CosdError(
            Code.NOT_FOUND,
            f"{author.name} has no worktree. `cos diff {author.name}` shows the changes in its folder. "
            f"Members with a worktree: {others or 'none'}.",
        )
    return DiffSource(author.name, worktree, task if worktree.home else 0)


def shared_folder(room: Room, op: FindSharedFolder, context: Context) -> SharedFolder | None:
    author = _author(room, op.member, context)
    launch = author.launch
    if launch.worktree:
        return None
    if not launch.cwd:
        raise CosdError(
            Code.NOT_FOUND,
            f"{author.name} is a program that joined by itself, so cosd does not know its folder. "
            "Use git where it runs.",
        )
    sharers = tuple(
        each.name for each in room.members.values() if each is not author and _shares(each, author)
    )
    return SharedFolder(author.name, launch.cwd, author.joined_at, sharers, _machine(author))


def _author(room: Room, name: str | None, context: Context) -> Member:
    """Return whose changes to read. A member reads them only if both work on the daemon's machine."""
    reader = room.calling_member(context.caller)
    author = room.present_or_former(name.strip().removeprefix("@")) if name else reader
    if author is None:
        raise CosdError(Code.INVALID, "Say whose changes to read, with `member`.")
    if reader and author.launch.on:
        instead = "Use git in your folder." if author is reader else "Ask it for the output of `git diff`."
        raise CosdError(
            Code.CONFLICT,
            f"{author.name} works on another machine, {author.launch.on.address}, and this needs the "
            f"daemon's own disk. {instead}",
        )
    if reader and reader.launch.on:
        raise CosdError(
            Code.CONFLICT,
            f"{author.name}'s files are on the daemon's machine, and you work on another. "
            f"Ask {author.name} for the output of `git diff`.",
        )
    return author


def _shares(other: Member, author: Member) -> bool:
    if other.launch.worktree or not other.launch.cwd or _machine(other) != _machine(author):
        return False
    one, another = PurePosixPath(other.launch.cwd), PurePosixPath(author.launch.cwd)
    return one.is_relative_to(another) or another.is_relative_to(one)


def _machine(member: Member) -> str | None:
    return member.launch.on.address if member.launch.on else None
