"""Failures that the owner must hear of become asks. `commands.retrying` carries out the answers.

A failure on which no member, plan or other room acts gets an ask of its own, with the topic `failure`. A
member that cannot run gets one ask for each cause, with the topic `cannot-run`, and all the work that fails
for that cause is recorded under that ask.

These asks use the kinds `interrupted` and `unreachable`, because released clients know no newer kinds.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskClosed
from cosd.protocol.values import CANNOT_RUN, FAILURE, AskKind, Message, MessageKind, Who
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import one_line
from cosd.rules.quoting import abridged
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.feature import RoomEvents, its_member, nobody
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import FailedWork, OpenFailure, Room

EVENTS = RoomEvents()

AT_START = "start"
"""A cause begins with this word if the member's program did not start at all."""

# The options of an ask. GIVE is followed by a member's name.
RETRY = "retry"
GIVE = "give-"
DISMISS = "dismiss"

OPEN_FAILURES = 200
"""Beyond this many `failure` asks in a room, the oldest is closed. Its task still shows as failed."""
MEMBERS_OFFERED = 4
"""An ask has options that give the failed work to at most this many other members."""
REASON_CHARS = 2000


def record(
    room: Room, member: Member, deliveries: Sequence[str], reason: str, context: Context, cause: str = ""
) -> Decision[None]:
    """Put deliveries that are about to fail under an ask, except those that are muted or awaited.

    `cause` is the code of the `cannot-run` ask to use. Without a cause, a new `failure` ask is raised.
    """
    if member.guest or room.is_chiefs:  # The owner is there, and reads the failure as the reply.
        return
    unseen = [
        room.messages[each]
        for each in deliveries
        if not (member.deliveries[each].muted or waits.is_awaited(room, room.messages[each]))
    ]
    if not unseen:
        return
    code = cause
    if not code:
        code = yield from _ask_about(room, member.who, unseen[-1], reason, context)
    yield events.FailureFiled(code, member.who, tuple(message.id for message in unseen))


def cannot_run(
    room: Room, member: Member, cause: str, reason: str, remedy: str, context: Context
) -> Decision[str]:
    """Record that a member cannot run, and return the code of the one ask for this cause.

    Members that run the same program share the ask, unless the cause has the member's id in it. A guest gets
    no ask, and its code is empty.
    """
    if member.guest:
        return ""
    program = member.launch.agent or " ".join(member.launch.argv) or member.id
    subject = f"{cause[:REASON_CHARS]}: {program}"
    code = next((a.code for a in room.asks.values() if (a.topic, a.subject) == (CANNOT_RUN, subject)), None)
    if code is None:
        whom = "every task" if member.id in cause else "every member and every task"
        lines = [
            f"{member.name} cannot run. {abridged(reason, REASON_CHARS)}",
            remedy if remedy not in reason else "",
            f"This ask stands for {whom} of yours that fails for this cause.",
        ]
        options = _options(room, member.who, CANNOT_RUN)
        raised = asking.raise_ask(
            room,
            context,
            AskKind.UNREACHABLE,
            member.who,
            "\n".join(filter(None, lines)),
            options,
            subject=subject,
            topic=CANNOT_RUN,
        )
        code = raised.ask.code
        yield raised
    yield events.FailureFiled(code, member.who, ())
    return code


def can_run_again(room: Room, member: Member, context: Context, cause: str = "") -> Decision[None]:
    """Close the member's `cannot-run` asks whose cause begins with `cause`, or all of them by default.

    A finished round disproves every cause, but a bridge that attaches disproves only `AT_START`. Work that
    had failed, and has not been done since, moves to `failure` asks of its own.
    """
    for code, failure in list(room.failures.items()):
        ask = room.asks.get(code)
        if ask and ask.topic == CANNOT_RUN and member.id in failure.members and ask.subject.startswith(cause):
            for work in [each for each in failure.work if _is_undone(room, each)]:
                yield from ask_separately(room, code, work, "It could not run then, but can now.", context)
            yield AskClosed(code, "mended", member.name, reason=f"{member.name} has run again")


def ask_separately(room: Room, code: str, work: FailedWork, reason: str, context: Context) -> Decision[None]:
    """Give failed work an ask of its own, before the ask with this code is closed."""
    new_code = yield from _ask_about(room, work.member, work.message, reason, context)
    yield events.FailureFiled(new_code, work.member, (work.message.id,), source=code)
    yield from _refresh(room, new_code)


def refresh_options(room: Room) -> Decision[None]:
    """After a change of the roster, see that the asks about failures offer only what can be done."""
    for code in list(room.failures):
        yield from _refresh(room, code)


def _refresh(room: Room, code: str) -> Decision[None]:
    ask, failure = room.asks[code], room.failures[code]
    options = _options(room, Who(ask.member_id, ask.member), ask.topic)
    failed = [work.member for work in failure.work] or [Who(each, "") for each in failure.members]
    if not any(member_for_retry(room, who) for who in failed):
        del options[RETRY]
    if set(ask.options) - set(options) or (RETRY in options and RETRY not in ask.options):
        yield events.FailureOptionsChanged(code, tuple(options), tuple(options.values()))


def member_for_retry(room: Room, failed: Who) -> Member | None:
    """Return the member that failed, or else a member that has since taken its name."""
    member = room.members.get(failed.id) or room.members.get(room.ids.get(failed.name, ""))
    return None if member is None or member.leaving else member


def moved_on(room: Room, task: int, members: Sequence[Who]) -> Decision[None]:
    """Close these members' `failure` asks in a task, because the owner has sent them something else in it."""
    ids = {who.id for who in members}
    yield from asking.retire_asks(
        room, lambda a: (a.topic, a.task) == (FAILURE, task) and a.member_id in ids, "the owner moved on"
    )


def retire_all(room: Room) -> Decision[None]:
    """Close every ask about a failure, because the room was closed."""
    yield from asking.retire_asks(room, lambda ask: ask.code in room.failures, "the room was closed")


def is_still_wanted(room: Room, work: FailedWork) -> bool:
    """Return whether the owner has neither stopped the work's task nor edited its message."""
    return not (room.is_stopped(work.message.task) or room.edited.get(work.message.id))


def codes_for_task(room: Room, task: int) -> set[str]:
    """Return the codes of the asks under which failed work of this task is recorded."""
    return {
        code
        for code, failure in room.failures.items()
        if any(work.message.task == task for work in failure.work)
    }


def _is_undone(room: Room, work: FailedWork) -> bool:
    """Return whether failed work is still wanted, and its member has not succeeded since."""
    task = room.task(work.message.task)
    return is_still_wanted(room, work) and (task is None or work.member.id in task.failed)


def _ask_about(room: Room, member: Who, message: Message, reason: str, context: Context) -> Decision[str]:
    """Raise a `failure` ask, and return its code."""
    open_codes = [ask.code for ask in room.asks.values() if ask.topic == FAILURE]
    if len(open_codes) >= OPEN_FAILURES:
        why = f"a room keeps its latest {OPEN_FAILURES} failures as asks"
        yield from asking.retire_asks(room, lambda ask: ask.code == open_codes[0], why, "expired")
    what = (
        "your message" if message.kind is MessageKind.MESSAGE else f"{message.sender.name}'s {message.kind}"
    )
    text = (
        f"{room.name_of(member)} failed at {what} {message.id}: {one_line(message.text, 200)}\n"
        f"{abridged(reason, REASON_CHARS) or 'It gave no reason.'}"
    )
    if len(room.members) > MEMBERS_OFFERED + 1:
        text += '\nThe answer "give NAME" works for any member, also one that is not offered here.'
    options = _options(room, member, FAILURE)
    raised = asking.raise_ask(
        room,
        context,
        AskKind.INTERRUPTED,
        member,
        text,
        options,
        subject=message.id,
        task=message.task,
        topic=FAILURE,
    )
    yield raised
    return raised.ask.code


def _options(room: Room, failed: Who, topic: str) -> dict[str, str]:
    """Return the options of an ask about a failure of this member's, each with its label."""
    retry, work = f"send it to {room.name_of(failed)} again", "it"
    if topic == CANNOT_RUN:
        retry, work = "it is mended: send the failed work again", "the failed work"
    others = [m for m in room.members.values() if m.id != failed.id and not (m.leaving or m.guest)]
    give = {f"{GIVE}{m.name.lower()}": f"give {work} to {m.name}" for m in others[:MEMBERS_OFFERED]}
    return {RETRY: retry, **give, DISMISS: f"leave {work} as it is"}


@EVENTS.on(events.FailureFiled, affects=its_member)
def _filed(room: Room, event: events.FailureFiled, at: Time) -> None:
    failure = room.failures.setdefault(event.code, OpenFailure())
    failure.members[event.member.id] = None
    # Work that moves here from another ask has ended, so its messages are no longer in `room.messages`.
    earlier = room.failures[event.source].work if event.source else []
    known = {work.message.id: work.message for work in earlier} if earlier else room.messages
    failure.work += [FailedWork(event.member, known[message]) for message in event.messages]


@EVENTS.on(events.FailureOptionsChanged, affects=nobody)
def _options_changed(room: Room, event: events.FailureOptionsChanged, at: Time) -> None:
    if ask := room.asks.get(event.code):
        room.asks[event.code] = replace(ask, options=event.options, labels=event.labels)


@EVENTS.on(events.WorkRetried, affects=nobody)
def _retried(room: Room, event: events.WorkRetried, at: Time) -> None:
    if task := room.recall_task(event.task):
        task.clear_failures([event.failed.id])
