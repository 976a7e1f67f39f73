"""The timeline, asks and status, laid out for a person."""

import time
import zlib
from collections.abc import Iterable

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.markdown import Markdown
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from ..protocol.values import Ask, Outcome, Usage
from ..protocol.views import Entry, MemberState, MemberView, Reply, RoomStatus, TaskStatus
from . import words

MARKDOWN_CHARS = 50_000
"""A longer text is shown plain, which is quick."""

TASKS_SHOWN = 5
"""Finished ones. Open ones are all shown."""

_NAME_COLOURS = ("cyan", "magenta", "green", "blue", "bright_cyan", "bright_magenta")
STYLES: dict[str, str] = {
    MemberState.YOU: "bold yellow",
    MemberState.ACTIVE: "green",
    MemberState.STALE: "dim",
    TaskStatus.ATTENTION: "bold yellow",
    TaskStatus.RUNNING: "green",
    TaskStatus.FAILED: "red",
    TaskStatus.STOPPED: "dim",
    Outcome.CANCELLED: "yellow",
}


def console(*, stderr: bool = False) -> Console:
    """Strings are never read as markup. Into a pipe, no line is wrapped."""
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 2**21
    return made


class Block:
    """Someone's text behind a bar, so that none of its lines can pass for one of cosd's."""

    def __init__(self, text: str, *, markdown: bool = False, bar: str = "dim") -> None:
        self._text, self._markdown, self._bar = text, markdown, bar

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines: Iterable[list[Segment]]
        if not console.is_terminal or len(self._text) > MARKDOWN_CHARS:
            lines = ([Segment(line)] for line in self._text.split("\n"))
        else:
            body = _markdown(self._text) if self._markdown else Text(self._text, overflow="fold")
            lines = console.render_lines(
                body, options.update_width(max(options.max_width - 4, 10)), pad=False
            )
        for line in lines:
            yield Segment("  │ ", Style.parse(self._bar))
            # Markdown can spell a control character as an entity.
            yield from (Segment(words.exact(segment.text), segment.style) for segment in line)
            yield Segment.line()


def _markdown(text: str) -> Markdown:
    """Rich would drop what looks like HTML, and join the lines of a program's output."""
    rendered = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    rendered.parsed = (
        MarkdownIt("commonmark", {"html": False})
        .enable(["table", "strikethrough"])
        .disable("reference")
        .parse(text)
    )
    for token in (child for block in rendered.parsed for child in block.children or ()):
        if token.type == "softbreak":
            token.type = "hardbreak"
    return rendered


def name(who: str) -> Text:
    colour = "default" if who == "owner" else _NAME_COLOURS[zlib.crc32(who.encode()) % len(_NAME_COLOURS)]
    return Text(words.line(who), f"bold {colour}")


def entry(shown: Entry, *, brief: bool = False) -> RenderableType:
    """`brief` keeps a tool call to one line."""
    head = Text.assemble((time.strftime("%H:%M:%S ", time.localtime(shown.at)), "dim"), name(shown.sender))
    if shown.kind in ("roster", "answer"):
        return head.append(f" {'· ask ' if shown.kind == 'answer' else ''}{words.line(shown.text)}", "dim")
    if shown.kind == "tool":
        failed = shown.outcome == "failed"
        head.append(
            f" {'failed at' if failed else 'calls'} {words.line(shown.text)}", "red" if failed else "dim"
        )
        head.no_wrap, head.overflow = brief, "ellipsis" if brief else "fold"
        return head if brief or failed else Group(head, Block(words.exact(shown.detail)))
    if shown.kind == "ask":
        return Group(
            head.append(f" asks you · {shown.detail}", "yellow"), Block(words.exact(shown.text), bar="yellow")
        )
    if shown.to:
        head.append(" → ", "dim").append(Text(", ").join(map(name, shown.to)))
    facts = [shown.kind, shown.id, f"task {shown.task}" if shown.task else ""]
    head.append(f"  {' · '.join(filter(None, facts))}", "dim")
    return _said(head, shown.outcome, shown.text, shown.detail, markdown=shown.sender != "owner")


def reply(shown: Reply) -> RenderableType:
    head = Text.assemble(name(shown.member), (" → ", "dim"), name(shown.to))
    return _said(head, shown.outcome, shown.text, shown.error, markdown=True)


def _said(head: Text, outcome: str | None, text: str, error: str, *, markdown: bool) -> RenderableType:
    if outcome and outcome != Outcome.DONE:
        head.append(f"  {outcome}", STYLES.get(outcome, ""))
    parts = [Block(words.safe(text), markdown=markdown)] if text else []
    return Group(head, *parts, *([Block(words.safe(error), bar="red")] if error else []))


def ask(shown: Ask, hint: str | None = None) -> RenderableType:
    """By default the hint says how to answer with `cos answer`."""
    task = f" · task {shown.task}" if shown.task else ""
    head = Text.assemble((f"{shown.code} {shown.kind}", "bold yellow"), (f"  {shown.room}{task}", "dim"))
    choices = [
        Text.assemble((f"  cos answer {shown.code} {word}", "bold"), f"  {label}")
        for word, label in words.options(shown)
    ]
    return Group(
        head,
        Block(words.exact(shown.text), bar="yellow"),
        *(choices if hint is None else [Text(hint)] if hint else []),
    )


def table(*rows: Iterable[Text | str], header: Iterable[str] = ()) -> RenderableType:
    grid = Table(box=None, pad_edge=False, show_header=bool(header), header_style="dim")
    for title in header:
        grid.add_column(title, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(words.line(cell)) if isinstance(cell, str) else cell for cell in row))
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def status(room: RoomStatus) -> RenderableType:
    parts: list[RenderableType] = [Text(f"Room {room.room}", "bold")]
    if room.members:
        parts.append(table(*map(_member_row, room.members), header=("MEMBER", "AGENT", "STATE", "", "USED")))
    else:
        parts.append(Text("Nobody is here. `cos invite claude` adds a member."))
    finished = [task for task in room.tasks if task.status not in (TaskStatus.RUNNING, TaskStatus.ATTENTION)]
    tasks = [task for task in room.tasks if task not in finished[:-TASKS_SHOWN]]
    rows = [(str(task.number), Text(task.status, STYLES.get(task.status, "")), task.title) for task in tasks]
    if rows:
        parts += [Text(), table(*rows, header=("TASK", "STATUS", ""))]
    if room.asks:
        codes = ", ".join(each.code for each in room.asks)
        parts += [Text(), Text(f"Waiting for you: {codes}. `cos inbox` shows what is asked.", "yellow")]
    return Group(*parts)


def doing(member: MemberView) -> str:
    facts = [
        f"task {member.task} for {words.duration(time.time() - member.since)}" if member.task else "",
        member.state_reason,
        f"{member.queued} queued" if member.queued else "",
    ]
    return words.line(", ".join(filter(None, facts)))


def _member_row(member: MemberView) -> list[Text | str]:
    roles = ", ".join(filter(None, ["coordinator" if member.coordinator else "", member.role]))
    who = name(member.name) + Text(f" {words.line(roles)}" if roles else "", "not bold dim")
    state = Text(words.state(member), STYLES.get(member.state, ""))
    return [who, member.agent or member.kind, state, doing(member), _used(member.usage)]


def _used(usage: Usage | None) -> str:
    if usage is None:
        return ""
    tokens = (usage.input_tokens or 0) + (usage.output_tokens or 0)
    return f"{tokens:,} tokens" + (f", ${usage.cost_usd:.2f}" if usage.cost_usd else "")
