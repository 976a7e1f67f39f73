"""Sends a pull request's feedback to its author, once, and takes the author's answers."""

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.pulls import CONFLICT, PullStage
from cosd.protocol.values import COSD, Message, MessageKind, Outcome
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_text, one_line
from cosd.rules.quoting import abridged
from cosd.rules.room.core.deliveries.admission import wake
from cosd.rules.room.core.model.feature import EndedDelivery
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review.forges import ForgeComments

from . import standing, wording
from .events import FeedbackLapsed, FeedbackSent, ForgeAnswerQueued, PullMoved
from .state import Pull, RoomPulls

COMMENTS_CHARS = 60_000
"""One round takes comments up to this length. The others wait for the next round."""
CHECKS_IN_A_ROUND = 10
THREADS_WITH_ONE_REPLY = 5
"""A final reply is posted in each unanswered thread if there are this few, and otherwise once for all."""
REPLY_CHARS = 2000


def is_waiting(pull: Pull) -> bool:
    """Return whether there is something that the author has not been told."""
    if pull.stage is PullStage.RETURNED:
        return True
    return pull.stage is PullStage.OPEN and bool(pull.unsent or standing.unsent_problems(pull))


def obstacle(room: Room, pull: Pull, context: Context) -> str:
    """Return why only the owner can let the feedback go to the author, or an empty string."""
    author = room.members.get(pull.author.id)
    if author is None or author.leaving:
        return f"{pull.author.name} was removed. `cos restore {pull.author.name}` brings it back."
    if pull.halt:
        return pull.halt
    if pull.rounds >= max(room.settings(context).feedback_rounds, pull.rounds_allowed):
        return f"{author.name} has had {pull.rounds} rounds of feedback, which is the cap."
    return ""


def send(room: Room, pull: Pull, context: Context) -> Decision[None]:
    if pull.stage is PullStage.RETURNED:
        text, about = wording.returned(pull), "why it was not pushed"
        yield FeedbackSent(pull.id)
    else:
        problems = standing.unsent_problems(pull)
        checks = [check for check in standing.failed_checks(pull) if check.id in problems]
        comments = _comments_that_fit(pull)
        text = wording.feedback(pull, checks[:CHECKS_IN_A_ROUND], CONFLICT in problems, comments)
        about = f"that {' and '.join(standing.describe_problems(pull))}"
        yield FeedbackSent(pull.id, tuple(problems), len(comments))
    yield from wake_author(room, pull, text, f"{pull.author.name} is told {about}.", context)


def wake_author(room: Room, pull: Pull, text: str, for_the_log: str, context: Context) -> Decision[None]:
    """Give the author a round on the pull request's branch. The cap limits these rounds, not the hops."""
    yield PullMoved(pull.id, pull.author, PullStage.MENDING, for_the_log)
    yield from wake(room, room.members[pull.author.id], text, pull.task, 1, context, about=pull.id)


def _comments_that_fit(pull: Pull) -> list[str]:
    texts: list[str] = []
    length = 0
    for number, comment in enumerate(pull.unsent, pull.handed_count + 1):
        text = wording.comment(f"{pull.id}.{number}", comment, pull.head)
        length += len(text)
        if texts and length > COMMENTS_CHARS:
            break
        texts.append(text)
    return texts


def pull_of(room: Room, message: Message) -> Pull | None:
    """Return the pull request whose feedback this message is, if the pull request still waits for it."""
    if message.kind is not MessageKind.NOTICE or message.sender != COSD:
        return None
    pull = RoomPulls.of(room).open.get(message.about)
    return pull if pull and pull.stage is PullStage.MENDING else None


def round_ended(pull: Pull, ended: EndedDelivery) -> Decision[None]:
    if ended.outcome is not Outcome.DONE:
        why = f"{ended.member.name}'s round ended as {ended.outcome}. {one_line(ended.reason, 500)}".rstrip()
        yield FeedbackLapsed(pull.id, why)
        if pull.text or not pull.number:
            yield PullMoved(pull.id, pull.author, PullStage.RETURNED, pull.text or ended.message.text)
        else:
            yield PullMoved(pull.id, pull.author, PullStage.OPEN)
        return
    in_threads = [each for each, comment in pull.handed.items() if comment.thread]
    for comment_id in in_threads if len(in_threads) <= THREADS_WITH_ONE_REPLY else ():
        yield _answer(pull, ended.member, (comment_id,), ended.text)
    if pull.handed:
        yield _answer(pull, ended.member, tuple(pull.handed), ended.text)
    yield PullMoved(pull.id, pull.author, PullStage.WAITING, reply=abridged(ended.text, REPLY_CHARS))


def _answer(pull: Pull, author: Member, comment_ids: tuple[str, ...], text: str) -> ForgeAnswerQueued:
    comments = [pull.handed[each] for each in comment_ids]
    posted = wording.answer_text(author.name, text, comments) if text.strip() else ""
    return ForgeAnswerQueued(pull.id, comment_ids, posted, "" if comments[1:] else comments[0].thread)


class PullComments(ForgeComments):
    def answer(
        self, room: Room, member: Member, comment_id: str, text: str, context: Context
    ) -> Decision[None]:
        check_text(text, "The answer")
        wanted = comment_id.strip().upper()
        own = [pull for pull in RoomPulls.of(room).open.values() if pull.author.id == member.id]
        pull = next((each for each in own if wanted in each.handed), None)
        if pull is None:
            unanswered = ", ".join(comment for each in own for comment in list(each.handed)[:30])
            raise CosdError(
                Code.NOT_FOUND,
                f"No comment {comment_id[:40]} waits for your answer. These do: {unanswered or 'none'}.",
            )
        yield _answer(pull, member, (wanted,), text)
