"""This module splits a `/comment` line, whose text must reach the author as it was typed."""

import re
import shlex

from cosd.protocol.errors import Code, CosdError

_WORD = r"""(?:"(?:[^"\\]|\\.|(?!))*+"|'[^']*'|\\.|[^\s"'\\]|(?!))++"""
_FLAGS = rf"(?:\s++(?:--now|--json|--help|--room(?:=|\s++){_WORD})(?!\S)|(?!))*+"
_ID = r"#?(?i:C[0-9]+|P[0-9]+\.[0-9]+)"
_TARGETS = (
    rf"--reply(?:=|\s++){_WORD}",
    rf"--resolve(?:=|\s++){_WORD}(?:\s++(?:--resolve(?:=|\s++))?(?:{_ID},?|(?!))++(?!\S)|(?!))*+",
    rf"(?!-){_WORD}{_FLAGS}\s++(?!-){_WORD}",
)
_LINE = re.compile(rf"(comment{_FLAGS}\s++(?:{'|'.join(_TARGETS)}){_FLAGS})\s++(?:--\s++)?(.+)", re.DOTALL)
_WHOLLY_QUOTED = re.compile(rf"""(?:"([^"]*)"|'([^']*)')({_FLAGS})""")


def split(line: str) -> list[str] | None:
    """Return the arguments of a `comment` command that ends in a text, or None for any other line.

    The text is the rest of the line. Only quotes around the whole text are taken off, as a shell would.
    """
    found = _LINE.fullmatch(line.strip())
    if found is None:
        return None
    head, text = shlex.split(found[1]), found[2]
    if quoted := _WHOLLY_QUOTED.fullmatch(text):
        head, text = [*head, *shlex.split(quoted[3])], quoted[1] or quoted[2] or ""
    if text == "-":
        raise CosdError(Code.USAGE, "Type the comment in place of the -. Alt-Enter starts a new line.")
    return [*head, "--", text]
