"""A room whose folder is gone may have moved in a way that cosd cannot follow. These functions say so."""

import contextlib
import os
import shlex
from collections.abc import Iterator

from cosd.protocol.errors import Code, CosdError

from .command import Invocation


def advice_on_lost_rooms(cos: Invocation, folder: str | None = None) -> list[str]:
    """Return a sentence for each open room whose folder is gone. It may have moved to `folder`."""
    from cosd.protocol.ops.roster import ListRooms

    where, argument = ("has moved", "FOLDER") if folder is None else ("is now this one", shlex.quote(folder))
    return [
        f"The folder of the room {place.name}, {place.folder}, is gone. If it {where}, run "
        f"`cos room move --room {shlex.quote(place.name)} {argument}`."
        for place in cos.client.call(ListRooms())
        if place.folder and not os.path.isdir(place.folder)
    ]


@contextlib.contextmanager
def advising_on_lost_rooms(cos: Invocation) -> Iterator[None]:
    """Add the advice to a `not-found` refusal, if this folder's room has no members or does not exist."""
    try:
        yield
    except CosdError as error:
        from cosd.protocol.ops.roster import GetStatus  # A `cos say` that succeeds should not pay for this.

        if error.code != Code.NOT_FOUND or cos.chosen_room:
            raise
        here = cos.read(GetStatus(), None)
        if (here and here.members) or not (advice := advice_on_lost_rooms(cos)):
            raise
        raise CosdError(error.code, " ".join([error.message, *advice])) from None
