"""The asks of pull requests: to push, to merge, to go on with feedback, and to deal with a forge's trouble.

Each pull request needs at most one ask, which follows from its state. An ask's subject names all that a yes
would be for. When any of that changes, the ask is closed and another is raised.
"""

import zlib
from collections.abc import Callable
from typing import NamedTuple

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.pulls import MergeJob, PullStage
from cosd.protocol.values import COSD, MERGE, PULL_REQUEST, PUSH, Ask, AskKind
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.quoting import abridged, quoted
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review import blocking

from . import events, feedback, standing, wording
from .state import Pull, RoomPulls, is_up_to_date

TOPICS = (PUSH, MERGE, PULL_REQUEST)

_FAILURES_BEFORE_AN_ASK = {"refused": 1, "token": 2, "down": 10, "limited": 10}
"""A token may be missing only because the member's bridge has yet to hand it back after a restart."""
_POSTS_SHOWN = 20
_JOBS_OF_A_PUSH = ("prepare", "check", "push")

_TROUBLE, _FEEDBACK = "trouble", "feedback"
_FORGE = "forge"
"""In a subject, this word takes the place of the id if the trouble concerns all pull requests."""


class _Need(NamedTuple):
    subject: str
    """This is the pull request's id, a word for the question, and what the question is about."""
    topic: str
    describe: Callable[[], tuple[str, dict[str, str]]]
    """This gives the ask's text and its options."""


def is_push_allowed(room: Room, pull: Pull, context: Context) -> bool:
    settings = room.settings(context)
    assert pull.plan
    is_free = settings.pushes == "free" and not settings.paused
    return is_free and not pull.plan.warning and not _open_comments(room, pull)


def ask_of(room: Room, pull: Pull) -> Ask | None:
    ids = (pull.id, _FORGE) if pull.trouble else (pull.id,)
    return next((a for a in room.asks.values() if a.topic in TOPICS and a.subject.split()[0] in ids), None)


def sync(room: Room, context: Context) -> Decision[None]:
    """Close the asks that no pull request needs any more, and raise those that are missing."""
    needs: dict[str, tuple[Pull, _Need]] = {}
    for pull in RoomPulls.of(room).open.values():
        if (need := _need(room, pull, context)) and need.subject not in pull.declined:
            needs.setdefault(need.subject, (pull, need))
    raised = {ask.subject: ask.code for ask in room.asks.values() if ask.topic in TOPICS}
    stale = [code for subject, code in raised.items() if subject not in needs]
    yield from asking.retire(room, stale, "the pull request has changed")
    for subject, (pull, need) in needs.items():
        if subject not in raised:
            text, options = need.describe()
            kind = AskKind.LANDING_BLOCKED if need.topic == PULL_REQUEST else AskKind.LANDING
            yield asking.raise_ask(
                room, context, kind, COSD, text, options, subject=subject, task=pull.task, topic=need.topic
            )


def _need(room: Room, pull: Pull, context: Context) -> _Need | None:
    if pull.cancel_reason:
        return None
    if pull.trouble and pull.failures >= _FAILURES_BEFORE_AN_ASK[pull.trouble.kind]:
        subject = f"{pull.id if pull.is_refused else _FORGE} {_TROUBLE} {pull.trouble.kind}"
        return _Need(subject, PULL_REQUEST, lambda: _about_trouble(pull))
    if pull.stage is PullStage.ASKED and not pull.is_wanted and not is_push_allowed(room, pull, context):
        assert pull.plan
        subject = f"{pull.id} {PUSH} {pull.plan.commit} {_digest(_open_comments(room, pull))}"
        return _Need(subject, PUSH, lambda: _about_push(room, pull))
    if pull.stage is PullStage.OPEN and (pull.merge_wanted or _is_ready(room, pull, context)):
        method = room.settings(context).merge_method
        shown = _digest(_open_comments(room, pull), method, pull.worktree.base, pull.merge_wanted)
        return _Need(
            f"{pull.id} {MERGE} {pull.head} {shown}", MERGE, lambda: _about_merge(room, pull, context)
        )
    if why := _why_stalled(room, pull, context):
        subject = f"{pull.id} {_FEEDBACK} {pull.head or '-'} {_digest(why, pull.rounds)}"
        return _Need(subject, PULL_REQUEST, lambda: _about_feedback(room, pull, why, context))
    return None


def _is_ready(room: Room, pull: Pull, context: Context) -> bool:
    about_this_head = f"{pull.id} {MERGE} {pull.head} "
    was_declined = any(subject.startswith(about_this_head) for subject in pull.declined)
    if was_declined or pull.posts or pull.is_wanted or not is_up_to_date(room, pull):
        return False
    obstacles = standing.obstacles(pull, context.now.wall)
    if obstacles == [standing.CONFLICTS_UNKNOWN]:  # Every merge into the base causes this, for a moment.
        return any(ask.subject.startswith(about_this_head) for ask in room.asks.values())
    return not obstacles


def _why_stalled(room: Room, pull: Pull, context: Context) -> str:
    if feedback.is_waiting(pull):
        return feedback.obstacle(room, pull, context)
    is_current = pull.stage is PullStage.OPEN and is_up_to_date(room, pull) and not pull.is_wanted
    if is_current and standing.problems(pull):
        return f"{room.name_of(pull.author)} was told so, but nothing new has been pushed."
    return ""


def _open_comments(room: Room, pull: Pull) -> str:
    listed = blocking.describe(room, pull.author.id, pull.worktree.branch)
    return listed and f"These comments in cosd are still open:\n{listed}"


def _digest(*parts: object) -> str:
    return f"{zlib.crc32(repr(parts).encode()):08x}"


def _about_trouble(pull: Pull) -> tuple[str, dict[str, str]]:
    assert pull.trouble
    if not pull.is_refused:
        text = f"cosd cannot use the forge, so pull requests wait. It keeps trying. {pull.trouble.text}"
        return text, {"yes": "try again now", "no": "leave it to cosd"}
    goes_on = pull.number and pull.failed_job not in ("poll", "finish")
    no = "leave this out, and go on following it" if goes_on else "stop following it"
    return f"{pull.label} cannot go on. {pull.trouble.text}", {"yes": "try again", "no": no}


def _about_push(room: Room, pull: Pull) -> tuple[str, dict[str, str]]:
    plan = pull.plan
    assert plan
    target = f"{pull.worktree.remote}/{plan.branch}"
    then = f"update #{pull.number}" if pull.number else f"open a pull request into {pull.worktree.base}"
    parts = [f"Push {pull.author.name}'s commit {plan.commit[:12]} to {target}, and {then}?\n{plan.summary}"]
    if problems := standing.describe_problems(pull):
        parts.append(f"Since the last push, {' and '.join(problems)}.")
    parts += [plan.warning, pull.text]
    if plan.title or plan.text:
        parts.append("\n".join(filter(None, [plan.title and f"Title: {plan.title}", plan.text])))
    if pull.posts:
        parts.append("These answers are posted after the push:")
        for post in pull.posts[:_POSTS_SHOWN]:
            parts.append(f"{pull.answered.get(post.key, '')}\n{abridged(post.text, 1000)}".lstrip())
        parts += [f"There are {len(pull.posts) - _POSTS_SHOWN} more."] if pull.posts[_POSTS_SHOWN:] else []
    parts.append(comments := _open_comments(room, pull))
    yes = "push, although comments are open" if comments else "push this commit"
    return "\n\n".join(filter(None, parts)), {"yes": yes, "no": "do not push; a reason goes to its author"}


def _about_merge(room: Room, pull: Pull, context: Context) -> tuple[str, dict[str, str]]:
    obstacles = standing.obstacles(pull, context.now.wall)
    state = f"It is not ready: {'; '.join(obstacles)}" if obstacles else standing.describe_readiness(pull)
    parts = [
        f"Merge {pull.label} into {pull.worktree.base}, at {pull.head[:12]}?\n{pull.title}\n{pull.url}\n"
        f"{state[0].upper()}{state[1:]}.",
        pull.merge_refusal,
        "\n  ".join(["These comments did not go to its author:", *pull.notes]) if pull.notes else "",
        comments := _open_comments(room, pull),
    ]
    despite = ", although comments are open" if comments else ""
    yes = f"merge it by {room.settings(context).merge_method}{despite}"
    return "\n\n".join(filter(None, parts)), {"yes": yes, "no": "leave it open; a reason goes to its author"}


def _about_feedback(room: Room, pull: Pull, why: str, context: Context) -> tuple[str, dict[str, str]]:
    if pull.stage is PullStage.RETURNED:
        text = f"{pull.label} cannot be pushed. {why}\n{pull.text}"
    else:
        text = f"{pull.label} needs work: {'; '.join(standing.describe_problems(pull))}. {why}\n{pull.url}"
    if pull.reply:
        text += f"\n\n{pull.author.name} replied:\n{quoted(pull.reply)}"
    more = _more_rounds(room, context)
    yes = f"tell {pull.author.name}, and allow {more} more round{'' if more == 1 else 's'}"
    no = "leave it as it is" if pull.number else "open no pull request"
    if pull.author.id not in room.members:
        return text, {
            "yes": f"this needs `cos restore {pull.author.name}`, which is enough by itself",
            "no": no,
        }
    return text, {"yes": yes, "no": f"{no}; with a reason, its author gets that and one more round"}


def _more_rounds(room: Room, context: Context) -> int:
    return max(room.settings(context).feedback_rounds, 1)


def answer(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    pull_id, question, *_ = ask.subject.split()
    pulls = RoomPulls.of(room).open
    is_yes = choice.option == "yes"
    ending = "allowed" if is_yes else "rejected"
    if pull_id == _FORGE:
        yield asking.answered(ask, choice, ending)
        if is_yes:
            yield events.PollsHastened()
        for pull in () if is_yes else [each for each in pulls.values() if each.trouble]:
            yield events.PullAskDeclined(pull.id, ask.subject)
        return ending
    pull = pulls[pull_id]
    author = room.members.get(pull.author.id)
    has_author = author is not None and not author.leaving
    if question == _FEEDBACK and is_yes and not has_author:
        raise CosdError(
            Code.CONFLICT, f"{feedback.obstacle(room, pull, context)} The feedback then goes to it."
        )
    yield asking.answered(ask, choice, ending)
    if is_yes:
        yield from _carry_out(room, pull, question, ask, context)
    else:
        yield from _decline(room, pull, question, ask, choice.reason if has_author else "", context)
    return ending


def _carry_out(room: Room, pull: Pull, question: str, ask: Ask, context: Context) -> Decision[None]:
    if question in (PUSH, MERGE):
        if question == MERGE:
            yield events.MergeAllowed(
                pull.id, MergeJob(pull.number, pull.head, room.settings(context).merge_method)
            )
        commit = ask.subject.split()[2]
        record = f"The owner allowed the {question} of {commit[:12]}, in ask {ask.code}."
        stage = PullStage.PUSHING if question == PUSH else PullStage.MERGING
        yield events.PullMoved(pull.id, pull.author, stage, record)
    elif question == _FEEDBACK:
        yield events.FeedbackAllowed(pull.id, _more_rounds(room, context))
    else:
        yield events.ForgeJobResumed(pull.id, is_over=True)


def _decline(
    room: Room, pull: Pull, question: str, ask: Ask, reason: str, context: Context
) -> Decision[None]:
    is_stuck = question == _TROUBLE and pull.failed_job in ("poll", "finish")
    if question in (MERGE, _FEEDBACK):
        yield events.PullAskDeclined(pull.id, ask.subject)
    elif pull.posts:  # The answers speak of commits that will not be pushed.
        yield events.ForgeAnswersPosted(pull.id, pull.author, {post.key: "" for post in pull.posts})
    is_about_push = question == PUSH or (question == _TROUBLE and pull.failed_job in _JOBS_OF_A_PUSH)
    if reason and (is_about_push or question != _TROUBLE):
        what = {MERGE: "the merge of", _FEEDBACK: "more feedback on"}.get(question, "the push of")
        text = (
            f"The owner said no to {what} your branch {pull.worktree.branch}, with this reason:\n{reason}\n"
            "Commit what you change, and end your turn. Do not push: cosd does that."
        )
        if question == _TROUBLE and pull.trouble:
            text += f"\nThe push had failed:\n{wording.from_forge(pull.trouble.text)}"
            yield events.ForgeJobResumed(pull.id, is_over=True)
        yield from feedback.wake_author(room, pull, text, f"{pull.author.name} is told the reason.", context)
    elif is_stuck or not pull.number:
        yield events.PullCancelRequested(pull.id, "The owner said no.")
    else:
        if question == _TROUBLE:
            yield events.ForgeJobResumed(pull.id, is_over=True)
        if pull.stage not in (PullStage.OPEN, PullStage.MENDING):
            yield events.PullMoved(
                pull.id, pull.author, PullStage.OPEN, "The owner said no, so nothing was pushed."
            )
