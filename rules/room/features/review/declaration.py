"""The declaration of all that review comments add to a room."""

from cosd.rules.room.core.model.feature import Feature
from cosd.rules.room.core.model.room_state import Room

from . import commands, evolve, sending, views
from .state import Reviews


def _has_unsent(room: Room) -> bool:
    return bool(Reviews.of(room).unsent)


FEATURE = Feature(
    name="review",
    state=Reviews,
    events=evolve.EVENTS,
    commands=commands.COMMANDS,
    reads=views.READS,
    responses=None,
    timeline=views.TIMELINE,
    asks=(),
    waits=(),
    deadlines=sending.deadlines,
    advance=sending.advance,
    on_task_stopped=sending.on_task_stopped,
    on_member_leaving=sending.on_member_leaving,
    observers=evolve.OBSERVERS,
    is_active=_has_unsent,
    has_open_work=_has_unsent,
    before_round_ends=sending.before_round_ends,
    reminders=views.reminders,
)
