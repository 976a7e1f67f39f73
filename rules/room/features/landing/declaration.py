"""The declaration of all that landings add to a room."""

from cosd.protocol.values import Ask
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.feature import AskHandler, Feature, WaitHandler
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import commands, endings, evolve, queue, views
from .events import LandingMoved
from .state import LANDING_WAIT, LandingQueue


def _involving(room: Room, member: Member) -> list[str]:
    landings = LandingQueue.of(room).open.values()
    return [landing.id for landing in landings if member.id in (landing.author.id, landing.by.id)]


def _cancel_wait(
    room: Room, member: Member, landing_id: str, reason: str, context: Context
) -> Decision[None]:
    yield from endings.cancel(room, LandingQueue.of(room).open[landing_id], reason, context)


def _holds_author(room: Room, member: Member) -> bool:
    landings = LandingQueue.of(room).open.values()
    return any(landing.holds_author and landing.author.id == member.id for landing in landings)


def _author(room: Room, ask: Ask) -> str | None:
    landing_id = ask.subject
    landing = LandingQueue.of(room).open.get(landing_id)
    return landing.author.id if landing and landing.author.id in room.members else None


def _has_landings(room: Room) -> bool:
    return bool(LandingQueue.of(room).open)


FEATURE = Feature(
    name="landing",
    state=LandingQueue,
    events=evolve.EVENTS,
    commands=commands.COMMANDS,
    reads=views.READS,
    responses=queue.RESPONSES,
    timeline=views.TIMELINE,
    asks=(AskHandler(kinds=endings.ASK_KINDS, answer=queue.answer, waiting_member=_author),),
    waits=(
        WaitHandler(
            kind=LANDING_WAIT,
            describe=views.describe_wait,
            cancel=_cancel_wait,
            open_for=_involving,
            cancelled_when_member_stops=False,
            in_status=views.waits_in_status,
        ),
    ),
    deadlines=None,
    advance=queue.advance,
    on_task_stopped=None,  # `advance` cancels the landings of a stopped task.
    on_member_leaving=None,
    observers=evolve.OBSERVERS,
    is_active=_has_landings,
    has_open_work=_has_landings,
    holds_member=_holds_author,
    add_to_status=views.add_to_status,
    digest_events=(LandingMoved,),
)
