"""What can be known without loading a stream: rooms, open asks and live launches."""

import threading
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from ..protocol.chief import PLACE, Holder, Turn
from ..protocol.sessions import Hooked, Loan
from ..protocol.values import Ask, Value, Who
from ..protocol.views import Place
from ..rules.launch import Running
from ..rules.phone.rules import Standing


class Index:
    """A copy in memory of the `listings` table. Only the Journal writes it, after each commit.

    Readers on other threads look up one key, or copy a whole table before they loop over it.
    """

    def __init__(self, rows: Iterable[tuple[str, str, bytes]]) -> None:
        self.rooms: dict[str, Place] = {}
        self.folders: dict[str, Place] = {}
        self.prefixes: dict[str, Place] = {}
        self.used: dict[str, Place] = {}
        self.closed: dict[str, Place] = {}
        self.asks: dict[str, Ask] = {}
        self.launches: dict[str, Running] = {}
        self.chat_folders: dict[str, Value] = {}
        self.phone: dict[str, Standing] = {}
        """The owner's standing chat, under the empty key."""
        self.sessions: dict[str, Hooked] = {}
        self.loans: dict[str, Loan] = {}
        self.chief: dict[str, Holder] = {}
        """Under the empty key."""
        self.turns: dict[str, Turn] = {}
        self.parents: dict[str, Who] = {}
        """Of the sessions that a Chief started."""
        self._tables: dict[str, tuple[dict[str, Any], type[Any]]] = {
            "room": (self.rooms, Place),
            "folder": (self.folders, Place),
            "prefix": (self.prefixes, Place),
            "used": (self.used, Place),
            "closed": (self.closed, Place),
            "chat-folder": (self.chat_folders, Value),
            "phone": (self.phone, Standing),
            "session": (self.sessions, Hooked),
            "loan": (self.loans, Loan),
            "chief": (self.chief, Holder),
            "turn": (self.turns, Turn),
            "parent": (self.parents, Who),
            "ask": (self.asks, Ask),
            "launch": (self.launches, Running),
        }
        self._changed = threading.Condition()
        self.rooms[PLACE.name] = self.prefixes[PLACE.prefix] = PLACE
        self.update(rows)

    def update(self, rows: Iterable[tuple[str, str, bytes | None]]) -> None:
        with self._changed:
            for kind, key, value in rows:
                table, shape = self._tables[kind]
                if value is None:
                    table.pop(key, None)
                else:
                    table[key] = msgspec.json.decode(value, type=shape)
            self._changed.notify_all()

    def places(self, *, closed: bool = False) -> tuple[Place, ...]:
        return tuple(place for name, place in self.used.copy().items() if closed or name not in self.closed)

    def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(condition, seconds)
