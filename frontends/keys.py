"""This module shows an ask on the terminal, and lets the owner answer with one key."""

import contextlib
import os
import select
import sys
import termios
import tty
from collections.abc import Iterable, Iterator

from rich.text import Text

from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import Ask
from cosd.protocol.watch import Watch
from cosd.rules import cards
from cosd.rules.names import legible

from .display import approvals, plain, terminal, timeline

WITH_REASON, TYPE, EXACT, SKIP, QUIT = "r", "t", "x", "s", "q"


def at_terminal() -> bool:
    """Return whether a person can be asked. Reading from a background job would stop the process."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        return sys.stderr.isatty() and os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False


def keys_for(ask: Ask) -> dict[str, str]:
    """Map keys to options. An option's key is its first letter, or its number if the letter is taken."""
    keys: dict[str, str] = {}
    reserved = {SKIP, QUIT, WITH_REASON} if "no" in ask.options else {SKIP, QUIT}
    for number, option in enumerate(ask.options, 1):
        keys[str(number) if option[0] in {*keys, *reserved} else option[0]] = option
    return keys


class _NoAnswerError(Exception):
    """The owner gave no answer. `key` is None if the time ran out or the ask was closed elsewhere."""

    def __init__(self, key: str | None) -> None:
        self.key = key


def put_to_owner(client: Client, ask: Ask, timeout: float | None = None) -> bool:
    """Show an ask, and send the answer. Return False if the owner wants to skip all further asks."""
    out = terminal.console(stderr=True)
    out.print(timeline.ask(ask, hint=""))
    try:
        answer = _answer_card(client, ask, timeout) if ask.questions else _choose_option(client, ask, timeout)
    except _NoAnswerError as skipped:
        return skipped.key != QUIT
    try:
        out.print(f"{ask.code} {client.answer(ask.code, answer).ending}")
    except CosdError as refusal:
        if refusal.code != Code.ASK_CLOSED:
            raise
        out.print(plain.safe(refusal.message))
    return True


def _choose_option(client: Client, ask: Ask, timeout: float | None) -> str:
    out = terminal.console(stderr=True)
    keys = keys_for(ask)
    rows = [
        (Text.assemble((f"[{key}] ", "bold"), option), label)
        for key, (option, label) in zip(keys, plain.options(ask), strict=True)
    ]
    more = {WITH_REASON: "no, with a reason"} if "no" in ask.options else {}
    if ask.arguments:
        more[EXACT] = "exact arguments"
    out.print(timeline.option_rows(rows))
    while (pressed := _offer_keys(client, ask, keys, more, timeout)) == EXACT and ask.arguments:
        out.print(approvals.arguments(ask.arguments), timeline.option_rows(rows))
    return keys.get(pressed) or f"no {_read_line('Why not? ')}"


def _answer_card(client: Client, ask: Ask, timeout: float | None) -> str:
    """Put a card's questions one at a time, and return the answers in the form that `cos answer` takes."""
    out = terminal.console(stderr=True)
    answers = []
    for question in ask.questions:
        labels = [option.label for option in cards.options(question)]
        letters = [letter.lower() or str(n) for n, letter in enumerate(cards.letters(question), 1)]
        keys = {} if question.multi_select else dict(zip(letters, labels, strict=True))
        out.print(
            f"  {question.id}: "
            + "  ".join(f"[{k}] {plain.line(legible(label))}" for k, label in keys.items())
        )
        typing = "type your choices, as A,B" if question.multi_select else "type an answer"
        answer = keys.get(_offer_keys(client, ask, keys, {TYPE: typing}, timeout))
        while answer is None:
            typed = _read_line(f"{question.id}= ")
            if not typed:
                raise _NoAnswerError(SKIP)
            try:
                cards.read([question], typed)
                answer = typed
            except CosdError as refusal:
                out.print(f"  {plain.safe(refusal.message)}")
        answers.append(f"{question.id}={answer}")
    return " ".join(answers)


def _offer_keys(
    client: Client, ask: Ask, keys: Iterable[str], more: dict[str, str], timeout: float | None
) -> str:
    """Show the keys in `more` and the keys for skipping, and return the key that the owner pressed."""
    more = more | {SKIP: "skip", QUIT: "skip all"}
    hints = "  ".join(f"[{key}] {label}" for key, label in more.items())
    terminal.console(stderr=True).print(f"  {hints}", style="dim")
    pressed = _wait_for_key(client, ask, [*keys, *more], timeout)
    if pressed is None or pressed in (SKIP, QUIT):
        raise _NoAnswerError(pressed)
    return pressed


def _read_line(prompt: str) -> str:
    terminal.console(stderr=True).print(f"  {prompt}", end="")
    return sys.stdin.readline().strip()


def _wait_for_key(client: Client, ask: Ask, wanted: list[str], timeout: float | None) -> str | None:
    """Return the pressed key, or None if the time ran out or the ask was closed elsewhere."""
    with _unbuffered() as keyboard, Watch(client, ["inbox"], wake=keyboard) as changes:
        for push in changes.until(timeout):
            if push["push"] == "changed" and all(each.code != ask.code for each in client.asks()):
                terminal.console(stderr=True).print(f"{ask.code} was closed elsewhere")
                return None
            if select.select([keyboard], [], [], 0)[0]:
                # Several bytes at once are an arrow key or a paste, and match nothing.
                typed = os.read(keyboard, 4096).decode(errors="replace").lower()
                if typed in ("", "\x04"):
                    return QUIT
                if typed.rstrip("\r\n") in wanted:
                    return typed[0]
    return None


@contextlib.contextmanager
def _unbuffered() -> Iterator[int]:
    """Read single keys. Input from before the ask was shown is discarded, since it cannot be an answer."""
    keyboard = sys.stdin.fileno()
    before = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSAFLUSH)
        yield keyboard
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, before)
