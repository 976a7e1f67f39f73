"""Connects a room's attachments with the store that holds their content."""

from collections.abc import Sequence

from msgspec.structs import replace

from cosd.protocol.attachments import Attachment, FilePart, check_count
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops.messages import GetFile
from cosd.protocol.views import Page
from cosd.rules.room.core.model import given_files
from cosd.rules.room.core.model.room_state import Room
from cosd.system.content.attachment_store import AttachmentStore, id_of


def uploaded(store: AttachmentStore, keys: Sequence[str]) -> tuple[Attachment, ...]:
    """Return the stored files that have these keys."""
    check_count(len(keys))
    files = []
    for key in dict.fromkeys(keys):
        file = store.find(id_of(key))
        if file is None:
            raise CosdError(
                Code.NOT_FOUND,
                f'No file is stored under the key "{key[:80]}", or it has expired. Attach the file again.',
            )
        files.append(file)
    return given_files.with_distinct_names(files)


def passed_on(
    store: AttachmentStore, room: Room, caller: Caller, names: Sequence[str]
) -> tuple[Attachment, ...]:
    """Return the files that the calling member wants to pass on, or refuse if one of them is gone."""
    member = room.calling_member(caller)
    files = given_files.named(room, member, names) if member else ()
    for file in files:
        if store.find(file.id) is None:
            raise CosdError(
                Code.NOT_FOUND, f'"{file.name}" is gone: it has expired or was removed. Leave it out.'
            )
    return files


def read(store: AttachmentStore, room: Room, caller: Caller, op: GetFile) -> FilePart:
    member = room.member_for_bridge(caller) if caller.role is Role.BRIDGE else room.calling_member(caller)
    if member and not any(each.file.id == op.id for each in given_files.of(room, member)):
        raise CosdError(Code.FORBIDDEN, "You were not given that file. Ask whoever has it to pass it on.")
    return store.read(op.id, op.offset, image=op.image)


def as_they_stand(store: AttachmentStore, page: Page) -> Page:
    """Mark the files in a page of the timeline that are gone."""
    entries = (
        replace(entry, files=tuple(map(store.as_it_stands, entry.files))) if entry.files else entry
        for entry in page.entries
    )
    return replace(page, entries=tuple(entries))
