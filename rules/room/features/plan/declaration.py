"""The declaration of all that plans add to a room."""

from cosd.protocol.values import OWNER, Ask, MessageKind
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.feature import AskHandler, EndedDelivery, Feature, RoomCommands
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines

from . import answers, attempts, commands, evolve, owner_asks, progress, reviews, views, wording
from .events import PlanMoved
from .landings import PlanLandings
from .state import RoomPlans


def _has_open_plan(room: Room) -> bool:
    return RoomPlans.of(room).open is not None


def _deadlines(room: Room) -> Deadlines:
    plan = RoomPlans.of(room).latest
    return Deadlines(awake=plan.time_due if plan else None)


def _task_stopped(room: Room, task: int, reason: str, context: Context) -> Decision[None]:
    plan = RoomPlans.of(room).open
    if plan and plan.task == task:
        yield from commands.cancel(room, plan, OWNER, reason, context)


def _delivery_ended(room: Room, ended: EndedDelivery) -> Decision[None]:
    message = ended.message
    if message.kind is MessageKind.STEP and (step := attempts.step_for(room, message)):
        yield from attempts.delivery_ended(step, ended)
    elif message.kind is MessageKind.REPORT and message.about:
        yield from reviews.delivery_ended(room, ended)


def _coordinator(room: Room, ask: Ask) -> str | None:
    return room.coordinator


FEATURE = Feature(
    name="plan",
    state=RoomPlans,
    events=evolve.EVENTS,
    commands=RoomCommands().include(commands.COMMANDS, answers.COMMANDS),
    reads=views.READS,
    responses=attempts.RESPONSES,
    timeline=views.TIMELINE,
    asks=(AskHandler(kinds=owner_asks.KINDS, answer=answers.answer, waiting_member=_coordinator),),
    waits=(),
    deadlines=_deadlines,
    advance=progress.advance,
    on_task_stopped=_task_stopped,
    on_member_leaving=None,
    provides=(PlanLandings(),),
    is_active=_has_open_plan,
    has_open_work=_has_open_plan,
    on_delivery_ended=_delivery_ended,
    add_to_status=views.add_to_status,
    tasks_needing_owner=views.tasks_needing_owner,
    headline=wording.headline,
    read_part=views.read_step,
    digest_events=(PlanMoved,),
)
