"""This module lays out a room's status: its members, tasks, help threads and plan."""

import heapq
import sys
import time
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.chief import how_to_fill
from cosd.protocol.plans import PlanState, PlanView, StepState, StepView
from cosd.protocol.threads import ThreadView
from cosd.protocol.values import MemberState, Usage
from cosd.protocol.views import MemberView, RoomStatus, TaskStatus, TaskView
from cosd.rules.amounts import dollars
from cosd.rules.durations import Style, format_duration

from . import agent_settings, fleet, plain, pulls
from .screenful import left_out
from .widgets import STATE_STYLES, name_label, table

T = TypeVar("T")

FINISHED_TASKS_SHOWN = 5
"""Only this many of the latest finished tasks are shown."""

_WHOLE_STATUS = "cos status --whole"

_MARKS = {
    StepState.PENDING: ("○", "dim"),
    StepState.RUNNING: ("●", "green"),
    StepState.SUBMITTED: ("◐", "yellow"),
    StepState.ACCEPTED: ("✓", ""),
    StepState.FAILED: ("✗", "red"),
    StepState.CANCELLED: ("-", "dim"),
}

_TableRow = Sequence[Text | str]


def rooms(shown: Sequence[RoomStatus], rows: int = sys.maxsize) -> RenderableType:
    """Lay out the status of several rooms, with at most `rows` rooms and as many rows in each list."""
    parts: list[RenderableType] = []
    for room in _most_urgent(shown, rows, _room_rank):
        parts += [Text(), status(room, rows)]
    return Group(*parts[1:], *left_out(len(shown) - rows, "room", "cos status --all --whole"))


def status(room: RoomStatus, rows: int = sys.maxsize) -> RenderableType:
    """Lay out a room's status. A list of more than `rows` rows is cut, and says so."""
    head = Text(f"Room {room.room}", "bold")
    if room.closed or room.paused:
        head.append("  closed" if room.closed else "  paused: `cos resume` lets it go on", "yellow")
    parts: list[RenderableType] = [head]
    if room.goal:
        parts.append(Text(f"Goal: {plain.line(room.goal)}"))
    if room.members:
        members = _most_urgent(room.members, rows, _member_rank)
        parts.append(table(*map(_member_row, members), header=("MEMBER", "AGENT", "STATE", "", "USED")))
        parts += left_out(len(room.members) - rows, "member", _WHOLE_STATUS)
        if reporting := [member for member in members if member.in_force or member.context]:
            header = ("MEMBER", "MODEL", "MODE", "CONTEXT", "")
            parts += [Text(), table(*map(_settings_row, reporting), header=header)]
    else:
        parts.append(Text(f"Nobody is here. {how_to_fill(room.room)}"))
    if room.links:
        linked = ", ".join(f"{title} ({session})" for session, title in list(room.links.items())[:rows])
        parts.append(Text(f"Linked: {plain.line(linked)}", "dim"))
        parts += left_out(len(room.links) - rows, "link", _WHOLE_STATUS)
    if room.tasks:
        earlier = {task.number for task in [*filter(_has_finished, room.tasks)][:-FINISHED_TASKS_SHOWN]}
        recent = [task for task in room.tasks if task.number not in earlier]
        worked_on = {member.task for member in room.members}
        unlisted = max(room.task_count - len(recent), 0)
        command = "cos tasks --whole" if unlisted else _WHOLE_STATUS
        parts += [Text(), tasks(recent, rows, command, worked_on, unlisted)]
    parts += _section(room.threads, rows, "help thread", threads)
    parts += _section(room.landings, rows, "landing", fleet.landings)
    parts += _section(room.pulls, rows, "pull request", pulls.pulls)
    parts += _section(room.claims, rows, "claim", fleet.claims)
    parts += _section(room.caps, rows, "cap", lambda caps: Group(*map(fleet.cap, caps)))
    if room.plan:
        parts += [Text(), plan(room.plan, rows)]
    if room.asks:
        codes = ", ".join(each.code for each in room.asks[:rows])
        if len(room.asks) > rows:
            codes += f" and {len(room.asks) - rows:,} more"
        parts += [Text(), Text(f"Waiting for you: {codes}. `cos inbox` shows what is asked.", "yellow")]
    return Group(*parts)


def tasks(
    listed: Sequence[TaskView],
    rows: int = sys.maxsize,
    command: str = "",
    worked_on: Container[int | None] = (),
    unlisted: int = 0,
) -> RenderableType:
    """Lay out at most `rows` tasks. `command` shows the others, and `worked_on` have a running round.

    The room has `unlisted` further tasks, which `command` also shows.
    """

    def rank(task: TaskView) -> tuple[int, int]:
        if _has_finished(task):
            return 3, -task.number
        if task.status is TaskStatus.ATTENTION:
            return 0, task.number
        return 1 if task.number in worked_on else 2, task.number

    cells = [
        (str(task.number), Text(task.status, STATE_STYLES.get(task.status, "")), task.title)
        for task in _most_urgent(listed, rows, rank)
    ]
    rest = left_out(len(listed) - len(cells) + unlisted, "task", command)
    return Group(table(*cells, header=("TASK", "STATUS", "")), *rest)


def _has_finished(task: TaskView) -> bool:
    return task.status not in (TaskStatus.RUNNING, TaskStatus.ATTENTION)


def _room_rank(room: RoomStatus) -> tuple[bool, ...]:
    return not room.asks, all(map(_has_finished, room.tasks))


def _member_rank(member: MemberView) -> tuple[bool, ...]:
    return member.state is not MemberState.YOU, not member.coordinator, member.state is not MemberState.ACTIVE


def _most_urgent(items: Sequence[T], count: int, rank: Callable[[T], tuple[int, ...]]) -> list[T]:
    """Return the `count` items of the lowest rank, in their original order."""
    kept = heapq.nsmallest(count, range(len(items)), key=lambda index: rank(items[index]))
    return [items[index] for index in sorted(kept)]


def _section(
    items: Sequence[T], rows: int, noun: str, layout: Callable[[Sequence[T]], RenderableType]
) -> list[RenderableType]:
    if not items:
        return []
    return [Text(), layout(items[:rows]), *left_out(len(items) - rows, noun, _WHOLE_STATUS)]


def threads(shown: Iterable[ThreadView]) -> RenderableType:
    rows: list[_TableRow] = []
    for thread in shown:
        helper = f"/{thread.helper}" if thread.helper else ""
        state: Text | str = thread.state or "waits for you"
        if thread.overdue:
            state = Text(f"{thread.state}, overdue", "yellow")
        rows.append((thread.id, f"{thread.room}/{thread.asker} → {thread.to}{helper}", state, thread.title))
    return table(*rows, header=("HELP", "", "STATE", ""))


def plan(shown: PlanView, most_rows: int = sys.maxsize) -> RenderableType:
    leaves = [step for step in shown.steps if step.assignee]
    budget = shown.budget
    accepted = sum(step.state is StepState.ACCEPTED for step in leaves)
    style = "yellow" if shown.state in (PlanState.DRAFT, PlanState.PAUSED) else "not bold"
    head = Text.assemble((f"Plan: {plain.line(shown.title)}", "bold"), (f"  {shown.state}", style))
    facts = (
        f"{accepted} of {len(leaves)} accepted · {shown.attempts_used} of {budget.attempts} attempts · "
        f"{shown.minutes_used:.0f} of {budget.active_minutes} min · "
        f"task {shown.task} · revision {shown.revision}"
    )
    why = [Text(plain.line(shown.reason[:300]))] if shown.reason else []
    rows: list[_TableRow] = []
    for stage in dict.fromkeys(step.stage for step in shown.steps):
        if stage:
            rows.append([Text(plain.line(stage), "bold")])
        rows += _step_rows([step for step in shown.steps if step.stage == stage], None, "")
    return Group(
        head,
        Text(facts, "dim"),
        *why,
        table(*rows[:most_rows]),
        *left_out(len(rows) - most_rows, "line", _WHOLE_STATUS),
    )


def _step_rows(steps: list[StepView], parent: str | None, indent: str) -> Iterator[_TableRow]:
    """Yield the rows of the tree of steps below `parent`."""
    here = [step for step in steps if step.parent == parent]
    for step in here:
        mark, style = _MARKS[step.state]
        last = step is here[-1]
        label = Text.assemble(
            (f"{indent}{'└─' if last else '├─'} ", "dim"), (f"{mark} {plain.line(step.id)}", style)
        )
        facts = [
            step.state,
            f"attempt {len(step.attempts)}" if len(step.attempts) > 1 else "",
            f"reviewer {step.reviewer}" if step.reviewer else "",
            f"waits for {step.waits_for}" if step.waits_for else "",
        ]
        yield (
            label,
            name_label(step.assignee or ""),
            ", ".join(filter(None, facts)),
            Text(plain.line(step.title), "dim"),
        )
        yield from _step_rows(steps, step.id, indent + ("   " if last else "│  "))


def doing(member: MemberView) -> str:
    """Return one line that says what a member is working on or waiting for."""
    reason = member.state_reason.removeprefix("limited: ").removeprefix("unreachable").removeprefix(", ")
    waiting = dict.fromkeys(str(work.task) for work in member.work if work.state == "waiting")
    facts = []
    if member.task:
        facts.append(f"task {member.task} for {format_duration(time.time() - member.since, Style.COMPACT)}")
    elif waiting:
        facts.append(f"task {', '.join(waiting)}")
    facts.append(reason.removeprefix("retrying: "))
    if member.waits_for and member.state is not MemberState.WAIT:
        facts.append(f"waits for {', '.join(member.waits_for)}")
    if member.queued:
        facts.append(f"{member.queued} queued")
    if member.held_reports:
        facts.append(f"{plain.count(member.held_reports, 'report')} held")
    return plain.line(", ".join(filter(None, facts)))


def _member_row(member: MemberView) -> list[Text | str]:
    roles = ", ".join(filter(None, ["coordinator" if member.coordinator else "", member.role]))
    who = name_label(member.name) + Text(f" {plain.line(roles)}" if roles else "", "not bold dim")
    state = Text(plain.state(member), STATE_STYLES.get(member.state, ""))
    agent = member.agent or member.kind
    if member.session:
        agent += ", terminal"
    if member.on:
        agent += f" on {member.on}"
    return [who, agent, state, doing(member), _usage_cell(member.usage)]


def _settings_row(member: MemberView) -> list[Text | str]:
    return [
        name_label(member.name),
        agent_settings.model(member),
        agent_settings.mode(member),
        agent_settings.context(member.context),
        agent_settings.notes(member),
    ]


def _usage_cell(usage: Usage | None) -> str:
    if usage is None:
        return ""
    figures = []
    if tokens := (usage.input_tokens or 0) + (usage.output_tokens or 0):
        figures.append(f"{'at least ' if usage.lower_bound else ''}{tokens:,} tokens")
    if usage.cost_usd:
        figures.append(dollars(usage.cost_usd))
    return ", ".join(figures)
