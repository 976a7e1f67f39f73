"""Turns stored events into the timeline that people read. Nothing here needs the room's state."""

from collections.abc import Callable, Iterable
from itertools import islice

from cosd.protocol import limits
from cosd.protocol.events import room as events
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.values import OWNER, MessageKind
from cosd.protocol.views import Entry, Page, Reply
from cosd.rules.room.core.model.feature import TimelineLine
from cosd.rules.room.core.model.features import Features
from cosd.rules.stream import Record

CONVERSATION = frozenset({*MessageKind, "reply", "chat"})
"""`cos log` shows these kinds of entry, unless it is asked for everything."""

SCAN_LIMIT = 5_000
"""One page scans at most this many events, so that a narrow filter cannot hold up the room."""


def entry_of(record: Record, line: TimelineLine) -> Entry:
    to = tuple(who.name for who in line.to)
    return Entry(
        f"m{record.version}",
        line.sender.name,
        to,
        line.kind,
        line.text,
        record.at.wall,
        line.task,
        line.outcome,
        line.detail,
        line.buttons,
        line.waits_for,
        line.changes,
        line.call,
        files=line.files,
    )


def page(features: Features, records: Iterable[Record], op: GetLog, end: int, member: str | None) -> Page:
    """Return one page of the log. `records` come in the order in which `op` reads.

    `end` is the stream's version, and `member` is the id of the only member whose lines are wanted.
    """
    entries: list[Entry] = []
    cursor = min(op.before or end + 1, end + 1) if op.backwards else min(op.after, end)
    size = 0
    for record in islice(records, SCAN_LIMIT):
        if len(entries) >= op.limit or size >= limits.PAGE_BYTES:
            break
        cursor = record.version
        line = features.line_of(record)
        if line is None:
            continue
        if member:
            shown = line.sender.id == member or any(who.id == member for who in line.to)
        else:
            shown = op.everything or line.is_always_shown or line.kind in CONVERSATION
        if shown:
            entries.append(entry_of(record, line))
            size += len(line.text) + len(line.detail)
    if op.backwards:
        return Page(tuple(reversed(entries)), cursor, cursor > 1, end)
    return Page(tuple(entries), cursor, cursor < end, end)


def replies(endings: Iterable[Record], fetch: Callable[[int], Record]) -> tuple[Reply, ...]:
    """Return one reply for each round among these endings, and one for each delivery that had no reply.

    An interim reply is included only if it was for the owner. `fetch` reads the record with a version.
    """
    found: dict[str, Reply] = {}
    for version, _, ending in endings:
        assert isinstance(ending, events.DeliveryEnded | events.DeliveryWaiting)
        said = fetch(int(ending.reply[1:])).event if ending.reply else None
        assert said is None or isinstance(said, events.RoundEnded | events.BackgroundReplied)
        reply_id = ending.reply or f"m{version}"
        member = ending.member.name
        text = said.text if said else ""
        # If a delivery ends because it can go no further, its interim reply becomes its final one.
        went_no_further = isinstance(ending, events.DeliveryEnded) and bool(ending.reason)
        if said and said.waits_for and not went_no_further:
            if not said.reported:
                found[reply_id] = Reply(
                    reply_id, member, OWNER.name, said.outcome, text, said.error, (), said.waits_for
                )
        elif isinstance(ending, events.DeliveryEnded):
            to = ending.sender.name if ending.reported else OWNER.name
            buttons = said.buttons if isinstance(said, events.RoundEnded) else ()
            found[reply_id] = Reply(reply_id, member, to, ending.outcome, text, ending.reason, buttons)
    return tuple(found.values())
