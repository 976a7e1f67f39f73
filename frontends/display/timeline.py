"""This module lays out what appears in a room's timeline: entries, replies, notices and asks."""

import time
from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from cosd.protocol.approval_text import is_approval
from cosd.protocol.chief import Notice
from cosd.protocol.values import Ask, AskKind, BranchSummary, MessageKind, Outcome
from cosd.protocol.views import Entry, Reply
from cosd.rules.asks import escaped
from cosd.rules.names import exact, legible

from . import approvals, attachments, plain
from .widgets import STATE_STYLES, QuoteBlock, name_label


def entry(shown: Entry) -> RenderableType:
    """Lay out one entry of the log. A tool call is laid out with its work, in `work.py`."""
    head = Text.assemble(
        (time.strftime("%H:%M:%S ", time.localtime(shown.at)), "dim"), name_label(shown.sender)
    )
    if shown.kind in ("roster", "event", "answer"):
        return head.append(f" {'· ask ' if shown.kind == 'answer' else ''}{plain.line(shown.text)}", "dim")
    if shown.kind == "ask":
        return Group(
            head.append(f" asks you · {shown.detail}", "yellow"),
            approvals.layout(shown.text)
            if is_approval(shown.text)
            else QuoteBlock(exact(shown.text), bar="yellow"),
        )
    if shown.to:
        head.append(" → ", "dim").append(Text(", ").join(map(name_label, shown.to)))
    facts = [shown.kind, shown.id, f"task {shown.task}" if shown.task else ""]
    head.append(f"  {' · '.join(filter(None, facts))}", "dim")
    _mark_interim(head, shown.waits_for)
    if shown.kind == MessageKind.CARD_ANSWER and shown.detail:
        return Group(
            head, QuoteBlock(legible(shown.detail), bar="yellow"), QuoteBlock(plain.safe(shown.text))
        )
    said = _message(head, shown.outcome, shown.text, shown.detail, markdown=shown.sender != "owner")
    return Group(said, *attachments.lines(shown.files), *_branch(shown.changes), *_buttons(shown.buttons))


def reply(shown: Reply) -> RenderableType:
    head = Text.assemble(name_label(shown.member), (" → ", "dim"), name_label(shown.to))
    _mark_interim(head, shown.waits_for)
    return Group(
        _message(head, shown.outcome, shown.text, shown.error, markdown=True), *_buttons(shown.buttons)
    )


def notice(shown: Notice) -> RenderableType:
    ending = {"needs-you": " needs you", "finished": " has finished"}.get(shown.kind, "")
    return Text(
        plain.line(f"· {shown.title}{ending}: {shown.text}").rstrip(":"),
        "yellow" if shown.kind == "needs-you" else "dim",
    )


def _mark_interim(head: Text, waits_for: tuple[str, ...]) -> None:
    """Mark a reply that is not final, because its sender still waits for other members."""
    if waits_for:
        head.append(f"  so far; waits for {plain.line(', '.join(waits_for))}", "dim")


def _branch(changes: BranchSummary | None) -> list[Text]:
    if changes is None or not (changes.commit_count or changes.file_count):
        return []
    counts = (
        f"{plain.count(changes.commit_count, 'commit')}, {plain.count(changes.file_count, 'changed file')}"
    )
    return [Text(f"  branch {plain.line(changes.branch)}: {counts}", "dim")]


def _buttons(labels: tuple[str, ...]) -> list[Text]:
    if not labels:
        return []
    return [Text("  ") + Text(" ").join(Text(f" {plain.line(label)} ", "reverse") for label in labels)]


def _message(head: Text, outcome: str | None, text: str, error: str, *, markdown: bool) -> RenderableType:
    if outcome and outcome != Outcome.DONE:
        head.append(f"  {outcome}", STATE_STYLES.get(outcome, ""))
    parts: list[RenderableType] = [head]
    if text:
        parts.append(QuoteBlock(plain.safe(text), markdown=markdown))
    if error:
        parts.append(QuoteBlock(plain.safe(error), bar="red"))
    return Group(*parts)


def ask(shown: Ask, hint: str | None = None, *, prefix: str = "cos ") -> RenderableType:
    """Lay out an ask, with the commands that answer it. `hint` replaces those, and `prefix` begins each."""
    task = f" · task {shown.task}" if shown.task else ""
    head = Text.assemble((f"{shown.code} {shown.label}", "bold yellow"), (f"  {shown.room}{task}", "dim"))
    parts: list[RenderableType] = [head, QuoteBlock(escaped(shown, shown.text), bar="yellow")]
    if shown.kind in (AskKind.APPROVAL, AskKind.TERMINAL) and is_approval(shown.text):
        parts = [head, approvals.layout(shown.text)]
    if hint is None:
        parts += _answer_commands(shown, prefix)
    elif hint:
        parts.append(Text(hint))
    return Group(*parts)


def option_rows(rows: Iterable[tuple[Text, str]]) -> RenderableType:
    """Lay out answers beside their labels. A label wraps in its column, so it cannot pose as an answer."""
    return Group(*(_OptionRow(answer, label) for answer, label in rows))


class _OptionRow:
    def __init__(self, answer: Text, label: str) -> None:
        self._answer, self._label = Text.assemble("  ", answer, "  "), Text(label)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        indent = self._answer.cell_len
        first, *rest = self._label.wrap(console, max(options.max_width - indent, 20), overflow="fold")
        yield Text.assemble(self._answer, first, overflow="fold")
        yield from (
            Text.assemble(" " * min(indent, max(options.max_width - 20, 4)), line, overflow="fold")
            for line in rest
        )


def _answer_commands(shown: Ask, prefix: str) -> list[RenderableType]:
    choices = plain.options(shown)
    if shown.questions:
        choices = [(plain.answer_form(shown), "or your own words")]
    rows = [
        (Text.assemble((f"{prefix}answer {shown.code} {exact(answer)}", "bold")), label)
        for answer, label in choices
    ]
    more = [Text(f"  {prefix}inbox --arguments {shown.code}  shows the exact arguments", "dim")]
    return [option_rows(rows), *(more if shown.arguments else [])]
