"""Every lifecycle as a table: from each state, where each happening leads."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic, TypeVar

from ..protocol.views import Presence

E = TypeVar("E", bound=StrEnum)


class Lifecycle(Generic[E]):
    def __init__(self, name: str, table: Mapping[E, Mapping[str, E]]) -> None:
        self.name = name
        self.table = table

    def after(self, state: E, happening: str) -> E:
        """The next state. A move that is not in the table is a bug, and is never journaled."""
        try:
            return self.table[state][happening]
        except KeyError:
            raise AssertionError(f"A {state} {self.name} cannot {happening}.") from None


class DeliveryState(StrEnum):
    QUEUED = "queued"
    HELD = "held"
    RUNNING = "running"
    UNCERTAIN = "uncertain"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    DISMISSED = "dismissed"


_D = DeliveryState
DELIVERY = Lifecycle(
    "delivery",
    {
        _D.HELD: {"release": _D.QUEUED, "dismissed": _D.DISMISSED, "cancelled": _D.CANCELLED},
        _D.QUEUED: {"start": _D.RUNNING, "failed": _D.FAILED, "cancelled": _D.CANCELLED},
        _D.RUNNING: {
            "done": _D.DONE,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
            "lose its bridge": _D.UNCERTAIN,
        },
        _D.UNCERTAIN: {
            "continue": _D.QUEUED,
            "done": _D.DONE,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
        },
    },
)

_P = Presence
PRESENCE = Lifecycle(
    "bridge",
    {
        _P.DOWN: {"launch": _P.STARTING},
        _P.STARTING: {"attach": _P.UP, "stop": _P.STOPPING, "end": _P.DOWN},
        _P.UP: {"attach": _P.UP, "stop": _P.STOPPING, "end": _P.DOWN},
        _P.STOPPING: {"attach": _P.STOPPING, "end": _P.DOWN},
    },
)


class Phase(StrEnum):
    """Where a Member actor's launch is."""

    IDLE = "idle"
    WAITING = "waiting"
    SPAWNING = "spawning"
    AWAITED = "awaited"
    CONNECTED = "connected"
    ENDING = "ending"


_L = Phase
LAUNCH = Lifecycle(
    "launch",
    {
        _L.IDLE: {"begin": _L.WAITING},
        _L.WAITING: {"spawn": _L.SPAWNING, "miss": _L.AWAITED, "end": _L.ENDING},
        _L.SPAWNING: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.AWAITED: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.CONNECTED: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.ENDING: {"find gone": _L.IDLE},
    },
)
