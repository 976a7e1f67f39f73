"""The rules of the Terminals stream, with the tables of its commands and of its outbox responses.

Joining and leaving a room are decided here too.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import sessions as events
from cosd.protocol.events.base import AskClosed, Event
from cosd.protocol.operation import Operation, Role
from cosd.protocol.ops import chief, helping, internal
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.ops.messages import Answer
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.sessions import HookReply, SessionKind
from cosd.protocol.views import Place, Time
from cosd.rules import names
from cosd.rules.decisions import Context, Decision, watching
from cosd.rules.dispatch import CommandHandlers, ResponseHandlers
from cosd.rules.stream import Deadlines, ProjectionKind, ProjectionRow, Rules, earliest

from . import attention, background, deliveries, dialogs, evolve, role, signals
from .state import Session, TerminalsState

R = TypeVar("R")

ENDED_KEPT = 100


def join(state: TerminalsState, op: ops.JoinRoom, context: Context) -> Decision[None]:
    session = _meant(state, op.session, context)
    if session.seat or session.joining:
        where = f" as {session.seat.name} in {session.seat.room}" if session.seat else ""
        raise CosdError(Code.CONFLICT, f"{session.id} has joined already{where}. `cos leave` takes it out.")
    if op.room and context.caller.role is not Role.OWNER:
        raise CosdError(Code.FORBIDDEN, f"Only the owner chooses the room, and {context.caller.evidence}.")
    room = op.room if op.room is None or op.room.startswith("/") else names.check_name(op.room, "room")
    name = names.check_name(op.name) if op.name else signals.member_name(session.where, session.agent)
    yield events.JoinWanted(session.id, room or session.home_room, name)


def leave(state: TerminalsState, op: ops.LeaveRoom, context: Context) -> Decision[None]:
    session = _meant(state, op.session, context)
    if session.seat is None or session.lent:
        raise CosdError(Code.CONFLICT, f"{session.id} has joined no room.")
    yield events.SessionLeftRoom(session.id, "It left the room.", tell_room=True)


def dismiss(state: TerminalsState, op: ops.Dismiss, context: Context) -> Decision[None]:
    session = state.sessions.get(op.session)
    if session and session.enlisting and session.where.room == op.room:
        raise CosdError(Code.UNAVAILABLE, "It has yet to hear that it was seated.")
    if session and session.seat and session.seat.member == op.member:
        yield events.SessionLeftRoom(session.id, "It was removed.", tell_room=False)


def room_opened(
    state: TerminalsState, op: OpenRoom, result: Place | CosdError, context: Context
) -> Decision[None]:
    for session in state.sessions.values():
        if session.joining and not session.enlisting and session.where.room == op.room:
            if isinstance(result, CosdError):
                yield events.SessionLeftRoom(session.id, result.message, tell_room=False)
            else:
                yield events.RoomFound(session.id, result.name)


def enlisted(
    state: TerminalsState,
    op: ops.AddTerminalMember,
    result: ops.TerminalMemberAdded | CosdError,
    context: Context,
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield events.SessionLeftRoom(op.session, result.message, tell_room=False)
    else:
        yield events.SessionJoinedRoom(op.session, result.seat, result.briefing)


def tick(state: TerminalsState, op: internal.Tick | internal.Recover, context: Context) -> Decision[None]:
    yield from dialogs.expire(state, context)
    for session in list(state.sessions.values()):
        yield from background.expire(session, context)
        yield from _settle(state, session, context)


def disown(state: TerminalsState, op: internal.Disown, context: Context) -> Decision[None]:
    """End the sessions of a journal that came from another home, since their hooks report to that home."""
    for session in [each for each in state.sessions.values() if not each.ended]:
        yield from signals.end(state, session, "it reports to the home from which this journal was copied")


def awaited(state: TerminalsState, op: ops.AwaitNews) -> HookReply | None:
    """Return the reply for a hook that waits for news, or None while the hook should go on waiting."""
    session = state.of(op.session)
    if session is None:  # The hook that reports the session's start may still be running.
        return None if op.key is None else HookReply()
    if session.ended:
        return HookReply()
    if op.key is None:
        return deliveries.for_a_hook(session) if session.turn == "idle" else None
    return None if op.key in state.asks else session.verdicts.get(op.key, HookReply())


COMMANDS = CommandHandlers[TerminalsState]()
COMMANDS.add(ops.TakeSignal, signals.take)
COMMANDS.add(ops.Observed, signals.observe)
COMMANDS.add(ops.ConfirmParcel, deliveries.confirm)
COMMANDS.add(ops.HandRound, deliveries.hand)
COMMANDS.add(ops.RecallRound, deliveries.recall)
COMMANDS.add(internal.DeliverHelp, deliveries.take_help)
COMMANDS.add(internal.CancelHelp, deliveries.cancel_help)
COMMANDS.add(helping.ReplyToHelp, deliveries.respond)
COMMANDS.add(helping.AskBack, deliveries.respond)
COMMANDS.add(ops.JoinRoom, join)
COMMANDS.add(ops.LeaveRoom, leave)
COMMANDS.add(ops.Dismiss, dismiss)
COMMANDS.add(chief.Appoint, role.appoint)
COMMANDS.add(chief.Relieve, role.relieve)
COMMANDS.add(Answer, dialogs.answer)
COMMANDS.add(Erased, dialogs.erased)
COMMANDS.add(internal.Tick, tick)
COMMANDS.add(internal.Recover, tick)
COMMANDS.add(internal.Disown, disown)

RESPONSES = ResponseHandlers[TerminalsState]()
RESPONSES.add(ops.Inject, deliveries.push_ended)
RESPONSES.add(chief.CheckOrigin, role.origin_checked)
RESPONSES.add(chief.HearTyped, role.guard_heard)
RESPONSES.add(OpenRoom, room_opened)
RESPONSES.add(ops.AddTerminalMember, enlisted)


class TerminalRules(Rules[TerminalsState]):
    state_type = TerminalsState

    def initial(self) -> TerminalsState:
        return TerminalsState(address=addresses.TERMINALS)

    def decide(self, state: TerminalsState, op: Operation[Any], context: Context) -> Decision[Any]:
        return run_to_fixpoint(state, COMMANDS(state, op, context), context)

    def answered(
        self, state: TerminalsState, op: Operation[Any], answer: object, context: Context
    ) -> Decision[None]:
        return run_to_fixpoint(state, RESPONSES(state, op, answer, context), context)

    def evolve(self, state: TerminalsState, event: Event, at: Time) -> None:
        assert isinstance(event, events.SessionEvent)
        evolve.evolve(state, event, at)

    def deadlines(self, state: TerminalsState) -> Deadlines:
        dues = (due for session in state.sessions.values() for due in _dues(session))
        return Deadlines(earliest(ask.expires_at for ask in state.asks.values()), earliest(dues))

    def projection_rows(self, state: TerminalsState, event: Event) -> Iterable[ProjectionRow]:
        if isinstance(event, events.SessionEvent):
            session = state.sessions.get(event.session)
            return [ProjectionRow(ProjectionKind.SESSION, event.session, session.row() if session else None)]
        return super().projection_rows(state, event)


def _dues(session: Session) -> Iterator[float | None]:
    yield session.current_delivery.due if session.current_delivery else None
    yield session.attention.due if session.attention else None
    for wait in session.waits.values():
        yield from (wait.due, wait.ask_at)


def _meant(state: TerminalsState, name: str | None, context: Context) -> Session:
    """Return the live session that a caller means. Only the owner may name a session other than their own."""
    own = context.caller.session
    if context.caller.role is not Role.OWNER and (not own or name not in (None, own)):
        raise CosdError(
            Code.FORBIDDEN, f"A session may bring in or take out only itself, and {context.caller.evidence}."
        )
    session = state.sessions.get(name or own)
    if session is None or session.ended:
        raise CosdError(
            Code.NOT_FOUND,
            "That is no live session with cosd's hooks. Run `cos setup`, and start the agent again.",
        )
    return session


def _settle(state: TerminalsState, session: Session, context: Context) -> Decision[None]:
    """Take the steps that a session's state calls for, and tell its room if its status has changed."""
    yield from deliveries.advance(session, context)
    if not session.deliveries:
        yield from background.advance(state, session, context)
        yield from deliveries.advance(session, context)
    yield from attention.review(state, session, context)
    if session.is_member and (status := session.status()) != session.reported_status:
        yield events.TerminalStatusReported(session.id, status)


def run_to_fixpoint(state: TerminalsState, decision: Decision[R], context: Context) -> Decision[R]:
    """Run a decision, then settle each session that it changed, and forget the oldest ended sessions."""
    dirty: dict[str, None] = {}

    def mark_dirty(event: Event) -> None:
        if isinstance(event, AskClosed):
            session_id = state.asks[event.code].subject
            dirty[session_id] = None
        else:
            dirty[getattr(event, "session", "")] = None

    result = yield from watching(decision, mark_dirty)
    for session in list(filter(None, map(state.sessions.get, dirty))):
        if session.ended and session.seat:
            yield events.SessionLeftRoom(session.id, f"Its session ended: {session.ended}.", not session.lent)
        yield from _settle(state, session, context)
    if dirty:
        yield from _forget_ended(state)
    return result


def _forget_ended(state: TerminalsState) -> Decision[None]:
    ended = [session for session in state.sessions.values() if session.ended and not session.joining]
    for number, session in enumerate(reversed(ended)):
        if number >= ENDED_KEPT or (session.kind is SessionKind.CLI and not session.attended):
            yield events.SessionForgotten(session.id)
