"""These operations store the files that messages refer to, and read them back."""

from typing import Annotated

from cosd.protocol.attachments import Attachment, FilePart
from cosd.protocol.operation import Audience, Count, Operation, Role, doc, operation

FILE_ID = "^f[0-9a-f]{16}$"

FileKeys = Annotated[tuple[str, ...], doc("Attach the files that `file.put` stored under these keys.")]
PassedFiles = Annotated[
    tuple[str, ...], doc("Attached files to pass on, by name.", offered=Audience.COORDINATOR)
]


@operation("file.put", Role.OWNER, Role.MEMBER, actor="effects")
class PutFile(Operation[Attachment | None], frozen=True):
    """Store one part of a file. Send the parts in order, until the result is not null.

    The file is then on disk and has been checked, and `room.say` takes its `key`. A part may be sent again.
    """

    key: Annotated[
        str,
        doc(
            "Choose a key that nobody can guess, and never use it for other content.",
            min_length=16,
            max_length=200,
        ),
    ]
    name: Annotated[str, doc("Give the file's name. Any folders in it are dropped.", max_length=4096)]
    size: Annotated[Count, doc("Give the size of the whole file in bytes.")]
    data: Annotated[bytes, doc("Give the bytes from `offset` on, in base64.")]
    offset: Count = 0


@operation("room.file", Role.OWNER, Role.MEMBER, Role.BRIDGE, read=True)
class GetFile(Operation[FilePart], frozen=True):
    """Return up to 1 MiB of an attached file. A member may read only the files that it was given."""

    id: Annotated[str, doc("Give the attachment's id.", pattern=FILE_ID)]
    offset: Count = 0
    image: Annotated[bool, doc("Read the checked copy of an image, and not the original.")] = False


@operation("room.files_in_use", Role.ACTOR, read=True)
class ListFilesInUse(Operation[tuple[str, ...]], frozen=True):
    """Return the ids of the files that must not expire, because open work may still need them."""
