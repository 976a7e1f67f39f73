"""A member was given the files of each delivery that it has begun. It may read and pass on only those."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.attachments import Attachment, check_count
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import Message
from cosd.rules.names import canonical

from .members import GivenFile, Member
from .room_state import Room

FILES_KEPT = 50
"""A member remembers this many files of deliveries that have ended."""


def remember(member: Member, message: Message) -> None:
    """Keep the files of a delivery that is ending. Only an event handler calls this."""
    member.files = [*member.files, *(GivenFile(message.task, each) for each in message.files)][-FILES_KEPT:]


def of(room: Room, member: Member) -> list[GivenFile]:
    """Return the member's files, with the latest last."""
    offered = member.round.offered if member.round else ()
    begun = (
        room.messages[id_] for id_, each in member.deliveries.items() if each.has_begun or id_ in offered
    )
    return [*member.files, *(GivenFile(message.task, file) for message in begun for file in message.files)]


def named(room: Room, member: Member, names: Sequence[str]) -> tuple[Attachment, ...]:
    """Return the member's files that have these names or ids. A path counts if it has a file's id in it.

    Of several files with one name, the latest counts, and one of the running round's task comes first.
    """
    if not names:
        return ()
    check_count(len(names))
    task = member.round.task if member.round else None
    files = [each.file for each in sorted(of(room, member), key=lambda each: each.task == task)]
    by_name, by_id = {file.name: file for file in files}, {file.id: file for file in files}
    found = {}
    for name in names:
        with_its_id = (by_id[part] for part in name.split("/") if part in by_id)
        file = by_name.get(canonical(name.replace("\\@", "@"))) or next(with_its_id, None)
        if file is None:
            yours = ", ".join(dict.fromkeys(each.name for each in reversed(files[-20:]))) or "none"
            raise CosdError(
                Code.NOT_FOUND,
                f'You were given no file called "{name[:120]}". Yours: {yours}. '
                "For any other file, give its path in the text.",
            )
        found[file.id] = file
    return with_distinct_names(list(found.values()))


def in_task(room: Room, task: int) -> tuple[Attachment, ...]:
    """Return the latest files that the coordinator was given in a task, as many as fit in a message."""
    given = of(room, room.members[room.coordinator]) if room.coordinator else []
    files = {each.file.id: each.file for each in given if each.task == task}
    return with_distinct_names(list(files.values())[-limits.FILES_PER_MESSAGE :])


def with_distinct_names(files: Sequence[Attachment]) -> tuple[Attachment, ...]:
    """Number the files of one message that have the same name, so that each can be named."""
    taken = {file.name for file in files}
    distinct: dict[str, Attachment] = {}
    for file in files:
        name, path, number = file.name, PurePosixPath(file.name), 1
        while name in distinct or (number > 1 and name in taken):
            number += 1
            name = f"{path.stem}-{number}{path.suffix}"
        distinct[name] = replace(file, name=name)
    return tuple(distinct.values())


def in_use(room: Room) -> Iterator[str]:
    """Yield the ids of the files of open messages, of failed work that can be retried, and of open tasks."""
    failed = (work.message for failure in room.failures.values() for work in failure.work)
    for message in (*room.messages.values(), *failed):
        yield from (file.id for file in message.files)
    for member in room.members.values():
        yield from (each.file.id for each in member.files if each.task in room.tasks)
