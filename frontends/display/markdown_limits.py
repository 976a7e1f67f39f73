"""Parses an agent's Markdown, unless showing the result would take far longer than reading the text."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

MARKDOWN_CHARS = 50_000
TABLE_CELLS = 5_000
"""A short row is filled up with cells, so a small text can make a table of any size."""
NESTING = 50
"""The parser limits the depth of quotes, lists and links, but not that of emphasis."""

_DELIMITER_ROW = re.compile(r"[\s>|:-]+")


def parse(parser: MarkdownIt, text: str) -> list[Token] | None:
    """Return a text's tokens, or None if the text should be shown as it is."""
    if len(text) > MARKDOWN_CHARS or _table_cells(text) > TABLE_CELLS:
        return None
    tokens = parser.parse(text)
    levels = (child.level for block in tokens for child in block.children or ())
    return tokens if max(levels, default=0) <= NESTING else None


def _table_cells(text: str) -> int:
    """Estimate the cells of all tables. A table goes from its row of dashes to the next empty line."""
    cells = columns = 0
    for line in re.split(r"\r\n?|\n", text):
        if not line.strip(" \t"):
            columns = 0
        elif "-" in line and _DELIMITER_ROW.fullmatch(line):
            columns = max(columns, line.strip("| ").count("|") + 1)
        cells += columns
    return cells
