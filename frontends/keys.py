"""Answering an ask with one key."""

import contextlib
import os
import select
import sys
import termios
import tty
from collections.abc import Iterator

from rich.text import Text

from ..protocol.client import Client
from ..protocol.errors import Code, CosdError
from ..protocol.values import Ask
from ..protocol.watch import Watch
from . import display, words

WITH_REASON, SKIP, QUIT = "r", "s", "q"


def at_terminal() -> bool:
    """Whether a person can be asked. Reading from a background job would stop the process."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        return sys.stderr.isatty() and os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False


def keys_for(ask: Ask) -> dict[str, str]:
    """Each option's first letter, or its number if that is taken."""
    keys: dict[str, str] = {}
    for number, option in enumerate(ask.options, 1):
        keys[str(number) if option[0] in {*keys, WITH_REASON, SKIP, QUIT} else option[0]] = option
    return keys


def put_to_owner(client: Client, ask: Ask, timeout: float | None = None) -> bool:
    """Show an ask, and send the answer. Returns False if the owner wants no more of them."""
    out, keys = display.console(stderr=True), keys_for(ask)
    out.print(display.ask(ask, hint=""))
    for key, (option, label) in zip(keys, words.options(ask), strict=True):
        out.print(Text.assemble((f"  [{key}] ", "bold"), option, (f"  {label}", "dim")))
    more = {WITH_REASON: "no, with a reason"} if "no" in ask.options else {}
    more |= {SKIP: "skip", QUIT: "skip all"}
    out.print("  " + "  ".join(f"[{key}] {label}" for key, label in more.items()), style="dim")
    pressed = _wait_for_key(client, ask, [*keys, *more], timeout)
    if pressed is None or pressed in (SKIP, QUIT):
        return pressed != QUIT
    if pressed == WITH_REASON:
        out.print("  Why not? ", end="")
    answer = keys.get(pressed) or f"no {sys.stdin.readline()}"
    try:
        out.print(f"{ask.code} {client.answer(ask.code, answer).ending}")
    except CosdError as refusal:
        if refusal.code != Code.ASK_CLOSED:
            raise
        out.print(words.safe(refusal.message))
    return True


def _wait_for_key(client: Client, ask: Ask, wanted: list[str], timeout: float | None) -> str | None:
    """None if the time ran out, or the ask was closed from elsewhere."""
    with _unbuffered() as keyboard, Watch(client, ["inbox"], wake=keyboard) as changes:
        for push in changes.until(timeout):
            if push["push"] == "changed" and all(each.code != ask.code for each in client.asks()):
                display.console(stderr=True).print(f"{ask.code} was closed elsewhere")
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
    """What was typed before the ask was shown is thrown away: it cannot be an answer to it."""
    keyboard = sys.stdin.fileno()
    before = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSAFLUSH)
        yield keyboard
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, before)
