"""The projections: tables of rooms, asks, launches and sessions that can be read without loading a stream."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec

from cosd.protocol.chief import PLACE, ChiefTurn, Holder
from cosd.protocol.sessions import HookedSession, Loan
from cosd.protocol.values import Ask, Value, Who
from cosd.protocol.views import Place
from cosd.rules.escalation.rules import StandingChatRow
from cosd.rules.launch import RunningLaunch
from cosd.rules.stream import ProjectionKind

ROW_TYPES: dict[str, type[Any]] = {
    ProjectionKind.ROOM_BY_NAME: Place,
    ProjectionKind.ROOM_BY_FOLDER: Place,
    ProjectionKind.ROOM_BY_PREFIX: Place,
    ProjectionKind.USED_ROOM: Place,
    ProjectionKind.CLOSED_ROOM: Place,
    ProjectionKind.CHAT_FOLDER: Value,
    ProjectionKind.STANDING_CHAT: StandingChatRow,
    ProjectionKind.SESSION: HookedSession,
    ProjectionKind.LOAN: Loan,
    ProjectionKind.CHIEF: Holder,
    ProjectionKind.CHIEF_TURN: ChiefTurn,
    ProjectionKind.SESSION_PARENT: Who,
    ProjectionKind.ASK: Ask,
    ProjectionKind.LAUNCH: RunningLaunch,
}


class Projections:
    """A copy in memory of the `listings` table. Only the Journal writes it, after each commit.

    Readers on other threads look up one key, or copy a whole table before they loop over it.
    """

    def __init__(self, rows: Iterable[tuple[str, str, bytes]]) -> None:
        self.rooms: dict[str, Place] = {}
        self.rooms_by_folder: dict[str, Place] = {}
        """The key is the full path of a folder, or the fingerprint of its repository."""
        self.rooms_by_prefix: dict[str, Place] = {}
        """The key is the letters with which the codes of the room's asks begin."""
        self.used_rooms: dict[str, Place] = {}
        self.closed_rooms: dict[str, Place] = {}
        self.asks: dict[str, Ask] = {}
        self.launches: dict[str, RunningLaunch] = {}
        self.chat_folders: dict[str, Value] = {}
        self.standing_chat: dict[str, StandingChatRow] = {}
        """The only row has the empty key."""
        self.sessions: dict[str, HookedSession] = {}
        self.loans: dict[str, Loan] = {}
        self.chief: dict[str, Holder] = {}
        """The only row has the empty key."""
        self.chief_turns: dict[str, ChiefTurn] = {}
        self.session_parents: dict[str, Who] = {}
        """Maps a session that a Chief started to that Chief's id and the session's title."""
        self._tables: dict[str, dict[str, Any]] = {
            ProjectionKind.ROOM_BY_NAME: self.rooms,
            ProjectionKind.ROOM_BY_FOLDER: self.rooms_by_folder,
            ProjectionKind.ROOM_BY_PREFIX: self.rooms_by_prefix,
            ProjectionKind.USED_ROOM: self.used_rooms,
            ProjectionKind.CLOSED_ROOM: self.closed_rooms,
            ProjectionKind.CHAT_FOLDER: self.chat_folders,
            ProjectionKind.STANDING_CHAT: self.standing_chat,
            ProjectionKind.SESSION: self.sessions,
            ProjectionKind.LOAN: self.loans,
            ProjectionKind.CHIEF: self.chief,
            ProjectionKind.CHIEF_TURN: self.chief_turns,
            ProjectionKind.SESSION_PARENT: self.session_parents,
            ProjectionKind.ASK: self.asks,
            ProjectionKind.LAUNCH: self.launches,
        }
        self._changed = threading.Condition()
        self.rooms[PLACE.name] = self.rooms_by_prefix[PLACE.prefix] = PLACE
        self.update(rows)

    def update(self, rows: Iterable[tuple[str, str, bytes | None]]) -> None:
        with self._changed:
            for kind, key, value in rows:
                table = self._tables[kind]
                if value is None:
                    table.pop(key, None)
                else:
                    table[key] = msgspec.json.decode(value, type=ROW_TYPES[kind])
            self._changed.notify_all()

    def reload(self, rows: Sequence[tuple[str, str, bytes]]) -> None:
        """Bring the copy in line with the table, after a Journal died between a commit and its update."""
        kept = {(kind, key) for kind, key, _ in rows}
        kept |= {(ProjectionKind.ROOM_BY_NAME, PLACE.name), (ProjectionKind.ROOM_BY_PREFIX, PLACE.prefix)}
        known = [(kind, key) for kind, table in self._tables.items() for key in table]
        self.update([*((kind, key, None) for kind, key in known if (kind, key) not in kept), *rows])

    def places(self, *, closed: bool = False) -> tuple[Place, ...]:
        """Return the rooms that have been used. Closed rooms are left out unless `closed` is set."""
        return tuple(
            self.rooms.get(name, place)
            for name, place in self.used_rooms.copy().items()
            if closed or name not in self.closed_rooms
        )

    def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(condition, seconds)
