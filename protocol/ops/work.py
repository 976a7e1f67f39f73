"""These operations keep a member's work beside the journal, and let the owner read it."""

from typing import Annotated

from cosd.protocol import limits
from cosd.protocol.operation import Count, Operation, Role, doc, operation
from cosd.protocol.work import WorkContent, WorkHeader, WorkPage


@operation("room.work", Role.OWNER, read=True)
class ListWork(Operation[WorkPage], frozen=True):
    """Return items of work with their previews. Continue from `cursor` while `more` is true.

    The topic `work` announces each change. An item that has changed comes again, under the same id.
    """

    member: Annotated[str | None, doc("Return only this member's items.")] = None
    first: Annotated[Count, doc("Return only items that follow this entry, or a later entry.")] = 0
    last: Annotated[Count | None, doc("Return only items that follow this entry, or an earlier one.")] = None
    since: Annotated[Count, doc("Return only what has changed since this `cursor`.")] = 0
    kinds: Annotated[tuple[str, ...], doc("Return only items of these kinds.", max_length=20)] = ()
    call: Annotated[str | None, doc("Return only the items of this tool call.")] = None
    limit: Annotated[int, doc("Return at most this many items.", ge=1, le=limits.PAGE_ENTRIES)] = (
        limits.PAGE_ENTRIES
    )
    latest: Annotated[bool, doc("Return the latest items, and a cursor from which to follow changes.")] = (
        False
    )


@operation("room.work_content", Role.OWNER, read=True)
class ReadWork(Operation[WorkContent], frozen=True):
    """Return one page of an item's content. Continue from `next` until it is null."""

    id: Annotated[str, doc("Give the item's id, as w12.")]
    offset: Count = 0
    size: Annotated[int, doc("Return at most this many bytes.", ge=4, le=limits.WORK_ITEM_BYTES)] = (
        limits.WORK_PART_BYTES
    )


@operation("bridge.work", Role.BRIDGE, actor="work", read=True)
class KeepWork(Operation[None], frozen=True):
    """Keep a revision of an item, in place of any earlier revision. This commits nothing to the journal.

    Long content comes in parts, in order. A request that is repeated changes nothing.
    """

    header: WorkHeader
    data: bytes = b""
    omitted: Annotated[Count, doc("This many bytes were cut from the content.")] = 0
    offset: Annotated[Count, doc("`data` begins this many bytes into the content.")] = 0
    more: Annotated[bool, doc("Another part follows.")] = False


@operation("work.check", Role.ACTOR)
class CheckWorkIndex(Operation[None], frozen=True):
    """A reader has found the index of kept work damaged."""


@operation("work.take", Role.ACTOR)
class TakeSpooledWork(Operation[None], frozen=True):
    """A bridge of the sending room has ended, and may have left work in its member's spool."""

    member: str
