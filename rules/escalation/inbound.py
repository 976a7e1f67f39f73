"""Interprets messages in the standing chat: an answer to an ask, `status`, or words for the Chief."""

import re
from collections.abc import Iterable

from cosd.protocol import limits
from cosd.protocol.chats import Heard, Post
from cosd.protocol.chief import ROOM_VERBS, Verb
from cosd.protocol.errors import CosdError
from cosd.protocol.events import chats as events
from cosd.protocol.values import Ask, AskKind
from cosd.rules import asks
from cosd.rules.chief import parsing
from cosd.rules.decisions import Decision

from . import wording
from .state import DaemonSnapshot, EscalationState

BUFFERED_KEPT = 50


def is_unsure(state: EscalationState) -> bool:
    """An earlier message may have been missed, or the post that a message answers may not be recorded yet."""
    return state.chat.is_behind or None in state.chat.shown.values()


def hear(state: EscalationState, heard: Heard, daemon: DaemonSnapshot) -> Decision[None]:
    """Handle a message from the standing chat, or buffer it until its meaning is certain."""
    if not is_unsure(state):
        yield from _interpret(state, heard, daemon)
    elif len(state.chat.buffered) < BUFFERED_KEPT:
        yield events.PhoneBuffered(heard)


def catch_up(
    state: EscalationState,
    history: Iterable[Heard],
    connection: int,
    daemon: DaemonSnapshot,
    *,
    fetched: bool,
) -> Decision[None]:
    everything = {each.id: each for each in (*history, *state.chat.buffered)}
    yield events.PhoneCaughtUp(connection, fetched)
    for heard in sorted(everything.values(), key=lambda each: each.at):
        if heard.id not in state.chat.seen:
            yield from hear(state, heard, daemon)


def _interpret(state: EscalationState, heard: Heard, daemon: DaemonSnapshot) -> Decision[None]:
    assert state.escalation
    chat = state.chat
    text = heard.text.strip()
    if heard.id in chat.seen or heard.at <= chat.forgotten_before or heard.bot or not text:
        return
    by_owner = heard.sender == state.escalation.owner
    (code, answer) = _meaning(state, heard)
    yield events.PhoneHeard(heard, by_owner)
    if not by_owner:
        yield from note(state, "Not counted: only the owner answers here.")
    elif text.lower().strip("/.?! ") == "status":
        if state.rooms_awaited is None:
            yield events.StatusWanted(daemon.rooms)
    elif code is None and daemon.has_chief and (refusal := _unseen_confirmation(state, text, daemon)):
        yield from note(state, refusal)
    elif code is None and daemon.has_chief and not _could_answer_another(state, text, daemon):
        yield events.ChiefAddressed(text)
    elif code is None:
        yield from note(state, wording.HELP)
    elif (ask := daemon.asks.get(code)) and ask.arguments and answer.strip().lower() == wording.ARGUMENTS:
        yield from note(state, wording.arguments(ask))
    elif objection := _objection(state, code, answer, heard, daemon):
        yield from note(state, objection)
    else:
        yield events.PhoneAnswered(code, answer)


def confirmations(daemon: DaemonSnapshot) -> dict[str, Ask]:
    return {code: ask for code, ask in daemon.asks.items() if ask.kind is AskKind.CONFIRM}


def _could_answer_another(state: EscalationState, text: str, daemon: DaemonSnapshot) -> bool:
    """Say whether a text is a yes that could be meant for an ask other than the Chief's confirmation.

    A yes goes to the Chief only if the asks that are shown here are exactly the open confirmations.
    """
    is_yes = any(_is_yes_to(ask, text) for ask in daemon.asks.values())
    return is_yes and state.chat.shown.keys() != confirmations(daemon).keys()


def _is_yes_to(ask: Ask, text: str) -> bool:
    verbs = (verb for verb in Verb if verb not in (*ROOM_VERBS, Verb.SHOW))
    return bool(ask.labels) and any(parsing.is_yes(text, verb, ask.labels[0], "Chief") for verb in verbs)


def _unseen_confirmation(state: EscalationState, text: str, daemon: DaemonSnapshot) -> str | None:
    """Refuse a yes in words to the Chief, if it would confirm an action that was not shown here in full."""
    for ask in confirmations(daemon).values():
        if _is_yes_to(ask, text) and (refusal := _takes_only_a_no(state, ask)):
            return refusal
    return None


def _takes_only_a_no(state: EscalationState, ask: Ask) -> str | None:
    why = wording.REFUSED if ask.code in state.chat.withheld else wording.what_is_missing(ask)
    return f"{why} So {ask.code} takes only a no here. `cos inbox` has all of it." if why else None


def _meaning(state: EscalationState, heard: Heard) -> tuple[str | None, str]:
    """Return the code of the ask that a message is about, and the answer.

    A bare yes or no counts only where it can mean one thing: one ask was posted since the owner last wrote,
    and either no other ask is open in the chat or the owner had the Chief show this one.
    """
    chat = state.chat
    (first, *rest) = heard.text.split(None, 1)
    try:
        return asks.make_code(*asks.parse_code(first.rstrip(":,"))), "".join(rest)
    except CosdError:
        if code := chat.codes.get(heard.reply_to or ""):
            return code, heard.text.strip()
    is_bare = not rest and first.lower().rstrip(".!") in ("yes", "no") and not heard.reply_to
    is_alone = len(chat.unreplied) == 1 and set(chat.shown) <= set(chat.unreplied)
    if is_bare and (is_alone or set(chat.unreplied) == {chat.presented}):
        return chat.unreplied[0], first
    return None, ""


def _objection(
    state: EscalationState, code: str, answer: str, heard: Heard, daemon: DaemonSnapshot
) -> str | None:
    ask = daemon.asks.get(code)
    posted = state.chat.shown.get(code)
    if len(answer) > limits.RESPONSE_CHARS:
        return f"An answer has {limits.RESPONSE_CHARS:,} characters at most."
    if ask is None and code in state.chat.codes.values():
        return None  # The ask has closed, and its own stream will say how.
    if ask is None:
        return f"No open ask has the code {code}."
    if posted is None or heard.at < posted.at:
        return f"{code} had not been shown here, so this did not count."
    return None if re.match(r"no\b", answer, re.IGNORECASE) else _takes_only_a_no(state, ask)


def note(state: EscalationState, text: str) -> Decision[None]:
    """Post a remark that needs no answer. Nothing happens if posting it fails."""
    if state.escalation and state.chat.group:
        yield events.PhoneNoted(Post(f"{state.chat.key}-n{state.version}", wording.note(text), note=True))
