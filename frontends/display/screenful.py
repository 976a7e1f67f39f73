"""This module cuts long output down to what fits on a terminal's screen."""

import bisect
from collections.abc import Callable, Iterable

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from . import plain

SPARE_LINES = 4
"""These lines stay free for the command itself, a closing remark and the next prompt."""
FEWEST_ROWS = 3
"""A list keeps this many rows, however small the screen is."""


def fit(out: Console, layout: Callable[[int], RenderableType]) -> RenderableType:
    """Return the longest layout that fits. `layout` takes the number of rows that each list may have."""
    choices = range(FEWEST_ROWS, max(out.height, FEWEST_ROWS) + 1)
    fitting = bisect.bisect_right(
        choices, out.height - SPARE_LINES, key=lambda rows: _height(out, layout(rows))
    )
    return layout(choices[max(fitting - 1, 0)])


def latest(
    out: Console, newest_first: Iterable[RenderableType], beside: RenderableType | None = None
) -> tuple[list[RenderableType], bool]:
    """Return the latest items that fit, oldest first, and whether any earlier item was left out.

    An item is never cut, so the newest is returned even if it is taller than the screen. `beside` is
    something else that must fit too.
    """
    shown: list[RenderableType] = []
    free = out.height - SPARE_LINES - (_height(out, beside) if beside else 0)
    for item in newest_first:
        free -= _height(out, item)
        if free < 0 and shown:
            return shown[::-1], True
        shown.append(item)
    return shown[::-1], False


def left_out(count: int, noun: str, command: str) -> list[RenderableType]:
    """Return the line that says how to see what was left out of a list, or no line if nothing was."""
    if count <= 0:
        return []
    return [Text(f"… and {plain.count(count, f'more {noun}')}. `{command}` shows the rest.", "dim")]


def _height(out: Console, item: RenderableType) -> int:
    """Count the lines on the screen, where a line that is wider than the screen takes several."""
    lines = Segment.split_lines(out.render(item))
    return sum(max(-(-Segment.get_line_length(line) // out.width), 1) for line in lines)
