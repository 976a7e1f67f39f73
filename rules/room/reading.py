"""`room_read`: a bounded view for a model. It never shows a member's instructions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...protocol import limits
from ...protocol.errors import Code, CosdError
from ...protocol.views import Entry, Hits, RoomStatus
from ..fleet.views import describe_claim
from ..names import one_line, title_as_data
from ..plan import wording
from ..stream import Record
from . import timeline
from .quoting import inert, quoted, shortened
from .state import Room

REPLIES_SHOWN = 12
TASKS_SHOWN = 20
EXCERPT_CHARS = 600

_STATES = {"you": "needs the owner", "active": "working", "stale": "idle", "wait": "idle"}


def overview(status: RoomStatus, reader: str, now: float, newest_first: Iterable[Record]) -> str:
    lines = [f"Room {status.room}{', which is paused' if status.paused else ''}."]
    lines += [f"Goal: {status.goal or 'none'}", "", "Members:", *_members(status, reader)]
    lines += [
        f'- {title_as_data(title)}: outside this room; room_help(session="{id_}") asks it'
        for id_, title in status.links.items()
    ]
    open_tasks = [task for task in status.tasks if task.status in ("running", "attention")]
    lines += ["", "Open tasks:" if open_tasks else "No task is open."]
    lines += [f"- {t.number} ({t.status}): {one_line(t.title)!r}" for t in open_tasks[:TASKS_SHOWN]]
    if len(open_tasks) > TASKS_SHOWN:
        lines.append(f"- and {len(open_tasks) - TASKS_SHOWN} more")
    lines += [f"- help thread {t.id} to {t.to}: {t.state or 'waits for the owner'}" for t in status.threads]
    lines += [f"- landing {each.id} of {each.member}'s branch: {each.state}" for each in status.landings]
    lines += ["", "Claims:", *(f"- {describe_claim(c, now)}" for c in status.claims)] if status.claims else []
    lines += ["", wording.summary(status.plan)] if status.plan else []
    replies = _latest(newest_first, {"reply", "report"})
    return inert("\n".join(lines)) + "\n\n" + _listed("Latest replies", replies)


def earlier(newest_first: Iterable[Record]) -> str:
    return _listed("Earlier conversation", _latest(newest_first, timeline.CONVERSATION))


def one(entry: Entry, offset: int) -> str:
    return _shown(entry, limits.PROMPT_REPLY_CHARS, offset)


def hits(found: Hits) -> str:
    lines = [_shown(hit.entry, EXCERPT_CHARS) for hit in found.hits] or [
        "Nothing was found. Try fewer words."
    ]
    if found.more:
        lines.append(f"[cosd] There is more: search again with before={found.hits[-1].entry.id[1:]}.")
    return "\n".join([*lines, *["[cosd] The latest messages are not indexed yet."] * bool(found.pending)])


def step(room: Room, typed: str) -> str:
    if room.plan is None:
        raise CosdError(Code.NOT_FOUND, "This room has had no plan. Leave out `step`.")
    heading, *rest = wording.details(room, room.plan.leaf(typed))
    return "\n".join([inert(heading), *map(quoted, rest)])


def _members(status: RoomStatus, reader: str) -> Iterator[str]:
    for member in status.members:
        facts = [
            "you" if member.id == reader else "",
            "coordinator" if member.coordinator else "",
            member.role,
            f"branch {member.worktree.branch}" if member.worktree else "",
            "at a usage limit" if member.limit else "",
            _STATES[member.state] + (f" on task {member.task}" if member.task else ""),
            f"{member.queued} queued" if member.queued else "",
            f"waits for {', '.join(member.waits_for)}" if member.waits_for else "",
        ]
        yield f"- {member.name}: {'; '.join(filter(None, facts))}"


def _latest(newest_first: Iterable[Record], kinds: Iterable[str]) -> list[Entry]:
    lines = ((record, timeline.line_of(record)) for record in islice(newest_first, timeline.SCAN_LIMIT))
    entries = (timeline.entry_of(record, line) for record, line in lines if line and line.kind in kinds)
    return list(islice(entries, REPLIES_SHOWN))[::-1]


def _listed(heading: str, entries: Sequence[Entry]) -> str:
    if not entries:
        return f"{heading}: none."
    parts = [f"{heading}, oldest first:", *(_shown(entry, EXCERPT_CHARS) for entry in entries)]
    return "\n".join([*parts, f'[cosd] For what came before, use room_read(before="{entries[0].id}").'])


def _shown(entry: Entry, limit: int, offset: int = 0) -> str:
    outcome = f", {entry.outcome}" if entry.outcome else ""
    heading = f"{entry.id}: {entry.kind} from {entry.sender} to {', '.join(entry.to)}{outcome}"
    return f"{inert(heading)}\n{shortened(entry.text or entry.detail, entry.id, limit, offset)}"
