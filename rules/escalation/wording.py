"""Words asks, the Chief's replies and the status as the owner reads them in a chat app.

Secrets are masked before a text is shortened, since half a secret may no longer look like one.
"""

from collections.abc import Iterable

from cosd.protocol import limits
from cosd.protocol.chats import Post
from cosd.protocol.values import Ask
from cosd.rules.asks import escaped
from cosd.rules.chat.masking import mask, masked
from cosd.rules.names import exact, one_line, printable

HELP = 'To answer an ask, write its code and your answer, as "a17 yes". "status" shows how things stand.'
REFUSED = "The chat service refused this ask's text."
NOTE_REFUSED = "The chat service refused the text of a message from cosd. `cos` at your desk has it."
ASKS_LISTED = 15
READ_CHARS = 4 * limits.QUESTION_CHARS
"""Only this much of a text is masked, and nothing beyond it is ever posted."""

_TOO_LONG = "The rest is too long to show."
_MAY_HIDE_ACTION = "What is masked could change what a yes allows."


def what_is_missing(ask: Ask) -> str:
    """Say why a post cannot show exactly what a yes would allow, or return an empty string if it can."""
    text = mask(ask.text[:READ_CHARS])
    if (
        len(ask.text) > READ_CHARS
        or len(escaped(ask, text.text)) > limits.QUESTION_CHARS
        or ask.text.count("\n") >= 400
    ):
        return _TOO_LONG
    is_for_consent = not (ask.questions or ask.topic)
    if is_for_consent and any(each.may_hide_action for each in (text, *map(mask, _labels(ask)))):
        return _MAY_HIDE_ACTION
    return ""


def post(ask: Ask, key: str) -> Post:
    missing = what_is_missing(ask)
    text = mask(ask.text[:READ_CHARS])
    shown = escaped(ask, text.text).split("\n")
    if missing == _TOO_LONG:
        shown = "\n".join(shown[:20])[:1000].split("\n")
    lines = [_head(ask), *(f"│ {line}" for line in shown)]
    if text.secrets:
        lines.append("cosd masked what looks like a secret. `cos inbox` shows the whole text.")
    if missing:
        return Post(key, "\n".join([*lines, f"{missing} {_only_no(ask)}"]))
    if ask.questions:
        lines.append(f"Write: {ask.code} " + " ".join(f"{question.id}=..." for question in ask.questions))
    else:
        for option, label in zip(ask.options, _labels(ask), strict=True):
            lines.append(" ".join(exact(f"{ask.code} {option}: {masked(label)}").split())[:600])
    # A button's value goes to the service too, so an option that holds a secret gets no button.
    buttons = {
        f"{ask.code} {option}": escaped(ask, one_line(option, 70))[: limits.OPTION_CHARS]
        for option in ask.options
        if len(f"{ask.code} {option}") <= 500 and not mask(option).secrets
    }
    return Post(key, "\n".join(lines), buttons)


def post_without_text(ask: Ask, key: str) -> Post:
    return Post(key, f"{ask.code} · {ask.label}\n{REFUSED} {_only_no(ask)}")


def note(text: str) -> str:
    return printable(masked(text[:READ_CHARS]))[: 2 * limits.QUESTION_CHARS]


def reply(text: str) -> str:
    """Mark each line of the Chief's reply, so that none can pass for an ask."""
    shown = printable(masked(text[:READ_CHARS]))
    if len(text) > limits.QUESTION_CHARS:
        shown = f"{shown[: limits.QUESTION_CHARS]}… (`cos log --room chief` has the rest)"
    return "\n".join(f"» {line}" for line in shown.split("\n"))


def status(summaries: Iterable[str], asks: tuple[Ask, ...]) -> str:
    lines = [_line(each, 300) for each in sorted(summaries)[:ASKS_LISTED]] or ["No member is running."]
    lines.append("Waiting for you:" if asks else "Nothing waits for you.")
    lines += [f"{ask.code} · {escaped(ask, _line(ask.text, 80))}" for ask in asks[:ASKS_LISTED]]
    if len(asks) > ASKS_LISTED:
        lines.append(f"and {len(asks) - ASKS_LISTED} more")
    return "\n".join(lines)


def _head(ask: Ask) -> str:
    return " · ".join(filter(None, [ask.code, ask.label, exact(ask.room)]))


def _labels(ask: Ask) -> list[str]:
    return [label[: limits.QUESTION_CHARS] for label in ask.labels]


def _only_no(ask: Ask) -> str:
    return f'Answer with `cos inbox`, or write "{ask.code} no".'


def _line(text: str, limit: int) -> str:
    return one_line(masked(text[:1000]), limit)
