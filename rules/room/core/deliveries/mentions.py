"""The `@name`s at the start of a message are its recipients. Any later `@name` is ordinary text.

Only a task's number may come before them, as in `#3 @ada go on`.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from cosd.rules.names import canonical

_MENTION = re.compile(r"\s*@([^\s@]+)")
_TASK = re.compile(r"#[0-9]{1,9}[,:]?(?=\s+@)")
_PUNCTUATION = re.compile("[,:\uff0c\uff1a]")
_GAP = re.compile(r"[ \t]*\r?\n|\s*")
"""This matches between the last mention and the text. Text that starts on a new line keeps its indent."""


class Addressed(NamedTuple):
    names: list[str]
    text: str


def split_mentions(text: str, known: Container[str]) -> Addressed:
    """Split a message into the names of its recipients, each given once, and the rest of its text.

    The `known` names settle whether a comma or a colon is part of a name, or follows the name.
    """
    if task := _TASK.match(text):
        names, rest = _split(text, task.end(), known)
        # In "#512 @property is slow", the number is a ticket's and the rest is code.
        if names and (names[0] in known or names[0] == "all"):
            return Addressed(names, f"{task[0]} {rest}" if rest else task[0])
    return _split(text, 0, known)


def _split(text: str, position: int, known: Container[str]) -> Addressed:
    names: list[str] = []
    while mention := _MENTION.match(text, position):
        name = mention[1]
        position = mention.end()
        if canonical(name) not in known:
            marks = [mark.start() for mark in _PUNCTUATION.finditer(name[:200]) if mark.start()]
            fitting = [end for end in marks if canonical(name[:end]) in known]
            if marks:
                end = fitting[-1] if fitting else marks[0]
                name = name[:end]
                position = mention.start(1) + end + 1
        names.append(canonical(name))
    if names and (gap := _GAP.match(text, position)):
        position = gap.end()
    return Addressed(list(dict.fromkeys(names)), text[position:])
