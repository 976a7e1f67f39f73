"""The `command` decorator gives every command `--json`, `--room`, a client and a way to print its result."""

import functools
import json
import os
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click
import msgspec

from cosd.frontends.connection import connect
from cosd.frontends.display import plain
from cosd.protocol import limits, wire
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation, R
from cosd.rules.names import HIDDEN
from cosd.system.home import Home

from .completions import rooms

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")

EXIT_CODES: dict[str, int] = {Code.USAGE: 2, Code.NO_DAEMON: 3, Code.TIMEOUT: 4}

ENDING_SECONDS = 60
"""A command waits this long for what it has stopped.

That is longer than a cancel's grace period and all the signals that follow it.
"""

_PROSE = re.compile(r"-[^\s=]*\s")
_ESCAPE = "\0"
"""This prefix keeps Click from reading prose as an option. No real argument can contain it."""


class Invocation:
    """An invocation is one run of a command. Every command receives one as its first argument, `cos`."""

    def __init__(self, as_json: bool, room: str | None) -> None:
        self.as_json = as_json
        self.home = Home.find()
        self.chosen_room = room
        """This is the room that `--room` names, if any."""
        self.named_room = room or os.environ.get("COSD_ROOM")
        """This is the room that `--room` or else COSD_ROOM names, if any."""
        self.client = connect(self.home, room)

    def read(self, op: Operation[R], otherwise: T) -> R | T:
        """Call a read, or return `otherwise` in a folder that has no room. A named room must exist."""
        try:
            return self.client.call(op)
        except CosdError as error:
            if error.code == Code.NOT_FOUND and not self.named_room:
                return otherwise
            raise

    def change(self, op: Operation[R], *, request_id: str | None = None) -> R:
        """Call an operation that needs an existing room, so that a mistyped `--room` creates none."""
        from cosd.protocol.ops.control import GetSettings

        if self.chosen_room:
            self.client.call(GetSettings())
        return self.client.call(op, request_id=request_id)

    def tell(self, result: Any, sentence: str) -> None:
        """Print `result` if `--json` was given, and otherwise `sentence`."""
        if self.as_json:
            print_json(result)
        elif sentence:
            click.echo(plain.safe(sentence))

    def show(self, result: Any, layout: Callable[[], "RenderableType"]) -> None:
        """Print `result` if `--json` was given, and otherwise the layout, which needs Rich."""
        if self.as_json:
            print_json(result)
        else:
            from cosd.frontends.display import terminal

            terminal.console().print(layout(), crop=False)


def print_json(value: Any) -> None:
    """Print one line of JSON. Invisible characters are escaped, so it is safe on a terminal too."""
    text = HIDDEN.sub(lambda found: json.dumps(found[0])[1:-1], msgspec.json.encode(value).decode())
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.buffer.flush()


def note(sentence: str) -> None:
    """Print a remark on stderr, where it does not mix with the result."""
    click.echo(plain.safe(sentence), err=True)


def read_text(given: tuple[str, ...], limit: int = limits.TEXT_BYTES) -> str:
    """Join the words of an argument, or read all of stdin if the argument is `-`."""
    if given != ("-",):
        return " ".join(given)
    from cosd.system import documents

    data = sys.stdin.buffer.read(limit + limits.KIB)
    if len(data) >= limit + limits.KIB:
        raise CosdError(
            Code.TOO_LARGE, f"The input is past the limit of {limit:,} bytes. Send a file's path instead."
        )
    try:
        return documents.to_text(data)
    except UnicodeDecodeError:
        raise wire.not_utf8() from None


def _check_timeout_has_wait(ctx: click.Context) -> None:
    if ctx.params.get("timeout") is not None and ctx.params.get("waiting") is False:
        raise click.UsageError("--timeout limits a wait. Add --wait, or leave it out.", ctx)


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse as Click does, except that a text such as "- first point" is not an option."""
        rest = super().parse_args(ctx, [_ESCAPE + arg if _PROSE.match(arg) else arg for arg in args])
        ctx.params = {name: _unescape(value) for name, value in ctx.params.items()}
        if not ctx.resilient_parsing:
            _check_timeout_has_wait(ctx)
        return rest


def _unescape(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unescape, value))
    return value.removeprefix(_ESCAPE) if isinstance(value, str) else value


def command(
    name: str | None = None, *, in_room: bool = True
) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a Click command from a function that takes an `Invocation` and may return an exit code.

    The function's docstring is the command's help. `in_room` adds the option `--room`.
    """

    def make(function: Callable[..., int | None]) -> click.Command:
        @functools.wraps(function)
        def run(as_json: bool, room: str | None = None, **parameters: Any) -> int | None:
            outer = click.get_current_context().find_root().params
            invocation = Invocation(as_json, room or outer.get("room"))
            with invocation.client:
                return function(invocation, **parameters)

        made = click.command(name or function.__name__, cls=_Command)(run)
        if in_room:
            about = "Use this room. The default is COSD_ROOM, or else this repository's room."
            made.params.append(click.Option(["--room"], metavar="NAME", help=about, shell_complete=rooms))
        made.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Answer in JSON."))
        return made

    return make
