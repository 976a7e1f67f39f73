"""The list of sessions, laid out for a person."""

import os
import time
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..protocol.sessions import SessionDetail, SessionView
from ..protocol.values import MemberState
from . import words
from .display import STYLES, Block, name, table

NONE = (
    "No session is in sight. `cos setup` brings in your terminals, and `cos invite claude` starts a member."
)


def listing(sessions: Sequence[SessionView]) -> RenderableType:
    if not sessions:
        return Text(NONE)
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for header in ("SESSION", "STATE", "ID", "WHERE", "LAST"):
        grid.add_column(header, overflow="fold", no_wrap=header not in ("SESSION", "WHERE"))
    grid.add_column("", no_wrap=False, overflow="fold")
    for each in sessions:
        title = name(each.title) + Text(
            " Chief" * each.is_chief + " ↳" * bool(each.parent_id), "not bold dim"
        )
        last = words.duration(time.time() - each.last_activity_at)
        grid.add_row(title, _state(each), each.id, Text(_where(each)), last, _latest(each))
    return grid


def detail(shown: SessionDetail) -> RenderableType:
    each = shown.session
    facts = {
        "is": f"{each.id}, {each.agent}, {each.kind}" + (", the Chief" if each.is_chief else ""),
        "in": f"{each.cwd} ({_where(each)})",
        "room": each.room,
        "parent": each.parent_id,
        "children": ", ".join(each.child_ids),
        **{verb: each.action_notes.get(verb, "yes") for verb in each.actions},
    }
    head = Text("  ").join([name(each.title), _state(each), _latest(each, summary=False)])
    parts = [head, table(*((Text(key, "dim"), value) for key, value in facts.items() if value)), Text()]
    if shown.before:
        parts.append(Text(f"`cos sessions {each.id} --before {shown.before}` shows what came before.", "dim"))
    for said in shown.transcript:
        parts.append(Text(time.strftime("%H:%M:%S ", time.localtime(said.at)), "dim") + name(said.role))
        parts += [Block(words.safe(said.text), markdown=said.role == "agent")] if said.text else []
    return Group(*parts)


def _state(session: SessionView) -> Text:
    is_over = session.state is MemberState.WAIT and not (session.live or session.room)
    return (
        Text("ended", "dim") if is_over else Text(words.STATES[session.state], STYLES.get(session.state, ""))
    )


def _where(session: SessionView) -> str:
    pull = f"#{session.pr_number} {session.pr_state or ''}" if session.pr_number else ""
    return words.line(f"{os.path.basename(session.repo or session.cwd)} {session.branch or ''} {pull}")


def _latest(session: SessionView, *, summary: bool = True) -> Text:
    said = words.line(session.needs_action or session.state_reason or (session.summary if summary else ""))
    said = said if len(said) <= 100 else f"{said[:99]}…"
    return Text(said + " (possibly old)" * session.possibly_old, "" if session.needs_action else "dim")
