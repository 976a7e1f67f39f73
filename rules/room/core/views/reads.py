"""Answers the core's read operations.

A handler takes what it needs from the room's state at once. If it also needs the journal, it returns a
`DeferredRead`, which runs once that state is on disk. By then the state may have moved on.
"""

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.room import DeliveryEnded
from cosd.protocol.offers import CommandList
from cosd.protocol.ops.channels import Summarize
from cosd.protocol.ops.control import GetSettings, GetTasks
from cosd.protocol.ops.memory import GetDigest
from cosd.protocol.ops.messages import GetLog, GetProgress, GetReceipts, Read
from cosd.protocol.ops.roster import GetMember, GetStatus, ListCommands
from cosd.protocol.ops.sessions import ListMembers, ReadMemberLog, RoomMembers, Transcript
from cosd.protocol.values import MemberKind, Settings, Who
from cosd.protocol.views import (
    DeliveryView,
    Digest,
    MemberView,
    Page,
    Progress,
    Reading,
    RoomStatus,
    TaskList,
)
from cosd.rules.agent_commands import with_clear
from cosd.rules.dispatch import DeferredRead
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.feature import ReadSource, RoomReads
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.message_ids import message_number, no_message
from cosd.rules.room.core.model.room_state import Room

from . import as_sessions, digest, for_members, for_models, progress, timeline
from .status import member_view, room_status, summary, task_list, task_page

READS = RoomReads()


@READS.on(GetStatus)
def _status(room: Room, op: GetStatus, source: ReadSource) -> RoomStatus:
    return for_members.with_asks_for(source.context.caller, room_status(room, source.context))


@READS.on(Summarize)
def _summary(room: Room, op: Summarize, source: ReadSource) -> str:
    return summary(room, source.context)


@READS.on(GetMember)
def _member(room: Room, op: GetMember, source: ReadSource) -> MemberView:
    member = room.members.get(op.member) or room.former.get(op.member) or room.member(op.member)
    return replace(member_view(room, member, source.context.now), offer=member.offer)


@READS.on(ListCommands)
def _commands(room: Room, op: ListCommands, source: ReadSource) -> CommandList:
    if not (name := op.member or room.coordinator):
        raise CosdError(Code.NOT_FOUND, "Nobody is in this room yet. `cos invite claude` adds a member.")
    member = room.member(name)
    announced = member.offer.commands if member.offer else ()
    return CommandList(member.name, with_clear(announced) if member.launch.kind is MemberKind.ACP else ())


@READS.on(GetSettings)
def _settings(room: Room, op: GetSettings, source: ReadSource) -> Settings:
    return room.settings(source.context)


@READS.on(GetTasks)
def _tasks(room: Room, op: GetTasks, source: ReadSource) -> TaskList:
    return task_list(room) if op.after is None else task_page(room, op.after)


@READS.on(GetLog)
def _log(room: Room, op: GetLog, source: ReadSource) -> DeferredRead[Page]:
    end = room.version
    member_id = room.present_or_former(op.member).id if op.member else None
    first = 1 if op.backwards else op.after + 1
    last = min(op.before - 1, end) if op.backwards and op.before else end

    def read() -> Page:
        records = source.journal.between(first, last, backwards=op.backwards)
        shown = (for_members.record_for(source.context.caller, record) for record in records)
        return timeline.page(features_of(room), shown, op, end, member_id)

    return DeferredRead(read)


@READS.on(GetReceipts)
def _receipts(
    room: Room, op: GetReceipts, source: ReadSource
) -> DeferredRead[dict[str, tuple[DeliveryView, ...]]]:
    """Return how each message stands: its open deliveries from the state, its endings from the journal."""
    found: dict[str, list[DeliveryView]] = {message: [] for message in op.messages}
    for message in filter(None, map(room.messages.get, found)):
        found[message.id] += [
            DeliveryView(m.name, m.deliveries[message.id].state, waits.describe(room, m, message.id))
            for m in room.recipients(message)
        ]
    end = room.version

    def with_endings() -> dict[str, tuple[DeliveryView, ...]]:
        for task in set(op.tasks):
            for _, _, event in source.journal.referring(task, end):
                if isinstance(event, DeliveryEnded) and event.message in found:
                    found[event.message].append(DeliveryView(event.member.name, event.outcome))
        return {message: tuple(deliveries) for message, deliveries in found.items()}

    return DeferredRead(with_endings)


@READS.on(GetProgress)
def _progress(room: Room, op: GetProgress, source: ReadSource) -> DeferredRead[Progress]:
    if op.message:
        found = progress.of_message(room, op, op.message, source)
    else:
        found = progress.of_task(room, op, source)
    return DeferredRead(lambda: for_members.with_asks_for(source.context.caller, found.read()))


@READS.on(Read)
def _read(room: Room, op: Read, source: ReadSource) -> Reading | DeferredRead[Reading]:
    """Answer `room_read` with a feature's part, one message, earlier messages, or else the overview."""
    if sum(map(bool, (op.message, op.before, op.step))) > 1:
        raise CosdError(Code.INVALID, "Give only one of `message`, `before` and `step`.")
    for read_part in features_of(room).read_part:
        if (text := read_part(room, op)) is not None:
            return Reading(text)
    if op.message:
        return _read_message(room, op.message, op.offset, source)
    if op.before:
        return _read_earlier(room, op.before, source)
    return _read_overview(room, source)


def _read_message(room: Room, typed: str, offset: int, source: ReadSource) -> DeferredRead[Reading]:
    version = message_number(room, typed)

    def read() -> Reading:
        record = source.journal.at(version)
        line = features_of(room).line_of(record)
        if line is None or line.kind not in timeline.CONVERSATION:
            raise no_message(typed)
        return Reading(for_models.render_message(timeline.entry_of(record, line), offset))

    return DeferredRead(read)


def _read_earlier(room: Room, before: str, source: ReadSource) -> DeferredRead[Reading]:
    last = message_number(room, before) - 1

    def read() -> Reading:
        records = source.journal.between(1, last, backwards=True)
        return Reading(for_models.render_earlier(features_of(room), records))

    return DeferredRead(read)


def _read_overview(room: Room, source: ReadSource) -> DeferredRead[Reading]:
    status = room_status(room, source.context)
    reader = source.context.caller.id
    words = for_models.words_for(room, reader)
    now = source.context.now.wall

    def read() -> Reading:
        records = source.journal.between(1, status.cursor, backwards=True)
        return Reading(for_models.render_overview(features_of(room), status, reader, words, now, records))

    return DeferredRead(read)


@READS.on(ListMembers)
def _members(room: Room, op: ListMembers, source: ReadSource) -> RoomMembers:
    is_wanted = op.removed and op.known_revision != room.revision
    removed = as_sessions.removed(room, source.context) if is_wanted else None
    return RoomMembers(as_sessions.present(room, source.context), removed, room.revision)


@READS.on(ReadMemberLog)
def _transcript(room: Room, op: ReadMemberLog, source: ReadSource) -> DeferredRead[Transcript]:
    last = room.version if op.before is None else min(op.before - 1, room.version)
    known = room.members.get(op.member) or room.former.get(op.member)
    member = known.who if known else Who(op.member, "")
    return DeferredRead(
        lambda: as_sessions.transcript(
            features_of(room), source.journal.between(1, last, backwards=True), member, op.period
        )
    )


@READS.on(GetDigest)
def _digest(room: Room, op: GetDigest, source: ReadSource) -> DeferredRead[Digest]:
    status = room_status(room, source.context)
    tasks = task_list(room).tasks
    since = source.context.now.wall - op.seconds
    return DeferredRead(
        lambda: digest.make(
            features_of(room), status, tasks, since, source.journal.between(1, status.cursor, backwards=True)
        )
    )
