"""Renders what a model gets from `room_read` and related tools.

Each text has a bounded length, and none shows a member's instructions.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cosd.protocol import limits
from cosd.protocol.fleet import ClaimView
from cosd.protocol.orders import OwnerWords
from cosd.protocol.plans import PlanView, StepState
from cosd.protocol.values import OWNER
from cosd.protocol.views import Entry, Hits, MemberView, RoomStatus
from cosd.rules.durations import Style, format_duration
from cosd.rules.names import one_line, title_as_data
from cosd.rules.quoting import abridged, inert, quote_mark, quoted, shortened
from cosd.rules.room.core.model.features import Features
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from . import prompt, timeline

REPLIES_SHOWN = 12
TASKS_SHOWN = 20
EXCERPT_CHARS = 600

_STATES = {"you": "needs the owner", "active": "working", "stale": "idle", "wait": "idle"}


def render_overview(
    features: Features,
    status: RoomStatus,
    reader: str,
    words: Sequence[OwnerWords],
    now: float,
    newest_first: Iterable[Record],
) -> str:
    """Describe the room to the member whose id is `reader`: who does what, and the latest replies."""
    lines = [f"Room {status.room}{', which is paused' if status.paused else ''}."]
    lines += [f"Goal: {status.goal or 'none'}", "", "Members:", *_member_lines(status, reader, now)]
    lines += [
        f'- {title_as_data(title)}: outside this room; room_help(session="{id_}") asks it'
        for id_, title in status.links.items()
    ]
    open_tasks = [task for task in status.tasks if task.status in ("running", "attention")]
    lines += ["", "Open tasks:" if open_tasks else "No task is open."]
    for task in open_tasks[:TASKS_SHOWN]:
        asked = f", asked in {task.request}" if task.request else ""
        lines.append(f"- {task.number} ({task.status}{asked}): {one_line(task.title)!r}")
    if len(open_tasks) > TASKS_SHOWN:
        lines.append(f"- and {len(open_tasks) - TASKS_SHOWN} more")
    lines += [f"- help thread {t.id} to {t.to}: {t.state or 'waits for the owner'}" for t in status.threads]
    lines += [f"- landing {each.id} of {each.member}'s branch: {each.state}" for each in status.landings]
    if status.claims:
        lines += ["", "Claims:", *(f"- {describe_claim(claim, now)}" for claim in status.claims)]
    if status.plan:
        lines += ["", describe_plan(status.plan)]
    replies = _latest_entries(features, newest_first, {"reply", "report"})
    parts = [
        inert("\n".join(lines)),
        *map(prompt.render_words, words),
        _render_entries("Latest replies", replies),
    ]
    return "\n\n".join(parts)


def words_for(room: Room, reader: str) -> list[OwnerWords]:
    """Return what the owner has said in the task that the reader is working on."""
    member = room.members.get(reader)
    if member is None or member.round is None:
        return []
    task = room.task(member.round.task)
    return list(task.words) if task else []


def render_earlier(features: Features, newest_first: Iterable[Record]) -> str:
    return _render_entries(
        "Earlier conversation", _latest_entries(features, newest_first, timeline.CONVERSATION)
    )


def render_message(entry: Entry, offset: int) -> str:
    """Render one message from `offset` on. If more follows, a last line says how to read the rest."""
    text = entry.text or entry.detail
    end = offset + limits.PROMPT_REPLY_CHARS
    part = text[offset:end]
    lines = [_heading(entry), quote_mark(text, offset) + part if _is_the_owners(entry) else quoted(part)]
    if len(text) > end:
        lines.append(
            f"[cosd] Shortened: {len(text) - end:,} more characters. "
            f'Read on with room_read(message="{entry.id}", offset={end}).'
        )
    if entry.changes:
        lines.append(prompt.render_changes(entry.sender, entry.changes))
    return "\n".join(lines)


def render_hits(found: Hits) -> str:
    lines = [_excerpt(hit.entry) for hit in found.hits] or ["Nothing was found. Try fewer words."]
    if found.more:
        lines.append(f'[cosd] There is more: search again with before="{found.hits[-1].entry.id}".')
    if found.pending:
        lines.append("[cosd] The latest messages are not indexed yet.")
    return "\n".join(lines)


def _member_lines(status: RoomStatus, reader: str, now: float) -> Iterator[str]:
    for member in status.members:
        facts = [
            "you" if member.id == reader else "",
            "coordinator" if member.coordinator else "",
            member.role,
            f"branch {member.worktree.branch}" if member.worktree else "",
            "at a usage limit" if member.limit else "",
            _state(member) + (f" on task {member.task}" if member.task else ""),
            member.state_reason if member.state_reason.startswith(("retry", "cannot run")) else "",
            f"{member.queued} queued" if member.queued else "",
            f"waits for {', '.join(member.waits_for)}" if member.waits_for else "",
        ]
        yield f"- {member.name}: {'; '.join(filter(None, facts))}"
        for work in member.work:
            waits_for = f", waits for {', '.join(work.waits_for)}" if work.waits_for else ""
            yield (
                f"  - {work.message} from {work.sender}, task {work.task}: {work.state} for "
                f"{format_duration(now - work.since, Style.SECONDS_OR_MINUTES)}{waits_for}: {work.title!r}"
            )


def _state(member: MemberView) -> str:
    return "waiting" if member.state == "wait" and member.waits_for else _STATES[member.state]


def _latest_entries(features: Features, newest_first: Iterable[Record], kinds: Iterable[str]) -> list[Entry]:
    """Return the latest entries of these kinds, oldest first."""
    lines = ((record, features.line_of(record)) for record in islice(newest_first, timeline.SCAN_LIMIT))
    entries = (timeline.entry_of(record, line) for record, line in lines if line and line.kind in kinds)
    return list(islice(entries, REPLIES_SHOWN))[::-1]


def _render_entries(heading: str, entries: Sequence[Entry]) -> str:
    if not entries:
        return f"{heading}: none."
    parts = [f"{heading}, oldest first:", *(_excerpt(entry) for entry in entries)]
    return "\n".join([*parts, f'[cosd] For what came before, use room_read(before="{entries[0].id}").'])


def _excerpt(entry: Entry) -> str:
    """Render a shortened entry. The owner's words stand unquoted, as they do in a prompt."""
    if _is_the_owners(entry):
        return f"{_heading(entry)}\n{abridged(entry.text, EXCERPT_CHARS, entry.id)}"
    return f"{_heading(entry)}\n{shortened(entry.text or entry.detail, entry.id, EXCERPT_CHARS)}"


def _heading(entry: Entry) -> str:
    to = f" to {', '.join(entry.to)}" if entry.to else ""
    state = f"interim, waiting for {', '.join(entry.waits_for)}" if entry.waits_for else entry.outcome
    heading = inert(f"{entry.id}: {entry.kind} from {entry.sender}{to}{f', {state}' if state else ''}")
    if not _is_the_owners(entry):
        return heading
    if entry.detail:
        return f"{heading}. The question:\n{quoted(entry.detail)}\nThe owner's own answer:"
    return f"{heading}. The owner's own words:"


def _is_the_owners(entry: Entry) -> bool:
    """Compare the names, which is safe because no member can have the owner's name."""
    return entry.sender == OWNER.name


def describe_claim(held: ClaimView, now: float) -> str:
    if held.expires_at is None:
        return f"{held.holder} waits for {held.what} ({held.id})"
    left = format_duration(held.expires_at - now)
    return f"{held.holder} holds {held.what} ({held.id}) for another {left}: {held.reason!r}"


def describe_plan(plan: PlanView) -> str:
    """Describe the plan to a model, in `room_read` and in the results of the plan's tools."""
    why = " ".join(plan.reason[:300].split())
    lines = [f"Plan {plan.title!r}: {plan.state}, revision {plan.revision}. {why}".rstrip()]
    unsettled = [step for step in plan.steps if step.assignee and step.state is not StepState.ACCEPTED]
    for step in unsettled:
        waits_for = f"; waits for {step.waits_for}" if step.waits_for else ""
        lines.append(f"- {step.id} ({step.assignee}): {step.state}{waits_for}")
    if accepted := [step.id for step in plan.steps if step.assignee and step not in unsettled]:
        lines.append(f"Accepted: {', '.join(accepted)}.")
    return "\n".join(lines)
