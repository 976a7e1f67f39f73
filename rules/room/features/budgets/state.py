"""The state of a room's caps."""

from msgspec import Struct

from cosd.protocol.fleet import Cap
from cosd.rules.archive import ArchiveTable
from cosd.rules.room.core.model.feature import FeatureState
from cosd.rules.room.core.model.room_state import Room

WHOLE_ROOM = 0
"""A scope is the number of a task, or this value for the whole room."""


class OpenCap(Struct):
    cap: Cap
    reached: str = ""
    """Once the cap is reached, this says in words what was used. Until then it is empty."""
    proposed: Cap | None = None
    """The higher cap that the owner is offered, once this cap is reached."""


class BudgetCaps(FeatureState):
    by_scope: dict[int, OpenCap] = {}
    """The caps, by the number of their task or by `WHOLE_ROOM`."""


def archived_caps(room: Room) -> ArchiveTable[OpenCap]:
    """Return the caps of the archived tasks. Such a cap holds again when its task gets new work."""
    return ArchiveTable(room.archive, "caps", OpenCap)
