"""The rules of the stream that records which rooms exist. A room's name and ask letters never change."""

from collections.abc import Iterable
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from cosd.protocol import addresses, limits
from cosd.protocol.chief import PLACE, ROOM
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.events.directory import (
    FingerprintNoted,
    RelocationOrdered,
    RoomFolderChanged,
    RoomRegistered,
)
from cosd.protocol.operation import Operation
from cosd.protocol.ops import relocation as ops
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.views import Place, Time

from . import asks, names
from .decisions import Context, Decision
from .dispatch import CommandHandlers, EventHandlers
from .stream import ProjectionKind, ProjectionRow, Rules, Stream


class Directory(Stream):
    places: dict[str, Place] = {}
    fingerprints: dict[str, str] = {}
    """Maps a room's name to the fingerprint of its repository."""

    def find(self, room: str) -> Place | None:
        """Find a room by its name, or by the absolute path of the folder whose default room it is."""
        if room.startswith("/"):
            return next((place for place in self.places.values() if place.folder == room), None)
        return PLACE if room == ROOM else self.places.get(names.canonical(room))

    def existing(self, room: str) -> Place:
        if place := self.find(room):
            return place
        raise CosdError(Code.NOT_FOUND, f'No room is called "{room[:80]}". `cos rooms --all` lists them.')


COMMANDS = CommandHandlers[Directory]()
EVOLVE = EventHandlers[Directory]()


class DirectoryRules(Rules[Directory]):
    state_type = Directory

    def initial(self) -> Directory:
        return Directory(address=addresses.ROOM_DISPATCHER)

    def decide(self, state: Directory, op: Operation[Any], context: Context) -> Decision[Any]:
        if type(op) not in COMMANDS:
            return None
        return (yield from COMMANDS(state, op, context))

    def evolve(self, state: Directory, event: Event, at: Time) -> None:
        EVOLVE(state, event, at)

    def projection_rows(self, state: Directory, event: Event) -> Iterable[ProjectionRow]:
        """A room is listed under its folder's path, and in the same table under its fingerprint."""
        if isinstance(event, RoomRegistered):
            place = event.place
        elif isinstance(event, FingerprintNoted | RoomFolderChanged):
            place = state.places[event.room]
            if event.former:
                yield ProjectionRow(ProjectionKind.ROOM_BY_FOLDER, event.former, None)
        else:
            return
        yield ProjectionRow(ProjectionKind.ROOM_BY_NAME, place.name, place)
        yield ProjectionRow(ProjectionKind.ROOM_BY_PREFIX, place.prefix, place)
        for key in filter(None, (place.folder, state.fingerprints.get(place.name))):
            yield ProjectionRow(ProjectionKind.ROOM_BY_FOLDER, key, place)


@COMMANDS.on(OpenRoom)
def _open_room(state: Directory, op: OpenRoom, context: Context) -> Decision[Place]:
    return _find_or_register(state, op.room)


def _find_or_register(state: Directory, room: str) -> Decision[Place]:
    if known := state.find(room):
        return known
    letters = asks.prefix(len(state.places))
    if room.startswith("/"):
        place = Place(_free_name(state, room), room, letters)
    else:
        place = Place(names.check_name(room, "room"), None, letters)
    yield RoomRegistered(place)
    return place


@COMMANDS.on(ops.OpenFolder)
def _open_folder(state: Directory, op: ops.OpenFolder, context: Context) -> Decision[Place]:
    if op.moved and state.find(op.folder) is None:
        yield from _change_folder(state, state.places[op.moved], op.folder, origin_is_gone=True)
    place = yield from _find_or_register(state, op.folder)
    yield from _note_fingerprint(state, place.name, op.fingerprint)
    return place


@COMMANDS.on(ops.NoteFingerprints)
def _note_fingerprints(state: Directory, op: ops.NoteFingerprints, context: Context) -> Decision[None]:
    for room, fingerprint in op.fingerprints.items():
        yield from _note_fingerprint(state, room, fingerprint)


@COMMANDS.on(ops.MoveRoomChecked)
def _move_room(state: Directory, op: ops.MoveRoomChecked, context: Context) -> Decision[ops.RoomMove]:
    place, folder, origin = state.existing(op.move.room), op.move.folder, op.move.origin
    if place.name == ROOM:
        raise CosdError(Code.FORBIDDEN, "The Chief's room has no folder. `cos chief start` starts it anew.")
    if origin not in (None, place.folder):
        assert origin
        yield RelocationOrdered((place.name,), origin, folder)
        return ops.RoomMove(place, origin, folder)
    displaced = None if place.folder == folder else state.find(folder)
    if displaced:
        yield from _note_fingerprint(state, displaced.name, "")
        yield RoomFolderChanged(displaced.name, None, folder)
    if place.folder != folder:
        yield from _change_folder(state, place, folder, origin_is_gone=op.origin_is_gone)
    yield from _note_fingerprint(state, place.name, op.fingerprint)
    return ops.RoomMove(state.places[place.name], place.folder, folder, displaced.name if displaced else None)


def _change_folder(state: Directory, place: Place, folder: str, *, origin_is_gone: bool) -> Decision[None]:
    """Give a room another folder. If the old folder is gone, other rooms' members there follow too."""
    yield RoomFolderChanged(place.name, folder, place.folder)
    if place.folder:
        yield RelocationOrdered(
            tuple(state.places) if origin_is_gone else (place.name,), place.folder, folder
        )


def _note_fingerprint(state: Directory, room: str, fingerprint: str) -> Decision[None]:
    """Give the room a fingerprint, which any other room then loses."""
    former = state.fingerprints.get(room, "")
    if fingerprint != former:
        for other in [name for name, each in state.fingerprints.items() if each == fingerprint]:
            yield FingerprintNoted(other, "", fingerprint)
        yield FingerprintNoted(room, fingerprint, former)


@EVOLVE.on(FingerprintNoted)
def _fingerprint_noted(state: Directory, event: FingerprintNoted, at: Time) -> None:
    state.fingerprints.pop(event.room, None)
    if event.fingerprint:
        state.fingerprints[event.room] = event.fingerprint


@EVOLVE.on(RoomFolderChanged)
def _folder_changed(state: Directory, event: RoomFolderChanged, at: Time) -> None:
    state.places[event.room] = replace(state.places[event.room], folder=event.folder)


@EVOLVE.on(RelocationOrdered)
def _relocation_ordered(state: Directory, event: RelocationOrdered, at: Time) -> None:
    for room in event.rooms:
        state.enqueue(addresses.room(room), ops.Relocate(event.origin, event.folder))


@EVOLVE.on(RoomRegistered)
def _registered(state: Directory, event: RoomRegistered, at: Time) -> None:
    state.places[event.place.name] = event.place


def _free_name(state: Directory, folder: str) -> str:
    """Name a room after its folder, and add a number if another room already has that name."""
    own = names.canonical(PurePosixPath(folder).name) or "root"
    stem = "".join(c if names.is_visible(c) and c != "@" else "-" for c in own)
    stem = stem[: limits.NAME_CHARS - 6]
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in candidates if name not in state.places and name != ROOM)
