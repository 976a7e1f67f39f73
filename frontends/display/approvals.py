"""This module lays out the text of an approval: a diff in colour, a command once, and a plan rendered."""

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style

from cosd.protocol import approval_text
from cosd.protocol.tool_arguments import indent
from cosd.rules.names import legible

from .diffs import StyledBlock, diff_block
from .markdown_limits import MARKDOWN_CHARS
from .widgets import QuoteBlock

_BAR = "yellow"


class _Body:
    """The agent's own lines have a second bar, so that none can pass for an argument or for the folder."""

    def __init__(self, inner: RenderableType) -> None:
        self._inner = inner

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in Segment.split_lines(
            console.render(self._inner, options.update_width(options.max_width - 4))
        ):
            yield from (Segment("  │ ", Style.parse(_BAR)), *line, Segment.line())


def layout(text: str) -> RenderableType:
    headline, kind, body, rest = approval_text.read(text)
    parts: list[RenderableType] = [StyledBlock([(headline, "bold")], bar=_BAR)]
    if kind == "diff":
        parts.append(_Body(diff_block(body)))
    elif kind == "plan" and len(body) <= MARKDOWN_CHARS // 2:  # Spelling characters out lengthens a text.
        parts.append(_Body(QuoteBlock(legible(body.replace("\r\n", "\n")), markdown=True)))
    elif kind:
        parts.append(_Body(StyledBlock((line, "bold" * (kind == "command")) for line in body.split("\n"))))
    return Group(*parts, StyledBlock(((line, "") for line in rest), bar=_BAR))


def arguments(given: str) -> RenderableType:
    """Lay out a call's exact arguments. Only the white space between JSON's tokens changes."""
    return StyledBlock((line, "") for line in indent(given).split("\n"))
