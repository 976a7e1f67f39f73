"""This module lays out a member's work: a failed call with the end of its output, and the rest folded."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from cosd.frontends.work_log.rows import LogRow
from cosd.protocol import work
from cosd.protocol.work import WorkItem
from cosd.rules.names import exact, legible, printable

from . import plain, timeline, todos, tool_text
from .diffs import StyledBlock, diff_block, styled_lines
from .widgets import QuoteBlock, name_label

FAILURE_LINES = 40
LINE_CHARS = 400
"""At the end of a failed call's output, a longer line loses its middle."""

_USUAL_LINE_CHARS = 100
"""A longer line wraps, so fewer such lines are shown."""
_RESULTS = (work.OUTPUT, work.SUBAGENT)
_STATES = {
    work.RUNNING: "still running",
    work.UNFINISHED: "its end is unknown",
    work.REFUSED: "refused",
    work.CANCELLED: "cancelled",
}
_LATE_VERBS = {work.REFUSED: "did not run", work.CANCELLED: "stopped"}


@dataclass(frozen=True)
class Folding:
    """This says how much of the work to show."""

    failure_lines: int = FAILURE_LINES
    command: str = "cos log --show"
    """With an id, this command shows an item whole."""
    whole: Callable[[WorkItem], str] | None = None
    """If this is given, nothing is folded, and it fetches an item's text."""
    opened: Mapping[str, RenderableType] = field(default_factory=dict)
    """This maps an item's id to what is shown below its folded line."""


class _FoldedLine:
    """One line, in which the subject gives way so that the facts at the end always show."""

    def __init__(self, head: Text, subject: str, facts: str, style: str) -> None:
        self._head, self._subject, self._facts = head, Text(f" {subject}", style), Text(facts, "dim")

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        subject = self._subject.copy()
        free = options.max_width - self._head.cell_len - cell_len(self._facts.plain)
        subject.truncate(max(free, 20), overflow="ellipsis")
        yield Text.assemble(self._head, subject, self._facts, overflow="fold")


def row(shown: LogRow, folding: Folding) -> RenderableType:
    """Lay out one row of the log."""
    if shown.entry and not shown.is_work:
        return timeline.entry(shown.entry)
    if shown.is_superseded:
        return Group()
    parts: list[RenderableType] = []
    others = list(shown.items)
    result = next((item for item in others if item.kind in _RESULTS), None)
    if result or (shown.entry and not shown.is_late):
        others = [item for item in others if item is not result]
        parts += _call(shown, result, folding)
    for item in others:
        parts += _item(item, folding)
    return Group(*parts)


def shows_failure(shown: LogRow) -> bool:
    return shown.has_failed or any(map(tool_text.looks_failed, shown.items))


def _call(shown: LogRow, result: WorkItem | None, folding: Folding) -> Iterator[RenderableType]:
    entry = shown.entry
    subject = (
        tool_text.title_of(entry.text, entry.detail)
        if entry
        else plain.line(exact(shown.items[0].title)) or "a tool"
    )
    facts = _facts(result) if result else f"  {entry.id}" if entry else ""
    # A late result has the time at which its call began.
    head = _head(time.time() if shown.is_late else shown.at, shown.member)
    if shown.has_failed:
        status = f", exit status {result.exit_status}" if result and result.exit_status else ""
        yield Text.assemble(head, (f" failed at {subject}{status}", "red"), (facts, "dim"), overflow="fold")
    else:
        verb = "calls" if entry and not shown.is_late else "got the result of"
        if result and verb != "calls":
            verb = _LATE_VERBS.get(result.status, verb)
        if result and result.kind == work.SUBAGENT:
            verb = "asked a subagent:"
        yield _FoldedLine(head, f"{verb} {subject}", facts, "dim")
    if folding.whole:
        if arguments := tool_text.arguments(entry.text, entry.detail) if entry else "":
            yield from (Text("  Arguments", "dim"), QuoteBlock(arguments))
        if result and (text := folding.whole(result)):
            yield from (Text("  Result", "dim"), content(result, text))
    elif result and shows_failure(shown) and not _was_opened(shown, result):
        yield from _failure(result, folding)


def _was_opened(shown: LogRow, result: WorkItem) -> bool:
    """Gemini CLI's exit status comes late, when the output may have been printed as a likely failure."""
    return shown.was_completed and tool_text.looks_failed(
        replace(result, status=work.COMPLETED, exit_status=None)
    )


def _item(item: WorkItem, folding: Folding) -> Iterator[RenderableType]:
    if item.kind == work.TODO and not item.lines:  # The list was cleared.
        return
    subject = _SUBJECTS.get(item.kind, _other_subject)(item)
    style = {work.DIFF: "", work.TODO: "", work.IMAGE: "", work.MARK: "yellow"}.get(item.kind, "dim")
    yield _FoldedLine(
        _head(item.at, item.member), subject, "" if item.kind == work.MARK else _facts(item), style
    )
    if folding.whole:
        yield content(item, folding.whole(item))
    elif item.id in folding.opened:
        yield folding.opened[item.id]


def _head(at: float, member: str) -> Text:
    return Text.assemble((time.strftime("%H:%M:%S ", time.localtime(at)), "dim"), name_label(member))


def _facts(item: WorkItem) -> str:
    state = "looks like a failure" if tool_text.looks_failed(item) else _STATES.get(item.status)
    facts = (item.id, tool_text.amount(item), state)
    return f"  {' · '.join(filter(None, facts))}"


def _failure(item: WorkItem, folding: Folding) -> Iterator[RenderableType]:
    """Yield the end of a failed call's output, where the traceback is."""
    ending = tool_text.ending(item)
    if not ending or not folding.failure_lines:
        return
    lines = ending.split("\n")
    shown = list(map(_shortened, lines[-folding.failure_lines :]))
    while len(shown) > 1 and sum(map(len, shown)) > folding.failure_lines * _USUAL_LINE_CHARS:
        del shown[0]
    yield StyledBlock(((line, "") for line in shown), bar="red", escape=printable)
    if item.is_cut_by_agent:
        hint = f"`{folding.command} {item.id}` shows all that it sent."
        cut = "The agent left out a part of this output, which may be its start, its middle or its end."
        yield Text(f"  {cut} {hint}", "dim")
    elif shown != lines or not item.is_preview_whole:
        yield Text(f"  That is the end of the output. `{folding.command} {item.id}` shows the rest.", "dim")


def _shortened(line: str) -> str:
    half = LINE_CHARS // 2
    return line if len(line) <= LINE_CHARS else f"{line[:half]} … {line[-half:]}"


def content(item: WorkItem, text: str) -> RenderableType:
    """Lay out the whole text of an item."""
    if not text:
        return Group()
    if item.kind == work.DIFF:
        return diff_block(text, escape=legible)
    if item.kind == work.TODO:
        return todos.block(text)
    readable = tool_text.readable(text).removesuffix("\n")
    if item.kind in (work.THINKING, work.SUBAGENT):
        return QuoteBlock(readable, markdown=True)
    return QuoteBlock(readable, bar="red" if item.status == work.FAILED else "dim")


def _diff_subject(item: WorkItem) -> str:
    subject = f"changed {plain.line(exact(tool_text.short_path(item.title)))}"
    if not item.is_preview_whole or not item.preview:
        return subject
    styles = [style for _, style in styled_lines(item.preview)]
    return f"{subject} +{styles.count('green')} -{styles.count('red')}"


def _start(item: WorkItem) -> str:
    return f": {start}" if (start := tool_text.start(item)) else ""


def _other_subject(item: WorkItem) -> str:
    return plain.line(f"got {item.title or item.kind}")


_SUBJECTS: dict[str, Callable[[WorkItem], str]] = {
    work.DIFF: _diff_subject,
    work.TODO: lambda item: "to do" if item.gone else f"to do: {todos.progress(item.preview)}",
    work.THINKING: lambda item: f"thinks{_start(item)}",
    work.SUBAGENT: lambda item: f"heard from a subagent{_start(item)}",
    work.IMAGE: lambda item: "got an image" if item.call else "shows an image",
    work.MARK: lambda item: f"· {plain.line(item.title)}",
}
