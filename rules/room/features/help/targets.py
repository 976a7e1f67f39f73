"""Working out which room or session a member wants to ask, and naming the other side of a thread."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from cosd.protocol import addresses
from cosd.protocol.chief import ROOM
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.sessions import ExternalSession
from cosd.protocol.values import Who
from cosd.protocol.views import Place
from cosd.rules.names import canonical, is_called, title_as_data
from cosd.rules.room.core.model.room_state import Room


class Target(NamedTuple):
    to: str
    """The name of a room, or @ and the id of a session that belongs to no room."""
    member: str | None = None
    session: ExternalSession | None = None


def find_target(
    room: Room, typed: str, places: Sequence[Place], sessions: Sequence[ExternalSession] = ()
) -> Target:
    """Return the one other room or session that the typed name fits, or refuse.

    A room's name or whole folder, and a session's id or alias, come first. Only if none of those fits are
    the last names of the rooms' folders and the sessions' titles tried.
    """
    wanted = canonical(typed.strip())
    if wanted == room.name or any(wanted == each.id and is_member(room, each) for each in sessions):
        raise CosdError(Code.INVALID, "That is in your own room. Use room_message.")
    other_rooms = [place for place in places if place.name not in (room.name, ROOM)]
    other_sessions = [session for session in sessions if not is_member(room, session)]

    found_rooms = [place for place in other_rooms if wanted in (place.name, place.folder)]
    found_sessions = [
        session
        for session in other_sessions
        if wanted and wanted.removeprefix("@") in (session.id, session.alias)
    ]
    if not (found_rooms or found_sessions):
        found_rooms = [place for place in other_rooms if _folder_name(place) == wanted]
        found_sessions = [session for session in other_sessions if is_called(session.title, wanted)]

    if not (found_rooms or found_sessions):
        choices = _choices(other_rooms, other_sessions)
        raise CosdError(Code.NOT_FOUND, f'No room or session is called "{typed[:80]}". To ask: {choices}.')
    if len(found_rooms) + len(found_sessions) > 1:
        choices = _choices(found_rooms, found_sessions)
        raise CosdError(Code.INVALID, f'"{typed[:80]}" fits several. To ask: {choices}.')
    return Target(found_rooms[0].name) if found_rooms else _session_target(found_sessions[0])


def is_member(room: Room, session: ExternalSession) -> bool:
    """Return whether the session is attached to this room as a member."""
    return session.seat is not None and session.seat.room == room.name


def describe(to: str) -> str:
    """Return a target in words, as in "the room api"."""
    return f"the session {to[1:]}" if to.startswith("@") else f"the room {to}"


def other_side(name: str, member: Who | None = None) -> Who:
    """Return the party that stands for another room or a session in this room's messages."""
    shown = name.removeprefix("@")
    return Who(addresses.room(name), f"{shown}/{member.name}" if member else shown)


def _session_target(session: ExternalSession) -> Target:
    """A session that is a member of some room is asked through that room."""
    if session.seat:
        return Target(session.seat.room, session.seat.member, session)
    return Target(f"@{session.id}", None, session)


def _folder_name(place: Place) -> str | None:
    return canonical(PurePosixPath(place.folder).name) if place.folder else None


def _choices(places: Sequence[Place], sessions: Sequence[ExternalSession]) -> str:
    listed = [f"{place.name} ({place.folder})" if place.folder else place.name for place in places]
    listed += [f"{session.id} ({title_as_data(session.title)})" for session in sessions]
    return ", ".join(listed[:50]) or "none"
