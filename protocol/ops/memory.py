"""These operations look back at what happened: search, and the digest."""

from typing import Annotated, ClassVar

from cosd.protocol.operation import Count, Operation, Role, doc, operation
from cosd.protocol.views import Digest, Hits

Query = Annotated[str, doc('Words, "phrases" or prefix* that must all occur.')]


@operation("search.find", Role.OWNER, read=True)
class Search(Operation[Hits], frozen=True):
    """Search messages and replies. The newest hit comes first."""

    query: Query
    room: Annotated[
        str | None, doc("Search only the room with this name. By default, all rooms are searched.")
    ] = None
    limit: Annotated[int, doc("Return at most this many hits.", ge=1, le=200)] = 20
    before: Annotated[
        Count | None, doc("With `room`, return only hits below this number, such as 12 for m12.")
    ] = None


@operation("search.room", Role.MEMBER, read=True, tool="room_search")
class SearchRoom(Operation[Hits], frozen=True):
    """Search this room's history, newest first."""

    ALIASES: ClassVar = {"text": "query"}

    query: Query
    before: Annotated[Count | None, doc("Only hits older than this message.")] = None


@operation("room.digest", Role.OWNER, read=True)
class GetDigest(Operation[Digest], frozen=True):
    """Sum up what happened in the room, what it cost and what waits. No model is called."""

    seconds: Annotated[float, doc("Look back this many seconds.", gt=0)] = 86_400
