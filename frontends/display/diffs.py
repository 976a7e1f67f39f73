"""This module colours a unified diff for a terminal. `static/diff.js` does the same for the console."""

import re
from collections.abc import Callable, Iterable, Iterator

from rich.cells import chop_cells
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style

from cosd.rules.names import exact

_HUNK = re.compile(r"@@ -[\d?]+(?:,(\d{1,9}))? \+[\d?]+(?:,(\d{1,9}))? @@")
_FILE_HEADERS = ("diff ", "--- ", "+++ ")
_STYLES = {"+": "green", "-": "red", "@": "cyan", "\\": "dim"}


def styled_lines(patch: str) -> Iterator[tuple[str, str]]:
    """Yield each line of a diff with its Rich style.

    A hunk's lines are counted, since a removed line that begins with `-- ` looks like a file's header.
    """
    old_left = new_left = 0
    for line in patch.removesuffix("\n").split("\n"):
        if hunk := _HUNK.match(line):
            old_left, new_left = (int(count or 1) for count in hunk.groups())
        elif line.startswith("diff ") or (old_left <= 0 and new_left <= 0 and line.startswith(_FILE_HEADERS)):
            old_left = new_left = 0
            yield line, "bold"
            continue
        old_left -= line[:1] in (" ", "-")
        new_left -= line[:1] in (" ", "+")
        yield line, _STYLES.get(line[:1], "")


class StyledBlock:
    """Lines that each have one style, behind a bar, so that no line can pass for output of cosd's.

    A line that is wider than the terminal goes on behind a dotted bar, so that its rest cannot pass for a
    line of its own. `escape` spells out what a terminal must not be sent.
    """

    def __init__(
        self, lines: Iterable[tuple[str, str]], *, bar: str = "dim", escape: Callable[[str], str] = exact
    ) -> None:
        self._lines = [(escape(line), style) for line, style in lines]
        self._bar = Style.parse(bar)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = max(options.max_width - 4, 10)
        for line, style in self._lines:
            rows = chop_cells(line.expandtabs(4), width) if console.is_terminal else [line]
            for number, row in enumerate(rows or [""]):
                yield Segment("  ┆ " if number else "  │ ", self._bar)
                yield Segment(row, Style.parse(style) if style else None)
                yield Segment.line()


def diff_block(patch: str, *, bar: str = "dim", escape: Callable[[str], str] = exact) -> StyledBlock:
    """Lay out a diff in colour. Pass it as it came: `plain.safe` would hide a change of line ends."""
    return StyledBlock(styled_lines(patch), bar=bar, escape=escape)
