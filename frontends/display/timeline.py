"""This module lays out what appears in a room's timeline: entries, replies, notices and asks."""

import time

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.chief import Notice
from cosd.protocol.values import Ask, BranchSummary, MessageKind, Outcome
from cosd.protocol.views import Entry, Reply
from cosd.rules.asks import escaped
from cosd.rules.names import exact, legible

from . import attachments, plain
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
            head.append(f" asks you · {shown.detail}", "yellow"), QuoteBlock(exact(shown.text), bar="yellow")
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


def ask(shown: Ask, hint: str | None = None) -> RenderableType:
    """Lay out an ask. By default it says how to answer with `cos answer`; `hint` replaces those lines."""
    task = f" · task {shown.task}" if shown.task else ""
    head = Text.assemble((f"{shown.code} {shown.label}", "bold yellow"), (f"  {shown.room}{task}", "dim"))
    parts: list[RenderableType] = [head, QuoteBlock(escaped(shown, shown.text), bar="yellow")]
    if hint is None:
        parts += _answer_commands(shown)
    elif hint:
        parts.append(Text(hint))
    return Group(*parts)


def _answer_commands(shown: Ask) -> list[Text]:
    choices = plain.options(shown)
    if shown.questions:
        choices = [(plain.answer_form(shown), "or your own words")]
    return [
        Text.assemble((f"  cos answer {shown.code} {exact(answer)}", "bold"), f"  {label}")
        for answer, label in choices
    ]
