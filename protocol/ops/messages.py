"""These operations send and read a room's messages and their attached files, and answer asks."""

from typing import Annotated, ClassVar, Literal

from cosd.protocol import limits
from cosd.protocol.attachments import Attachment, FilePart
from cosd.protocol.operation import Audience, Count, Number, Operation, Role, doc, operation
from cosd.protocol.values import Ask
from cosd.protocol.views import Answered, Cancelled, DeliveryView, Page, Progress, Reading, Receipt

FILE_ID = "^f[0-9a-f]{16}$"

FileKeys = Annotated[tuple[str, ...], doc("Attach the files that `file.put` stored under these keys.")]
PassedFiles = Annotated[
    tuple[str, ...], doc("Attached files to pass on, by name.", offered=Audience.COORDINATOR)
]


@operation("room.say", Role.OWNER, Role.MEMBER)
class Say(Operation[Receipt], frozen=True):
    """Send a message to its leading `@name`s, or else to the coordinator.

    A member's message is a delegation.
    """

    text: str
    now: Annotated[
        bool, doc("Put the message into the running round, or else cancel the round and go next.")
    ] = False
    task: Annotated[Number | None, doc("File the message under this task.")] = None
    new_task: Annotated[bool, doc("Start a new task, whatever the text, a hint or the advisor says.")] = False
    files: FileKeys = ()


@operation("room.message", Role.MEMBER, tool="room_message")
class SendMessage(Operation[Receipt], frozen=True):
    """Message another member. After a `delegate`, end your turn: its report wakes you.

    To answer whoever gave you work, just reply, without this tool.
    """

    ALIASES: ClassVar = {"to": "member", "recipient": "member", "name": "member", "message": "text"}

    member: Annotated[str, doc("Its exact name.")]
    text: Annotated[str, doc("All it needs: it cannot see your conversation.")]
    kind: Annotated[Literal["delegate", "notify"], doc("A notify gets no report.")] = "delegate"
    in_reply_to: Annotated[str | None, doc("A message's id, as m12.")] = None
    note: Annotated[str, doc("Comes back to you with the report.")] = ""
    task: Annotated[Number | None, doc("File it under another task.", offered=Audience.COORDINATOR)] = None
    corrects: Annotated[str | None, doc("The id of your open delegation to change.")] = None
    files: PassedFiles = ()


@operation("room.read", Role.OWNER, Role.MEMBER, read=True, tool="room_read")
class Read(Operation[Reading], frozen=True):
    """See who does what, the goal, the plan and the latest replies. Never poll it."""

    ALIASES: ClassVar = {"id": "message"}

    message: Annotated[str | None, doc("Read this one in full, as m12.")] = None
    offset: Annotated[Count, doc("Where to go on in `message`.")] = 0
    before: Annotated[str | None, doc("Page back from this id.")] = None
    step: Annotated[str | None, doc("Read this plan step.")] = None


@operation("room.cancel", Role.OWNER, essential=True)
class Cancel(Operation[Cancelled], frozen=True):
    """End a member's current round, keeping its partial output. The member continues with its queue."""

    member: str
    round: Annotated[str | None, doc("Refuse unless this is still the current round.")] = None


@operation("room.log", Role.OWNER, Role.MEMBER, read=True)
class GetLog(Operation[Page], frozen=True):
    """Return a page of the timeline, oldest first. Continue from `cursor` while `more` is true."""

    after: Count = 0
    member: Annotated[str | None, doc("Return only this member's messages, text and tool calls.")] = None
    everything: Annotated[bool, doc("Include tool calls, asks and changes to the roster.")] = False
    limit: Annotated[int, doc("Return at most this many entries.", ge=1, le=limits.PAGE_ENTRIES)] = (
        limits.PAGE_ENTRIES
    )
    backwards: Annotated[
        bool, doc("Return the latest page. Pass its `cursor` as `before` to get the previous page.")
    ] = False
    before: Count | None = None


@operation("room.receipts", Role.OWNER, Role.MEMBER, read=True)
class GetReceipts(Operation[dict[str, tuple[DeliveryView, ...]]], frozen=True):
    """Return the state of these messages for each recipient."""

    messages: Annotated[tuple[str, ...], doc("List the ids of the messages.", max_length=100)]
    tasks: Annotated[
        tuple[Number, ...], doc("List the tasks that the messages are filed under.", max_length=100)
    ]


@operation("room.progress", Role.OWNER, Role.MEMBER, read=True)
class GetProgress(Operation[Progress], frozen=True):
    """Return a task's status, and its replies once the task has finished."""

    task: Number
    message: Annotated[str | None, doc("Consider only this message of the task.")] = None
    partial: Annotated[bool, doc("Return the replies so far, even if the task has not finished.")] = False
    after: Annotated[
        str | None, doc("Leave out the replies that the task had before the message with this id.")
    ] = None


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


@operation("inbox.list", Role.OWNER, read=True)
class ListAsks(Operation[tuple[Ask, ...]], frozen=True):
    """List the open asks of all rooms, most urgent first."""


@operation("inbox.answer", Role.OWNER, essential=True, consent=True)
class Answer(Operation[Answered], frozen=True):
    """Answer an ask. The first answer wins, and the sender of a later answer is told why it did not count."""

    code: str
    answer: Annotated[
        str,
        doc("Give one of the ask's options. Words after `no` are the reason. A card takes `q1=A q2=B,C`."),
    ]
    press: Annotated[bool, doc("The answer came from a button or a voice, and was not typed.")] = False
