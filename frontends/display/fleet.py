"""This module lays out a worktree's changes, landings, claims, caps and spending."""

import time
from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.fleet import (
    CapView,
    Changes,
    ClaimView,
    LandingState,
    LandingView,
    Spending,
    Tally,
    TaskUsage,
    WorktreeView,
    WorktreeWork,
)
from cosd.rules.amounts import amounts, dollars, in_words
from cosd.rules.durations import Style, format_duration

from . import plain
from .widgets import name_label, table

TALLY_HEADER = ("ROUNDS", "TIME", "TOKENS", "COST")

_LANDING_STYLES = {
    LandingState.RUNNING: "green",
    LandingState.ASKED: "yellow",
    LandingState.BLOCKED: "yellow",
    LandingState.RETURNED: "red",
}


def changes(shown: Changes) -> RenderableType:
    commits = plain.count(len(shown.commits), "commit")
    files = plain.count(len(shown.uncommitted), "file")
    facts = f"{commits}, {files} uncommitted"
    rows = [
        (each.label, "binary")
        if each.added is None
        else (each.label, Text.assemble((f"+{each.added}", "green"), (f" -{each.removed}", "red")))
        for each in shown.files
    ]
    branches = f"{shown.branch} → {shown.base}" if shown.base else shown.branch
    return Group(
        Text.assemble((plain.line(branches), "bold"), (f"  {facts}", "dim")),
        *(Text(plain.line(remark), "yellow") for remark in (shown.shared, shown.note) if remark),
        *(Text(plain.line(commit), "dim") for commit in shown.commits),
        table(*rows) if rows else Text("No changes."),
    )


def worktrees(shown: Iterable[WorktreeView]) -> RenderableType:
    rows = [
        (
            f"{each.name} (removed)" if each.removed else each.name,
            each.work.checked_out if each.work else each.worktree.branch,
            each.worktree.base,
            _work(each.work) if each.work else "",
            str(each.worktree.port),
            each.worktree.path,
        )
        for each in shown
    ]
    return table(*rows, header=("MEMBER", "BRANCH", "BASE", "WORK", "PORT", "FOLDER"))


def _work(work: WorktreeWork) -> Text:
    lines = []
    for each in work.branches:
        facts = [plain.count(each.commits, "commit")] if each.commits else []
        if each.uncommitted:
            facts.append(f"{each.uncommitted} uncommitted")
        if facts and each.behind:
            facts.append(f"{each.behind} behind")
        if facts:
            label = "" if each.branch == work.checked_out else f"{each.branch}: "
            lines.append(Text(plain.line(label + ", ".join(facts))))
    if work.problem:
        lines.append(Text(plain.line(work.problem), "yellow"))
    return Text("\n").join(lines) if lines else Text("none", "dim")


def landings(shown: Iterable[LandingView]) -> RenderableType:
    rows = [
        (
            each.id,
            name_label(each.member),
            Text(each.state, _LANDING_STYLES.get(each.state, "")),
            plain.line(each.text)[:100],
        )
        for each in shown
    ]
    return table(*rows, header=("LANDING", "OF", "STATE", ""))


def claims(shown: Iterable[ClaimView]) -> RenderableType:
    def status(claim: ClaimView) -> Text:
        if claim.expires_at is None:
            return Text(f"waits for {', '.join(claim.waits_for)}", "yellow")
        return Text(f"{format_duration(claim.expires_at - time.time(), Style.COMPACT)} left")

    rows = [(each.id, name_label(each.holder), each.what, status(each), each.reason) for each in shown]
    return table(*rows, header=("CLAIM", "OF", "ON", "", "WHY"))


def cap(shown: CapView) -> Text:
    what = f"task {shown.task}" if shown.task else "the room"
    at_least = " at least" if shown.used.usage.lower_bound and shown.used.tokens else ""
    said = f"Cap on {what}: {in_words(shown.cap)}. Used{at_least}: {in_words(amounts(shown.used))}."
    if shown.reached:
        said += " Reached."
    for measure, members in shown.unmeasured.items():
        if members:
            said += (
                f" It cannot measure the {'cost' if measure == 'usd' else measure} of {', '.join(members)}."
            )
    return Text(plain.line(said), "yellow" if shown.reached else "")


def tasks(shown: Iterable[TaskUsage]) -> RenderableType:
    rows = [(f"{task.number} {task.title[:50]}", *tally_cells(task.used)) for task in shown]
    return table(*rows, header=("TASK", *TALLY_HEADER))


def usage(shown: Spending, *, rounds: bool) -> RenderableType:
    """Lay out the spending by member, and then by the latest tasks or, with `rounds`, the latest rounds."""
    parts = [members(shown.members, shown.total)]
    if rounds:
        latest = [
            (
                time.strftime("%H:%M", time.localtime(each.at)),
                name_label(each.member),
                str(each.task),
                *tally_cells(each.used)[1:],
            )
            for each in shown.rounds
        ]
        parts += [Text(), table(*latest, header=("ENDED", "MEMBER", "TASK", *TALLY_HEADER[1:]))]
    elif shown.tasks:
        parts += [Text(), tasks(shown.tasks[-10:])]
    if shown.caps:
        parts += [Text(), *map(cap, shown.caps)]
    return Group(*parts)


def members(used: dict[str, Tally], total: Tally) -> RenderableType:
    rows = [(name_label(member), *tally_cells(tally)) for member, tally in used.items()]
    return table(*rows, ("all", *tally_cells(total)), header=("MEMBER", *TALLY_HEADER))


def tally_cells(used: Tally) -> tuple[str, str, str, str]:
    """Return the cells that go under `TALLY_HEADER`."""

    def known(figure: str, measured_rounds: int, lower_bound: bool = False) -> str:
        if not used.rounds:
            return "-"
        if not measured_rounds:
            return "unknown"
        if measured_rounds < used.rounds or lower_bound:
            return f"at least {figure}"
        return figure

    return (
        f"{used.rounds:,}",
        format_duration(used.seconds, Style.COMPACT),
        known(f"{used.tokens or 0:,}", used.rounds_with_tokens, used.usage.lower_bound),
        known(dollars(used.usage.cost_usd or 0), used.rounds_with_cost),
    )
