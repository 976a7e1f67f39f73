"""Talking in a room, and answering what it asks."""

from typing import Annotated, Literal

from .. import limits
from ..operation import Count, Number, Operation, Role, doc, operation
from ..values import Ask
from ..views import Answered, Cancelled, DeliveryView, Page, Progress, Reading, Receipt


@operation("room.say", Role.OWNER, Role.MEMBER)
class Say(Operation[Receipt], frozen=True):
    """Send a message. Leading `@name`s are its recipients; with none, the coordinator is.

    From a member it is a delegation.
    """

    text: str
    now: Annotated[bool, doc("Steer the running round, or else cancel it and run next.")] = False
    task: Annotated[Number | None, doc("File it under this task.")] = None


@operation("room.message", Role.MEMBER, tool="room_message")
class SendMessage(Operation[Receipt], frozen=True):
    """Send a message to another member of this room. Writing @name in a reply sends nothing.

    It returns at once. After a `delegate`, end your turn: the member's final reply wakes you
    as a report. Do not wait or poll for it. To answer whoever gave you your current message,
    just reply as usual, without this tool.
    """

    member: Annotated[str, doc("The recipient's exact name.")]
    text: Annotated[str, doc("All that it needs to know: it cannot see your conversation.")]
    kind: Annotated[
        Literal["delegate", "notify"],
        doc("delegate: you get its reply as a report. notify: you get nothing back."),
    ] = "delegate"
    in_reply_to: Annotated[str | None, doc("The id of a message that this answers, as m12.")] = None
    note: Annotated[str, doc("A reminder to yourself, which comes back with the report.")] = ""
    task: Annotated[Number | None, doc("Coordinator only: file it under another task.")] = None
    corrects: Annotated[
        str | None, doc("The id of an open delegation of yours that this changes. One report covers both.")
    ] = None


@operation("room.read", Role.OWNER, Role.MEMBER, read=True, tool="room_read")
class Read(Operation[Reading], frozen=True):
    """Look at this room: its members, goal, plan, open work and latest replies. It wakes nobody.

    Use it to learn who is here or to read a shortened reply in full, not to wait for a report.
    """

    message: Annotated[str | None, doc("Read this one message or reply, as m12.")] = None
    offset: Annotated[Count, doc("With `message`: the character at which to go on.")] = 0
    before: Annotated[str | None, doc("Page back: the conversation before this id.")] = None
    step: Annotated[str | None, doc("Read this step of the plan, with its evidence.")] = None


@operation("room.cancel", Role.OWNER, essential=True)
class Cancel(Operation[Cancelled], frozen=True):
    """End a member's current round, keeping its partial output. Its queue goes on."""

    member: str
    round: Annotated[str | None, doc("Refuse unless this is still the current round.")] = None


@operation("room.log", Role.OWNER, Role.MEMBER, read=True)
class GetLog(Operation[Page], frozen=True):
    """A page of the timeline, oldest first. Read on from `cursor` while `more` is true."""

    after: Count = 0
    member: Annotated[str | None, doc("Only this member's messages, text and tool calls.")] = None
    everything: Annotated[bool, doc("Also tool calls, asks and changes to the roster.")] = False
    limit: Annotated[int, doc("Entries at most.", ge=1, le=limits.PAGE_ENTRIES)] = limits.PAGE_ENTRIES
    backwards: Annotated[bool, doc("The latest page. Its `cursor`, as `before`, gives the one before.")] = (
        False
    )
    before: Count | None = None


@operation("room.receipts", Role.OWNER, Role.MEMBER, read=True)
class GetReceipts(Operation[dict[str, tuple[DeliveryView, ...]]], frozen=True):
    """How these messages stand, for each recipient."""

    messages: Annotated[tuple[str, ...], doc("Their ids.", max_length=100)]
    tasks: Annotated[tuple[Number, ...], doc("The tasks that they are filed under.", max_length=100)]


@operation("room.progress", Role.OWNER, Role.MEMBER, read=True)
class GetProgress(Operation[Progress], frozen=True):
    """How a task stands, with its replies once it has finished."""

    task: Number
    message: Annotated[str | None, doc("Consider only this message of the task.")] = None
    partial: Annotated[bool, doc("Give the replies so far, even if it has not finished.")] = False


@operation("inbox.list", Role.OWNER, read=True)
class ListAsks(Operation[tuple[Ask, ...]], frozen=True):
    """The open asks of all rooms, most urgent first."""


@operation("inbox.answer", Role.OWNER, essential=True, consent=True)
class Answer(Operation[Answered], frozen=True):
    """Answer an ask. The first answer wins; a later one is told why it did not count."""

    code: str
    answer: Annotated[
        str, doc("One of the ask's options. Words after `no` are the reason. A card takes `q1=A q2=B,C`.")
    ]
    press: Annotated[bool, doc("It comes from a button or a voice, and was not typed.")] = False
