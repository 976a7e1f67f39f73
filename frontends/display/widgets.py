"""These are the building blocks of every layout: tables, coloured names and quoted text."""

import re
import zlib
from collections.abc import Iterable

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import Markdown
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from cosd.protocol.values import MemberState, Outcome
from cosd.protocol.views import TaskStatus
from cosd.rules.names import printable

from . import plain
from .markdown_limits import MARKDOWN_CHARS, parse

_SLOW_TO_HIGHLIGHT = re.compile(r"(?<!\s)\s{200}|^.{500}", re.MULTILINE)
"""Pygments takes quadratic time or more on a long line, and on a long run of white space."""

_NAME_COLOURS = ("cyan", "magenta", "green", "blue", "bright_cyan", "bright_magenta")


STATE_STYLES: dict[str, str] = {
    MemberState.YOU: "bold yellow",
    MemberState.ACTIVE: "green",
    MemberState.STALE: "dim",
    TaskStatus.ATTENTION: "bold yellow",
    TaskStatus.RUNNING: "green",
    TaskStatus.FAILED: "red",
    TaskStatus.STOPPED: "dim",
    Outcome.CANCELLED: "yellow",
}


class QuoteBlock:
    """A quoted text has a bar before each line, so that no line can pass for output of cosd's."""

    def __init__(self, text: str, *, markdown: bool = False, bar: str = "dim") -> None:
        self._text = text
        self._markdown = markdown
        self._bar = bar

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines: Iterable[list[Segment]]
        if not console.is_terminal or len(self._text) > MARKDOWN_CHARS:
            lines = ([Segment(line)] for line in self._text.split("\n"))
        else:
            rendered = _markdown(self._text) if self._markdown else None
            body = rendered or Text(self._text, overflow="fold")
            lines = console.render_lines(
                body, options.update_width(max(options.max_width - 4, 10)), pad=False
            )
        for line in lines:
            yield Segment("  │ ", Style.parse(self._bar))
            # Markdown can spell a control character as an entity.
            yield from (Segment(printable(segment.text), segment.style) for segment in line)
            yield Segment.line()


def _markdown(text: str) -> Markdown | None:
    """Parse with our own options: Rich would drop what looks like HTML, and would join lines of output."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("reference")
    if (tokens := parse(parser, text)) is None:
        return None
    rendered = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    rendered.parsed = tokens
    for token in (child for block in rendered.parsed for child in block.children or ()):
        if token.type == "softbreak":
            token.type = "hardbreak"
    for token in tokens:
        if token.type == "fence" and _SLOW_TO_HIGHLIGHT.search(token.content):
            token.info = ""
    return rendered


def name_label(who: str) -> Text:
    """Return a name in bold, in a colour that is always the same for that name."""
    colour = "default" if who == "owner" else _NAME_COLOURS[zlib.crc32(who.encode()) % len(_NAME_COLOURS)]
    return Text(plain.line(who), f"bold {colour}")


def table(*rows: Iterable[Text | str], header: Iterable[str] = ()) -> RenderableType:
    """Return a table without borders. A cell that is a string is made safe, and is put on one line."""
    grid = Table(box=None, pad_edge=False, show_header=bool(header), header_style="dim")
    for title in header:
        grid.add_column(title, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(plain.line(cell)) if isinstance(cell, str) else cell for cell in row))
    for column in grid.columns:
        column.overflow = "fold"
    return grid
