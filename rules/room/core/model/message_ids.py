"""A message's id is parsed here, in the forms in which a person or a model may type it."""

import re

from cosd.protocol.errors import Code, CosdError

from .room_state import Room


def message_number(room: Room, typed: str) -> int:
    """Return the number in an id such as `m12` or `#m12`, or refuse an id that the room cannot have.

    The number is the version of the event that holds the message.
    """
    return number_up_to(room.version, typed)


def number_up_to(last: int, typed: str) -> int:
    match = re.fullmatch(r"#?m([0-9]{1,15})", typed.strip())
    if not match or not 0 < int(match[1]) <= last:
        raise no_message(typed)
    return int(match[1])


def no_message(typed: str) -> CosdError:
    return CosdError(
        Code.NOT_FOUND, f'This room has no message "{typed[:40]}". An id looks like m12; the log shows them.'
    )
