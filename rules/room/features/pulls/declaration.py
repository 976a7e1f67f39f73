"""The declaration of all that pull requests add to a room."""

from cosd.protocol.values import Message
from cosd.rules.room.core.model.feature import AskHandler, Feature, RoomCommands
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import commands, evolve, feedback, following, issues, owner_asks, progress, requests, results, views
from .events import CommentsPassedOver, MergeRefused, PullMoved, PullPushed
from .state import RoomPulls


def _holds_author(room: Room, member: Member) -> bool:
    return any(p.author.id == member.id and p.holds_author for p in RoomPulls.of(room).open.values())


def _has_pulls(room: Room) -> bool:
    return bool(RoomPulls.of(room).open)


def _is_feedback(room: Room, message: Message) -> bool:
    return feedback.pull_of(room, message) is not None


FEATURE = Feature(
    name="pulls",
    state=RoomPulls,
    events=evolve.EVENTS,
    commands=RoomCommands().include(commands.COMMANDS, issues.COMMANDS),
    reads=views.READS,
    responses=results.RESPONSES,
    timeline=views.TIMELINE,
    asks=(AskHandler(kinds=(), topics=owner_asks.TOPICS, answer=owner_asks.answer),),
    waits=(),
    deadlines=progress.deadlines,
    advance=progress.advance,
    on_task_stopped=None,  # `advance` cancels the pull requests of a stopped task.
    on_member_leaving=None,  # A pull request can still be merged, and feedback becomes an ask.
    observers=following.OBSERVERS,
    provides=(feedback.PullComments(),),
    is_active=progress.is_active,
    has_open_work=_has_pulls,
    holds_member=_holds_author,
    awaits_delivery=_is_feedback,
    on_delivery_ended=requests.delivery_ended,
    add_to_status=views.add_to_status,
    reminders=views.reminders,
    digest_events=(PullMoved, PullPushed, CommentsPassedOver, MergeRefused),
)
