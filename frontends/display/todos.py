"""This module lays out an agent's to-do list."""

import sys
from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.work import TODO_MARKS

from . import plain
from .diffs import StyledBlock
from .screenful import left_out
from .widgets import name_label

_WHOLE_STATUS = "cos status --whole"
_STYLES = {TODO_MARKS["in_progress"]: "bold", TODO_MARKS["completed"]: "dim", TODO_MARKS["cancelled"]: "dim"}


def _marked(todos: str, *states: str) -> list[str]:
    """Return the text of each entry that is in one of these states."""
    marks = tuple(TODO_MARKS[state] for state in states)
    return [line[len(marks[0]) :].strip() for line in todos.split("\n") if line.startswith(marks)]


def entries(todos: str) -> list[str]:
    return _marked(todos, *TODO_MARKS)


def is_unfinished(todos: str) -> bool:
    return bool(_marked(todos, "pending", "in_progress"))


def progress(todos: str) -> str:
    """Sum a list up, as in `1 of 3 done, now: Fix the parser`."""
    if not entries(todos):
        return "empty"
    done = len(_marked(todos, "completed"))
    present = "".join(f", now: {each}" for each in _marked(todos, "in_progress")[:1])
    return plain.line(f"{done} of {done + len(_marked(todos, 'pending', 'in_progress'))} done{present}")


def block(todos: str) -> RenderableType:
    lines = ((line, _STYLES.get(line[:3], "")) for line in todos.removesuffix("\n").split("\n"))
    return StyledBlock(lines, escape=plain.safe)


def unfinished(lists: Mapping[str, str], rows: int = sys.maxsize) -> RenderableType:
    """Lay out the members' lists that have something left to do.

    Only `rows` entries are shown in all, and a list that does not fit is summed up in one line.
    """
    parts: list[RenderableType] = []
    open_lists = [(member, todos) for member, todos in lists.items() if is_unfinished(todos)]
    free = rows
    for member, todos in open_lists[:rows]:
        if len(entries(todos)) <= free:
            free -= len(entries(todos))
            parts += [Text.assemble(name_label(member), " to do:"), block(todos)]
        else:
            rest = (f"  `{_WHOLE_STATUS}` lists them.", "dim")
            parts.append(Text.assemble(name_label(member), f" to do: {progress(todos)}", rest))
    parts += left_out(len(open_lists) - rows, "to-do list", _WHOLE_STATUS)
    return Group(Text(), *parts) if parts else Group()
