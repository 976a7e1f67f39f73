"""A room's rules join the core and the registered features into one kind of stream."""

from collections.abc import Iterable
from typing import Any

from cosd.protocol import addresses
from cosd.protocol.errors import CosdError
from cosd.protocol.events import room as events
from cosd.protocol.events.base import Event
from cosd.protocol.operation import Operation
from cosd.protocol.views import Place, Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.stream import Deadlines, ProjectionKind, ProjectionRow, Rules, earlier

from .core.commands import chief, timers
from .core.evolve import roster_events
from .core.fixpoint import run_to_fixpoint
from .core.model.room_state import Room
from .registry import FEATURES

_CHANGE_A_TURN = (events.RoundStarted, events.RoundCancelling, events.RoundEnded, events.RoundInterrupted)
"""In the Chief's room, these events start or end the turn that the Chief's guard looks up."""
_OPEN_OR_CLOSE = (events.RoomClosed, events.MemberInvited, events.MemberRestored)
_CHANGE_A_LOAN = (events.MemberLent, events.MemberLeaving)
_READ_BACK_BY_TASK = (events.DeliveryEnded, events.DeliveryWaiting, events.WorkRetried, events.MessageEdited)


class RoomRules(Rules[Room]):
    state_type = FEATURES.room_type

    def __init__(self, place: Place) -> None:
        self._place = place

    def initial(self) -> Room:
        return self.state_type(
            self._place.name, self._place.prefix, self._place.folder, address=addresses.room(self._place.name)
        )

    def decide(self, state: Room, op: Operation[Any], context: Context) -> Decision[Any]:
        if state.is_chiefs:
            chief.check_allowed(op, context)
        return run_to_fixpoint(state, FEATURES.commands(state, op, context), context)

    def answered(
        self, state: Room, op: Operation[Any], answer: Any | CosdError, context: Context
    ) -> Decision[None]:
        if type(op) in FEATURES.responses:
            yield from run_to_fixpoint(state, FEATURES.responses(state, op, answer, context), context)

    def evolve(self, state: Room, event: Event, at: Time) -> None:
        FEATURES.evolve(state, event, at)

    def before_shared(self, state: Room, event: Event) -> None:
        roster_events.ask_changed(state, event)

    def deadlines(self, state: Room) -> Deadlines:
        wall, awake = timers.deadlines(state)
        for deadlines, is_active in FEATURES.deadlines:
            if is_active(state):
                due = deadlines(state)
                wall = earlier(wall, due.wall)
                awake = earlier(awake, due.awake)
        return Deadlines(wall, awake)

    def projection_rows(self, state: Room, event: Event) -> Iterable[ProjectionRow]:
        used = []
        if state.version == 1:  # A room counts as used from its first event on.
            used.append(ProjectionRow(ProjectionKind.USED_ROOM, state.name, self._place))
        if isinstance(event, _CHANGE_A_TURN) and state.is_chiefs:
            member = state.members[event.member if isinstance(event.member, str) else event.member.id]
            return [ProjectionRow(ProjectionKind.CHIEF_TURN, member.id, chief.turn_of(state, member))]
        if isinstance(event, _OPEN_OR_CLOSE):
            return [
                *used,
                ProjectionRow(ProjectionKind.CLOSED_ROOM, state.name, self._place if state.closed else None),
            ]
        if isinstance(event, events.FailureOptionsChanged):
            return [ProjectionRow(ProjectionKind.ASK, event.code, state.asks.get(event.code))]
        if isinstance(event, _CHANGE_A_LOAN):
            return [ProjectionRow(ProjectionKind.LOAN, event.member, state.members[event.member].loan)]
        return used or super().projection_rows(state, event)

    def reference(self, event: Event) -> int | None:
        """Return the event's task, if the task's replies or status are read back from such events."""
        return event.task if isinstance(event, _READ_BACK_BY_TASK) else None
