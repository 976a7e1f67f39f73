"""Assembles an agent's tool calls, which arrive in parts, so that the owner sees each call whole."""

import difflib
import json
import shlex
from typing import Any

from cosd.bridges.common.output import bounded, clean
from cosd.protocol.values import ToolCall

from .wire import PermissionOption, ToolCallUpdate, block_text, text

TITLE_BYTES = 2000
_COMPARED_LINES = 2000
"""difflib takes quadratic time or more, so it gets at most this many lines."""
_CONTEXT_LINES = 3

_ANSWERS = {"allow_once": "yes", "allow_always": "always", "reject_once": "no", "reject_always": "never"}
_ANSWERS_BY_VERB = {"allow": "always", "reject": "never"}
"""These cover a kind that ACP may add, such as allow_session. The owner is told that it may last."""


class TrackedToolCall:
    """One tool call, as far as its updates have described it."""

    def __init__(self, id: str) -> None:
        self._id = id
        self._title = "a tool"
        self._input: Any = None
        self._described: dict[str, str] = {}
        self.status = "pending"

    def apply(self, update: ToolCallUpdate) -> None:
        self._title = update.title or self._title
        self.status = update.status or self.status
        if isinstance(update.raw_input, dict) and isinstance(self._input, dict):
            self._input = self._input | update.raw_input
        else:
            self._input = update.raw_input or self._input
        if self.status not in ("completed", "failed"):  # by then, content is the tool's output
            self._described = _describe(update) or self._described

    def assembled(self) -> ToolCall:
        """Some programs give no arguments, but a title that is the command, or a diff."""
        arguments = self._input or {"call": self._title} | self._described
        shown = clean(json.dumps(arguments, ensure_ascii=False))
        return ToolCall(bounded(self._id, TITLE_BYTES), bounded(self._title, TITLE_BYTES), self.status, shown)


def name_options(options: list[PermissionOption]) -> dict[str, PermissionOption]:
    """Name the options by kind, since every program has its own ids. A second `always` is `always-2`."""
    named = {}
    for word in _ANSWERS.values():
        for number, option in enumerate((each for each in options if _answer(each.kind) == word), 1):
            named[word if number == 1 else f"{word}-{number}"] = option
    return named


def _answer(kind: str) -> str | None:
    return _ANSWERS.get(kind) or _ANSWERS_BY_VERB.get(kind.partition("_")[0])


def guard_objection(call: ToolCall, kind: str) -> str | None:
    """Return the shell guard's objection, if the call runs a command that the guard denies."""
    from cosd.rules.shell.guard import judge

    arguments = json.loads(call.arguments)
    given = arguments if isinstance(arguments, dict) else {}
    line = given.get("command") or given.get("cmd")
    if not line and kind == "execute":
        line = given.get("call")  # a call with no arguments has its command as its title
    if not line:
        return None
    verdict = judge(shlex.join(map(str, line)) if isinstance(line, list) else str(line))
    return None if verdict.allowed else verdict.advice


def _describe(update: ToolCallUpdate) -> dict[str, str]:
    """Return the diffs and notes in an update, to be shown if the call has no arguments."""
    described = {}
    notes = []
    for part in update.content:
        if text(part, "type") == "diff":
            old, new = text(part, "oldText").splitlines(), text(part, "newText").splitlines()
            described[f"change to {text(part, 'path')}"] = "\n".join(_diff(old, new))
        elif note := block_text(part.get("content")):
            notes.append(note)
    if notes:
        described["note"] = "\n".join(notes)
    return described


def _diff(old: list[str], new: list[str]) -> list[str]:
    """Return the hunks of a unified diff. Changes that lie far apart in a long file make one large hunk."""
    if len(old) + len(new) <= _COMPARED_LINES:
        return list(difflib.unified_diff(old, new, lineterm=""))[2:]
    start = max(_equal_lines(old, new) - _CONTEXT_LINES, 0)
    end = max(_equal_lines(old[start:][::-1], new[start:][::-1]) - _CONTEXT_LINES, 0)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if len(old) + len(new) <= _COMPARED_LINES:
        hunks = list(difflib.unified_diff(old, new, lineterm=""))[2:]
    else:
        hunks = [*(f"-{line}" for line in old), *(f"+{line}" for line in new)]
    return [f"(Lines are counted from line {start + 1}.)", *hunks]


def _equal_lines(old: list[str], new: list[str]) -> int:
    """Count the lines with which both texts begin."""
    differing = (number for number, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))
