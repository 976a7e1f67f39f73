"""How pull requests appear in reads, in `cos status`, in `cos log` and in the digest."""

from collections.abc import Iterable

from msgspec.structs import replace

from cosd.protocol.ops.branches.pulls import ListPulls
from cosd.protocol.pulls import PullStage, PullView
from cosd.protocol.values import COSD, Who
from cosd.protocol.views import RoomStatus
from cosd.rules.decisions import Context
from cosd.rules.lifecycle import PULL
from cosd.rules.room.core.model.feature import ReadSource, RoomReads, TimelineLine, TimelineLines
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from . import events, owner_asks, standing
from .state import Pull, RoomPulls, is_busy

READS = RoomReads()
TIMELINE = TimelineLines()

_DOING = {
    PullStage.WAITING: "waiting for {author}'s round to end",
    PullStage.PREPARING: "preparing a push",
    PullStage.CHECKING: "running the room's check",
    PullStage.ASKED: "waiting for your yes to the push",
    PullStage.PUSHING: "pushing",
    PullStage.RETURNED: "it cannot be pushed as it is",
    PullStage.MERGING: "merging",
    PullStage.FINISHING: "merged; updating the worktree",
}
_TROUBLES = {
    "down": "waiting for the forge",
    "limited": "waiting for the forge's rate limit",
    "token": "the forge needs a token",
    "refused": "blocked",
}


def status(room: Room, pull: Pull, context: Context) -> str:
    author = room.name_of(pull.author)
    if not pull.is_open:
        return f"{pull.stage}. {pull.text}" if pull.text else pull.stage
    if pull.trouble:
        return _TROUBLES[pull.trouble.kind]
    if pull.stage is PullStage.MENDING:
        problems = standing.describe_problems(pull)
        return f"with {author}: {'; '.join(problems)}" if problems else f"with {author}"
    if pull.stage is PullStage.OPEN:
        return "; ".join(standing.obstacles(pull, context.now.wall)) or "ready to merge"
    return _DOING[pull.stage].format(author=author)


def pull_view(room: Room, pull: Pull, context: Context) -> PullView:
    ask = owner_asks.ask_of(room, pull) if pull.is_open else None
    is_returned = pull.stage in (PullStage.RETURNED, PullStage.MENDING)
    return PullView(
        id=pull.id,
        member=room.name_of(pull.author),
        task=pull.task,
        title=pull.title,
        branch=pull.worktree.branch,
        base=pull.worktree.base,
        stage=pull.stage,
        open=pull.is_open,
        status=status(room, pull, context),
        number=pull.number or None,
        url=pull.url,
        head=pull.head,
        issue=pull.issue or None,
        rounds=pull.rounds,
        ask=ask.code if ask else None,
        trouble=pull.trouble.text if pull.trouble and pull.is_open else "",
        returned=(is_returned and pull.text) or (pull.is_open and pull.merge_refusal) or "",
        busy=is_busy(room, pull),
        needs_token=pull.is_open and pull.trouble is not None and pull.trouble.kind == "token",
    )


def all_views(room: Room, context: Context) -> tuple[PullView, ...]:
    pulls = RoomPulls.of(room)
    return tuple(pull_view(room, pull, context) for pull in (*pulls.past, *pulls.open.values()))


@READS.on(ListPulls)
def _list_pulls(room: Room, op: ListPulls, source: ReadSource) -> tuple[PullView, ...]:
    return all_views(room, source.context)


def add_to_status(room: Room, view: RoomStatus, context: Context) -> RoomStatus:
    pulls = RoomPulls.of(room).open.values()
    return replace(view, pulls=tuple(pull_view(room, pull, context) for pull in pulls)) if pulls else view


def reminders(room: Room, member: Member) -> Iterable[str]:
    for pull in RoomPulls.of(room).open.values():
        if pull.author.id == member.id and pull.number:
            yield f"Your branch {pull.worktree.branch} has the open pull request #{pull.number}."


def _line(pull_id: str, author: Who, text: str, *, is_always_shown: bool = False) -> TimelineLine:
    """The line is cosd's, and is also in the log of the pull request's author."""
    said = f"{pull_id} of {author.name}: {text}".rstrip()
    return TimelineLine(COSD, (author,), "event", said, is_always_shown=is_always_shown)


@TIMELINE.on(events.PullMoved)
def _show_moved(record: Record, event: events.PullMoved) -> TimelineLine | None:
    is_over = event.stage not in PULL.table
    if is_over or event.stage is PullStage.RETURNED:
        return _line(event.id, event.author, f"{event.stage}. {event.text}", is_always_shown=is_over)
    return _line(event.id, event.author, event.text) if event.text else None


@TIMELINE.on(events.PullPushed)
def _show_pushed(record: Record, event: events.PullPushed) -> TimelineLine:
    text = f"{event.commit[:12]} is pushed to {event.address.url}"
    return _line(event.id, event.author, text, is_always_shown=True)


@TIMELINE.on(events.MergeRefused)
def _show_merge_refused(record: Record, event: events.MergeRefused) -> TimelineLine:
    return _line(event.id, event.author, event.text, is_always_shown=True)


@TIMELINE.on(events.ForgeJobFailed)
def _show_trouble(record: Record, event: events.ForgeJobFailed) -> TimelineLine | None:
    return _line(event.id, event.author, f"It waits. {event.trouble.text}") if event.is_news else None


@TIMELINE.on(events.CommentsPassedOver)
def _show_passed_over(record: Record, event: events.CommentsPassedOver) -> TimelineLine | None:
    text = "\n".join(["These comments do not go to the author.", *event.notes])
    return _line(event.id, event.author, text) if event.notes else None


@TIMELINE.on(events.ForgeAnswersPosted)
def _show_posted(record: Record, event: events.ForgeAnswersPosted) -> TimelineLine:
    answers = "An answer was" if len(event.posted) == 1 else f"{len(event.posted)} answers were"
    happened = "posted" if any(event.posted.values()) else "dropped"
    return _line(event.id, event.author, f"{answers} {happened}.")
