"""Raises and answers the two kinds of ask that chats have: a local chat's question, and trust in a folder."""

import math

from cosd.protocol.chats import ChatOutcome, Response
from cosd.protocol.events import chats as events
from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.ops.messages import Answer
from cosd.protocol.values import OWNER, Ask, AskKind, Option, Question
from cosd.protocol.views import Answered
from cosd.rules import asks, cards
from cosd.rules.decisions import Context, Decision

from . import checks, endings
from .state import ASK_LETTERS, Chat, Store

CHATS_SHOWN = 10


def put_to_owner(store: Store, chat: Chat, context: Context) -> AskRaised:
    """Raise a local chat as an ask, whose subject is the chat's key."""
    inquiry = chat.inquiry
    whom = (
        ", ".join(checks.short_name(person, chat.channel, context) for person in chat.facts.people) or "you"
    )
    if inquiry:
        asker, options = inquiry.asker, inquiry.options
        head = f"{asker} asks {whom}, in chat {chat.id}:"
        card = Question(inquiry.text, "q1", options=tuple(map(Option, options)))
    else:
        asker, options = "cosd", ()
        head = f"Chat {chat.id} is on the channel local, so it has no group and has not reached {whom[:400]}:"
        card = Question(f"{chat.facts.name[:200]}\nYour answer becomes the response in {chat.path}.", "q1")
    ask = asks.new_ask(
        store,
        ASK_LETTERS,
        context,
        AskKind.CHAT,
        f"{head}\n{cards.describe([card])}",
        dict.fromkeys(options, ""),
        member=asker,
        room=chat.room or "",
        subject=chat.key,
        expires_at=chat.facts.expires_at if inquiry else None,  # An edit can move a file's deadline.
        questions=(card,),
    )
    return AskRaised(ask)


def folder_ask(store: Store, folder: str) -> Ask | None:
    """Return the open ask about trusting this folder. The subject of such an ask is the folder's path."""
    for ask in store.asks.values():
        if ask.kind is AskKind.CHAT_FOLDER and ask.subject == folder:
            return ask
    return None


def update_folder_ask(store: Store, folder: str, context: Context) -> Decision[None]:
    """Keep one ask open for as long as any chat in the folder waits for the owner's trust."""
    waiting = [chat for chat in store.in_folder(folder) if chat.is_open and not chat.allowed]
    ask = folder_ask(store, folder)
    if ask and not waiting:
        yield AskClosed(ask.code, "cancelled", ask.member, reason="no chat there waits for it any more")
    elif waiting and not ask:
        lines = [
            f"- {c.id}, in {c.channel}: {(c.facts.group or c.facts.name)[:80]!r}, "
            f"with {', '.join(c.facts.people)[:400]}"
            for c in waiting[:CHATS_SHOWN]
        ]
        text = (
            f"Chats in {folder}, which you have not used, name people or groups that config.toml does "
            "not list:"
        )
        options = {
            "yes": "trust the folder: its chats may name anyone, now and later",
            "no": "fail the chats that wait",
        }
        text = "\n".join([text, *lines])
        yield AskRaised(
            asks.new_ask(
                store, ASK_LETTERS, context, AskKind.CHAT_FOLDER, text, options, member="cosd", subject=folder
            )
        )


def answer(store: Store, op: Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(store, op.code)
    if ask.kind is AskKind.CHAT_FOLDER:
        return (yield from _answer_folder(store, ask, asks.choose(ask, op.answer), context))
    chat_key = ask.subject
    chat = store.chats[chat_key]
    typed = op.answer.strip().removeprefix("q1=")
    ((content,),) = cards.read(ask.questions, f"q1={endings.pick(chat, typed)}").values()
    checks.check_response(content)
    yield AskClosed(ask.code, "answered", ask.member, content)
    yield from endings.record(
        store, chat, Response(content, OWNER.name, math.floor(context.now.wall)), context
    )
    return Answered(ask.code, content, "answered")


def _answer_folder(store: Store, ask: Ask, choice: asks.Choice, context: Context) -> Decision[Answered]:
    folder = ask.subject
    ending = "allowed" if choice.option == "yes" else "rejected"
    yield AskClosed(ask.code, ending, ask.member, choice.option, choice.reason)
    if choice.option == "yes":
        yield events.FolderUsed(folder, store.folders[folder].channel, trusted=True)
    else:
        reason = f"The owner said no. {choice.reason}".rstrip()
        for chat in store.in_folder(folder):
            if chat.is_open and not chat.allowed:
                yield from endings.end(store, chat, ChatOutcome.FAILED, reason, context)
    return Answered(ask.code, choice.option, ending)
