"""Words asks, the Chief's replies and the status as the owner reads them in a chat app.

Secrets are masked before a text is shortened, since half a secret may no longer look like one.
"""

from collections.abc import Iterable

from cosd.protocol import limits
from cosd.protocol.approval_text import ONE_CALL, is_approval
from cosd.protocol.chats import Post
from cosd.protocol.values import Ask, AskKind
from cosd.rules.asks import escaped, gist
from cosd.rules.chat.masking import mask, masked
from cosd.rules.names import exact, one_line, printable

HELP = 'To answer an ask, write its code and your answer, as "a17 yes". "status" shows how things stand.'
REFUSED = "The chat service refused this ask's text."
NOTE_REFUSED = "The chat service refused the text of a message from cosd. `cos` at your desk has it."
ASKS_LISTED = 15
READ_CHARS = 4 * limits.QUESTION_CHARS
"""Only this much of a text is masked, and nothing beyond it is ever posted."""

ARGUMENTS = "arguments"
"""After an ask's code, this word asks for the exact arguments of its tool call."""

_OPTION_CHARS = 600
_TOO_LONG = "The rest is too long to show."
_MAY_HIDE_ACTION = "What is masked could change what a yes allows."


def what_is_missing(ask: Ask) -> str:
    """Say why a post cannot show exactly what a yes would allow, or return an empty string if it can."""
    text = mask(ask.text[:READ_CHARS])
    is_for_consent = not (ask.questions or ask.is_about_a_failure)
    if (
        (is_for_consent and any(len(line) > _OPTION_CHARS for line in _option_lines(ask)))
        or len(ask.text) > READ_CHARS
        or len(escaped(ask, text.text)) > limits.QUESTION_CHARS
        or ask.text.count("\n") >= 400
    ):
        return _TOO_LONG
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
        lines += [one_line(line, _OPTION_CHARS) for line in _option_lines(ask)]
    if ask.arguments:
        lines.append(f"{ask.code} {ARGUMENTS}: See the exact arguments")
    # A button's value goes to the service too, so an option that holds a secret gets no button.
    buttons = {
        f"{ask.code} {option}": _caption(ask, option, label)
        for option, label in zip(ask.options, _labels(ask), strict=True)
        if len(f"{ask.code} {option}") <= 500 and not mask(option).secrets
    }
    return Post(key, "\n".join(lines), buttons)


def arguments(ask: Ask) -> str:
    """Return a call's exact arguments, as far as they fit in a post."""
    text = mask(ask.arguments[:READ_CHARS])
    shown = exact(text.text).replace("\n", "\\n")
    lines = [f"The exact arguments of {ask.code}:", f"│ {shown[: limits.QUESTION_CHARS]}"]
    if len(ask.arguments) > READ_CHARS or len(shown) > limits.QUESTION_CHARS:
        lines.append(f"{_TOO_LONG} `cos inbox --arguments {ask.code}` has all of them.")
    return "\n".join(lines)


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
    lines += [f"{ask.code} · {_gist(ask)}" for ask in asks[:ASKS_LISTED]]
    if len(asks) > ASKS_LISTED:
        lines.append(f"and {len(asks) - ASKS_LISTED} more")
    return "\n".join(lines)


def _head(ask: Ask) -> str:
    return " · ".join(filter(None, [ask.code, ask.label, exact(ask.room)]))


def _labels(ask: Ask) -> list[str]:
    return [label[: limits.QUESTION_CHARS] for label in ask.labels]


def _option_lines(ask: Ask) -> list[str]:
    pairs = zip(ask.options, _labels(ask), strict=True)
    return [" ".join(exact(f"{ask.code} {option}: {masked(label)}").split()) for option, label in pairs]


def _caption(ask: Ask, option: str, label: str) -> str:
    """The button of a permission that outlasts its call says for how long, and the post has the rest."""
    is_plain = ask.kind is not AskKind.APPROVAL or option in ("no", "terminal") or label.startswith(ONE_CALL)
    caption = option if is_plain else f"{option}: {masked(label)}"
    return one_line(escaped(ask, caption), limits.OPTION_CHARS)


def _gist(ask: Ask) -> str:
    if is_approval(ask.text):
        return one_line(gist(masked(ask.text[:READ_CHARS])), 80)
    return escaped(ask, _line(ask.text, 80))


def _only_no(ask: Ask) -> str:
    return f'Answer with `cos inbox`, or write "{ask.code} no".'


def _line(text: str, limit: int) -> str:
    return one_line(masked(text[:1000]), limit)
