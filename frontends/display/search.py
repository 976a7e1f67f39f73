"""This module lays out the hits of `cos search` and the summary of `cos digest`."""

import re
import time
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.views import Digest, Hits, TaskView
from cosd.rules import searching
from cosd.rules.asks import in_one_line
from cosd.rules.names import one_line

from . import fleet, overview, plain, pulls
from .widgets import STATE_STYLES, name_label, table


def hits(found: Hits, query: str, *, rooms: bool) -> RenderableType:
    """Lay out the hits, with the query's words highlighted. `rooms` says that all rooms were searched."""
    lines = [] if found.hits else [Text("Nothing was found.")]
    for hit in found.hits:
        entry = hit.entry
        text = Text(f"  │ {plain.line(entry.text + ' ' + entry.detail)}")
        room = hit.room if rooms else ""
        facts = [room, entry.id, f"task {entry.task}" if entry.task else "", _when(entry.at)]
        text.highlight_regex(re.compile(searching.pattern(query), re.IGNORECASE), "bold yellow")
        head = Text.assemble(
            name_label(entry.sender), (" → ", "dim"), Text(", ").join(map(name_label, entry.to))
        )
        lines += [head.append(f"  {plain.line(' · '.join(filter(None, facts)))}", "dim"), text]
    if found.more:
        then = "--limit" if rooms else f"--before {found.hits[-1].entry.id[1:]}"
        lines.append(Text(f"There is more: {then} shows it.", "dim"))
    return Group(*lines)


def digests(shown: Sequence[Digest]) -> RenderableType:
    parts = [part for digest in shown for part in (Text(), *_digest(digest))]
    return Group(*parts[1:]) if parts else Text("There are no rooms yet.")


def _digest(shown: Digest) -> Iterator[RenderableType]:
    status = shown.status
    yield Text.assemble((f"Room {shown.room}", "bold"), (f"  since {_when(shown.since)}", "dim"))
    tasks = [_task_row(task, shown.replies.get(task.number, "")) for task in shown.tasks]
    events = [(_when(entry.at), name_label(entry.sender), entry.text) for entry in shown.events]
    waits = [
        (Text(ask.code, "bold yellow"), one_line(plain.line(in_one_line(ask)), 160)) for ask in status.asks
    ]
    waits += [
        (name_label(m.name), f"{plain.state(m)}: {overview.doing(m)}")
        for m in status.members
        if m.task or m.queued or m.waits_for or m.limit
    ]
    if status.paused:
        waits.append((Text("paused", "yellow"), "`cos resume` lets the room go on"))
    costs = [fleet.members(shown.members, shown.total)] if shown.members else []
    costs += map(fleet.cap, status.caps)
    sections = {
        "What happened": [table(*rows) for rows in (tasks, events) if rows],
        **({"Pull requests": [pulls.pulls(status.pulls)]} if status.pulls else {}),
        "What it cost": costs,
        "What waits": [table(*waits)] if waits else [],
    }
    for title, parts in sections.items():
        yield from (Text(), Text(title, "bold"), *(parts or [Text("Nothing.", "dim")]))


def _task_row(task: TaskView, reply: str) -> tuple[str, Text, Text]:
    about = Text.assemble(plain.line(task.title))
    if reply := plain.line(reply):
        about.append(f"\n{reply}", "dim")
    return str(task.number), Text(task.status, STATE_STYLES.get(task.status, "")), about


def _when(at: float) -> str:
    return time.strftime("%b %d %H:%M", time.localtime(at))
