"""The declaration of all that help threads add to a room."""

from cosd.protocol.values import AskKind, Message
from cosd.rules.room.core.model.feature import AskHandler, Feature, RoomCommands, RoomEvents, WaitHandler
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import asker, evolve, helper, links, mentions, views
from .state import HELP_WAIT, HelpState


def _awaited_by(room: Room, member: Member) -> list[str]:
    return [thread.id for thread in HelpState.of(room).awaited_by(member.id)]


def _has_thread_in_task(room: Room, task: int) -> bool:
    return any(thread.task == task for thread in HelpState.of(room).open_threads())


def _is_unanswered_request(room: Room, message: Message) -> bool:
    return HelpState.of(room).request_in(message) is not None


FEATURE = Feature(
    name="help",
    state=HelpState,
    events=RoomEvents().include(evolve.EVENTS, links.EVENTS),
    commands=RoomCommands().include(asker.COMMANDS, helper.COMMANDS, links.COMMANDS),
    reads=mentions.READS,
    responses=None,
    timeline=views.TIMELINE,
    asks=(
        AskHandler(
            kinds=(AskKind.HELP_GO_AHEAD,), answer=asker.answer_go_ahead, expire=asker.expire_go_ahead
        ),
        AskHandler(kinds=(AskKind.HELP_OVERDUE,), answer=asker.answer_overdue),
        AskHandler(kinds=(AskKind.LINK_HINT,), answer=links.answer_hint),
    ),
    waits=(
        WaitHandler(
            kind=HELP_WAIT,
            describe=views.describe_wait,
            cancel=asker.cancel_wait,
            open_for=_awaited_by,
            cancelled_when_member_stops=True,
            in_status=views.waits_in_status,
        ),
    ),
    deadlines=None,
    advance=None,
    on_task_stopped=asker.withdraw_for_task,
    on_member_leaving=asker.withdraw_for_member,
    observers=evolve.OBSERVERS,
    has_work_in_task=_has_thread_in_task,
    awaits_delivery=_is_unanswered_request,
    on_delivery_ended=helper.delivery_ended,
    on_held_answered=asker.answer_held,
    on_held_rechecked=asker.recheck_held,
    add_to_status=views.add_to_status,
)
