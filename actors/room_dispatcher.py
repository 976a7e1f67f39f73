"""RoomDispatcher: knows which rooms exist, and creates a room when the first command is sent to it.

It also notices that a repository which has no room is one that was moved, and moves its room along.
"""

import os
from typing import Any

import msgspec

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation
from cosd.protocol.ops import relocation as ops
from cosd.protocol.ops.internal import Recover
from cosd.protocol.ops.roster import ListRooms, OpenRoom
from cosd.protocol.views import Place
from cosd.rules.decisions import Context
from cosd.rules.directory import Directory, DirectoryRules
from cosd.rules.dispatch import Handlers
from cosd.system.git import relocation
from cosd.system.git.repository import room_folder

from .runtime.actor import Request, Services
from .runtime.bus_queue import BusMessage, Forward
from .runtime.coroutines import next_batch
from .runtime.stream_actor import StreamActor

_PREPARERS = Handlers[Directory, [], Operation[Any]]()
"""These commands need facts from the disk. A handler returns the command that the rules get."""


class RoomDispatcher(StreamActor[Directory]):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services, DirectoryRules())

    def prepare(self, state: Directory, request: Request, context: Context) -> Operation[Any]:
        return _PREPARERS(state, request.op) if type(request.op) in _PREPARERS else request.op

    def read(self, state: Directory, request: Request, context: Context) -> Any:
        assert isinstance(request.op, ListRooms)
        return self.services.projections.places(closed=request.op.closed)

    def answer(self, request: Request, result: bytes | CosdError) -> list[BusMessage]:
        """Answer once a room that has moved knows of it, and forward the request for which it was opened."""
        if request.ticket is None or isinstance(result, CosdError):
            return request.answer(result)
        if isinstance(request.op, OpenRoom):
            room = addresses.room(msgspec.json.decode(result, type=Place).name)
        elif isinstance(request.op, ops.MoveRoom):
            room = addresses.room(msgspec.json.decode(result, type=ops.RoomMove).place.name)
        else:
            return request.answer(result)
        reply = [Forward(request.ticket, room)] if request.opens_room else request.answer(result)
        self.coroutines.start(self._until_relocated(room), lambda _: self.send(reply), self.address)
        return []

    async def _until_relocated(self, room: Address) -> None:
        while (state := self.tentative_state) and any(each.to == room for each in state.outbox.values()):
            await next_batch()


@_PREPARERS.on(OpenRoom)
def _open_room(state: Directory, op: OpenRoom) -> Operation[Any]:
    if not op.room.startswith("/"):
        return op
    folder = room_folder(op.room)
    fingerprint = relocation.fingerprint(folder)
    known = (state.places[room] for room, each in state.fingerprints.items() if each == fingerprint)
    moved = next((place.name for place in known if relocation.has_left(place.folder or "")), None)
    return ops.OpenFolder(folder, fingerprint, moved)


@_PREPARERS.on(Recover)
def _recover(state: Directory, op: Recover) -> ops.NoteFingerprints:
    """Take the fingerprints at each start, for rooms that have none yet and repositories cloned anew."""
    found = {each.name: relocation.fingerprint(each.folder) for each in state.places.values() if each.folder}
    return ops.NoteFingerprints({room: fingerprint for room, fingerprint in found.items() if fingerprint})


@_PREPARERS.on(ops.MoveRoom)
def _move_room(state: Directory, op: ops.MoveRoom) -> ops.MoveRoomChecked:
    if not (os.path.isabs(op.folder) and os.path.isdir(op.folder)):
        raise CosdError(
            Code.INVALID, f"{op.folder[:200]} is not the full path of a folder. Move the folder there first."
        )
    if op.origin is not None and not (os.path.isabs(op.origin) and op.origin.strip("/")):
        raise CosdError(Code.INVALID, f"{op.origin[:200]!r} is not the full path that a folder had.")
    origin = os.path.normpath(op.origin) if op.origin else state.existing(op.room).folder
    is_rooms_own = origin == state.existing(op.room).folder
    folder = room_folder(op.folder) if is_rooms_own else os.path.realpath(op.folder)
    if origin:
        relocation.check_worktrees_came_along(origin, folder)
    is_gone = origin is not None and not (os.path.isdir(origin) and os.path.realpath(origin) == origin)
    return ops.MoveRoomChecked(ops.MoveRoom(op.room, folder, origin), relocation.fingerprint(folder), is_gone)
