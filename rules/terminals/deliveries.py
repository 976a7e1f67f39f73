"""Gets a message into a live session, and the session's reply back out.

A message is pushed if the session takes a push. Otherwise the session's next hook carries it in.
"""

import hashlib
from typing import Literal

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import sessions as events
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.helping import AskBack, ReplyToHelp
from cosd.protocol.ops.internal import CancelHelp, DeliverHelp
from cosd.protocol.orders import Letter, RoundOrder
from cosd.protocol.sessions import HookReply
from cosd.protocol.threads import HelpNews, HelpRequest, ThreadState
from cosd.protocol.values import Fault, MessageKind, RoundResult, Trust
from cosd.protocol.views import HelpReceipt
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_length, check_text
from cosd.rules.room.core.views import file_lists, prompt

from . import fitting
from .evolve import who
from .state import BackgroundWait, DeliveryProgress, PendingDelivery, Session, TerminalsState

HELP_CHARS = 60_000
DELIVERIES_PER_SESSION = 20
IN_A_TERMINAL = (
    "You run in the owner's own terminal. What the owner types here is no message of the room's, and you "
    "answer it as usual. To reach a member use room_message, and no messaging tool of your own."
)
ON_BACKGROUND_TASKS = (
    "If you start background tasks for a message, its report waits until they have ended, so stop those "
    "that you no longer need."
)


def briefing(session: Session) -> str:
    assert session.briefing
    return session.persona or f"{prompt.render_briefing(session.briefing)}\n{_in_a_terminal(session)}"


def text_of(session: Session, delivery: PendingDelivery, *, is_pushed: bool = False) -> str:
    """Return the text that the model gets. Its first line is a tag, by which a hook sees it arrive."""
    if delivery.order:
        body = file_lists.for_a_terminal(delivery.order.letters)
        body += _round(session, delivery.order, is_pushed=is_pushed)
    elif asked := delivery.help:
        sender = f"{asked.room}/{asked.asker.name}"
        body = prompt.render_letter(
            Letter(asked.thread, sender, MessageKind.HELP, asked.text, 1, about=asked.thread)
        )
    else:
        body = delivery.note or delivery.ask
    return f"{tag(delivery)}\n{body}".replace("\0", "")


def tag(delivery: PendingDelivery) -> str:
    return f"[cosd {delivery.id}]"


def _round(session: Session, order: RoundOrder, *, is_pushed: bool) -> str:
    """Render a round. After /compact or /clear, this repeats what the room assumes that the model knows."""
    said_before = [each.id for each in order.words if each.is_known]
    said_before += [each.letter.id for each in order.continued]
    is_fresh = session.known_briefing is None or any(each not in session.heard for each in said_before)
    order = fitting.fitted(order, is_pushed=is_pushed, is_fresh=is_fresh)
    if session.persona:
        first = [] if session.known_briefing else [session.persona]
        return "\n\n".join([*first, prompt.render(order, session.known_briefing or order.briefing)])
    if is_fresh:
        return f"[cosd] {_in_a_terminal(session)}\n\n{prompt.render(order, None)}"
    return prompt.render(order, session.known_briefing)


def _in_a_terminal(session: Session) -> str:
    return (
        f"{IN_A_TERMINAL} {ON_BACKGROUND_TASKS}" if session.traits.reports_background_tasks else IN_A_TERMINAL
    )


def new_id(state: TerminalsState, context: Context) -> str:
    return hashlib.sha256(f"{context.run} {state.version}".encode()).hexdigest()[:8]


def hand(state: TerminalsState, op: ops.HandRound, context: Context) -> Decision[None]:
    """Queue a round. If the session has left, nothing is done, because its room is about to be told so."""
    if (session := state.sessions.get(op.session)) and (session.seat or session.enlisting):
        yield events.PendingDeliveryQueued(session.id, new_id(state, context), op.order)


def recall(state: TerminalsState, op: ops.RecallRound, context: Context) -> Decision[None]:
    if session := state.sessions.get(op.session):
        for delivery in [each for each in session.deliveries if each.order and each.order.id == op.round]:
            yield from _take_back(state, session, delivery, context)
        for wait in [each for each in session.waits.values() if each.round == op.round]:
            if session.seat and session.seat.member == op.member:
                yield events.WaitEnded(session.id, wait.work)


def take_help(state: TerminalsState, op: DeliverHelp, context: Context) -> Decision[None]:
    session = state.sessions.get(op.request.to.removeprefix("@"))
    if session is None or session.ended:
        raise CosdError(Code.NOT_FOUND, "That session has ended.")
    if len(session.deliveries) >= DELIVERIES_PER_SESSION:
        raise CosdError(Code.TOO_LARGE, f"{DELIVERIES_PER_SESSION} messages wait for that session already.")
    check_length(op.request.text, HELP_CHARS if session.has_open_inbox else fitting.HOOK_BYTES, "The request")
    yield events.PendingDeliveryQueued(session.id, new_id(state, context), help=op.request)


def cancel_help(state: TerminalsState, op: CancelHelp, context: Context) -> Decision[None]:
    for session in state.sessions.values():
        for delivery in [each for each in session.deliveries if each.help and each.help.thread == op.thread]:
            yield from _take_back(state, session, delivery, context)
        for wait in [each for each in session.waits.values() if each.help and each.help.thread == op.thread]:
            yield events.WaitEnded(session.id, wait.work)


def respond(state: TerminalsState, op: ReplyToHelp | AskBack, context: Context) -> Decision[HelpReceipt]:
    session = state.sessions.get(context.caller.session)
    held = _request_meant(session, op.help) if session else None
    asked = held.help if held else None
    if session is None or held is None or asked is None:
        raise CosdError(Code.CONFLICT, "No request for help waits for your response. Just reply as usual.")
    note = check_length(op.note, limits.NOTE_CHARS, "The note") if isinstance(op, ReplyToHelp) else ""
    ending = ThreadState.REPLIED if isinstance(op, ReplyToHelp) else ThreadState.ASKING
    response = news(session, asked, ending, check_text(op.text), note)
    if isinstance(held, PendingDelivery):
        yield events.PendingDeliveryEnded(session.id, held.id, news=response)
    else:
        yield events.WaitEnded(session.id, held.work, news=response)
    return HelpReceipt(asked.thread, asked.room, "answered")


def _request_meant(session: Session, thread: str | None) -> PendingDelivery | BackgroundWait | None:
    """Find the request for help in this thread, or else the one that the running turn is for."""
    held: list[PendingDelivery | BackgroundWait] = [*filter(None, [session.taken]), *session.waits.values()]
    for each in held:
        if each.help and (each.help.thread == thread if thread else each.work == session.work):
            return each
    return None


def news(session: Session, asked: HelpRequest, ending: ThreadState, text: str, note: str = "") -> HelpNews:
    return HelpNews(asked.thread, asked.turn, ending, who(session), None, text, note, asked.hop + 1)


def _take_back(
    state: TerminalsState, session: Session, delivery: PendingDelivery, context: Context
) -> Decision[None]:
    """Cancel a delivery. If the model may have seen it, queue a note that tells the model to stop."""
    yield events.PendingDeliveryEnded(session.id, delivery.id)
    if delivery.progress is not DeliveryProgress.WAITING:
        note = f"The message that came as {delivery.id} was cancelled. Do no more for it."
        yield events.PendingDeliveryQueued(session.id, new_id(state, context), note=note)


def finish(
    session: Session,
    delivery: PendingDelivery,
    outcome: Literal["done", "failed", "cancelled"],
    text: str,
    error: str = "",
    fault: Fault | None = None,
) -> events.PendingDeliveryEnded:
    ending = ThreadState.REPLIED if outcome == "done" else ThreadState.FAILED
    response = news(session, delivery.help, ending, error or text) if delivery.help else None
    result = RoundResult(delivery.order.id, outcome, text, error, fault=fault) if delivery.order else None
    return events.PendingDeliveryEnded(session.id, delivery.id, result, response)


def advance(session: Session, context: Context) -> Decision[None]:
    """Push the session's first delivery if that is possible, or mark it as bounced once it is overdue."""
    while (
        (delivery := session.current_delivery)
        and delivery.note
        and (delivery.progress is not DeliveryProgress.WAITING or session.turn == "idle")
    ):
        yield events.PendingDeliveryEnded(session.id, delivery.id)  # A note is not worth a turn of its own.
    if delivery is None or (delivery.order and session.seat is None) or _must_wait(session, delivery):
        return
    if delivery.progress is DeliveryProgress.WAITING and session.takes_a_push and not delivery.bounced:
        yield events.PendingDeliveryPushed(session.id, text_of(session, delivery, is_pushed=True))
        if delivery.note:
            yield from advance(session, context)
    elif delivery.due is not None and delivery.due <= context.now.awake:
        in_its_queue = delivery.progress is DeliveryProgress.PUSHED and not session.inbox
        yield events.PendingDeliveryBounced(session.id, "the session did not take it", in_its_queue)


def _must_wait(session: Session, delivery: PendingDelivery) -> bool:
    """A turn has only one reply, so a turn that gives the result of background tasks is not shared."""
    return bool(session.resumed and not delivery.note) or bool(delivery.follows and session.turn != "idle")


def push_ended(
    state: TerminalsState, op: ops.Inject, result: CosdError | None, context: Context
) -> Decision[None]:
    """Bounce a push that certainly failed. A push that may have arrived is waited for like any other."""
    if not isinstance(result, CosdError) or result.code == Code.UNCERTAIN:
        return
    session = state.sessions.get(op.session)
    delivery = session.current_delivery if session else None
    if delivery and delivery.id == op.parcel and delivery.progress is DeliveryProgress.PUSHED:
        yield events.PendingDeliveryBounced(op.session, result.message)


def for_a_hook(session: Session) -> HookReply | None:
    """Return the message that a hook should carry in, because no push is going to."""
    delivery = session.current_delivery
    if (
        delivery is None
        or delivery.progress is not DeliveryProgress.WAITING
        or (session.takes_a_push and not delivery.bounced)
    ):
        return None
    if _must_wait(session, delivery):
        return None
    return HookReply(text_of(session, delivery), delivery.id) if session.seat or not delivery.order else None


def confirm(state: TerminalsState, op: ops.ConfirmParcel, context: Context) -> Decision[None]:
    """Record that a hook has printed a delivery for the model."""
    session = state.of(op.session)
    if (
        session
        and session.current_delivery
        and session.current_delivery.id == op.parcel
        and session.current_delivery.progress is not DeliveryProgress.TAKEN
    ):
        yield events.PendingDeliveryTaken(session.id)
        if session.persona:
            yield events.TurnTrusted(
                session.id, "", session.current_delivery.trust if session.turn == "idle" else Trust.NONE
            )
        if session.turn == "idle":
            yield events.TurnMoved(session.id, "working", op.at)
