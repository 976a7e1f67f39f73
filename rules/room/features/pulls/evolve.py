"""How events change a room's pull requests."""

from msgspec.structs import replace

from cosd.protocol import addresses, backoff
from cosd.protocol.ops.branches.pulls import RunForgeJob
from cosd.protocol.ops.internal import AbortCheck, CheckCommit
from cosd.protocol.pulls import CONFLICT, AnyForgeJob, ForgePost, ForgeSite, PollJob, PostJob, PullStage
from cosd.protocol.values import Outcome
from cosd.protocol.views import Time
from cosd.rules.lifecycle import LANDING, PULL
from cosd.rules.room.core.model.feature import RoomEvents, everyone, nobody
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.model.task import OwnBranches
from cosd.rules.room.features.landing.state import LandingQueue

from . import events, following, standing, wording
from .state import Pull, RoomPulls

PULLS_KEPT = 20
NOTES_KEPT = 20
DECLINED_KEPT = 20
POSTS_IN_A_JOB = 20
FIRST_POLL_SECONDS = 10
LONGEST_POLL_SECONDS = 180

EVENTS = RoomEvents()

_OUTCOMES = {PullStage.CLOSED: Outcome.CANCELLED, PullStage.CANCELLED: Outcome.CANCELLED}


def _pull(room: Room, pull_id: str) -> Pull:
    return RoomPulls.of(room).open[pull_id]


@EVENTS.on(events.IssueTaskBegan, affects=nobody)
def _issue_task_began(room: Room, event: events.IssueTaskBegan, at: Time) -> None:
    task = room.tasks[event.task]
    task.title = f"Issue {event.issue}: {event.title}"
    task.branches = OwnBranches(event.issue, event.title, event.remote)


@EVENTS.on(events.PushRequested, affects=nobody)
def _push_requested(room: Room, event: events.PushRequested, at: Time) -> None:
    pulls = RoomPulls.of(room)
    if pull := pulls.open.get(event.id):
        pull.is_wanted = pull.stage not in (PullStage.WAITING, PullStage.MENDING)
        pull.poll_due = 0
    else:
        pulls.begun += 1
        task = room.retain_task(event.task, f"Pull request for {event.worktree.branch}")
        issue = task.branches.issue if task.branches else 0
        pull = pulls.open[event.id] = Pull(event.id, event.author, event.worktree, event.task, issue)
    pull.new_title = event.title or pull.new_title
    pull.new_text = event.text or pull.new_text
    if event.landing:
        landing = LandingQueue.of(room).open[event.landing]
        landing.state = LANDING.after(landing.state, "running")
        landing.pull = pull.id
        landing.text = (
            f"It lands when its pull request, {pull.id}, is merged. `cos pr` shows how that stands."
        )


@EVENTS.on(events.PullMoved, affects=everyone)
def _pull_moved(room: Room, event: events.PullMoved, at: Time) -> None:
    pull = _pull(room, event.id)
    was_returned = pull.stage is PullStage.RETURNED
    pull.stage = PULL.after(pull.stage, event.stage)
    pull.polls = 0
    if event.stage in (PullStage.WAITING, PullStage.MENDING):
        pull.declined, pull.merge_wanted, pull.reply = [], 0, event.reply
    if event.stage is PullStage.RETURNED:
        if event.text == pull.last_return and not pull.halt:
            pull.halt = f"{pull.author.name} was told so, but nothing has changed."
        pull.last_return = event.text
    elif event.stage in (PullStage.ASKED, PullStage.OPEN):
        pull.last_return = ""
    if event.stage is not PullStage.MENDING:
        pull.text = event.text
    elif not was_returned:  # Otherwise the reason stays, to be sent again if the round fails.
        pull.text = ""
    if event.stage is PullStage.WAITING:
        pull.is_wanted = False
        pull.halt = ""
    if event.stage in (PullStage.PUSHING, PullStage.OPEN):
        # A comment that came just before a push is about the head as it was, and must be read as such.
        pull.poll_due = pull.quiet_polls = 0
    if event.stage is PullStage.FINISHING:
        following.base_was_merged_into(room, pull.worktree)
    if not pull.is_open:
        _close(room, pull)


def _close(room: Room, pull: Pull) -> None:
    pulls = RoomPulls.of(room)
    del pulls.open[pull.id]
    known = {} if pull.stage is PullStage.MERGED else pull.known
    kept = Pull(
        pull.id, pull.author, pull.worktree, pull.task, pull.issue, pull.stage, pull.text, known=known
    )
    kept = replace(kept, title=pull.title, number=pull.number, url=pull.url, head=pull.head)
    pulls.past = [*pulls.past, replace(kept, rounds=pull.rounds)][-PULLS_KEPT:]
    task = room.tasks[pull.task]
    is_unresolved = pull.issue and pull.stage is PullStage.EMPTY
    outcome = Outcome.FAILED if is_unresolved else _OUTCOMES.get(pull.stage, Outcome.DONE)
    task.record("pull request", outcome)  # Any member's later pull request makes up for an empty one.
    if pull.stage is PullStage.MERGED and not any(each.task == pull.task for each in pulls.open.values()):
        task.branches = None
    room.release_task(pull.task)


@EVENTS.on(events.ForgeJobBegan, affects=nobody)
def _job_began(room: Room, event: events.ForgeJobBegan, at: Time) -> None:
    pull = _pull(room, event.id)
    job: AnyForgeJob
    if event.job:
        job = event.job
    elif event.posts:
        job = PostJob(pull.number, tuple(pull.posts[:POSTS_IN_A_JOB]))
        pull.is_posting = True
    else:
        job = PollJob(pull.number, pull.branch, pull.head, (*pull.known, *standing.problems(pull)))
        pause = backoff.exponential(pull.quiet_polls, first=FIRST_POLL_SECONDS, longest=LONGEST_POLL_SECONDS)
        pull.poll_due = at.wall + pause
        pull.quiet_polls += 1
        pull.polls += 1
    site = ForgeSite(pull.worktree, event.remote, event.forge_url)
    run = RunForgeJob(room.name, pull.author.id, site, job, pull.id)
    pull.job = room.enqueue(addresses.EFFECTS, run, lane=pull.id)


@EVENTS.on(events.PullCheckBegan, affects=nobody)
def _check_began(room: Room, event: events.PullCheckBegan, at: Time) -> None:
    pull = _pull(room, event.id)
    assert pull.plan
    pull.check_key = f"{room.prefix}{room.version}"
    check = CheckCommit(
        pull.check_key,
        pull.author.id,
        pull.worktree,
        pull.plan.commit,
        event.setup,
        event.check,
        event.minutes,
        event.files,
    )
    pull.job = room.enqueue(addresses.EFFECTS, check, lane=pull.id)


@EVENTS.on(events.ForgeJobFailed, affects=everyone)
def _job_failed(room: Room, event: events.ForgeJobFailed, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.failures = 1 if event.is_news else pull.failures + 1
    pull.trouble, pull.failed_job, pull.retry_at = event.trouble, event.kind, event.retry_at
    pull.poll_due = 0
    if event.kind == "poll":
        pull.polls -= 1


@EVENTS.on(events.ForgeJobResumed, affects=nobody)
def _job_resumed(room: Room, event: events.ForgeJobResumed, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.retry_at = None
    if event.is_over:
        _end_trouble(pull)


def _end_trouble(pull: Pull) -> None:
    pull.trouble, pull.failed_job, pull.failures, pull.retry_at = None, "", 0, None
    pull.declined = [subject for subject in pull.declined if subject.startswith(f"{pull.id} ")]


@EVENTS.on(events.PollsHastened, affects=nobody)
def _polls_hastened(room: Room, event: events.PollsHastened, at: Time) -> None:
    for pull in RoomPulls.of(room).open.values():
        pull.poll_due = pull.quiet_polls = 0
        _end_trouble(pull)


@EVENTS.on(events.PushPrepared, affects=nobody)
def _push_prepared(room: Room, event: events.PushPrepared, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.plan = event.plan
    pull.title = pull.title or (event.plan.title if event.plan else "")
    pull.worktree = replace(pull.worktree, remote=event.remote)


@EVENTS.on(events.PullPushed, affects=nobody)
def _pull_pushed(room: Room, event: events.PullPushed, at: Time) -> None:
    pulls = RoomPulls.of(room)
    pull = _pull(room, event.id)
    assert pull.plan
    if not pull.number:
        pull.rounds = pull.rounds_allowed = 0  # The rounds that got the branch ready were no feedback.
        for earlier in pulls.past:  # cosd may have followed the same pull request before.
            if earlier.url == event.address.url:
                pull.known |= earlier.known
        following.follow_remote(room, pull)
    pull.number, pull.url, pull.branch = event.address.number, event.address.url, pull.plan.branch
    pull.title = pull.plan.title or pull.title
    if not pull.is_wanted:
        pull.new_title = pull.new_text = ""
    pull.plan = None
    following.drop_reports(room, pull.author.id, pull.worktree.branch)
    _move_head(pull, event.commit, at)


def _move_head(pull: Pull, head: str, at: Time) -> None:
    if head != pull.head:
        pull.head, pull.head_since = head, at.wall
        pull.seen, pull.conflicts, pull.sent = None, (), []
        pull.merge_wanted = 0
        if pull.merge and pull.merge_refusal:  # The forge's reason was about the old head.
            pull.merge_refusal = (
                f"The merge of {pull.merge.head[:12]} was not made. The head has moved since."
            )


@EVENTS.on(events.PullSeen, affects=nobody)
def _pull_seen(room: Room, event: events.PullSeen, at: Time) -> None:
    pull = _pull(room, event.id)
    snapshot = event.snapshot
    _move_head(pull, snapshot.head, at)
    pull.seen = replace(snapshot, comments=())
    pull.conflicts = event.conflicts
    pull.title = snapshot.title or pull.title
    pull.worktree = replace(pull.worktree, base=snapshot.base)
    if CONFLICT in pull.sent and snapshot.has_conflict is False and not snapshot.is_behind:
        pull.sent.remove(CONFLICT)
    pull.known |= dict.fromkeys(comment.id for comment in snapshot.comments)
    pull.unsent += snapshot.comments
    pull.quiet_polls = 1
    pull.poll_due = min(pull.poll_due, at.wall + FIRST_POLL_SECONDS)


@EVENTS.on(events.CommentsPassedOver, affects=nobody)
def _comments_passed_over(room: Room, event: events.CommentsPassedOver, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.known |= dict.fromkeys(event.comments)
    pull.notes = [*pull.notes, *event.notes][-NOTES_KEPT:]


@EVENTS.on(events.FeedbackSent, affects=nobody)
def _feedback_sent(room: Room, event: events.FeedbackSent, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.rounds += 1
    pull.sent += event.problems
    for comment in pull.unsent[: event.comments]:
        pull.handed_count += 1
        pull.handed[f"{pull.id}.{pull.handed_count}"] = comment
    del pull.unsent[: event.comments]


@EVENTS.on(events.FeedbackLapsed, affects=nobody)
def _feedback_lapsed(room: Room, event: events.FeedbackLapsed, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.unsent = [*pull.handed.values(), *pull.unsent]
    pull.handed, pull.sent, pull.halt = {}, [], event.reason


@EVENTS.on(events.FeedbackAllowed, affects=nobody)
def _feedback_allowed(room: Room, event: events.FeedbackAllowed, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.rounds_allowed = pull.rounds + event.rounds
    pull.sent, pull.halt = [], ""


@EVENTS.on(events.ForgeAnswerQueued, affects=nobody)
def _answer_queued(room: Room, event: events.ForgeAnswerQueued, at: Time) -> None:
    pull = _pull(room, event.id)
    comments = [pull.handed.pop(each) for each in event.comments]
    if event.text:
        # The time keeps the key apart from those of other rooms, and of this room before a restore.
        key = f"{room.prefix}{room.version}-{int(at.wall)}"
        pull.posts.append(ForgePost(key, event.text, event.thread))
        pull.answered[key] = wording.comments_in_brief(comments)


@EVENTS.on(events.ForgeAnswersPosted, affects=nobody)
def _answers_posted(room: Room, event: events.ForgeAnswersPosted, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.posts = [post for post in pull.posts if post.key not in event.posted]
    pull.answered = {key: text for key, text in pull.answered.items() if key not in event.posted}
    pull.is_posting = bool(pull.posts)
    pull.known |= dict.fromkeys(filter(None, event.posted.values()))


@EVENTS.on(events.PullAskDeclined, affects=nobody)
def _ask_declined(room: Room, event: events.PullAskDeclined, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.declined = [*pull.declined, event.subject][-DECLINED_KEPT:]
    pull.merge_wanted = 0


@EVENTS.on(events.MergeWanted, affects=nobody)
def _merge_wanted(room: Room, event: events.MergeWanted, at: Time) -> None:
    _pull(room, event.id).merge_wanted = room.version


@EVENTS.on(events.MergeRefused, affects=nobody)
def _merge_refused(room: Room, event: events.MergeRefused, at: Time) -> None:
    _pull(room, event.id).merge_refusal = event.text


@EVENTS.on(events.MergeAllowed, affects=nobody)
def _merge_allowed(room: Room, event: events.MergeAllowed, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.merge, pull.merge_wanted, pull.merge_refusal = event.job, 0, ""
    pull.declined = []


@EVENTS.on(events.PullCancelRequested, affects=nobody)
def _cancel_requested(room: Room, event: events.PullCancelRequested, at: Time) -> None:
    pull = _pull(room, event.id)
    pull.cancel_reason = event.reason
    if pull.stage is PullStage.CHECKING and pull.check_key:
        room.enqueue(addresses.EFFECTS, AbortCheck(pull.check_key))
