"""The declaration of all that claims add to a room. `registry.py` lists this `FEATURE`."""

from cosd.rules.room.core.model.feature import Feature, WaitHandler
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import commands, evolve, progress, views
from .state import CLAIM_WAIT, ClaimTable


def _has_claims(room: Room) -> bool:
    return bool(ClaimTable.of(room).open)


def _member_has_claims(room: Room, member: Member) -> bool:
    return bool(ClaimTable.of(room).of_member(member))


def _awaited_by(room: Room, member: Member) -> list[str]:
    return [entry.claim.id for entry in ClaimTable.of(room).of_member(member) if not entry.is_held]


FEATURE = Feature(
    name="claims",
    state=ClaimTable,
    events=evolve.EVENTS,
    commands=commands.COMMANDS,
    reads=None,
    responses=None,
    timeline=views.TIMELINE,
    asks=(),
    waits=(
        WaitHandler(
            kind=CLAIM_WAIT,
            describe=views.describe_wait,
            cancel=progress.cancel_wait,
            open_for=_awaited_by,
            cancelled_when_member_stops=True,
            in_status=views.waits_in_status,
        ),
    ),
    deadlines=progress.deadlines,
    advance=progress.advance,
    on_task_stopped=None,  # `advance` ends the waits of a stopped task.
    on_member_leaving=None,  # An observer marks the member's claims, and `advance` ends them.
    observers=evolve.OBSERVERS,
    is_active=_has_claims,
    forbids_relaunch=_member_has_claims,  # A relaunch would end the claims that the member holds.
    reminders=views.reminders,
    add_to_status=views.add_to_status,
)
