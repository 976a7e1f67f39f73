"""These are the events of the directory of rooms."""

from cosd.protocol.views import Place

from .base import Event


class RoomRegistered(Event, frozen=True, tag="RoomRegistered"):
    place: Place


class FingerprintNoted(Event, frozen=True, tag="FingerprintNoted"):
    """The room's repository has this fingerprint, by which it is recognized after a move."""

    room: str
    fingerprint: str
    former: str = ""
    """This fingerprint no longer leads to the room."""


class RoomFolderChanged(Event, frozen=True, tag="RoomFolderChanged"):
    room: str
    folder: str | None
    former: str | None


class RelocationOrdered(Event, frozen=True, tag="RelocationOrdered"):
    """The members of these rooms that work in `origin` are to follow it to `folder`."""

    rooms: tuple[str, ...]
    origin: str
    folder: str
