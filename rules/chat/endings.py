"""Decides which message in a group is a chat's answer, and ends chats."""

import math
from collections.abc import Iterable

from cosd.protocol import limits
from cosd.protocol.chats import ChatOutcome, ChatStatus, Heard, Post, Response
from cosd.protocol.events import chats as events
from cosd.protocol.events.base import AskClosed
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import legible, lookalike, one_line

from . import checks, views
from .masking import masked
from .state import Chat, Store

NOTES_PER_CHAT = 20
BUFFERED_KEPT = 50
_CLOSING_NOTES = {
    ChatOutcome.UNANSWERED: "Nobody answered in time.",
    ChatOutcome.UNCHECKED: "The deadline has passed, and no answer could be read.",
    ChatOutcome.CLOSED: "No answer is needed any more.",
    ChatOutcome.FAILED: "The question could not be put to you.",
}


def end(
    store: Store, chat: Chat, outcome: ChatOutcome, reason: str, context: Context, *, keep_group: bool = False
) -> Decision[None]:
    facts = chat.facts
    has_group = bool(facts.group or chat.requested_name) and (chat.allowed or bool(chat.requested_name))
    kept = keep_group or (facts.response is not None and not context.chats.dissolve_answered)
    was_told = facts.response is not None and chat.may_be_posted
    if has_group and facts.group and not (kept or was_told or chat.is_local):
        why = "This question was answered." if facts.response else _CLOSING_NOTES[outcome]
        note = Post(f"{chat.key}-z", f"{why} This group is being closed.", note=True, last=True)
        yield events.NoteOrdered(chat.key, note)
    yield events.ChatEnded(chat.key, outcome, reason, has_group and not kept)
    if ask := store.asks.get(chat.ask):
        yield AskClosed(
            ask.code,
            "expired" if outcome is ChatOutcome.UNANSWERED else "cancelled",
            ask.member,
            None,
            reason,
        )
    if chat.room:
        who = checks.short_name(facts.response.responder, chat.channel, context) if facts.response else ""
        yield events.AskerTold(chat.key, views.view(chat), who)


def expire(store: Store, chat: Chat, context: Context) -> Decision[None]:
    reason = "Its deadline came." if chat.facts.response else "Nobody answered in time."
    if chat.facts.status is ChatStatus.PENDING and not chat.may_be_posted:
        reason = f"Its deadline came before it was active. {chat.facts.error or ''}".rstrip()
    yield from end(store, chat, ChatOutcome.UNANSWERED, reason, context)


def record(
    store: Store, chat: Chat, response: Response, context: Context, message: str = ""
) -> Decision[None]:
    """Record a chat's answer.

    The answer ends a chat whose question cosd posted. Any other chat is left for its creator to close.
    """
    if chat.facts.status is ChatStatus.PENDING:
        yield events.ChatActivated(chat.key)
    yield events.ChatAnswered(chat.key, response, message)
    if chat.may_be_posted:
        shown = legible(one_line(masked(response.content), 200))
        text = f"Recorded: {shown}\nThank you. This question is closed."
        yield events.NoteOrdered(chat.key, Post(f"{chat.key}-a", text, note=True))
    if chat.inquiry:
        yield from end(store, chat, ChatOutcome.ANSWERED, "It was answered.", context)
    elif ask := store.asks.get(chat.ask):
        yield AskClosed(ask.code, "cancelled", ask.member, reason="the chat has its response")


def pick(chat: Chat, text: str) -> str:
    """Return the option that a text names by its label or its number, or else the text itself."""
    options = chat.inquiry.options if chat.inquiry else ()
    key = lookalike(text.strip())
    known = {str(n): option for n, option in enumerate(options, 1)} if views.is_numbered(options) else {}
    known |= {lookalike(masked(option)): option for option in options}
    known |= {lookalike(option): option for option in options}
    return known.get(key) or known.get(key.rstrip(".!)")) or text.strip()


def hear(store: Store, chat: Chat, heard: Heard, context: Context) -> Decision[None]:
    """Handle a message from the group. A possible answer is buffered while an earlier one may be missing."""
    unsure = chat.listens and (chat.posted is None or store.is_behind(chat) or chat.check_until is not None)
    if unsure and _objection(chat, heard) is None:
        if len(chat.buffered) < BUFFERED_KEPT and all(each.id != heard.id for each in chat.buffered):
            yield events.HeardEarly(chat.key, heard)
    elif chat.may_be_posted:
        yield from _judge(store, chat, heard, context)


def catch_up(
    store: Store, chat: Chat, fetched: Iterable[Heard], connection: int, context: Context
) -> Decision[None]:
    """Judge the fetched messages and the buffered ones together, in the order in which they were written."""
    everything = {each.id: each for each in (*fetched, *chat.buffered)}
    yield events.CaughtUp(chat.key, connection)
    for heard in sorted(everything.values(), key=lambda each: each.at):
        yield from _judge(store, chat, heard, context)


def _judge(store: Store, chat: Chat, heard: Heard, context: Context) -> Decision[None]:
    """Record a message as the answer, or tell its sender why it does not count.

    Each sender gets at most one such note, so a repeated event does nothing and no bot is led into a loop.
    """
    if (
        heard.id == chat.answer_message
        or not heard.text.strip()
        or (chat.posted and heard.at < chat.posted.at)
    ):
        return
    objection = _objection(chat, heard)
    if objection is None:
        response = Response(pick(chat, heard.text), heard.sender, math.floor(heard.at))
        yield from record(store, chat, response, context, heard.id)
    elif (
        heard.sender not in chat.noted_senders
        and len(chat.noted_senders) < NOTES_PER_CHAT
        and not chat.dissolved
    ):
        note = Post(f"{chat.key}-n{len(chat.noted_senders)}", f"Not recorded: {objection}.", note=True)
        yield events.NoteOrdered(chat.key, note, heard.sender)


def _objection(chat: Chat, heard: Heard) -> str | None:
    if heard.bot or heard.sender not in chat.facts.people:
        return "only the people who were asked can answer"
    if chat.facts.response:
        return "this question already has its answer"
    if not chat.is_open or heard.at > chat.facts.expires_at:
        return "it came too late"
    if len(heard.text) > limits.RESPONSE_CHARS:
        return f"an answer has {limits.RESPONSE_CHARS:,} characters at most"
    return None
