"""The toolbar under the prompt shows who is working on what, and the ask that a key would answer."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style
from rich.cells import cell_len, set_cell_size

from cosd.frontends.display import overview, plain
from cosd.protocol.chief import how_to_fill
from cosd.protocol.plans import StepState
from cosd.protocol.values import Ask, MemberState
from cosd.rules.names import exact

from .feed import Feed

WORKERS_SHOWN = 6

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


def lines(feed: Feed, width: int) -> StyleAndTextTuples:
    members = feed.status.members
    asks = feed.asks
    busy = [m for m in members if m.state in (MemberState.ACTIVE, MemberState.YOU) or m.waits_for]
    rows = [("quiet", "─" * width)]
    for member in busy[:WORKERS_SHOWN]:
        said = plain.line(feed.streamed.get(member.round or "", "").partition("[[")[0])
        row = f"{member.name} {plain.state(member)}: {overview.doing(member)}"
        spare = width - cell_len(row) - 4
        style = {MemberState.ACTIVE: "working", MemberState.YOU: "ask"}.get(member.state, "quiet")
        if said and spare > 0 and member.state is MemberState.ACTIVE:
            row += f" │ {said[-spare:]}"
        rows.append((style, row))
    if len(busy) > WORKERS_SHOWN:
        rows.append(("working", f"and {len(busy) - WORKERS_SHOWN} more: /status"))
    if idle := [member.name for member in members if member not in busy]:
        rows.append(("quiet", f"idle: {', '.join(idle)}"))
    if not members:
        rows.append(("quiet", f"Nobody is here yet. {how_to_fill(feed.status.room, '/{}')}"))
    if plan := feed.status.plan:
        leaves = [step.state for step in plan.steps if step.assignee]
        accepted = f"{leaves.count(StepState.ACCEPTED)} of {len(leaves)} accepted"
        rows.append(("quiet", f"plan {plan.state}: {accepted} · /plan"))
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


def is_two_way(ask: Ask) -> bool:
    """Return whether Ctrl-Y and Ctrl-N can answer this ask."""
    return bool(_answer_keys(ask))


def _answer_keys(ask: Ask) -> str:
    """Return the hint for Ctrl-Y and Ctrl-N. For a failure, the daemon takes them as retry and dismiss."""
    if ask.topic and "retry" in ask.options:
        return "^Y retry  ^N dismiss"
    return "^Y yes  ^N no" if "yes" in ask.options and "no" in ask.options else ""


def _ask_row(asks: tuple[Ask, ...]) -> str:
    first = asks[0]
    keys = f"{_answer_keys(first)}  ^O more" if is_two_way(first) else "^O answer"
    count = f" (1 of {len(asks)})" if len(asks) > 1 else ""
    headline = exact(first.text[:300].partition("\n")[0]).expandtabs()
    return f"{keys} │ {first.code}{count} {headline}"
