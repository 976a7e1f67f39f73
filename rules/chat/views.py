"""Builds the view of a chat that people and programs see, and the question that cosd posts in its group."""

from collections.abc import Iterable

from cosd.protocol import times
from cosd.protocol.chats import ChatOutcome, ChatStatus, ChatView, Post, Skipped
from cosd.rules.names import legible

from . import document
from .masking import masked
from .state import Chat, Store


def view(chat: Chat, *, whole: bool = False, warnings: Iterable[str] = ()) -> ChatView:
    facts = chat.facts
    inquiry = chat.inquiry
    file = chat.file
    said = [*warnings]
    if file and file.problem:
        said.append(f"Chat {chat.id}'s file is not up to date: {file.problem}")
    if chat.fallback and chat.has_no_real_group and chat.is_open and not facts.response:
        said.append(
            f"Chat {chat.id} gets no real group, because lark-cli is not on PATH and config.toml names no "
            "channel. It goes to `cos inbox` instead. `cos channel add` connects a chat service."
        )
    if chat.missed:
        said.append(f"These people could not be added: {', '.join(chat.missed)}")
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
        error=chat.last_error or facts.error,
        busy=chat.job is not None,
        dissolved=chat.dissolved,
        path=chat.path,
        file=_text(chat) if whole else None,
        warnings=tuple(said),
    )


def _text(chat: Chat) -> str:
    """Return the text that the chat's file has or is about to have, or would have if there were a file."""
    file = chat.file
    if file and file.text and file.facts == chat.facts:
        return file.text
    base = file.text if file and file.text else chat.template
    return document.render(base or "{}", chat.id, chat.facts)


def _outcome(chat: Chat) -> ChatOutcome | None:
    """A chat that ended before cosd saw its file has no recorded outcome, so its status decides."""
    by_status = {ChatStatus.EXPIRED: ChatOutcome.UNANSWERED, ChatStatus.FAILED: ChatOutcome.FAILED}
    return ChatOutcome.ANSWERED if chat.facts.response else chat.outcome or by_status.get(chat.facts.status)


def skipped(store: Store, folder: str) -> tuple[Skipped, ...]:
    problems = store.folders[folder].skipped if folder in store.folders else {}
    return tuple(Skipped(f"{folder}/{name}.json", problem) for name, problem in sorted(problems.items()))


def is_numbered(options: Iterable[str]) -> bool:
    """Options are not numbered if one of them could be mistaken for such a number."""
    return not any(option.isdigit() for option in options)


def question(chat: Chat) -> Post:
    asked = chat.inquiry
    assert asked
    numbered = is_numbered(asked.options)
    labels = [legible(masked(option)) for option in asked.options]
    lines = [f"{n}. {label}" if numbered else f"- {label}" for n, label in enumerate(labels, 1)]
    # A button's value goes to the service too, so an option with a secret is named by its number.
    stand_ins = [str(n) if numbered else masked(option) for n, option in enumerate(asked.options, 1)]
    buttons = {
        option if masked(option) == option else stand_in: label
        for option, stand_in, label in zip(asked.options, stand_ins, labels, strict=True)
    }
    text = (
        f"{asked.asker} asks:\n\n{legible(masked(asked.text))}\n\n"
        f"The first answer here counts, until {times.written(chat.facts.expires_at)}."
    )
    how = "\n".join(["Reply with an option, or in your own words:", *lines]) if lines else ""
    return Post(f"{chat.key}-q", text, buttons, how, first=True)
