"""Builds asks, gives them their codes, and interprets the owner's answers. Every stream shares these rules.

A code consists of the letters of the stream that raised the ask, the ask's number in that stream, and a check
digit. Without the digit, one mistyped key could approve a neighbouring ask.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cosd.protocol import approval_text
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import CANNOT_RUN, FAILURE, Ask, AskKind, Question

from . import cards
from .decisions import Context
from .names import exact, legible, summary
from .stream import Stream

_LETTERS = "abcdefghjkmnpqrstuvw"
"""The letters i, l and o look like digits, and x, y and z are reserved for streams that are not rooms."""

_CODE = re.compile(r"([a-z]+)([0-9]{1,12})([0-9])")

_DAMM = (
    "0317598642 7092154863 4206871359 1750983426 6123045978 "
    "3674209581 5869720134 8945362017 9438617205 2581436790"
).split()
"""The table of the Damm algorithm, which catches every wrong digit and every swap of two neighbours."""

_SYNONYMS = {
    **dict.fromkeys(("y", "allow", "approve", "ok"), "yes"),
    **dict.fromkeys(("n", "deny", "reject"), "no"),
}
_GIST_CHARS = 4000
_FOR_FAILURES = {"yes": "retry", "no": "dismiss"}


class Choice(NamedTuple):
    """The option that the owner picked, and the reason that they added to a refusal."""

    option: str
    reason: str


def prefix(number: int) -> str:
    """Return the ask letters of the room with this number, counted from 0: a, b, ... w, aa, ab, ..."""
    rest, letter = divmod(number, len(_LETTERS))
    return (prefix(rest - 1) if rest else "") + _LETTERS[letter]


def make_code(letters: str, number: int) -> str:
    check = 0
    for digit in f"{sum(map(ord, letters)) % 10}{number}":
        check = int(_DAMM[check][int(digit)])
    return f"{letters}{number}{check}"


def new_ask(
    state: Stream,
    letters: str,
    context: Context,
    kind: AskKind,
    text: str,
    options: Mapping[str, str],
    *,
    member: str,
    member_id: str = "",
    room: str = "",
    subject: str = "",
    task: int | None = None,
    expires_at: float | None = None,
    questions: tuple[Question, ...] = (),
    topic: str = "",
    arguments: str = "",
) -> Ask:
    """Build the stream's next ask. `options` maps each answer to a label that says what the answer does."""
    return Ask(
        code=make_code(letters, state.asks_raised + 1),
        kind=kind,
        text=text,
        options=tuple(options),
        labels=tuple(options.values()),
        room=room,
        member=member,
        member_id=member_id,
        raised_at=context.now.wall,
        subject=subject,
        task=task,
        expires_at=expires_at,
        questions=questions,
        topic=topic,
        arguments=arguments,
    )


def parse_code(typed: str) -> tuple[str, int]:
    """Return the letters and the number of a typed code. A wrong check digit is refused."""
    match = _CODE.fullmatch(typed.strip().lower())
    if not match or make_code(match[1], int(match[2])) != match[0]:
        raise no_such_ask(typed)
    return match[1], int(match[2])


def no_such_ask(typed: str) -> CosdError:
    return CosdError(Code.NOT_FOUND, f'No ask has the code "{typed[:40]}". `cos inbox` lists the open ones.')


def find_open(state: Stream, typed: str) -> Ask:
    """Return the open ask with this code, or raise an error that says why it cannot be answered."""
    letters, number = parse_code(typed)
    code = make_code(letters, number)
    if ask := state.asks.get(code):
        return ask
    if not 0 < number <= state.asks_raised:
        raise no_such_ask(typed)
    closed = state.closed_asks.get(code)
    if closed is None:
        why = "was closed long ago"
    elif closed.answer is not None:
        why = f'was already answered "{closed.answer[:200]}"'
    else:
        why = f"ended as {closed.ending} before this answer came: {closed.reason.rstrip('.')}"
    raise CosdError(Code.ASK_CLOSED, f"Ask {code} {why}. This answer changed nothing.")


def choose(ask: Ask, answer: str) -> Choice:
    """Return the option that an answer picks. Only a no may add words, since a yes is to one exact thing."""
    if ask.questions:
        return Choice(cards.restate(ask.questions, cards.read(ask.questions, answer)), "")
    word, *rest = answer.split(None, 1) or [""]
    word = word.lower().rstrip(".,:;!")
    is_about_failed_work = ask.topic in (FAILURE, CANNOT_RUN)
    if is_about_failed_work or ("retry" in ask.options and ask.topic):
        if word == "give" and rest:  # Any member may be named, even one that is not an option.
            return Choice(f"give-{rest[0].strip().removeprefix('to ').strip()}", "")
        word = _FOR_FAILURES.get(_SYNONYMS.get(word, word), word)
    if is_about_failed_work and word == "retry" and not rest:
        return Choice(word, "")  # If this is no longer an option, the room says why and what to do.
    option = word if word in ask.options else _SYNONYMS.get(word)
    if option is None or option not in ask.options:
        raise CosdError(
            Code.INVALID,
            f'"{answer[:40]}" does not answer ask {ask.code}. Answers: {", ".join(ask.options)}.',
        )
    if rest and option not in ("no", "failed", "dismiss"):
        raise CosdError(
            Code.INVALID,
            f'"{option}" takes no further words, since they could not change what it does. '
            f'Answer just "{option}", or say no with a reason.',
        )
    return Choice(option, rest[0].strip() if rest else "")


def escaped(ask: Ask, text: str) -> str:
    """Prepare an ask's text, or one of its labels, for the owner's eyes.

    A question keeps the invisible characters of ordinary spelling. Any other ask may be for consent.
    """
    return legible(text) if ask.questions else exact(text)


def in_one_line(ask: Ask) -> str:
    """Return the start of an ask, escaped, for a list, a toolbar or a notice."""
    return summary(legible(ask.text[:1000])) if ask.questions else gist(ask.text)


def gist(text: str) -> str:
    """Put the start of a text on one line, with invisible characters spelled out and a cut marked."""
    start = text[:_GIST_CHARS]
    line = approval_text.joined(start) if approval_text.is_approval(text) else start
    line = summary(re.sub(r"[ \t]+", " ", exact(line)))
    return line if start == text or line.endswith("…") else f"{line} …"


def by_urgency(asks: Iterable[Ask]) -> tuple[Ask, ...]:
    kinds = list(AskKind)
    return tuple(sorted(asks, key=lambda ask: (kinds.index(ask.kind), ask.raised_at)))
