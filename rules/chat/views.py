"""A chat as people and programs see it, and cosd's words in its group."""

from collections.abc import Iterable

from ...protocol import times
from ...protocol.chats import ChatOutcome, ChatStatus, ChatView, Post, Skipped
from ..names import exact
from . import document
from .state import Chat, Store


def view(chat: Chat, *, whole: bool = False, warnings: Iterable[str] = ()) -> ChatView:
    facts, inquiry, file = chat.facts, chat.inquiry, chat.file
    said = [*warnings]
    said += [f"Chat {chat.id}'s file is not up to date: {file.problem}"] if file and file.problem else []
    said += [f"These people could not be added: {', '.join(chat.missed)}"] if chat.missed else []
    return ChatView(
        id=chat.id,
        status=facts.status,
        outcome=_outcome(chat),
        reason=chat.reason or ("It waits for the owner's yes." if chat.is_open and not chat.allowed else ""),
        channel=chat.channel,
        name=facts.name,
        people=facts.people,
        question=inquiry.text if inquiry else None,
        options=inquiry.options if inquiry else (),
        response=facts.response,
        group=facts.group,
        created_at=facts.created_at,
        expires_at=facts.expires_at,
        attempts=facts.attempts,
        error=chat.trouble or facts.error,
        busy=chat.job is not None,
        dissolved=chat.dissolved,
        path=chat.path,
        file=_text(chat) if whole else None,
        warnings=tuple(said),
    )


def _text(chat: Chat) -> str:
    """Its file as it is, or as it will be; for a chat that has none, as it would be."""
    file = chat.file
    if file and file.text and file.facts == chat.facts:
        return file.text
    return document.render((file and file.text) or chat.template or "{}", chat.id, chat.facts)


def _outcome(chat: Chat) -> ChatOutcome | None:
    """A chat that had ended before cosd saw its file has none of its own."""
    by_status = {ChatStatus.EXPIRED: ChatOutcome.UNANSWERED, ChatStatus.FAILED: ChatOutcome.FAILED}
    return ChatOutcome.ANSWERED if chat.facts.response else chat.outcome or by_status.get(chat.facts.status)


def skipped(store: Store, folder: str) -> tuple[Skipped, ...]:
    problems = store.folders[folder].skipped if folder in store.folders else {}
    return tuple(Skipped(f"{folder}/{name}.json", problem) for name, problem in sorted(problems.items()))


def is_numbered(options: Iterable[str]) -> bool:
    """Not if a number could be taken for an option."""
    return not any(option.isdigit() for option in options)


def question(chat: Chat) -> Post:
    asked = chat.inquiry
    assert asked
    numbered = is_numbered(asked.options)
    lines = [f"{n}. {option}" if numbered else f"- {option}" for n, option in enumerate(asked.options, 1)]
    text = (
        f"{asked.asker} asks:\n\n{exact(asked.text)}\n\n"
        f"The first answer here counts, until {times.written(chat.facts.expires_at)}."
    )
    how = "\n".join(["Reply with an option, or in your own words:", *map(exact, lines)]) if lines else ""
    return Post(f"{chat.key}-q", text, {option: exact(option) for option in asked.options}, how, first=True)
