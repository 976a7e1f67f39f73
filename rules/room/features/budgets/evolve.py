"""How events change a room's usage and caps."""

from cosd.protocol.views import Time
from cosd.rules.room.core.model.feature import RoomEvents, everyone, its_member, nobody
from cosd.rules.room.core.model.room_state import Room

from .events import CapReached, CapSet, RoundSpent
from .state import WHOLE_ROOM, BudgetCaps, OpenCap, archived_caps

EVENTS = RoomEvents()


@EVENTS.on(RoundSpent, affects=its_member)
def _round_spent(room: Room, event: RoundSpent, at: Time) -> None:
    round_ = room.members[event.member].round
    assert round_
    round_.usage = event.usage.as_lower_bound()  # Only the round's result has the whole amount.


@EVENTS.on(CapSet, affects=everyone)
def _cap_set(room: Room, event: CapSet, at: Time) -> None:
    if event.task:
        room.recall_task(event.task)
    caps = BudgetCaps.of(room).by_scope
    scope = event.task or WHOLE_ROOM
    caps.pop(scope, None)
    if event.cap:
        caps[scope] = OpenCap(event.cap)


@EVENTS.on(CapReached, affects=nobody)
def _cap_reached(room: Room, event: CapReached, at: Time) -> None:
    capped = BudgetCaps.of(room).by_scope[event.task or WHOLE_ROOM]
    capped.reached = event.text
    capped.proposed = event.raised


def archive_cap(room: Room, task: int) -> None:
    if capped := BudgetCaps.of(room).by_scope.pop(task, None):
        archived_caps(room).put(task, capped)


def recall_cap(room: Room, task: int) -> None:
    if capped := archived_caps(room).take(task):
        BudgetCaps.of(room).by_scope[task] = capped
