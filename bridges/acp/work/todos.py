"""Reads the agent's to-do list, from a `plan` update or from the arguments of a to-do tool."""

from typing import Any

from cosd.bridges.common import fields
from cosd.protocol import work

_TEXT_FIELDS = ("content", "description", "step", "title")


def todo_list(entries: Any) -> str | None:
    """Return one line for each entry, or None if this is no list of entries."""
    if not isinstance(entries, list):
        return None
    lines = []
    for entry in entries:
        if text := next(filter(None, (fields.text(entry, name) for name in _TEXT_FIELDS)), ""):
            mark = work.TODO_MARKS.get(fields.text(entry, "status"), work.TODO_MARKS["pending"])
            lines.append(f"{mark} {' '.join(text.split())}\n")
    return "".join(lines) if lines or not entries else None
