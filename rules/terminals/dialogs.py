"""Turns a terminal's dialogs into asks. The dialog itself stays usable, and the first answer wins.

The subject of every ask in this stream is the id of its session.
"""

import contextlib
import hashlib
from collections.abc import Callable

import orjson
from msgspec.structs import replace

from cosd.protocol import approval_text, shapes
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import sessions as events
from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.ops.messages import Answer
from cosd.protocol.sessions import HookReply, Signal
from cosd.protocol.values import AskKind, Question
from cosd.protocol.views import Answered
from cosd.rules import asks, cards, changed_asks
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import title_as_data

from .state import ASK_LETTERS, OpenDialog, Session, TerminalsState

HIDDEN_DIALOG_SECONDS = 600
"""A dialog that the hook hides, as with Codex, waits this long for an answer from the inbox."""
_NOT_FOR_A_HOOK = ("ExitPlanMode",)
"""The dialogs of these tools have choices that a plain yes would not make."""
SEEN = {"seen": "take it off this list; the terminal still waits"}


def fingerprint(signal: Signal) -> str:
    """Return a hash that is equal for a permission request and for the end of the same tool call.

    Only the command is hashed if there is one, because Codex adds a description to the request.
    """
    arguments = signal.arguments
    with contextlib.suppress(orjson.JSONDecodeError, AttributeError):
        arguments = str(orjson.loads(arguments).get("command") or arguments)
    return hashlib.sha256(f"{signal.tool} {arguments}".encode()).hexdigest()[:16]


def show(
    state: TerminalsState, session: Session, signal: Signal, context: Context, *, late: bool
) -> Decision[HookReply]:
    """Raise the ask for a dialog, and tell the hook whether to wait for an answer from the inbox."""
    who = title_as_data(session.name)
    questions = _questions(signal)
    preview = signal.details.preview
    if not signal.arguments:
        preview = replace(
            preview, notes=(*preview.notes, "Its arguments are too long to show, or were not sent.")
        )
    lines = [approval_text.write(who, signal.tool, signal.arguments, preview, signal.cwd or session.cwd)]
    hides_dialog = session.traits.hook_hides_dialogs
    inbox_can_answer = session.traits.hook_answers_dialogs and (
        not hides_dialog or context.sessions.codex_approvals
    )
    cannot_be_shown = not signal.arguments or (signal.tool == "AskUserQuestion" and not questions)
    if late or cannot_be_shown or signal.tool in _NOT_FOR_A_HOOK:
        inbox_can_answer = False
    if not inbox_can_answer:
        kind = AskKind.TERMINAL
        options = SEEN
        lines.append(f"Answer in {way_to(session)}.")
    elif questions:
        kind = AskKind.QUESTION
        lines = [f"{who} asks:", cards.describe(questions)]
        options = {}
        if len(questions) == 1:
            options = {each.label: each.description for each in cards.options(questions[0])}
    else:
        kind = AskKind.APPROVAL
        options = {"yes": approval_text.ONE_CALL, "no": approval_text.REFUSAL}
        if hides_dialog:
            options["terminal"] = "Show the dialog in its terminal instead"
    delivery = session.current_delivery
    seat = session.seat
    ask = asks.new_ask(
        state,
        ASK_LETTERS,
        context,
        kind,
        "\n".join(lines),
        options,
        room=seat.room if seat else "",
        member=session.name,
        member_id=seat.member if seat else session.id,
        subject=session.id,
        task=delivery.order.letters[-1].task if delivery and delivery.order else None,
        expires_at=context.now.wall + HIDDEN_DIALOG_SECONDS if inbox_can_answer and hides_dialog else None,
        questions=questions if inbox_can_answer else (),
        arguments="" if kind is AskKind.QUESTION else signal.arguments,
    )
    yield AskRaised(ask)
    yield events.PromptShown(session.id, ask.code, signal.tool, fingerprint(signal), signal.at)
    yield events.TurnMoved(session.id, "waiting", signal.at)
    return HookReply(wait=ask.code if inbox_can_answer else None, patient=not hides_dialog)


def place_of(session: Session) -> str:
    if session.where.pane:
        return f"its terminal, tmux pane {session.where.pane}"
    return f"its terminal, in {session.cwd}"


def way_to(session: Session) -> str:
    way = f": `cos attach {session.id}` goes there" if session.where.pane or not session.attended else ""
    return f"{place_of(session)}{way}"


def has_ask(state: TerminalsState, session: Session) -> bool:
    return any(dialog.code in state.asks for dialog in session.dialogs.values())


def withdraw(
    state: TerminalsState, session: Session, which: Callable[[OpenDialog], bool], reason: str
) -> Decision[None]:
    """End the dialogs that `which` selects, and cancel their asks."""
    for key, dialog in [(key, dialog) for key, dialog in session.dialogs.items() if which(dialog)]:
        if ask := state.asks.get(dialog.code):
            yield AskClosed(ask.code, "cancelled", ask.member, reason=reason)
        yield events.PromptEnded(session.id, key)


def answer(state: TerminalsState, op: Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(state, op.code)
    if ask.kind is AskKind.TERMINAL and op.answer.strip().lower() != "seen":
        raise CosdError(
            Code.INVALID, f'Only its terminal can answer {ask.code}. Here, "seen" takes it off the list.'
        )
    choice = asks.choose(ask, op.answer)
    session_id = ask.subject
    session = state.sessions[session_id]
    if choice.option in ("seen", "terminal") and not ask.questions:
        yield AskClosed(ask.code, "dismissed", ask.member, choice.option)
        if session.is_member and choice.option == "seen" and not has_ask(state, session):
            yield events.AttentionChanged(session.id, session.need)
        return Answered(ask.code, choice.option, "dismissed")
    if ask.questions:
        given = cards.read(ask.questions, op.answer)
        ending = "answered"
        reply = HookReply(verdict="allow", answers={q.id: ", ".join(given[q.id]) for q in ask.questions})
    elif choice.option == "yes":
        ending = "allowed-once"
        reply = HookReply(verdict="allow")
    else:
        ending = "rejected"
        reply = HookReply(f"The owner said no. {choice.reason}".rstrip(), verdict="deny")
    yield AskClosed(ask.code, ending, ask.member, choice.option, choice.reason)
    yield events.PromptEnded(session.id, ask.code, reply)
    if not session.dialogs:
        yield events.TurnMoved(session.id, "working", session.at)
    return Answered(ask.code, choice.option, ending)


def expire(state: TerminalsState, context: Context) -> Decision[None]:
    for ask in [ask for ask in state.asks.values() if ask.expires_at and ask.expires_at <= context.now.wall]:
        yield AskClosed(ask.code, "expired", ask.member, reason="the dialog is now in its terminal")


def erased(state: TerminalsState, op: Erased, context: Context) -> Decision[None]:
    """Leave each dialog whose ask has lost text to its terminal, which still shows the whole call."""
    yield from map(changed_asks.closed, changed_asks.still_open(state, op))


def _questions(signal: Signal) -> tuple[Question, ...]:
    if signal.tool == "AskUserQuestion":
        with contextlib.suppress(
            shapes.ShapeError, CosdError, ValueError, LookupError, TypeError, AttributeError
        ):
            keys = ("question", "header", "options", "multiSelect")
            given = [
                {key: each.get(key) for key in keys} for each in orjson.loads(signal.arguments)["questions"]
            ]
            return cards.check(shapes.convert({"questions": given}, AskOwner).questions)
    return ()
