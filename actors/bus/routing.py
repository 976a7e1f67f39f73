"""Works out which actor serves a client's request, and which room the request is about."""

from msgspec.structs import replace

from cosd.actors.runtime.actor import Request, Services
from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.chief import ROOM
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops.chief import TellChief
from cosd.protocol.ops.messages import Say
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.views import Place
from cosd.rules.names import canonical
from cosd.system.git import relocation
from cosd.system.git.repository import room_folder

from . import callers
from .peers import Peer


def route(services: Services, peer: Peer, request: Request, room: str | None) -> tuple[Address, Request]:
    """Return the address that a request goes to, and the request in the form that this actor should get.

    `room` is the envelope's field of that name.
    """
    op, caller = request.op, request.caller
    kind = op.spec.actor
    if kind == addresses.ROOM_KIND:
        if caller.role is Role.SESSION:
            return addresses.TERMINALS, request
        return _route_to_room(services, request, room_key(peer, caller, room))
    if kind == addresses.MEMBER_KIND:
        return addresses.member(caller.id), request
    if isinstance(op, OpenRoom):
        return Address(kind), replace(request, op=OpenRoom(room_key(peer, caller, op.room)))
    return Address(kind), request


def room_key(peer: Peer, caller: Caller, room: str | None) -> str:
    """Return a room's name, or the folder whose default room is meant."""
    if caller.room:
        if room and not room.startswith("/") and canonical(room) != caller.room:
            raise CosdError(
                Code.FORBIDDEN,
                f'You may act only in your own room, "{caller.room}", since {caller.evidence}.',
            )
        return caller.room
    if not room:
        raise CosdError(Code.INVALID, "This operation needs a `room`: a name, or the full path of a folder.")
    if not room.startswith("/"):
        return canonical(room)
    if room not in peer.folders:
        peer.folders = {room: room_folder(room)}
    return peer.folders[room]


def existing_room(services: Services, key: str) -> Place:
    if place := _find_room(services, key) or _moved_to(services, key):
        return place
    raise _no_room(key)


def _moved_to(services: Services, key: str) -> Place | None:
    """Return the room whose repository is now in this folder, of which RoomDispatcher has yet to learn."""
    fingerprint = relocation.fingerprint(key) if key.startswith("/") else ""
    place = services.projections.rooms_by_folder.get(fingerprint)
    return place if place and relocation.has_left(place.folder or "") else None


def _no_room(key: str) -> CosdError:
    missing = f"{key} has no room yet" if key.startswith("/") else f'No room is called "{key[:80]}"'
    return CosdError(
        Code.NOT_FOUND, f"{missing}. `cos invite claude` makes one, and `cos rooms` lists the others."
    )


def _route_to_room(services: Services, request: Request, key: str) -> tuple[Address, Request]:
    op, caller = request.op, request.caller
    if key == ROOM and isinstance(op, Say) and caller.role is Role.OWNER:
        callers.authorize(services, caller, TellChief.spec)
        return addresses.CHIEF_GUARD, request
    if place := _find_room(services, key):
        return addresses.room(place.name), request
    if op.spec.read and not _moved_to(services, key):
        raise _no_room(key)
    # RoomDispatcher creates or moves the room, and then has the Bus forward the original request to it.
    return addresses.ROOM_DISPATCHER, replace(request, op=OpenRoom(key), opens_room=True)


def _find_room(services: Services, key: str) -> Place | None:
    projections = services.projections
    return (projections.rooms_by_folder if key.startswith("/") else projections.rooms).get(key)
