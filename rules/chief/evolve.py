"""Applies events to the ChiefGuard's state, and puts the messages that they order into the outbox."""

from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from cosd.protocol import addresses
from cosd.protocol.chief import BACKGROUND_AGENT, ROOM, ROOM_VERBS, ActResult, Fate, Verb
from cosd.protocol.events import chief as events
from cosd.protocol.operation import Operation
from cosd.protocol.ops import chief as ops
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.ops.sessions import Notify
from cosd.protocol.sessions import SessionKind, SessionView
from cosd.protocol.values import Trust
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers
from cosd.rules.lifecycle import Lifecycle
from cosd.rules.names import one_line, printable

from . import wording
from .state import ActionStage, Approval, Guard, OpenAction, PromptOutcome, Start

T = TypeVar("T")

KEPT = 200
BATCH_KEPT = 40
CHIEFS_ROOM = addresses.room(ROOM)

ACTION = Lifecycle(
    "action",
    {
        ActionStage.ASKED: {
            "hold": ActionStage.HELD,
            "approve": ActionStage.APPROVED,
            "begin": ActionStage.RUNNING,
            "hand off": ActionStage.HANDED_OFF,
            "end": ActionStage.ENDED,
        },
        ActionStage.HELD: {"approve": ActionStage.APPROVED, "end": ActionStage.ENDED},
        ActionStage.APPROVED: {
            "hold": ActionStage.HELD,
            "begin": ActionStage.RUNNING,
            "hand off": ActionStage.HANDED_OFF,
            "end": ActionStage.ENDED,
        },
        ActionStage.RUNNING: {"hold": ActionStage.HELD, "end": ActionStage.ENDED},
        ActionStage.HANDED_OFF: {"end": ActionStage.ENDED},
    },
)

EVOLVE = EventHandlers[Guard]()


class _ReplayableView(SessionView, frozen=True, omit_defaults=True):
    """Omits default values, so that replaying an older event enqueues the same arguments as it did then."""


# The role


@EVOLVE.on(events.RoleClaimed)
def _claimed(guard: Guard, event: events.RoleClaimed, at: Time) -> None:
    guard.holder = event.holder
    if event.holder.session:
        guard.enqueue(addresses.TERMINALS, ops.Appoint(event.holder.session, event.persona))
    elif event.enrol:
        guard.enqueue(
            CHIEFS_ROOM, ops.Install(event.holder.claim, replace(event.enrol, instructions=event.persona))
        )


@EVOLVE.on(events.ClaimRefused)
def _claim_refused(guard: Guard, event: events.ClaimRefused, at: Time) -> None:
    """A refused claim changes nothing. It is journaled only for the audit trail."""


@EVOLVE.on(events.ChiefInstalled)
def _seated(guard: Guard, event: events.ChiefInstalled, at: Time) -> None:
    assert guard.holder
    guard.holder = replace(guard.holder, member=event.member)
    _put_bounded(guard.deliveries, guard.holder.claim, PromptOutcome())


@EVOLVE.on(events.RoleFreed)
def _freed(guard: Guard, event: events.RoleFreed, at: Time) -> None:
    guard.holder = None
    guard.request = None
    guard.batch = []
    guard.batch_due = None
    guard.shown = {}
    guard.awaited = {}
    if event.holder.session:
        guard.enqueue(addresses.TERMINALS, ops.Relieve(event.holder.session, event.reason))
    else:
        guard.enqueue(CHIEFS_ROOM, ops.Vacate())
    if event.holder.claim not in guard.deliveries:
        _put_bounded(
            guard.deliveries,
            event.holder.claim,
            PromptOutcome(error=(event.code or "conflict", event.reason)),
        )


@EVOLVE.on(events.OwnerSpoke)
def _spoke(guard: Guard, event: events.OwnerSpoke, at: Time) -> None:
    guard.request = event.id
    guard.spoken_at = at.wall
    guard.spoken_from = event.about
    guard.shown = {}
    for action in guard.actions.values():
        action.unreported = False
    if event.deliver:
        note = wording.advised(event.counsel) if event.counsel else ""
        guard.enqueue(
            CHIEFS_ROOM,
            ops.PromptChief(event.id, event.text, event.trust, True, note, event.now, event.about),
        )


@EVOLVE.on(events.PromptDelivered)
def _delivered(guard: Guard, event: events.PromptDelivered, at: Time) -> None:
    _put_bounded(guard.deliveries, event.id, PromptOutcome(event.receipt, event.error))


# Actions


@EVOLVE.on(events.ActionAsked)
def _asked(guard: Guard, event: events.ActionAsked, at: Time) -> None:
    guard.actions[event.id] = OpenAction(event.id, event.by)
    guard.actions_asked += 1
    for ended in guard.at(ActionStage.ENDED)[:-KEPT]:
        del guard.actions[ended.id]


@EVOLVE.on(events.ActionBound)
def _bound(guard: Guard, event: events.ActionBound, at: Time) -> None:
    guard.actions[event.id].intent = event.deed
    guard.actions[event.id].parent = event.parent


@EVOLVE.on(events.ActionHeld)
def _held(guard: Guard, event: events.ActionHeld, at: Time) -> None:
    action = _moved(guard, event.id, "hold")
    action.needs = event.needs
    action.even_if_busy = event.even_if_busy
    action.approval = None
    action.result = replace(_result(action, Fate.NEEDS_CONFIRM, event.detail), code=event.code)


@EVOLVE.on(events.ActionApproved)
def _approved(guard: Guard, event: events.ActionApproved, at: Time) -> None:
    action = _moved(guard, event.id, "approve")
    assert action.intent
    action.approval = Approval(action.intent, event.until, event.trust, event.even_if_busy)
    action.result = None
    action.unreported = event.in_words
    guard.spare = [each for each in guard.spare if each.intent != action.intent and each.until > at.wall]
    if event.look:
        guard.enqueue(
            addresses.SESSIONS,
            ops.InspectSessions(action.intent.target or None, action.intent.cwd, action.id),
            lane=action.id,
        )


@EVOLVE.on(events.ActionBegan)
def _began(guard: Guard, event: events.ActionBegan, at: Time) -> None:
    action = _moved(guard, event.id, "begin")
    target = event.target
    intent = action.intent
    action.until = event.until
    action.name = event.name
    action.remark = event.remark
    assert intent
    if intent.verb in ROOM_VERBS:
        for room in intent.rooms:
            order = ops.SetPaused(action.id, room, intent.verb is Verb.PAUSE, intent.now, event.until)
            guard.enqueue(addresses.room(room), order, lane="pause")
        return
    session = target.session if target else None
    even_if_busy = bool(action.approval and action.approval.even_if_busy)
    address = addresses.room(session.room) if session and session.room else addresses.ROOM_DISPATCHER
    op: Operation[Any]
    if intent.verb is Verb.START:
        _put_bounded(guard.starts, intent.tag, Start(at.wall, action.id, name=event.name))
    if intent.verb is Verb.START and intent.agent != BACKGROUND_AGENT:
        op = OpenRoom(intent.cwd)
    elif session and session.member_id and intent.verb is Verb.REPLY:
        op = ops.Relay(action.id, session.member_id, intent.text, action.chief, event.until)
    elif session and session.kind is SessionKind.MEMBER and intent.verb is not Verb.OPEN:
        op = ops.Halt(action.id, session.id, intent.verb is Verb.ARCHIVE, even_if_busy, event.until)
    else:
        text = wording.relayed(intent.text, action.chief, action.id) if intent.verb is Verb.REPLY else ""
        target = replace(target, session=_ReplayableView(**asdict(target.session))) if target else None
        address = addresses.EFFECTS
        op = ops.CarryOut(action.id, intent, target, event.until, even_if_busy, event.name, text)
    guard.enqueue(address, op, lane=action.id)


@EVOLVE.on(events.RoomAnswered)
def _room_answered(guard: Guard, event: events.RoomAnswered, at: Time) -> None:
    guard.actions[event.id].rooms[event.room] = event


@EVOLVE.on(events.AskPresented)
def _presented(guard: Guard, event: events.AskPresented, at: Time) -> None:
    _put_bounded(guard.shown, event.code, event.id)
    if event.by_phone:
        guard.enqueue(addresses.ESCALATOR, ops.ShowOnPhone(event.code))


@EVOLVE.on(events.StartPlaced)
def _placed(guard: Guard, event: events.StartPlaced, at: Time) -> None:
    action = guard.actions[event.id]
    assert action.intent
    name = action.name
    action.name = ""  # `router.placed` takes a start that still has its name for one that needs a room.
    guard.enqueue(
        addresses.room(event.room),
        ops.StartMember(action.id, action.intent, name, action.chief, action.until),
        lane=action.id,
    )


@EVOLVE.on(events.ActionHandedOff)
def _handed_off(guard: Guard, event: events.ActionHandedOff, at: Time) -> None:
    action = _moved(guard, event.id, "hand off")
    assert action.intent
    action.until = event.until
    action.result = _result(
        action, Fate.HANDED_OFF, "Only the Chief's own desktop tools can do it, so it was handed to them."
    )
    guard.enqueue(CHIEFS_ROOM, ops.PromptChief("", wording.hand_off(action.intent), Trust.PRESS, False))


@EVOLVE.on(events.ActionEnded)
def _ended(guard: Guard, event: events.ActionEnded, at: Time) -> None:
    action = _moved(guard, event.id, "end")
    result = _result(action, event.outcome, event.detail)
    action.result = replace(
        result, code=event.code, needs_human=event.needs_human, session=event.session or result.session
    )
    if action.approval and not event.ran:
        guard.spare.append(action.approval)
    if action.intent and action.intent.verb is Verb.START and event.outcome is Fate.HANDED_OFF:
        _put_bounded(guard.starts, action.intent.tag, Start(at.wall, action.id))
    elif action.intent and (start := guard.starts.get(action.intent.tag)) and start.action == action.id:
        start.session = event.session
        if not event.ran:
            del guard.starts[action.intent.tag]
    if action.intent and not action.unreported:
        action.intent = replace(action.intent, text="")


@EVOLVE.on(events.OutcomeRepeated)
def _repeated(guard: Guard, event: events.OutcomeRepeated, at: Time) -> None:
    guard.actions[event.id].unreported = False


def _moved(guard: Guard, name: str, transition: str) -> OpenAction:
    action = guard.actions[name]
    action.stage = ACTION.after(action.stage, transition)
    return action


def _result(action: OpenAction, outcome: Fate, detail: str) -> ActResult:
    target = action.intent.target if action.intent else ""
    return ActResult(outcome is Fate.DONE, outcome, detail, action.id, session=target or None)


# Notices


@EVOLVE.on(events.NoticeRaised)
def _noticed(guard: Guard, event: events.NoticeRaised, at: Time) -> None:
    notice = event.notice
    guard.notices = [*guard.notices[1 - KEPT :], notice]
    _put_bounded(guard.noticed_at, f"{notice.kind} {notice.session}", at.wall, 10 * KEPT)
    if guard.holder:
        guard.batch = [
            *(each for each in guard.batch[1 - BATCH_KEPT :] if each.session != notice.session),
            notice,
        ]
    if event.on_desktop:
        ending = {"needs-you": " needs you", "finished": " has finished"}.get(notice.kind, "")
        guard.enqueue(
            addresses.EFFECTS,
            Notify(printable(one_line(notice.title)) + ending, printable(notice.text)),
            lane="notices",
        )


@EVOLVE.on(events.NoticesTimed)
def _notices_timed(guard: Guard, event: events.NoticesTimed, at: Time) -> None:
    guard.batch_due = event.due


@EVOLVE.on(events.NoticesSent)
def _notices_sent(guard: Guard, event: events.NoticesSent, at: Time) -> None:
    guard.batch = []
    guard.batch_due = None
    guard.prompted_at = at.wall
    guard.enqueue(CHIEFS_ROOM, ops.PromptChief("", event.text, Trust.NONE, False))


@EVOLVE.on(events.DigestTimed)
def _digest_timed(guard: Guard, event: events.DigestTimed, at: Time) -> None:
    guard.digest_due = event.due
    if event.look:
        guard.enqueue(addresses.SESSIONS, ops.InspectSessions())


# Questions from sessions that the Chief wrote to


@EVOLVE.on(events.ReplyAwaited)
def _reply_awaited(guard: Guard, event: events.ReplyAwaited, at: Time) -> None:
    _put_bounded(guard.awaited, event.awaited.session, event.awaited)


@EVOLVE.on(events.ReplySought)
def _reply_sought(guard: Guard, event: events.ReplySought, at: Time) -> None:
    guard.enqueue(addresses.SESSIONS, ops.ReadReply(guard.awaited[event.session]), lane=event.session)


@EVOLVE.on(events.ReplyRead)
def _reply_read(guard: Guard, event: events.ReplyRead, at: Time) -> None:
    del guard.awaited[event.session]


@EVOLVE.on(events.QuestionHeard)
def _question_heard(guard: Guard, event: events.QuestionHeard, at: Time) -> None:
    """A question replaces the notice that its turn has finished, and must not suppress a later need."""
    _put_bounded(guard.noticed_at, f"finished {event.session}", at.wall, 10 * KEPT)
    guard.noticed_at.pop(f"needs-you {event.session}", None)
    if event.prompt:
        guard.batch = [each for each in guard.batch if each.session != event.session]
        if not guard.batch:
            guard.batch_due = None
        prompt = ops.PromptChief("", event.prompt, Trust.NONE, False, about=guard.spoken_from, queue=True)
        guard.enqueue(CHIEFS_ROOM, prompt)


def _put_bounded(table: dict[str, T], key: str, value: T, most: int = KEPT) -> None:
    """Store a value as the newest entry of a table, and drop the oldest entry if the table is full."""
    table.pop(key, None)
    table[key] = value
    if len(table) > most:
        del table[next(iter(table))]
