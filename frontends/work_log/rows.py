"""This module merges the entries of a timeline and the items of work into rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cosd.protocol import work
from cosd.protocol.views import Entry
from cosd.protocol.work import WorkItem


@dataclass
class LogRow:
    """A row is an entry with the items of its tool call, or one item that belongs to no call."""

    entry: Entry | None
    items: list[WorkItem] = field(default_factory=list)
    is_late: bool = False
    """An earlier row has shown the entry, and these items have arrived since."""
    is_superseded: bool = False
    """This is the start of a call, and a later row shows the call again, as when it has failed."""
    was_completed: bool = False
    """An earlier row has shown this call's output as completed, and the call has since failed."""

    @property
    def member(self) -> str:
        return self.entry.sender if self.entry else self.items[0].member

    @property
    def at(self) -> float:
        return self.entry.at if self.entry and not self.is_late else self.items[0].at

    @property
    def is_work(self) -> bool:
        return self.entry is None or self.entry.kind == "tool"

    @property
    def has_failed(self) -> bool:
        outcome = self.entry.outcome if self.entry and not self.is_late else None
        return self.is_work and work.FAILED in (outcome, *(item.status for item in self.items))


def number_of(entry_id: str) -> int:
    return int(entry_id[1:])


def rows_of(entries: Iterable[Entry], items: Iterable[WorkItem]) -> list[LogRow]:
    """Merge entries and items in the timeline's order, and give each call its items."""
    rows: list[LogRow] = []
    calls: dict[tuple[str, str], LogRow] = {}
    asked_at: dict[str, int] = {}
    merged: list[Entry | WorkItem] = [*entries, *items]
    for each in sorted(merged, key=position):
        if isinstance(each, WorkItem):
            row = calls.get((each.member, each.call))
            # A change must not be shown above the approval that allowed it.
            was_asked = row and row.entry and asked_at.get(each.member, 0) > number_of(row.entry.id)
            if row and not (was_asked and each.kind == work.DIFF):
                row.items.append(each)
            else:
                rows.append(LogRow(None, [each]))
            continue
        rows.append(LogRow(each))
        if each.kind == "ask":
            asked_at[each.sender] = number_of(each.id)
        elif each.kind == "tool" and each.call:
            start = calls.get((each.sender, each.call))
            if start and each.outcome == work.FAILED and is_open(start):
                start.is_superseded = True
                rows[-1].items, start.items = start.items, []
            calls[each.sender, each.call] = rows[-1]
    return rows


def position(each: Entry | WorkItem) -> tuple[int, int]:
    return each.position if isinstance(each, WorkItem) else (number_of(each.id), 0)


def is_open(row: LogRow) -> bool:
    """Return whether a call is not known to have ended. Some agents use a call's id again."""
    assert row.entry
    ends = (row.entry.outcome, *(item.status for item in row.items if item.kind == work.OUTPUT))
    return not set(work.ENDINGS).intersection(ends)
