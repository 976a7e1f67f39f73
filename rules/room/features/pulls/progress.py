"""What pull requests do by themselves. `advance` runs after every decision, until nothing more follows."""

from cosd.protocol.forges import PullAddress
from cosd.protocol.pulls import AnyForgeJob, FinishJob, PrepareJob, PullStage, PushJob
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing.state import LandingQueue
from cosd.rules.stream import Deadlines, earliest

from . import endings, feedback, owner_asks, requests, wording
from .events import ForgeJobBegan, ForgeJobResumed, PullCancelRequested, PullCheckBegan, PullMoved
from .state import AT_REST, Pull, RoomPulls, is_busy

_NOT_POLLED = (PullStage.MERGING, PullStage.FINISHING)


def is_active(room: Room) -> bool:
    return bool(RoomPulls.of(room).open or LandingQueue.of(room).open)


def deadlines(room: Room) -> Deadlines:
    idle = (pull for pull in RoomPulls.of(room).open.values() if not is_busy(room, pull))
    return Deadlines(wall=earliest(pull.retry_at or _next_poll(pull) for pull in idle))


def _next_poll(pull: Pull) -> float | None:
    """A pull request whose push was refused is still polled, since it may be merged or closed meanwhile."""
    is_polled = pull.number and pull.stage not in _NOT_POLLED
    return pull.poll_due if is_polled and not (pull.is_refused and pull.failed_job == "poll") else None


def advance(room: Room, context: Context) -> Decision[None]:
    yield from requests.take_over_landings(room, context)
    for pull in list(RoomPulls.of(room).open.values()):
        if not pull.cancel_reason and (reason := _why_abandoned(room, pull)):
            yield PullCancelRequested(pull.id, reason)
        if not is_busy(room, pull):
            yield from _take_step(room, pull, context)
    yield from owner_asks.sync(room, context)


def _why_abandoned(room: Room, pull: Pull) -> str:
    if room.is_stopped(pull.task):
        return "Its task was stopped."
    landings = LandingQueue.of(room).open.values()
    return next((each.cancel_reason for each in landings if each.pull == pull.id and each.cancel_reason), "")


def _take_step(room: Room, pull: Pull, context: Context) -> Decision[None]:
    """Take at most one step. The fixpoint calls this again until a job is under way or nothing is due."""
    now = context.now.wall
    poll_due = _next_poll(pull)
    if pull.cancel_reason and (pull.stage is not PullStage.FINISHING or pull.trouble):
        yield from endings.cancel(room, pull, context)
    elif pull.retry_at is not None:
        if pull.retry_at <= now:
            yield ForgeJobResumed(pull.id)
    elif pull.is_posting and not pull.is_refused:
        yield _job(room, pull, context, posts=True)
    elif poll_due is not None and poll_due <= now:
        yield _job(room, pull, context)
    elif pull.is_refused:
        return
    elif pull.is_wanted and pull.stage in AT_REST:
        yield PullMoved(pull.id, pull.author, PullStage.WAITING)
    elif step := _STEPS.get(pull.stage):
        yield from step(room, pull, context)


def _job(
    room: Room, pull: Pull, context: Context, job: AnyForgeJob | None = None, *, posts: bool = False
) -> ForgeJobBegan:
    settings = room.settings(context)
    remote = pull.worktree.remote if pull.number else settings.remote
    return ForgeJobBegan(pull.id, job, remote, settings.forge_url, posts)


def _is_worked_on(room: Room, pull: Pull) -> bool:
    """Return whether a round is running on the pull request's branch."""
    author = room.members.get(pull.author.id)
    tree = branches.current(room, author) if author and author.round else None
    return tree is not None and tree.branch == pull.worktree.branch


def _begin_preparing(room: Room, pull: Pull, context: Context) -> Decision[None]:
    if not _is_worked_on(room, pull):
        yield PullMoved(pull.id, pull.author, PullStage.PREPARING)


def _prepare(room: Room, pull: Pull, context: Context) -> Decision[None]:
    if _is_worked_on(room, pull):  # The author went on while the forge was in trouble.
        yield PullMoved(pull.id, pull.author, PullStage.WAITING)
        return
    title, text = pull.new_title, pull.new_text
    if not pull.number:
        kept = RoomPulls.of(room).reports.get(pull.author.id, ())
        reports = [report for report in kept if report.branch == pull.worktree.branch]
        tasks = [task for number in dict.fromkeys(r.task for r in reports) if (task := room.task(number))]
        own = room.tasks[pull.task].branches
        title = title or (own.title if own else next((task.title for task in tasks), ""))
        said = [report.text for report in reports]
        text = wording.pull_text(pull.author.name, (task.title for task in tasks), said, pull.issue, text)
    elif text:
        text = wording.pull_text(pull.author.name, (), (), pull.issue, text)
    yield _job(room, pull, context, PrepareJob(pull.branch, wording.pull_title(title), text))


def _check(room: Room, pull: Pull, context: Context) -> Decision[None]:
    settings = room.settings(context)
    setup = settings.setup_command or pull.worktree.setup
    yield PullCheckBegan(
        pull.id, setup, settings.check_command, settings.check_minutes, settings.worktree_files
    )


def _push_if_allowed(room: Room, pull: Pull, context: Context) -> Decision[None]:
    if owner_asks.is_push_allowed(room, pull, context):
        assert pull.plan
        why = f"The room's setting `pushes` allows the push of {pull.plan.commit[:12]}."
        yield PullMoved(pull.id, pull.author, PullStage.PUSHING, why)


def _push(room: Room, pull: Pull, context: Context) -> Decision[None]:
    assert pull.plan
    yield _job(
        room, pull, context, PushJob(pull.plan, PullAddress(pull.number, pull.url) if pull.number else None)
    )


def _post_or_send_feedback(room: Room, pull: Pull, context: Context) -> Decision[None]:
    if room.settings(context).paused:
        return
    if pull.posts and pull.stage is PullStage.OPEN:
        yield _job(room, pull, context, posts=True)
    elif feedback.is_waiting(pull) and not feedback.obstacle(room, pull, context):
        yield from feedback.send(room, pull, context)


def _merge(room: Room, pull: Pull, context: Context) -> Decision[None]:
    assert pull.merge
    yield _job(room, pull, context, pull.merge)


def _finish(room: Room, pull: Pull, context: Context) -> Decision[None]:
    author = room.members.get(pull.author.id)
    is_idle = not (author and (author.round or author.interrupted or author.loan))
    yield _job(room, pull, context, FinishJob(pull.number, pull.branch, pull.head, is_idle))


_STEPS = {
    PullStage.WAITING: _begin_preparing,
    PullStage.PREPARING: _prepare,
    PullStage.CHECKING: _check,
    PullStage.ASKED: _push_if_allowed,
    PullStage.PUSHING: _push,
    PullStage.OPEN: _post_or_send_feedback,
    PullStage.RETURNED: _post_or_send_feedback,
    PullStage.MERGING: _merge,
    PullStage.FINISHING: _finish,
}
