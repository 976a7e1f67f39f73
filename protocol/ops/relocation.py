"""These operations let a room follow its repository to another folder."""

from typing import Annotated

from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.values import View
from cosd.protocol.views import Place


class RoomMove(View, frozen=True):
    place: Place
    origin: str | None
    """The members worked in this folder before."""
    folder: str
    displaced: str | None = None
    """This room was the new folder's room until now. It keeps its members and history, but has no folder."""


@operation("rooms.move", Role.OWNER)
class MoveRoom(Operation[RoomMove], frozen=True):
    """Make a room the room of another folder, and let its members and their worktrees follow.

    No file is moved.
    """

    room: Annotated[str, doc("The room's name, or the full path of its present folder.")]
    folder: Annotated[str, doc("The full path of the new folder.")]
    origin: Annotated[
        str | None,
        doc(
            "Only let the members that work in this folder follow, and leave the room's own folder as it is."
        ),
    ] = None


@operation("rooms.identify", Role.ACTOR)
class NoteFingerprints(Operation[None], frozen=True):
    """Record the fingerprint of each room's repository, by the room's name."""

    fingerprints: dict[str, str]


@operation("rooms.open_folder", Role.ACTOR)
class OpenFolder(Operation[Place], frozen=True):
    """Do what `rooms.open` does for a folder, with what the disk says of that folder."""

    folder: str
    fingerprint: str
    moved: str | None
    """This room's repository is certain to have moved to the folder."""


@operation("rooms.move_checked", Role.ACTOR)
class MoveRoomChecked(Operation[RoomMove], frozen=True):
    move: MoveRoom
    fingerprint: str
    origin_is_gone: bool


@operation("room.relocate", Role.ACTOR)
class Relocate(Operation[None], frozen=True):
    """Tell a room that what was in one folder is now in another."""

    origin: str
    folder: str
