"""Updates a session from its hooks' signals, and from what the daemon observes of it from outside."""

from itertools import count
from typing import Literal

from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.events import sessions as events
from cosd.protocol.ops import sessions as ops
from cosd.protocol.sessions import HookReply, Observation, Seat, SessionKind, Signal, TerminalLocation
from cosd.protocol.values import Fault
from cosd.rules import names
from cosd.rules.chief import advice, wording
from cosd.rules.decisions import Context, Decision

from . import background, deliveries, dialogs, role
from .state import DeliveryProgress, Session, TerminalsState

SETTLE_SECONDS = 1.5
"""An agent's own list of sessions may lag this far behind its hooks."""
ESCAPED = "The owner interrupted it in its terminal."
SECOND_COPY = "cosd has already delivered or withdrawn this message, so this copy is left out."


def take(state: TerminalsState, op: ops.TakeSignal, context: Context) -> Decision[HookReply]:
    """Handle one hook's signal, and return what the hook should pass on to the agent."""
    signal = op.signal
    known = state.of(signal.session)
    if not signal.session or (
        op.late and known and signal.at <= known.at
    ):  # The spooled signal had arrived after all.
        return HookReply()
    session = yield from _find(state, op, context)
    if session and signal.event == "prompt" and not op.late and _is_second_copy(session, signal.text):
        return HookReply(refusal=SECOND_COPY)
    if session and session.persona and signal.event == "prompt":
        yield from role.prompted(session, signal, late=op.late or signal.at < session.at)
    # The hooks of parallel tools may overtake each other, but an old turn's signal must not undo a new turn.
    if session is None or (
        signal.at < session.at and (op.late or signal.event not in ("permission", "tool"))
    ):
        return HookReply()
    if signal.title and signal.title != session.title:
        yield events.SessionNamed(session.id, signal.title, session.alias)
    if (holds := signal.details.holds_inbox) is not None and holds != session.holds_inbox:
        yield events.InboxHoldChanged(session.id, holds)
    if signal.event == "permission" and (
        session.attended or session.lent or session.kind is SessionKind.BACKGROUND
    ):
        return (yield from dialogs.show(state, session, signal, context, late=op.late))
    if signal.event == "end":
        yield from end(state, session, "it was exited")
    elif signal.event == "compact":
        yield events.ContextLost(session.id)
    elif signal.event in ("prompt", "tool"):
        yield from _note_activity(state, session, signal)
    elif signal.event not in ("start", "permission"):
        yield from _turn_ended(state, session, signal, context)
    return (yield from _reply(session, signal)) if signal.listens and not op.late else HookReply()


def observe(state: TerminalsState, op: ops.Observed, context: Context) -> Decision[None]:
    """Correct the sessions by what was seen from outside, since no hook reports an interrupt or a kill."""
    for seen in op.observations:
        session = state.sessions.get(seen.id)
        if session and not session.ended:
            if (seen.title or session.title, seen.alias) != (session.title, session.alias):
                yield events.SessionNamed(session.id, seen.title or session.title, seen.alias)
            if session.at < op.at:
                yield from _reconcile(state, session, seen, op.at, context)


def end(state: TerminalsState, session: Session, reason: str) -> Decision[None]:
    yield from dialogs.withdraw(state, session, lambda _: True, reason)
    yield from background.fail_all(session, f"The session ended: {reason}.")
    for delivery in [each for each in session.deliveries if not each.order]:
        yield deliveries.finish(session, delivery, "failed", "", f"The session ended: {reason}.")
    yield events.SessionEnded(session.id, reason)


def _find(state: TerminalsState, op: ops.TakeSignal, context: Context) -> Decision[Session | None]:
    """Return the session that a signal belongs to, after recording it if it is new or has moved."""
    signal = op.signal
    where = op.where
    session = state.of(signal.session)
    if where is None or signal.event == "end":
        return session if session and not session.ended else None
    if session and session.ended and (signal.event not in ("start", "prompt") or signal.at < session.at):
        return None
    if session is None and not where.shared:  # After /clear, the same terminal goes on under a new id.
        session = next(
            (s for s in state.sessions.values() if s.where.host == where.host and not s.ended), None
        )
        if session and signal.at < session.at:
            return None
    kind = SessionKind.BACKGROUND if signal.mode == "background" else SessionKind.CLI
    is_new = session is None or bool(session.ended)
    name = session.id if session else _free_id(state, kind, signal.session)
    lent = Seat(op.loan.room, op.loan.member, signal.agent) if op.loan else None
    attended = signal.mode == "terminal" and not lent
    yield events.SessionSeen(
        name,
        kind,
        signal.agent,
        signal.session,
        where,
        signal.cwd,
        signal.transcript,
        signal.inbox,
        attended,
        signal.at,
        lent,
    )
    session = state.sessions[name]
    # A session that an agent started for itself is not one of the owner's terminals, and joins no room.
    if is_new and attended and context.sessions.join and not (where.parent or session.joining):
        yield events.JoinWanted(name, where.room, member_name(where, signal.agent))
    return session


def _is_second_copy(session: Session, prompt: str) -> bool:
    """Whether the inbox has released a message after all, which has meanwhile gone another way.

    Only a message from the inbox begins with its tag. A waking hook's message has Claude Code's text first.
    """
    wanted = [each.id for each in session.deliveries if each.progress is not DeliveryProgress.TAKEN]
    return any(prompt.startswith(f"[cosd {each}]") for each in session.unnoticed if each not in wanted)


def member_name(where: TerminalLocation, agent: str) -> str:
    try:
        return names.check_name(where.name)
    except CosdError:
        return agent


def _free_id(state: TerminalsState, kind: SessionKind, native: str) -> str:
    candidates = (kind.id_for(f"{number:08x}{native}" if number else native) for number in count())
    return next(name for name in candidates if name not in state.sessions)


def _note_activity(state: TerminalsState, session: Session, signal: Signal) -> Decision[None]:
    if signal.event == "prompt":
        yield from dialogs.withdraw(state, session, lambda _: True, "the session moved on")
        yield from background.note_prompt(session, signal)
        delivery = session.current_delivery
        is_ours = signal.text.lstrip().startswith("[cosd")
        if (
            delivery
            and delivery.progress is not DeliveryProgress.TAKEN
            and deliveries.tag(delivery) in signal.text
        ):
            yield events.PendingDeliveryTaken(session.id)
        elif not (session.title or is_ours or signal.details.ended) and signal.text.strip():
            yield events.SessionNamed(session.id, names.one_line(signal.text, 60))
    else:
        yield from background.note_tool(session, signal)
        same_tool = [dialog for dialog in session.dialogs.values() if dialog.tool == signal.tool]
        concurrent = session.traits.runs_tools_during_dialogs
        sure = not concurrent or (len(same_tool) == 1 and signal.tool != "Bash")
        mark = dialogs.fingerprint(signal)
        yield from dialogs.withdraw(
            state,
            session,
            lambda dialog: dialog.fingerprint == mark or (sure and (dialog in same_tool or not concurrent)),
            "it was answered in its terminal",
        )
    # A tool that ends after the turn belongs to work in the background.
    if signal.event == "prompt" or (session.turn == "waiting" and not session.dialogs):
        yield events.TurnMoved(session.id, "working", signal.at)
    elif session.waits and session.turn == "idle" and not signal.details.subagent and signal.at > session.at:
        # A prompt that was typed ahead had its hook in the turn before. This turn is the owner's.
        yield events.TurnMoved(session.id, "working", signal.at)


def _turn_ended(state: TerminalsState, session: Session, signal: Signal, context: Context) -> Decision[None]:
    yield from dialogs.withdraw(state, session, lambda _: True, "its turn ended")
    text = signal.text.strip()
    failure = ""
    if signal.event == "stop":
        yield from background.note_stop(session, signal.details.running)
        ending = background.end_turn(session, "done", context, text=text)
    elif signal.event == "fail":
        # The room decides whether a failure of its own work needs the owner.
        failure = "" if session.works_for_its_room else (names.one_line(text) or "no reason given")
        known = session.traits.faults.get(signal.details.error)
        fault = Fault(*known) if known else None
        ending = background.end_turn(
            session, "failed", context, error=text or "Its turn failed.", fault=fault
        )
    else:
        ending = background.end_turn(session, "cancelled", context, error=ESCAPED)
    for event in ending:
        if isinstance(event, events.PendingDeliveryEnded) and event.result:
            # The signal may have waited in the spool while no daemon ran.
            yield replace(event, result=replace(event.result, ended_at=signal.at))
        else:
            yield event
    yield events.TurnMoved(
        session.id,
        "idle",
        signal.at,
        summary=names.summary(text) if signal.event == "stop" else "",
        failure=failure,
        interrupted=signal.event == "interrupt",
        background_work=signal.background_work,
    )


def _reply(session: Session, signal: Signal) -> Decision[HookReply]:
    """Return the text that this hook should add to the model's context, if there is any."""
    if (farewell := session.farewell) and signal.event != "stop":
        yield events.SessionBriefed(session.id)
        return HookReply(f"{farewell}\n{deliveries.briefing(session)}" if session.briefing else farewell)
    if session.resumed and signal.event == "prompt":
        return HookReply(background.reminder(session))
    carries = signal.event in session.traits.delivery_events and not session.persona
    carried = deliveries.for_a_hook(session) if carries else None
    if carried and not (
        signal.event == "stop" and session.current_delivery and session.current_delivery.note
    ):
        return carried
    on_its_way = (
        session.current_delivery
        and session.current_delivery.order
        and session.current_delivery.progress is not DeliveryProgress.TAKEN
    )
    if session.briefing and session.known_briefing is None and signal.event != "stop" and not on_its_way:
        yield events.SessionBriefed(session.id)
        return HookReply(deliveries.briefing(session))
    if session.persona and session.trust is None and signal.event == "prompt":
        return HookReply(f"[cosd] {wording.advised(advice.counsel(signal.text))}")
    return HookReply()


def _reconcile(
    state: TerminalsState, session: Session, seen: Observation, at: float, context: Context
) -> Decision[None]:
    settled = at > session.at + SETTLE_SECONDS

    def as_signal(event: Literal["stop", "interrupt"], text: str = "") -> Signal:
        return Signal(session.agent, session.native, event, session.at, 0, text=text)

    if not seen.alive:
        yield from end(
            state, session, "its terminal was closed" if session.attended else "its process is gone"
        )
    elif session.turn != "idle" and seen.interrupted_at > max(session.at, seen.replied_at - 0.001):
        yield from _turn_ended(state, session, as_signal("interrupt"), context)
    elif session.turn != "idle" and seen.status == "idle" and settled:
        lost_stop = seen.replied_at > session.at
        yield from _turn_ended(
            state, session, as_signal("stop", seen.reply) if lost_stop else as_signal("interrupt"), context
        )
    elif session.turn == "idle" and seen.status == "idle" and settled:
        yield from background.note_idle(session)
    elif session.turn == "working" and seen.status == "waiting" and settled:
        yield events.TurnMoved(session.id, "waiting", session.at)
    elif session.turn == "waiting" and seen.status == "busy" and settled:
        yield from dialogs.withdraw(state, session, lambda _: True, "it was answered in its terminal")
        yield events.TurnMoved(session.id, "working", session.at)
