"""The toolbar under the prompt shows who is working on what, and the ask that a key would answer."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style
from rich.cells import cell_len, set_cell_size

from cosd.frontends.display import agent_settings, overview, plain, todos, tool_text
from cosd.protocol.chief import how_to_fill
from cosd.protocol.plans import StepState
from cosd.protocol.values import Ask, MemberState
from cosd.protocol.views import MemberView
from cosd.protocol.work import THINKING, WorkItem
from cosd.rules.asks import in_one_line

from . import interrupting
from .ask_queue import answer_keys
from .feed import Feed

WORKERS_SHOWN = 6
TODO_ROWS = 14

STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "prompt": "bold",
        "quiet": "ansibrightblack",
        "working": "ansigreen",
        "ask": "ansiyellow bold",
        "trouble": "ansired",
    }
)


def lines(feed: Feed, width: int, shows_todos: bool = False, notice: str = "") -> StyleAndTextTuples:
    """`notice` answers a key that was just pressed."""
    members = feed.status.members
    asks = feed.queue.asks
    busy = [m for m in members if m.state in (MemberState.ACTIVE, MemberState.YOU) or m.waits_for]
    rows = [("ask" if notice else "quiet", _rule(notice or interrupting.standing_hint(members), width))]
    for member in busy[:WORKERS_SHOWN]:
        said = plain.line(feed.streamed.get(member.round or "", "").partition("[[")[0])
        row = f"{member.name} {plain.state(member)}: {overview.doing(member)}{_settings(member)}"
        spare = width - cell_len(row) - 4
        style = {MemberState.ACTIVE: "working", MemberState.YOU: "ask"}.get(member.state, "quiet")
        if member.state is MemberState.ACTIVE and (item := feed.running.get(member.name)):
            said = _live_work(item, spare)
        if said and spare > 0 and member.state is MemberState.ACTIVE:
            row += f" │ {said[-spare:]}"
        rows.append((style, row))
        if not shows_todos and todos.is_unfinished(listed := feed.todos.get(member.name, "")):
            rows.append(("quiet", f"  ^T to do: {todos.progress(listed)}"))
    if len(busy) > WORKERS_SHOWN:
        rows.append(("working", f"and {len(busy) - WORKERS_SHOWN} more: /status"))
    if idle := [member for member in members if member not in busy]:
        row = f"idle: {', '.join(member.name + _settings(member) for member in idle)}"
        if cell_len(row) > width:
            row = f"idle: {', '.join(member.name for member in idle)}"
        rows.append(("quiet", row))
    if shows_todos:
        rows += _todo_rows(feed)
    if not members:
        rows.append(("quiet", f"Nobody is here yet. {how_to_fill(feed.status.room, '/{}')}"))
    if plan := feed.status.plan:
        leaves = [step.state for step in plan.steps if step.assignee]
        accepted = f"{leaves.count(StepState.ACCEPTED)} of {len(leaves)} accepted"
        rows.append(("quiet", f"plan {plan.state}: {accepted} · /plan"))
    if pulls := feed.status.pulls:
        listed = " · ".join(f"{pull.id} {pull.status}" for pull in pulls)
        rows.append(("quiet", plain.line(f"/pr: {listed}")))
    if feed.status.paused:
        rows.append(("ask", "The room is paused. /resume lets it go on."))
    if feed.trouble:
        rows.append(("trouble", feed.trouble))
    elif asks:
        rows.append(("ask", _ask_row(asks)))
    fragments: StyleAndTextTuples = []
    for style, row in rows:
        fitted = row if cell_len(row) <= width else set_cell_size(row, width - 1) + "…"
        fragments.append((f"class:{style}", ("\n" if fragments else "") + fitted))
    return fragments


def _rule(label: str, width: int) -> str:
    start = f"── {label} " if label else ""
    return start + "─" * (width - cell_len(start))


def _live_work(item: WorkItem, width: int) -> str:
    """Return the id of a running item, and as much of its last line as fits."""
    label = f"{item.id} {'thinks' if item.kind == THINKING else 'prints'}: "
    line = tool_text.last_line(item)
    return f"{label}{line[-max(width - len(label), 1) :]}" if line else ""


def _todo_rows(feed: Feed) -> list[tuple[str, str]]:
    rows = []
    for member in feed.status.members:
        if listed := feed.todos.get(member.name):
            rows.append(("prompt", f"{member.name} to do:"))
            rows += [("", f"  {plain.line(line)}") for line in listed.split("\n") if line]
    if len(rows) > TODO_ROWS:
        rows[TODO_ROWS - 1 :] = [("quiet", f"and {len(rows) - TODO_ROWS + 1} more: /status --whole")]
    return rows or [("quiet", "No member has a to-do list. ^T hides this line.")]


def _settings(member: MemberView) -> str:
    return f" ({brief})" if (brief := agent_settings.brief(member)) else ""


def _ask_row(asks: tuple[Ask, ...]) -> str:
    first = asks[0]
    keys = f"{answer_keys(first)}  ^O more" if answer_keys(first) else "^O answer"
    count = f" (1 of {len(asks)})" if len(asks) > 1 else ""
    return f"{keys} │ {first.code}{count} {in_one_line(first)}"
