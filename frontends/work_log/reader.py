"""This module reads the rows of a room's log, and follows them as they come."""

import time
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cosd.protocol import work
from cosd.protocol.client import Client, Topic
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.work import ListWork
from cosd.protocol.views import Entry, Page
from cosd.protocol.work import WorkItem, WorkPage

from .items import NO_WORK, list_work
from .rows import LogRow, is_open, number_of, position, rows_of

TAIL_ENTRIES = 40
"""The end of the log is fetched in pages of this size, which fills most screens."""
RESULT_SECONDS = 0.7
"""A new call waits this long for its result, so that a quick call takes one line and not two."""
RECENT_ITEMS = 200
REMEMBERED = 5000

_LEAST_PATIENCE = 0.01


class LogReader:
    """Read the past with `oldest_first` or `newest_first`, and then call `news` after each push."""

    def __init__(
        self,
        client: Client,
        member: str | None = None,
        *,
        everything: bool = False,
        follow: bool = False,
        after: int = 0,
    ) -> None:
        self._client = client
        self._member = member
        self._everything = everything
        self.has_work = bool(member or everything)
        """The plain conversation has no tool calls, and so no work."""
        self._cursor = after
        self._held: dict[str, tuple[Entry, float]] = {}
        """`news` has read these entries at these times, and has not returned them yet."""
        self._unplaced: dict[str, WorkItem] = {}
        self._calls: dict[tuple[str, str], Entry] = {}
        self._shown_completed: deque[str] = deque(maxlen=RECENT_ITEMS)
        recent = self._list(ListWork(limit=RECENT_ITEMS, latest=True)) if follow else NO_WORK
        self._work_cursor = recent.cursor
        self._statuses = {item.id: item.status for item in recent.items}
        """An item changes in other ways too, but only a new status is news."""
        self._oldest_item = min(map(number_of, self._statuses)) if recent.more else 0
        self.running = {item.id: item for item in recent.items if item.status == work.RUNNING}
        """`news` replaces this whole, so another thread may read it."""

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ("room", "work") if self.has_work else ("room",)

    @property
    def patience(self) -> float | None:
        """Call `news` again after this many seconds, even if no push has come."""
        if not self._held:
            return None
        _, read_at = next(iter(self._held.values()))
        return max(read_at + RESULT_SECONDS - time.monotonic(), _LEAST_PATIENCE)

    @property
    def is_overdue(self) -> bool:
        return self.patience == _LEAST_PATIENCE

    def oldest_first(self) -> Iterator[LogRow]:
        more = True
        while more:
            page = self._client.call(GetLog(self._cursor, self._member, self._everything))
            more = page.more
            yield from self._rows(page, self._cursor + 1, page.cursor)
            self._cursor = page.cursor

    def newest_first(self) -> Iterator[LogRow]:
        """Earlier pages are fetched only when they are needed."""
        op = GetLog(0, self._member, self._everything, TAIL_ENTRIES, backwards=True)
        page = self._client.call(op)
        self._cursor = last = page.end
        failed_calls = set()
        while True:
            for row in reversed(self._rows(page, page.cursor if page.more else 0, last)):
                if row.entry and row.entry.call:  # A call's two entries may be on two pages.
                    row.is_superseded |= (row.member, row.entry.call) in failed_calls and is_open(row)
                    failed_calls.discard((row.member, row.entry.call))
                    if row.entry.outcome == work.FAILED:
                        failed_calls.add((row.member, row.entry.call))
                yield row
            if not page.more:
                return
            last = page.cursor - 1
            page = self._client.call(replace(op, before=page.cursor))

    def news(self) -> list[LogRow]:
        """Return the rows that are new. An item comes once it has ended."""
        now = time.monotonic()
        more = True
        while more:
            page = self._client.call(GetLog(self._cursor, self._member, self._everything))
            self._held |= {entry.id: (entry, now) for entry in page.entries}
            self._cursor, more = page.cursor, page.more
        self._read_changes()  # Work is read last, so that no entry overtakes an earlier item.
        items = (item for item in self._unplaced.values() if item.after <= self._cursor)
        rows = rows_of((entry for entry, _ in self._held.values()), items)
        rows = rows[: self._count_ready(rows, now)]
        for row in rows:
            if row.entry:
                del self._held[row.entry.id]
            elif start := self._calls.get((row.member, row.items[0].call)):
                row.entry, row.is_late = start, True
            for item in row.items:
                del self._unplaced[item.id]
                row.was_completed |= item.id in self._shown_completed
            self._remember(row)
        return rows

    def follow(self) -> Iterator[LogRow]:
        """Yield each new row. The iteration never ends."""
        with self._client.watch(*self.topics) as changes:
            while True:
                next(changes.until(self.patience), None)
                yield from self.news()

    def _read_changes(self) -> None:
        changes = self._list(ListWork(since=self._work_cursor))
        self._work_cursor = changes.cursor
        for item in changes.items:
            is_news = self._statuses.get(item.id) != item.status and number_of(item.id) >= self._oldest_item
            if is_news and item.status != work.RUNNING and not item.gone:
                self._unplaced[item.id] = item
        latest = self.running | {item.id: item for item in changes.items}
        self.running = {key: item for key, item in latest.items() if item.status == work.RUNNING}

    def _count_ready(self, rows: Sequence[LogRow], now: float) -> int:
        """Count the rows before the first call that still waits for its result."""
        last_said = {row.member: index for index, row in enumerate(rows) if not row.is_work}
        for index, row in enumerate(rows):
            if row.entry and not row.items and not row.is_superseded and row.is_work:
                is_new = now - self._held[row.entry.id][1] < RESULT_SECONDS
                if is_new and last_said.get(row.member, -1) < index:
                    return index
        return len(rows)

    def _rows(self, page: Page, first: int, last: int) -> list[LogRow]:
        rows = rows_of(page.entries, self._list(ListWork(first=first, last=last)).items)
        for row in rows:
            self._remember(row)
        return rows

    def _remember(self, row: LogRow) -> None:
        if row.entry and row.entry.call:
            key = (row.member, row.entry.call)
            known = self._calls.pop(key, row.entry)
            self._calls[key] = max(known, row.entry, key=position)
            if len(self._calls) > REMEMBERED:
                del self._calls[next(iter(self._calls))]
        self._statuses |= {item.id: item.status for item in row.items}
        self._shown_completed += (item.id for item in row.items if item.status == work.COMPLETED)
        if len(self._statuses) > 2 * REMEMBERED:
            kept = sorted(self._statuses, key=number_of)[-REMEMBERED:]
            self._statuses = {key: self._statuses[key] for key in kept}
            self._oldest_item = number_of(kept[0])

    def _list(self, op: ListWork) -> WorkPage:
        page = list_work(self._client, replace(op, member=self._member)) if self.has_work else NO_WORK
        self.has_work = page is not NO_WORK
        return page
