"""Records what a job has found or done, and when a job that failed is tried again."""

from msgspec.structs import replace

from cosd.protocol import backoff
from cosd.protocol.errors import CosdError
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.forges import ForgeComment, ForgeTrouble, PullSnapshot
from cosd.protocol.ops.branches.pulls import RunForgeJob
from cosd.protocol.ops.internal import CheckCommit
from cosd.protocol.pulls import (
    CONFLICT,
    FinishJob,
    ForgeResult,
    MergeJob,
    PollJob,
    PostJob,
    PrepareJob,
    PullStage,
    PushJob,
)
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import Handlers
from cosd.rules.names import one_line
from cosd.rules.quoting import abridged
from cosd.rules.room.core.model.feature import RoomResponses
from cosd.rules.room.core.model.room_state import Room

from . import endings, events, wording
from .state import Pull, RoomPulls

FIRST_RETRY_SECONDS = 15
LONGEST_RETRY_SECONDS = 600

RESPONSES = RoomResponses()

_RESULTS = Handlers[Room, [Pull, ForgeResult, Context], Decision[None]]()


@RESPONSES.on(RunForgeJob)
def _job_ended(
    room: Room, op: RunForgeJob, result: ForgeResult | CosdError, context: Context
) -> Decision[None]:
    pull = RoomPulls.of(room).open[op.pull]
    kind = str(op.job.__struct_config__.tag)
    if isinstance(result, CosdError):
        result = ForgeResult(ForgeTrouble("refused", result.message))
    if result.posted:
        yield events.ForgeAnswersPosted(pull.id, pull.author, result.posted)
    trouble = result.trouble
    if trouble and not (trouble.kind == "refused" and isinstance(op.job, MergeJob)):
        yield _failed(pull, kind, trouble, context)
        return
    # A poll that works says nothing about a push that fails.
    if pull.trouble and (pull.failed_job == kind or kind != "poll"):
        yield events.ForgeJobResumed(pull.id, is_over=True)
    yield from _RESULTS(room, op.job, pull, result, context)


def _failed(pull: Pull, kind: str, trouble: ForgeTrouble, context: Context) -> events.ForgeJobFailed:
    is_news = pull.trouble is None or pull.trouble.kind != trouble.kind
    pause = backoff.exponential(
        0 if is_news else pull.failures, first=FIRST_RETRY_SECONDS, longest=LONGEST_RETRY_SECONDS
    )
    retry_at = None if trouble.kind == "refused" else context.now.wall + max(pause, trouble.seconds)
    return events.ForgeJobFailed(pull.id, pull.author, kind, trouble, retry_at, is_news)


def _moved(pull: Pull, stage: PullStage, text: str = "") -> events.PullMoved:
    return events.PullMoved(pull.id, pull.author, stage, text)


@_RESULTS.on(PrepareJob)
def _prepared(
    room: Room, job: PrepareJob, pull: Pull, result: ForgeResult, context: Context
) -> Decision[None]:
    plan = result.plan
    yield events.PushPrepared(pull.id, result.remote, plan)
    if result.returned:
        yield _moved(pull, PullStage.RETURNED, result.returned)
    elif plan:
        needs_check = room.settings(context).check_command and plan.commit != plan.lease
        yield _moved(pull, PullStage.CHECKING if needs_check else PullStage.ASKED)
    elif pull.number:
        yield _moved(pull, PullStage.OPEN)
    else:
        why = f"It has no commit that {pull.base} lacks."
        if pull.issue:
            why = f"No commit was made, so issue #{pull.issue} stays open. `cos log` has the replies."
        yield from endings.end(room, pull, PullStage.EMPTY, why, context)


@RESPONSES.on(CheckCommit)
def _checked(room: Room, op: CheckCommit, result: Finding | CosdError, context: Context) -> Decision[None]:
    pull = next(each for each in RoomPulls.of(room).open.values() if each.check_key == op.key)
    if pull.cancel_reason:
        return
    if isinstance(result, CosdError) or result.state not in (LandingState.QUEUED, LandingState.RETURNED):
        why = result.message if isinstance(result, CosdError) else result.text
        yield _failed(pull, "check", ForgeTrouble("refused", f"Its check could not run. {why}"), context)
    else:
        yield _moved(
            pull, PullStage.ASKED if result.state is LandingState.QUEUED else PullStage.RETURNED, result.text
        )


@_RESULTS.on(PushJob)
def _pushed(room: Room, job: PushJob, pull: Pull, result: ForgeResult, context: Context) -> Decision[None]:
    if result.address is None:
        yield _moved(
            pull, PullStage.WAITING, "Someone else has pushed meanwhile, so the push is prepared again."
        )
        return
    yield events.PullPushed(pull.id, pull.author, result.address, job.plan.commit)
    yield _moved(pull, PullStage.OPEN)


@_RESULTS.on(PostJob)
def _posted(room: Room, job: PostJob, pull: Pull, result: ForgeResult, context: Context) -> Decision[None]:
    yield from ()  # The posts have been recorded already, since a job that fails may have made some.


@_RESULTS.on(PollJob)
def _polled(room: Room, job: PollJob, pull: Pull, result: ForgeResult, context: Context) -> Decision[None]:
    snapshot = result.snapshot
    if snapshot is None:
        return
    heard = yield from _sort_comments(pull, snapshot, result.outdated)
    snapshot, conflicts = _with_what_was_known(pull, job, snapshot), result.conflicts
    if CONFLICT in job.known and snapshot.head == pull.head and snapshot.has_conflict:
        conflicts = pull.conflicts
    if heard or (snapshot, conflicts) != (pull.seen, pull.conflicts):
        yield events.PullSeen(pull.id, replace(snapshot, comments=heard), conflicts)
    if snapshot.state == "merged":
        yield _moved(pull, PullStage.FINISHING, "It was merged on the forge.")
    elif snapshot.state == "closed":
        yield from endings.end(room, pull, PullStage.CLOSED, "It was closed without a merge.", context)


def _with_what_was_known(pull: Pull, job: PollJob, snapshot: PullSnapshot) -> PullSnapshot:
    """Return the snapshot without comments, and with the logs that the forge was not asked for again."""
    earlier = {check.id: check for check in pull.checks if check.id in job.known}
    checks = tuple(
        replace(check, log=earlier[check.id].log) if check.id in earlier else check
        for check in snapshot.checks
    )
    return replace(snapshot, checks=checks, comments=())


def _sort_comments(
    pull: Pull, snapshot: PullSnapshot, outdated: tuple[str, ...]
) -> Decision[tuple[ForgeComment, ...]]:
    """Return the new comments that are for the author, and record the others as passed over."""
    heard, passed, notes = [], [], []
    for comment in snapshot.comments:
        if comment.id in pull.known:
            continue
        who = one_line(f"{comment.author}{wording.place(comment)}", 200)
        said = one_line(comment.text, 300)
        if not comment.can_write:
            notes.append(f"{who}: this person has no write access, so the comment was not read.")
        elif comment.is_resolved or not said:
            pass
        elif comment.is_approval:
            notes.append(f"{who}, with an approval: {said}")
        elif comment.id in outdated:
            notes.append(f"{who}, about the older commit {comment.commit[:12]}: {said}")
        else:
            code = "\n".join(line[:300] for line in comment.excerpt.splitlines()[-wording.CODE_LINES :])
            heard.append(replace(comment, text=abridged(comment.text, wording.COMMENT_CHARS), excerpt=code))
            continue
        passed.append(comment.id)
    if passed:
        yield events.CommentsPassedOver(pull.id, pull.author, tuple(passed), tuple(dict.fromkeys(notes)))
    return tuple(heard)


@_RESULTS.on(MergeJob)
def _merged(room: Room, job: MergeJob, pull: Pull, result: ForgeResult, context: Context) -> Decision[None]:
    if result.trouble:
        why = f"The merge of {job.head[:12]} was not made. {result.trouble.text}"
        yield events.MergeRefused(pull.id, pull.author, why)
        yield _moved(pull, PullStage.OPEN)
    else:
        yield _moved(
            pull, PullStage.FINISHING, f"cosd merged {job.head[:12]} by {job.method}, on the owner's yes."
        )


@_RESULTS.on(FinishJob)
def _finished(
    room: Room, job: FinishJob, pull: Pull, result: ForgeResult, context: Context
) -> Decision[None]:
    yield from endings.end(room, pull, PullStage.MERGED, result.remark, context)
